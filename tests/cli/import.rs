//! `rift import`, and downloads from card databases.

use serde_json::{Value, json};

use crate::folder::Folder;

fn gallery_entry(id: &str, name: &str, html: &str) -> Value {
    json!({"id": id, "name": name, "type": "Spell", "domains": ["Fury"], "energy": "2", "power": "1", "might": null,
           "tags": [], "abilityHtml": html, "effectHtml": null})
}

fn codex_entry(name: &str, card_type: &str, tags: Value) -> Value {
    json!({"name": name, "riftbound_id": "abc-001-099", "attributes": {"energy": null}, "tags": tags,
           "classification": {"type": card_type, "domain": ["Fury"]}, "text": {"rich": "<p>[NO TEXT]</p>"}})
}

#[test]
fn a_download_becomes_plain_text_with_its_printings_merged() {
    let newest = "<p>[Action]<br />Choose one &mdash;</p><ul><li>Give a unit +1 :rb_might: this turn.</li>\
                  <li>[Add] :rb_energy_1::rb_rune_fury:.</li></ul>";
    let cards = [gallery_entry("sfd-300a-221", "Fork", newest), gallery_entry("ogn-900-298", "Fork", "<p>Draw 1.</p>")];
    let folder = Folder::with("gallery.json", json!({"count": 2, "cards": cards}).to_string());
    let ran = folder.run("import gallery.json").exits(0);
    assert_eq!(
        ran.out,
        "card Fork\n  id: OGN-900, SFD-300a\n  type: Spell\n  cost: [2][R]\n  domain: Fury\n  text:\n    [Action]\n    \
         Choose one —\n    - Give a unit +1 [M] this turn.\n    - [Add] [1][R].\n"
    );
    assert!(ran.err.contains("the card gallery lacks most errata"));
}

#[test]
fn html_gives_only_its_text_and_loses_none_of_it() {
    for (html, text) in [
        ("<p title='a>b'>Draw 1.</p>", "Draw 1."),
        ("Draw <!-- or <b>2</b> -->1.", "Draw 1."),
        ("<style>p > b { color: red }</style><P\tCLASS=x>Draw <a href=/1>1</a>&#46;</P>", "Draw 1."),
        ("<p>Draw 1 if 2 < 3 &amp;lt; 4.</p>", "Draw 1 if 2 < 3 &lt; 4."),
        ("<p>Pay <img alt='a>b'> to <s>draw</s> 1.</p>", "Pay <img alt='a>b'> to <s>draw</s> 1."),
        ("<p>Draw 1 &amp; <b then discard 1.", "Draw 1 & <b then discard 1."),
    ] {
        let download = json!({ "cards": [gallery_entry("abc-001-099", "Fork", html)] }).to_string();
        let folder = Folder::with("a.json", download).and("a.csv", format!("Name,Type,Text\nFork,Spell,{html}\n"));
        for file in ["a.json", "a.csv"] {
            folder.run(&format!("import {file}")).prints(&format!("  text: {text}\n"));
        }
    }
}

#[test]
fn riftcodex_names_lose_their_printing_and_a_legends_champion() {
    let page = json!({"items": [codex_entry("Tamsin - Forge Keeper (Metal)", "Legend", json!(["Tamsin"]))]});
    assert_eq!(Folder::with("a.json", page.to_string()).cards("a.json")[0]["name"], "Forge Keeper");
}

#[test]
fn a_pictured_token_does_not_replace_the_standard_one() {
    let gold = json!({"id": "sfd-t03", "name": "Gold", "type": "Gear", "abilityHtml": "<p>Frolic.</p>"});
    let cards = json!([gold, gallery_entry("sfd-900", "Payday", "<p>Play a Gold gear token.</p>")]);
    Folder::with("a.json", cards.to_string()).run("check a.json").exits(0).prints("1 of 1 card");
}

#[test]
fn importing_changes_no_card() {
    let folder = Folder::new();
    let set = format!("\"{}/cards\"", env!("CARGO_MANIFEST_DIR"));
    folder.run(&format!("import {set} --out all.rift")).exits(0);
    assert_eq!(folder.cards("all.rift"), folder.cards(&set));
    folder.run("fmt all.rift --check").exits(0);
}

#[test]
fn nothing_is_lost_or_overwritten() {
    let sheet = "Name,Type,Cost,Text\nPond,Spell,X,\"Draw 1.\n# and more\"\nLake,Spell,1,Draw 1., then rest\n";
    let folder = Folder::with("a.csv", sheet).and("a.rift", "# mine\n");
    folder.run("import a.csv --out a.rift").refuses("exists already");
    assert_eq!(folder.read("a.rift"), "# mine\n");

    folder.run("import a.csv --out a.rift --force").exits(1);
    let imported = folder.read("a.rift");
    assert!(imported.contains("cost: X") && imported.contains("Draw 1. # and more"), "{imported}");
    assert!(imported.contains("# card Lake"), "{imported}");
}
