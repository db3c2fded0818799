//! Cards that live in CSV, JSON and workbooks.

use serde_json::{Value, json};

use crate::{Bench, column, edited};

const SHEET: &str = "\u{feff}My set;;;;;;;\r\n\r\nName;Type;Cost;Keywords;Ability 1;Ability 2;Rarity;Mood\r\n\
                     Scout; Unit ;\"2\";Tank;\"When I hold, draw 1.\";When I attack, buff me.;Rare;grim\r\n\
                     Lamp;Gear;1;-;;;Common;\r\n;;;;;;;\r\nTotal;;3;;;;;";

/// The file after one edit to the card Scout.
#[track_caller]
fn after(from: &str, to: &str) -> String {
    let mut bench = Bench::new(&[("set.csv", SHEET)]);
    let draft = edited(&bench.open("Scout"), from, to);
    let saved = bench.save(&draft);
    let lines =
        |draft: &Value| draft["text"].as_str().unwrap().split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    assert_eq!(lines(&saved["draft"]), lines(&draft));
    bench.file("set.csv")
}

#[test]
fn only_the_edited_cell_changes() {
    assert_eq!(after("draw 1", "draw 2"), SHEET.replace("draw 1", "draw 2"));
    assert_eq!(after("Scout", "=Scout; \"Old\""), SHEET.replace("Scout", "\"'=Scout; \"\"Old\"\"\""));
    assert_eq!(after("Rare", "Epic"), SHEET.replace("Rare", "Epic"));
    assert_eq!(after("\n    When I attack, buff me.", ""), SHEET.replace("When I attack, buff me.", ""));
    assert_eq!(after("[Tank]", "[Shield 2]"), SHEET.replace("Tank", "[Shield 2]"));
}

#[test]
fn a_text_that_cannot_stay_in_its_cells_is_gathered() {
    let gathered = ";;\"I enter ready.\nWhen I hold, draw 1.\nWhen I attack, buff me.\";;";
    let old = ";Tank;\"When I hold, draw 1.\";When I attack, buff me.;";
    assert_eq!(after("[Tank]", "I enter ready."), SHEET.replace(old, gathered));
}

#[test]
fn a_field_with_no_column_gets_one() {
    let mut bench = Bench::new(&[("set.tsv", "Name\tType\tText\nScout\tUnit\t\nLamp\tGear\t\n")]);
    let draft = edited(&bench.open("Scout"), "Unit", "Unit\n  might: 2\n  # Try 3.");
    bench.save(&draft);
    assert_eq!(bench.file("set.tsv"), "Name\tType\tText\tMight\tNotes\nScout\tUnit\t\t2\tTry 3.\nLamp\tGear\t\t\t\n");
}

