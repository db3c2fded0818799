//! What the tests of the table share.
#![allow(clippy::disallowed_methods, reason = "the example set is read from the repository")]

use std::fs;
use std::path::Path;

use serde_json::Value;

/// The example set's cards and decks.
pub fn example_set() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../cards");
    let files = ["", "decks/"].into_iter().flat_map(|folder| {
        let entries = fs::read_dir(root.join(folder)).unwrap().map(|entry| entry.unwrap().path());
        entries.filter(|path| path.is_file()).map(move |path| {
            (format!("{folder}{}", path.file_name().unwrap().display()), fs::read_to_string(path).unwrap())
        })
    });
    let mut files: Vec<_> = files.collect();
    files.sort();
    files
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Words as they are read.
pub fn said(words: &Value) -> String {
    items(words).iter().map(|part| part["text"].as_str().unwrap()).collect()
}

pub fn log(state: &Value) -> Vec<String> {
    items(&state["scene"]["log"]).iter().map(|line| said(&line["text"])).collect()
}

/// The labels of the options, and then of the further ones.
pub fn options(state: &Value) -> Vec<String> {
    let prompt = &state["scene"]["prompt"];
    items(&prompt["options"]).iter().chain(items(&prompt["further"])).map(|it| said(&it["label"])).collect()
}

pub fn question(state: &Value) -> String {
    said(&state["scene"]["prompt"]["question"])
}
