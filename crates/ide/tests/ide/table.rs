//! What the tests of the table share.

use serde_json::Value;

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
