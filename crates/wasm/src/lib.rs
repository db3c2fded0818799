//! One [`Project`], for `crates/workbench/site/worker.js`. That gives the module random numbers, and nothing else.
//!
//! Bytes cross in two buffers. The worker fills the one that [`input`] gives, calls a function, and reads the one at
//! [`output_start`]. A function that takes two things is told where the first ends. No pointer is ever read here.

use std::cell::RefCell;

use rift_ide::{Answer, Project, Write};

const DONE: u16 = 200;

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static OUTPUT: RefCell<Vec<u8>> = RefCell::default();
    static PROJECT: RefCell<Project> = RefCell::new(Project::new(""));
    /// Those of the last answer.
    static WRITES: RefCell<Vec<Write>> = RefCell::default();
}

macro_rules! exported {
    ($($function:item)*) => {$(
        #[allow(unsafe_code, reason = "the names are the module's only exports, so they can clash with no other")]
        #[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
        $function
    )*};
}

exported! {
    pub extern "C" fn input(length: usize) -> *mut u8 {
        OUTPUT.take();
        INPUT.set(vec![0; length]);
        INPUT.with_borrow_mut(Vec::as_mut_ptr)
    }

    pub extern "C" fn output_start() -> *const u8 {
        OUTPUT.with_borrow(Vec::as_ptr)
    }

    pub extern "C" fn output_length() -> usize {
        OUTPUT.with_borrow(Vec::len)
    }

    /// Takes the set's name, and a revision above any that the page has seen. From now on, a panic leaves its message
    /// as the output.
    pub extern "C" fn open(name_length: usize, revision: u64) {
        std::panic::set_hook(Box::new(|panic| OUTPUT.set(panic.to_string().into())));
        let (name, _) = take_input(name_length);
        PROJECT.set(Project::new(&name).identified(name, revision));
    }

    /// Takes a path and the file's bytes.
    pub extern "C" fn put(path_length: usize) {
        let (path, bytes) = take_input(path_length);
        PROJECT.with_borrow_mut(|project| project.put(&path, bytes));
    }

    pub extern "C" fn remove(path_length: usize) {
        PROJECT.with_borrow_mut(|project| project.remove(&take_input(path_length).0));
    }

    /// Takes a route and its JSON. Gives the status, and as output the reply or the reason for a refusal.
    pub extern "C" fn answer(route_length: usize) -> u16 {
        let (route, body) = take_input(route_length);
        let (status, text, writes) = match PROJECT.with_borrow_mut(|project| project.answer(&route, &body)) {
            Ok(Answer { json, writes }) => (DONE, json, writes),
            Err(refusal) => (refusal.status(), refusal.to_string(), Vec::new()),
        };
        OUTPUT.set(text.into());
        WRITES.set(writes);
        status
    }

    /// Gives, as JSON, the paths that the last answer wrote.
    pub extern "C" fn written() {
        let paths: serde_json::Value = WRITES.with_borrow(|writes| writes.iter().map(|it| it.path.as_str()).collect());
        OUTPUT.set(paths.to_string().into());
    }

    /// Takes a path, and gives that file if there is one.
    pub extern "C" fn read(path_length: usize) -> bool {
        let bytes = PROJECT.with_borrow(|project| project.bytes(&take_input(path_length).0));
        bytes.map(|bytes| OUTPUT.set(bytes.to_vec())).is_ok()
    }

    /// Takes back what the last answer wrote.
    pub extern "C" fn withdraw() {
        PROJECT.with_borrow_mut(|project| project.withdraw(&WRITES.take()));
    }
}

fn take_input(text_length: usize) -> (String, Vec<u8>) {
    let mut bytes = INPUT.take();
    let text: Vec<_> = bytes.drain(..text_length).collect();
    (String::from_utf8_lossy(&text).into(), bytes)
}
