//! Each filled column and key is read, kept as a note, or named as not read.

use crate::folder::Folder;

const OWL: &str = "card Owl\n type: Unit\n cost: 3\n domain: Fury\n might: 3\n text:\n  [Tank]\n  [Assault 2]\n  \
                   When I hold, draw 1.\n";
const HEADER: &str = "Name,Type,Cost,Domain,Might";

/// A sheet with the Owl's header and these further columns.
fn sheet(headings: &str, cells: &str) -> String {
    format!("{HEADER},{headings}\nOwl,Unit,3,Fury,3,{cells}\n").replace("HOLD", "\"When I hold, draw 1.\"")
}

#[track_caller]
fn assert_is_the_owl(name: &str, contents: &str, codes: &[&str]) {
    let folder = Folder::with(name, contents).and("owl.rift", OWL);
    assert_eq!(folder.codes(name), codes, "{contents}");
    assert_eq!(folder.cards(name), folder.cards("owl.rift"), "{contents}");
}

#[test]
fn text_may_be_spread_over_columns() {
    for (headings, cells) in [
        ("Text,Keywords", "HOLD,\"Tank, Assault 2\""),
        ("Keyword 1,Keyword 2,Effect", "[Tank],Assault 2,HOLD"),
        ("Keywords,Ability", "[Tank] [Assault 2],HOLD"),
        ("Ability 1,Ability 2,Ability 3,Ability 4", "[Tank],[Assault 2],HOLD,"),
        ("Text,Ability", "[Tank] [Assault 2],HOLD"),
        ("Effect #1,Effect #2", "[Tank] [Assault 2],HOLD"),
        ("Text,Rules Text", ",\"[Tank] [Assault 2]\nWhen I hold, draw 1.\""),
        ("Keywords,Description", "Tank; Assault,\"[Tank] [Assault 2]\nWhen I hold, draw 1.\""),
    ] {
        assert_is_the_owl("a.csv", &sheet(headings, cells), &[]);
    }
}

#[test]
fn headings_and_keys_may_be_french_or_another_databases() {
    let french = "Nom de la carte;Type;Coût;Domaine;Puissance;Mots-clés;Capacité 1;Rareté\n\
                  Owl;Unit;3;Fury;3;Tank, Assault 2;When I hold, draw 1.;Rare\n";
    assert_is_the_owl("a.csv", french, &[]);
    assert_is_the_owl("a.csv", &sheet("Keywords,Text", "Tank / Assault 2,HOLD").replace("Domain", "Faction"), &[]);
    let json = r#"[{"name": "Owl", "type": "Unit", "energy": 3, "color": "Fury", "might": 3, "imageUrl": "owl.png",
                    "keywords": ["Tank", "Assault 2"], "oracle_text": "When I hold, draw 1."}]"#;
    assert_is_the_owl("a.json", json, &[]);
    assert_is_the_owl("a.json", &json.replace("oracle_text", "description"), &[]);
    assert_is_the_owl("a.json", &json.replace("imageUrl", "onDeath"), &["W0009"]);
    assert_is_the_owl("a.json", &format!(r#"{{"cards": {json}, "tokens": [{{"name": "Wisp"}}]}}"#), &["W0009"]);
}

#[test]
fn a_cost_may_be_in_a_spreadsheets_format_for_numbers() {
    for cost in ["3.00", "\"3,0\"", "3E+00"] {
        let contents = sheet("Keywords,Text", "Tank;Assault 2,HOLD").replace("Unit,3", &format!("Unit,{cost}"));
        assert_is_the_owl("a.csv", &contents, &[]);
    }
}

#[test]
fn what_is_not_read_is_named() {
    for (headings, cells, named) in [
        ("On Death", "Draw 2.", "\"On Death\""),
        ("Rules Text", "Draw 2.", "\"Rules Text\""),
        (",Domain,Count", ",Calm,2", "\"Domain\""),
        ("Domain,Count", "Calm,2", "\"Domain\""),
        (",", "Draw 2.,", "\"H\""),
    ] {
        let contents = sheet(&format!("Keywords,Text,{headings}"), &format!("Tank;Assault 2,HOLD,{cells}"));
        let folder = Folder::with("a.csv", contents).and("owl.rift", OWL);
        folder.run("check a.csv").exits(0).prints(&format!("the column {named} is not read"));
        assert_eq!(folder.cards("a.csv"), folder.cards("owl.rift"), "{headings}");
    }
}

#[test]
fn a_listed_keyword_that_the_text_only_mentions_is_refused() {
    let folder = Folder::with("a.csv", sheet("Keywords,Text", "Tank,Other friendly units have [Tank]."));
    folder.run("check a.csv").exits(1).prints("it is not clear that this card has it").prints("0 of 1 card");
}

#[test]
fn notes_are_kept_through_both_formats_without_a_warning() {
    let contents = sheet("Keywords,Text,Design Notes,Rarity,#", "Tank;Assault 2,HOLD,\"=too good?\nask Mo\",Rare,7");
    assert_is_the_owl("a.csv", &contents, &[]);
    let folder = Folder::with("a.csv", contents);
    folder.run("import a.csv --out a.rift").exits(0);
    assert!(folder.read("a.rift").contains("  # Design Notes: ask Mo\n  # Rarity: Rare\n"));
    folder.run("import a.rift --out back.csv").exits(0);
    assert_eq!(
        folder.read("back.csv"),
        "Name,Type,Cost,Domain,Might,Text,Design Notes,Rarity,#\n\
         Owl,Unit,[3],Fury,3,\"[Tank]\n[Assault 2]\nWhen I hold, draw 1.\",\"'=too good?\nask Mo\",Rare,7\n"
    );
    assert_eq!(folder.run("import back.csv").out, folder.read("a.rift"));
    folder.run("import a.csv --out a.xlsx").refuses("may end in .rift, .csv or .tsv");
}

#[test]
fn a_whole_set_survives_a_spreadsheet() {
    let (folder, set) = (Folder::new(), format!("\"{}/cards\"", env!("CARGO_MANIFEST_DIR")));
    assert!(folder.run(&format!("import {set} --out all.tsv")).exits(0).err.contains("no place for tests"));
    assert_eq!(folder.run("compile all.tsv").exits(0).out, folder.run(&format!("compile {set}")).out);
}

#[test]
fn a_repair_reaches_the_cell_that_its_words_came_from() {
    let folder = Folder::with("a.csv", sheet("Ability 1,Ability 2", "[Tank],\"When I hold, drwa 1.\""));
    folder.run("check a.csv --fix").exits(0);
    assert_eq!(folder.read("a.csv"), sheet("Ability 1,Ability 2", "[Tank],HOLD"));
}

#[test]
fn an_annotation_gives_the_line_and_not_the_row() {
    let rows = "Eel,Unit,2,Fury,2,\"[Tank]\n[Shield]\"\nCrab,Unit,2,Fury,2,\"[Tank]\nWhen I hold, drwa 1.\"\n";
    Folder::with("a.csv", format!("{HEADER},Text\n{rows}")).run("check a.csv --format github").prints("line=5,col=14");
}
