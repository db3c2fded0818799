//! A temporary folder of files, in which the real program is run.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(TempDir);

/// What a run printed.
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

/// A spell called `name`, in `.rift`.
pub fn spell(name: &str, text: &str) -> String {
    format!("card {name}\n  type: Spell\n  cost: [1]\n  text: {text}\n")
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        Self::new().and(name, contents)
    }

    pub fn and(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write(name, contents);
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program, with arguments that are separated by spaces and may be in double quotes.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rift"));
        for (index, part) in arguments.split('"').enumerate() {
            if index % 2 == 1 {
                command.arg(part)
            } else {
                command.args(part.split_whitespace())
            };
        }
        command.current_dir(self.0.path()).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// Runs the program in a folder inside this one.
    pub fn run_in(&self, place: &str, arguments: &str) -> Ran {
        Ran::of(self.command(arguments).current_dir(self.path(place)))
    }

    /// The diagnostics of `rift check`, as JSON.
    pub fn diagnostics(&self, arguments: &str) -> Vec<Value> {
        self.run(&format!("check {arguments} --format json")).json()["diagnostics"].as_array().unwrap().clone()
    }

    pub fn codes(&self, arguments: &str) -> Vec<String> {
        self.diagnostics(arguments).iter().map(|found| found["code"].as_str().unwrap().to_owned()).collect()
    }

    /// The IR of cards that must all compile.
    #[track_caller]
    pub fn cards(&self, arguments: &str) -> Value {
        self.run(&format!("compile {arguments}")).exits(0).json()["cards"].clone()
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.out.contains(text), "expected {text:?} in\n{}\nstandard error:\n{}", self.out, self.err);
        self
    }

    /// It could not run, for this reason.
    #[track_caller]
    pub fn refuses(self, reason: &str) {
        assert!(self.err.contains(reason), "expected {reason:?} in\n{}", self.err);
        assert_eq!(self.exits(2).out, "");
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error} in\n{}{}", self.out, self.err))
    }
}
