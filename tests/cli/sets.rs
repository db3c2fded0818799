//! Headers, and how the definitions of several files fit together.

use serde_json::{Value, json};

use crate::folder::{Folder, spell};

const NEWT: &str = "token Newt\n  type: Unit\n  might: 1\n  tags: Pondling\n  text: [Slippery]\n";
const SLIPPERY: &str = "keyword Slippery\n  on: Unit\n  text: [Deflect]\n";

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap()).collect()
}

#[test]
fn each_faulty_header_draws_its_code() {
    for (fields, code) in [
        ("cost: [1]", "E0101"),
        ("type: Spell", "E0101"),
        ("type: Spell|power: 1", "E0101"),
        ("type: Rune", "E0101"),
        ("type: Gear|cost: [1]|tags: equipment", "E0101"),
        ("type: Battlefield|cost: [0]", "E0102"),
        ("type: Spell|cost: [1]|might: 1", "E0102"),
        ("type: Gear|cost: [1]|bonus: +1", "E0102"),
        ("type: Champion Spell|cost: [1]", "E0103"),
        ("type: Unit Spell|cost: [1]", "E0103"),
        ("type: Unit — Dragon|cost: [1]", "E0103"),
        ("type: Token Unit|might: 1", "E0103"),
        ("type: Spell|cost: [1][2]", "E0104"),
        ("type: Spell|cost: X", "E0104"),
        ("type: Spell|cost: -1", "E0104"),
        ("type: Spell|cost: [1]|energy: 2", "E0104"),
        ("type: Spell|cost: [1]|domain: Wrath", "E0105"),
        ("type: Unit|cost: [1]|might: -1", "E0106"),
        ("type: Unit|cost: [1]|might: 1.5", "E0106"),
        ("type: Unit|cost: [1]|might: 1,000", "E0106"),
        ("type: Spell|cost: [1][G]|domain: Fury", "W0110"),
    ] {
        let folder = Folder::with("a.rift", format!("card Pup\n  {}\n", fields.replace('|', "\n  ")));
        assert_eq!(folder.codes("a.rift"), [code], "{fields}");
    }
}

#[test]
fn a_count_of_power_is_paid_in_the_cards_own_domains() {
    let card = |name, domains| json!({"name": name, "type": "Spell", "domains": domains, "energy": 2, "power": 1});
    let pool = json!([card("A", json!(["Calm"])), card("B", json!(["Calm", "Fury"])), card("C", json!([]))]);
    let written = "card A\n type: Spell\n cost: 2G\n domain: Calm\ncard B\n type: Spell\n cost: [2][C]\n \
                   domain: Fury/Calm\ncard C\n type: Spell\n cost: {2}{A}\n";
    let folder = Folder::with("a.json", pool.to_string()).and("a.rift", written);
    assert_eq!(folder.cards("a.json"), folder.cards("a.rift"));
    assert_eq!(
        folder.cards("a.json")[0]["cost"]["power"][0]["domain"]["kind"].as_str().unwrap().to_lowercase(),
        "calm"
    );
}

#[test]
fn with_lends_its_words_and_is_not_checked() {
    let folder = Folder::with("mine.rift", spell("Pond", "Play a 1 [M] Newt unit token. Buff a Pondling."))
        .and("theirs.rift", [NEWT, SLIPPERY, &spell("Broken", "Frolic.")].concat());
    folder.run("check mine.rift").exits(1);
    folder.run("check mine.rift --with theirs.rift").exits(0).prints("1 of 1 card");
}

#[test]
fn the_document_stands_alone() {
    let text = "Play a 1 [M] Newt unit token. Play a 3 [M] Sprite unit token.";
    let document =
        Folder::with("a.rift", [&spell("Pond", text), NEWT, SLIPPERY].concat()).run("compile a.rift").exits(0).json();
    assert_eq!(names(&document["tokens"]), ["Sprite", "Newt"]);
    assert_eq!(names(&document["keywords"]), ["Deflect", "Temporary", "Slippery"]);
}

#[test]
fn a_keyword_may_use_one_that_is_defined_later() {
    let early = "keyword Greasy\n  on: Unit\n  text: [Slippery]\n";
    Folder::with("a.rift", [early, SLIPPERY].concat()).run("check a.rift").exits(0);
}

#[test]
fn a_broken_keyword_breaks_its_token_and_that_tokens_card() {
    let set =
        [&SLIPPERY.replace("[Deflect]", "Frolic."), NEWT, &spell("Pond", "Play a 1 [M] Newt unit token.")].concat();
    let found = Folder::with("a.rift", set).diagnostics("a.rift");
    let found: Vec<_> = found.iter().map(|found| json!([found["card"], found["code"] == "E0108"])).collect();
    assert_eq!(json!(found), json!([["Slippery", false], ["Newt", true], ["Pond", true]]));
}

#[test]
fn a_card_defined_twice_shows_both_places() {
    let folder = Folder::with("a.rift", spell("Café", "Draw 1.")).and("b.rift", spell("CAFE\u{301}", "Draw 1."));
    folder.run("check .").exits(1).prints("E0107").prints("a.rift:1:6").prints("b.rift:1:6");
}

#[test]
fn errata_replace_a_card_wherever_they_stand() {
    let errata = spell("Pond", "Draw 2.") + "  errata: yes\n";
    let folder = Folder::with("a.rift", errata).and("b.rift", spell("Pond", "Draw 1."));
    assert_eq!(folder.cards("."), folder.cards("a.rift"));
    assert_eq!(folder.cards("a.rift --with b.rift"), folder.cards("a.rift"));
}

#[test]
fn only_identical_rows_are_reprints() {
    let sheet = "Name,Type,Cost,Text\nPond,Spell,1,Draw 1.\nPond,Spell,[1],Draw 1.\n";
    Folder::with("a.csv", sheet).run("check a.csv").exits(0).prints("1 of 1 card");
    assert_eq!(Folder::with("a.csv", sheet.replace("[1]", "[2]")).codes("a.csv"), ["E0107"]);
}

#[test]
fn a_card_that_lost_a_line_does_not_compile_without_it() {
    for lost in ["Draw 2.\n", "  Draw 2.\n", "  txet: Draw 2.\n", "  text: Draw 2.\n"] {
        let folder = Folder::with("a.rift", spell("Pond", "Draw 1.") + lost);
        assert_eq!(folder.run("compile a.rift").exits(1).json()["cards"], json!([]), "{lost}");
    }
}

#[test]
fn ir_of_another_format_is_refused() {
    let ir = r#"{"format": 99, "cards": [], "tokens": [], "keywords": []}"#;
    Folder::with("ir.json", ir).run("render ir.json").refuses("format 99");
}
