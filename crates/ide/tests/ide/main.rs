//! The page's requests, asked of a set in memory.

mod files;
mod types;
mod writing;

use rift_ide::{Project, Refusal};
use serde_json::Value;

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
