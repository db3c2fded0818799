//! RiftCombo's file and Riot's feed, and printed cards whose text cannot be trusted.

use serde_json::{Value, json};

use crate::folder::Folder;

fn combo(id: &str, name: &str, types: &[&str], text: &str) -> Value {
    json!({"id": id, "base": id, "publicCode": id, "name": name, "type": types, "domains": ["fury"], "energy": 2,
           "power": 1, "might": types.contains(&"unit").then_some(3), "mightBonus": null, "text": text, "effect": null,
           "tags": ["Tamsin"], "signature": false})
}

fn feed(id: &str, name: &str, card_type: &str, html: &str) -> Value {
    json!({"id": id, "name": name, "set": {"value": {"id": "ABC"}}, "cardType": {"type": [{"label": card_type}]},
           "domain": {"values": [{"label": "Fury"}]}, "energy": {"value": {"id": 2}}, "power": {"value": {"id": 1}},
           "tags": {"tags": ["Tamsin"]}, "text": {"richText": {"body": html}}})
}

fn with(mut entry: Value, key: &str, value: Value) -> Value {
    entry[key] = value;
    entry
}

/// A page of a feed of 500 entries. It comes back short, with one card.
fn page(from: u32) -> String {
    let card = feed(&format!("abc-{from}-500"), &format!("Spark {from}"), "Spell", "<p>Draw 1.</p>");
    json!({"metadata": {"from": from, "limit": 200, "totalItems": 500, "locale": "en-us"}, "data": [card]}).to_string()
}

#[test]
fn each_source_gives_the_cards_as_they_would_be_written() {
    let written = "card Fork\n type: Spell\n cost: [2][R]\n domain: Fury\n tags: Tamsin\n text:\n  Choose one —\n  \
                   - Draw 1.\n  - Give a unit +1 [M] this turn.\n\n\
                   card Tamsin, Smith\n type: Champion Unit\n cost: [2][R]\n domain: Fury\n tags: Tamsin\n might: 3\n";
    let from_combo = json!({"count": 2, "cards": [
        combo("abc-001-002", "Fork", &["spell"], "Choose one —\n• Draw 1.\n• Give a unit +1 :rb_might: this turn."),
        combo("abc-002-002", "Tamsin, Smith", &["unit"], ""),
    ]});
    let modes = "<p>Choose one —</p><ul><li>Draw 1.</li><li>Give a unit +1 :rb_might: this turn.</li></ul>";
    let smith = with(feed("abc-002-002", "Tamsin", "Unit", ""), "subtitle", json!("Smith"));
    let from_feed =
        json!([feed("abc-001-002", "Fork", "Spell", modes), with(smith, "might", json!({"value": {"id": 3}}))]);
    let folder = Folder::with("a.rift", written).and("combo.json", from_combo.to_string());
    folder.write("feed.json", from_feed.to_string());
    assert_eq!(folder.cards("combo.json"), folder.cards("a.rift"));
    assert_eq!(folder.cards("feed.json"), folder.cards("a.rift"));
    assert_eq!(folder.codes("combo.json"), [""; 0]);
}

#[test]
fn a_title_or_a_tag_alone_makes_no_champion() {
    let cards = json!([
        combo("abc-001-003", "Odo, Stranger", &["unit"], ""),
        with(combo("abc-002-003", "Tamsin, Reflected", &["unit"], ""), "signature", json!(true)),
        combo("abc-003-003", "Walking Anvil", &["unit", "gear"], ""),
    ]);
    let imported = Folder::with("a.json", cards.to_string()).run("import a.json").exits(0).out;
    let types: Vec<_> = imported.lines().filter_map(|line| line.strip_prefix("  type: ")).collect();
    assert_eq!(types, ["Unit", "Signature Unit", "Unit Gear"]);
}

#[test]
fn pages_join_in_any_natural_way() {
    let [a, b, c] = [0, 200, 400].map(page);
    let folder = Folder::with("pages/1.json", &a).and("pages/2.json", &b).and("pages/3.json", &c);
    folder.write("joined.json", format!("{a}{b}{c}"));
    folder.write("lines.json", format!("{c}\r\n\u{feff}{a}\r\n{b}\r\n{a}\r\n"));
    folder.write("commas.json", format!("{a},\n{b},\n{c}"));
    folder.write("list.json", format!("[{a}, {b}, {c}]"));
    for paths in
        ["pages", "pages/3.json pages/1.json pages/2.json", "joined.json", "lines.json", "commas.json", "list.json"]
    {
        assert_eq!(folder.cards(paths).as_array().unwrap().len(), 3, "{paths}");
        assert_eq!(folder.codes(paths), ["W0007"], "{paths}");
    }
}

#[test]
fn a_partial_download_is_said_to_be_partial_by_whatever_loads_it() {
    let folder = Folder::with("feed/1.json", page(0)).and("feed/3.json", page(400));
    folder.run("new set").exits(0);
    folder.run("check set --with feed").exits(0).prints("partial: of its 500 entries, it lacks 201 to 400");
    for command in ["deck set/decks", "compile set", "test set --no-snapshots"] {
        assert!(folder.run(&format!("{command} --with feed")).exits(0).err.contains("W0010"), "{command}");
    }
    folder
        .write("combo.json", json!({"count": 9, "cards": [combo("abc-001-009", "Fork", &["spell"], "")]}).to_string());
    folder.run("check combo.json").exits(0).prints("it lacks 2 to 9");
    folder.write("cut.json", &page(0)[..150]);
    folder.run("check cut.json").refuses("download it again");
    folder.write("chinese.json", page(0).replace("en-us", "zh-cn"));
    folder.run("check chinese.json").refuses("locale=en_US");
}

#[test]
fn a_source_without_errata_is_not_believed_against_the_known_wording() {
    let errors =
        |folder: &Folder| folder.codes("a.json").into_iter().filter(|it| it.starts_with('E')).collect::<Vec<_>>();
    let of = |entry: Value| Folder::with("a.json", json!([entry]).to_string());
    assert_eq!(errors(&of(feed("ogn-005-298", "Disintegrate", "Spell", ""))), ["E0109"]);
    assert_eq!(errors(&of(combo("ogn-005-298", "Disintegrate", &["spell"], ""))), ["E0109"]);
    assert_eq!(errors(&of(combo("ogn-005-298", "Disintegrate", &["spell"], "Draw 7."))), [""; 0]);

    let folder = of(feed("ogn-005-298", "Disintegrate", "Spell", "<p>Draw 7.</p>"));
    assert_eq!(errors(&folder), ["E0111"]);
    let test = "test It is there\n  given you have \"Disintegrate\" in hand\n  you play \"Disintegrate\"\n";
    folder.write("test.rift", test);
    folder.run("test test.rift --with a.json").exits(1).prints("not the current text");
    folder.write("mine.rift", "card Disintegrate\n errata: yes\n type: Spell\n cost: 1\n text: Draw 7.\n");
    folder.run("check mine.rift a.json").exits(0).prints("1 of 1 card compiled");
}

#[test]
fn the_header_of_a_printed_card_is_corrected() {
    let wrong = with(feed("ogn-049-298", "Playful Phantom", "Gear", ""), "might", json!({"value": {"id": 5}}));
    let imported = Folder::with("a.json", json!([wrong]).to_string()).run("import a.json").out;
    assert!(imported.contains("type: Unit") && imported.contains("domain: Calm"), "{imported}");
}