#[test]
fn what_a_row_cannot_hold_is_refused_or_kept_beside_it() {
    let mut bench = Bench::new(&[("set.csv", SHEET)]);
    let draft = bench.open("Lamp");
    for (text, reason) in [("Gear\n  colr: red", "no field called"), ("Gear\n  flavor: n/a", "the flavor of Lamp")] {
        let refusal = bench.try_to("save", json!({ "draft": edited(&draft, "Gear", text) })).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
    let test = "test Lamp stays\n  given you have \"Lamp\" at base\n  expect you have 1 gear\n";
    let saved = bench.save(&edited(&draft, "Common", &format!("Common\n\n{test}")));
    assert_eq!(saved["draft"]["text"], draft["text"]);
    assert_eq!([bench.file("set.csv"), bench.file("set-tests.rift")], [SHEET, test]);
}

#[test]
fn rows_are_copied_renamed_and_deleted() {
    let sheet = "Name,Type,Cost,Might,Text,,Type,Count\nWisp,Token Unit,,1,,,Unit,9\nCall,Spell,1,,Play a 1 [M] Wisp unit token.";
    let mut bench = Bench::new(&[("set.csv", sheet)]);
    bench.ask("rename", json!({ "target": { "name": "Wisp" }, "name": "Imp" }));
    let sheet = sheet.replace("Wisp", "Imp");
    assert_eq!(bench.file("set.csv"), sheet);
    let draft = bench.open("Call");
    bench.ask("duplicate", draft);
    assert_eq!(bench.file("set.csv"), format!("{sheet}\nCall Copy,Spell,1,,Play a 1 [M] Imp unit token.,,,"));
    for name in ["Call Copy", "Imp"] {
        bench.ask("delete", json!({ "target": { "name": name }, "otherTests": false }));
    }
    assert_eq!(bench.file("set.csv"), sheet.replace("Imp,Token Unit,,1", ",,,") + "\n");
}

#[test]
fn json_is_edited_in_place() {
    let json =
        r#"[ {"name": "Scout", "type": "Unit", "domains": ["Fury"], "energy": 2, "might": 2, "rarity": "rare"} ]"#;
    let mut bench = Bench::new(&[("set.json", json)]);
    let draft = edited(&edited(&bench.open("Scout"), "might: 2", "might: 3\n  text: [Tank]"), "Fury", "Fury, Calm");
    bench.save(&edited(&draft, "Scout", "Spy"));
    let expected = json.replace("\"Scout\"", "\"Spy\", \"text\": \"[Tank]\"").replace("\"Fury\"", "\"Fury\", \"Calm\"");
    assert_eq!(bench.file("set.json"), expected.replace("\"might\": 2", "\"might\": 3"));
}

#[test]
fn an_empty_member_is_filled_and_not_repeated() {
    let json = r#"[{"name": "A", "type": "Gear", "energy": 1}, {"name": "B", "type": "Gear", "power": null, "tags": [], "text": "", "energy": 1}]"#;
    let mut bench = Bench::new(&[("set.json", json)]);
    let draft = edited(&bench.open("B"), "energy: 1", "power: 2\n  tags: Mech\n  text: [Hidden]");
    bench.save(&draft);
    let filled = r#""power": 2, "tags": ["Mech"], "text": "[Hidden]", "energy": null}]"#;
    assert_eq!(bench.file("set.json"), json[..json.find("\"power").unwrap()].to_owned() + filled);
}

#[test]
fn a_workbook_is_read_only_until_it_is_converted() {
    let mut bench = Bench::new(&[]);
    bench.project.put("set.xlsx", include_bytes!("../../../../tests/cli/workbooks/merged-domain.xlsx").to_vec());
    let before = json!(bench.entries());
    let draft = bench.ask("open", json!({ "key": before[0]["key"] }));
    assert_eq!(draft["readOnly"], true);
    let refusal = bench.try_to("save", json!({ "draft": edited(&draft, "\n", "\n  flavor: New.\n") })).unwrap_err();
    assert!(refusal.to_string().contains("convert it"), "{refusal}");

    bench.ask("convert", json!({ "file": "set.xlsx" }));
    let after = json!(bench.entries());
    for member in ["name", "text", "cost", "errors"] {
        assert_eq!(column(&after, member), column(&before, member));
    }
    assert_eq!(after[0]["readOnly"], false);
}

#[test]
fn a_converted_file_is_kept_and_defines_nothing_twice() {
    let sheet = "Name,Type,Cost,Domain,Text,Rarity\nSpark,Spell,1,Fury,Draw 1.,Rare\n";
    let mut bench = Bench::new(&[("set.csv", sheet), ("set.rift", "# Mine.\n")]);
    assert_eq!(bench.ask("overview", Value::Null)["convertible"], json!(["set.csv"]));
    assert_eq!(bench.ask("convert", json!({ "file": "set.csv" }))["file"], "set-2.rift");
    assert_eq!([bench.file("set.csv.bak"), bench.file("set.rift")], [sheet, "# Mine.\n"]);
    let draft = edited(&bench.open("Spark"), "Draw 1", "Draw 2");
    assert!(draft["text"].as_str().unwrap().contains("# Rarity: Rare"));
    bench.save(&draft);
    assert_eq!(column(&json!(bench.entries()), "errors"), json!([0]));
}
