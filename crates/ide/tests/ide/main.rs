//! The page's requests, asked of a set in memory.

mod balance;
mod checking;
mod duel;
mod files;
mod hidden;
mod opening;
mod properties;
mod renaming;
mod saving;
mod spreadsheets;
mod table;
mod trial;
mod types;

use rift_ide::{Project, Refusal};
use serde_json::{Value, json};

const SPARK: &str = "card Spark\n  type: Spell\n  cost: [1]\n  domain: Fury\n  text: Deal 2 to a unit.\n";

struct Bench {
    project: Project,
}

impl Bench {
    fn new(files: &[(&str, &str)]) -> Self {
        let mut bench = Self { project: Project::new("set") };
        files.iter().for_each(|(path, text)| bench.put(path, text));
        bench
    }

    /// As another program would.
    fn put(&mut self, path: &str, text: &str) {
        self.project.put(path, text.into());
    }

    fn file(&self, path: &str) -> String {
        String::from_utf8(self.project.bytes(path).unwrap().to_vec()).unwrap()
    }

    fn try_to(&mut self, route: &str, body: Value) -> Result<Value, Refusal> {
        Ok(serde_json::from_str(&self.project.answer(route, body.to_string().as_bytes())?.json).unwrap())
    }

    #[track_caller]
    fn ask(&mut self, route: &str, body: Value) -> Value {
        self.try_to(route, body).unwrap()
    }
}

/// For the writing side.
impl Bench {
    /// The example set, as it is stored.
    #[allow(clippy::disallowed_methods, reason = "the example set is a folder")]
    fn example() -> Self {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../cards");
        let mut bench = Self::new(&[]);
        for file in rift_disk::files_under(&folder, |_| true).unwrap() {
            let path = file.strip_prefix(&folder).unwrap().to_string_lossy().replace('\\', "/");
            bench.project.put(&path, std::fs::read(&file).unwrap());
        }
        bench
    }

    fn entries(&mut self) -> Vec<Value> {
        self.ask("overview", Value::Null)["entries"].as_array().unwrap().clone()
    }

    #[track_caller]
    fn open(&mut self, name: &str) -> Value {
        self.ask("open", json!({ "name": name }))
    }

    #[track_caller]
    fn save(&mut self, draft: &Value) -> Value {
        self.ask("save", json!({ "draft": draft }))
    }

    /// The items of a job that is asked for in steps.
    fn all(&mut self, route: &str) -> Vec<Value> {
        let (mut items, mut from) = (Vec::new(), json!(0));
        while !from.is_null() {
            let page = self.ask(route, json!({ "from": from }));
            items.extend(page["items"].as_array().unwrap().iter().cloned());
            from = page["next"].clone();
        }
        items
    }

    fn files(&self) -> Vec<(String, Vec<u8>)> {
        self.project.all_paths().map(|path| (path.to_owned(), self.project.bytes(path).unwrap().to_vec())).collect()
    }
}

/// The draft with some of its text replaced.
#[track_caller]
fn edited(draft: &Value, from: &str, to: &str) -> Value {
    let (mut draft, text) = (draft.clone(), draft["text"].as_str().unwrap());
    assert!(text.contains(from), "{text}");
    draft["text"] = text.replacen(from, to, 1).into();
    draft
}

/// One member of each of some objects.
fn column(items: &Value, member: &str) -> Value {
    items.as_array().unwrap().iter().map(|item| item[member].clone()).collect()
}
