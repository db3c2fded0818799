//! `rift test` and `rift proofs`.

use serde_json::json;

use crate::folder::{Folder, spell};

fn study(cards: u32) -> String {
    let test = "test Study fills the hand\n  proves 101.1\n  given you have \"Study\" in hand\n  you play \"Study\"\n  \
                resolve\n  expect you have 2 cards in hand\n";
    [spell("Study", &format!("Draw {cards}.")), spell("Drill", "Gain 1 XP."), test.to_owned()].join("\n")
}

#[test]
fn a_snapshot_fails_until_it_is_accepted_and_again_when_its_card_changes() {
    let folder = Folder::with("set/cards.rift", study(2));
    folder.run("test set --no-snapshots").exits(0);
    folder.run("test set").exits(1).prints("Drill has no snapshot yet").prints("| you gain 1 XP");
    folder.run("test set --accept").exits(0).prints("2 stored");
    folder.run("test set").exits(0).prints("2 unchanged");
    folder.write("set/cards.rift", study(2).replace("1 XP", "3 XP"));
    folder
        .run("test set")
        .exits(1)
        .prints("-    | you gain 1 XP\n+    | you gain 3 XP")
        .prints("1 unchanged, 1 changed");
    folder.run("test set --filter study").exits(0).prints("1 of 1 test passed");
    folder.run("test set --filter nothing").refuses("no test's or card's name contains");
}

#[test]
fn accepting_keeps_the_snapshot_of_a_card_whose_test_fails() {
    let folder = Folder::with("cards.rift", study(2));
    folder.run("test cards.rift --accept --snapshots gold").exits(0);
    let stored = folder.read("gold/study.snap");
    folder.write("cards.rift", study(3));
    folder.run("test cards.rift --accept --snapshots gold").exits(1).prints("but you have 3");
    assert_eq!(folder.read("gold/study.snap"), stored);
}

#[test]
fn json_reports_each_test_and_card() {
    let report =
        Folder::with("cards.rift", study(2)).run("test cards.rift --no-snapshots --format json").exits(0).json();
    assert_eq!(report["tests"], json!([{"name": "Study fills the hand", "ok": true, "message": null}]));
    let counts =
        |index: usize| ["nodes", "executed", "written_tests", "probes"].map(|it| report["cards"][index][it].clone());
    assert_eq!((counts(0), counts(1)), ([1, 1, 1, 0].map(Into::into), [1, 1, 0, 1].map(Into::into)));
}

#[test]
fn only_a_passing_test_proves_a_rule() {
    let folder = Folder::with("rules.txt", "100. Tea\n101. Boil water.\n101.1. Pour it.\n102. Be polite.\n")
        .and("set/cards.rift", study(2))
        .and("set/untestable.txt", "102 manners\n");
    folder
        .run("proofs --rules rules.txt set")
        .exits(0)
        .prints("  proved: 101.1\n  not proved: 101\n  untestable (manners): 102");
    folder.write("set/cards.rift", study(3));
    folder.run("proofs --rules rules.txt set").exits(1).prints("0 of 2 rules proved");
}

#[test]
fn the_examples_of_the_reference_pass_through_the_library() {
    let blocks = include_str!("../../docs/testing.md").split("```").filter_map(|block| block.strip_prefix("rift\n"));
    let text = blocks.chain(["test false\n  expect you have 1 point\n"]).collect::<Vec<_>>().join("\n");
    let results = rift::Cards::compile([("page.rift", text)]).unwrap().test();
    assert_eq!(results.iter().map(|test| test.failures.is_empty()).collect::<Vec<_>>(), [true, true, true, false]);
}
