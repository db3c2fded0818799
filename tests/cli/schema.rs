//! IR that is read from a file: its schema, and what the reader refuses.

use serde_json::{Value, json};

use crate::folder::Folder;

#[test]
fn the_schema_in_the_docs_is_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/ir.schema.json");
    let schema = format!("{:#}\n", rift_ir::Document::schema());
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        std::fs::write(path, &schema).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == schema, "run the tests with INSTA_UPDATE=always");
}

/// A document whose one card is a spell with this effect.
fn spell(format: u32, effect: &Value) -> String {
    let card = json!({
        "name": "Odd", "types": [{ "kind": "spell" }], "domains": [], "tags": [], "effect": [],
        "abilities": [{ "kind": "instructions", "effect": effect }],
    });
    json!({ "format": format, "cards": [card], "tokens": [], "keywords": [] }).to_string()
}

fn refusal(format: u32, effect: &Value) -> String {
    rift_import::read_ir(&spell(format, effect)).unwrap_err().to_string()
}

fn perform(action: &str, objects: &Value) -> Value {
    json!({ "kind": "perform", "action": { "kind": action }, "objects": objects })
}

#[test]
fn killing_a_player_cannot_be_read_in_either_format() {
    let you = json!({ "kind": "you" });
    assert!(refusal(2, &perform("kill", &you)).contains("a player stands where a unit or"));
    assert!(refusal(1, &json!({ "kind": "kill", "objects": you })).contains("a player stands where a unit or"));
}

#[test]
fn render_names_the_card_whose_ir_is_invalid() {
    let folder = Folder::with("ir.json", spell(2, &perform("kill", &json!({ "kind": "bound", "var": 3 }))));
    let ran = folder.run("render ir.json").exits(2);
    assert!(ran.err.contains("in \"Odd\", variable 3 is read where nothing has bound it"), "{}", ran.err);
}

#[test]
fn format_1_opens_even_where_its_compiler_left_a_variable_unbound() {
    let unbound = json!({ "kind": "bound", "var": 3 });
    let read = rift_import::read_ir(&spell(1, &json!({ "kind": "stun", "units": unbound }))).unwrap();
    let read = serde_json::to_value(read).unwrap();
    assert_eq!(read["format"], 2);
    assert_eq!(read["cards"][0]["abilities"][0]["effect"], perform("stun", &unbound));
}

#[test]
fn a_later_format_is_refused() {
    assert!(refusal(3, &json!({ "kind": "win_game" })).contains("format 3"));
}
