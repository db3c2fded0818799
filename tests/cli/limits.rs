//! Input past a limit gets a clear refusal.

use crate::folder::{Folder, spell};
use crate::workbook::from_sheet_data;

#[test]
fn a_file_that_is_too_large() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("a.rift")).unwrap().set_len(8 << 30).unwrap();
    folder.run("check a.rift").refuses("limit of 16 MB");
    folder.run("deck a.rift").refuses("limit of 16 MB");
}

#[test]
fn too_many_cards() {
    let folder = Folder::with("a.rift", "card A\n".repeat(50_001))
        .and("a.csv", "Name,Type\n".to_owned() + &"A,Unit\n".repeat(50_001))
        .and("a.json", format!("[{}{{}}]", "{},".repeat(50_000)));
    for name in ["a.rift", "a.csv", "a.json"] {
        folder.run(&format!("check {name}")).refuses("limit of 50000");
    }
}

#[test]
fn too_many_lines_tokens_or_statements() {
    for (text, limit) in [
        ("\n".repeat(1_000_001), "lines than the limit of 1000000"),
        ("token A\n".repeat(1_001), "keywords than the limit of 1000"),
        ("test A\n".to_owned() + &" you pass\n".repeat(20_001), "lines than the limit of 20000"),
    ] {
        Folder::with("a.rift", text).run("check a.rift").refuses(limit);
    }
}

#[test]
fn keywords_that_double_at_each_step() {
    let names: Vec<_> = ('a'..='z').map(|letter| format!("Echo{letter}")).collect();
    let doubling = names.windows(2).map(|pair| format!("keyword {}\n text:\n  [{1}]\n  [{1}]\n", pair[1], pair[0]));
    let set = "keyword Echoa\n on: Unit\n text: When I hold, draw 1.\n".to_owned() + &doubling.collect::<String>();
    Folder::with("a.rift", set).run("check a.rift").exits(1).prints("E0211");
}

#[test]
fn many_stray_lines_hide_no_card() {
    let folder = Folder::with("a.rift", "stray\n".repeat(500) + &spell("A", "Draw 1."));
    folder.run("check a.rift").exits(1).prints("1 of 1 card compiled: 100 errors");
}

#[test]
fn a_workbook_that_unpacks_too_large() {
    let book = from_sheet_data(&[("Cards", " ".repeat(65 << 20))]);
    Folder::with("a.xlsx", book).run("check a.xlsx").refuses("limit of 64 MB");
}

#[test]
fn a_far_away_cell_takes_no_room() {
    let cell = |at, text| format!(r#"<row><c r="{at}" t="inlineStr"><is><t>{text}</t></is></c></row>"#);
    let book = from_sheet_data(&[("Cards", cell("A1", "Name") + &cell("B1", "Type") + &cell("XFD1048576", "note"))]);
    Folder::with("a.xlsx", book).run("check a.xlsx").refuses("holds \"note\"");
}

#[test]
fn deep_json_is_one_bad_entry() {
    let deep = format!(
        "[{{\"name\": \"A\", \"type\": \"Battlefield\", \"text\": {}{}}}]",
        "[".repeat(99_999),
        "]".repeat(99_999)
    );
    assert_eq!(Folder::with("a.json", deep).codes("a.json"), ["E0008"]);
}

#[test]
fn long_names_texts_and_numbers_get_a_short_report() {
    for (card, code) in [
        (spell(&"A".repeat(100_000), "Draw 1."), "E0005"),
        (spell("A", &"Draw 1. ".repeat(100_000)), "E0211"),
        (spell("A", "Draw 1.").replace("[1]", "[99999999999999999999]"), "E0104"),
        (spell("A", "Draw 1.").replace("[1]", &"[R]".repeat(100_000)), "E0104"),
    ] {
        let ran = Folder::with("a.rift", card).run("check a.rift").exits(1).prints(code);
        assert!(ran.out.len() < 10_000, "{code}: {} bytes", ran.out.len());
    }
}
