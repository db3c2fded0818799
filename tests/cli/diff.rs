//! `rift diff`.

use serde_json::json;

use crate::folder::{Folder, spell};

#[test]
fn it_lists_changes_of_meaning_and_not_of_wording() {
    let newt = "token Newt\n  type: Unit\n  might: 1\n";
    let pond = spell("Pond", "Play a 1 [M] Newt unit token.");
    let old = [newt, &pond, &spell("Same", "Draw 1."), &spell("More", "Draw 1."), &spell("Gone", "Draw 1.")].concat();
    let more = spell("More", "Draw 2.").replace("[1]", "[2]");
    let new =
        [newt, "  text: [Tank]\n", &pond, &spell("Same", "Draw 1. (Do.)"), &more, &spell("New", "Draw 1.")].concat();
    let folder = Folder::with("old.rift", old).and("new.rift", new);
    assert_eq!(
        folder.run("diff old.rift new.rift --format json").exits(0).json()["cards"],
        json!([
            {"name": "Pond", "change": "changed", "fields": ["token"]},
            {"name": "More", "change": "changed", "fields": ["cost", "text"]},
            {"name": "New", "change": "added", "fields": []},
            {"name": "Gone", "change": "removed", "fields": []},
        ])
    );
    folder.run("diff old.rift new.rift").prints("    - Draw 1.\n    + Draw 2.\n");
    folder.run("diff old.rift old.rift").exits(0).prints("No card's meaning changed.");
}

#[test]
fn a_card_that_no_longer_compiles_is_an_error() {
    let folder = Folder::with("old.rift", spell("A", "Draw 1.")).and("new.rift", spell("A", "Frolic."));
    folder.run("diff old.rift new.rift").exits(1).prints("broken  A");
    folder.run("diff new.rift old.rift").exits(0).prints("mended  A");
}
