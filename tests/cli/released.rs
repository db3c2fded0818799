//! The files in `tests/released`, which the released program wrote, open whole.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::folder::{Folder, Ran};

const CARDS: usize = 152;
/// These compile to other IR than in the release, which plays the same as the stored IR now does.
const RESHAPED: [&str; 3] = ["Hush Money", "Dilemma Drill", "Times Empowered Drill"];

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}

fn text_of(name: &str) -> String {
    fs::read_to_string(stored(name)).unwrap()
}

/// A copy of the stored set, with its snapshots.
fn set() -> Folder {
    let folder = Folder::with("cards.rift", text_of("set/cards.rift"));
    for file in fs::read_dir(stored("set/snapshots")).unwrap().map(Result::unwrap) {
        folder.write(&format!("snapshots/{}", file.file_name().display()), fs::read(file.path()).unwrap());
    }
    folder
}

fn replay(name: &str) -> Ran {
    Folder::with("game.replay", text_of(&format!("replays/{name}.replay"))).run("replay game.replay")
}

/// The stored IR, in today's form.
fn stored_ir() -> Value {
    let mut document = rift_import::read_ir(&text_of("ir.json")).unwrap();
    rift_compiler::text::modernise(&mut document);
    serde_json::to_value(document).unwrap()
}

/// The names of the items of `wanted` that are not in `found`.
fn lacking<'a>(wanted: &'a Value, found: &Value) -> Vec<&'a str> {
    let lacking = wanted.as_array().unwrap().iter().filter(|item| !found.as_array().unwrap().contains(item));
    lacking.map(|item| item["name"].as_str().unwrap()).collect()
}

#[test]
fn ir_is_what_its_source_compiles_to_today() {
    let (stored, today) = (stored_ir(), set().run("compile cards.rift").exits(0).json());
    assert_eq!(stored["cards"].as_array().unwrap().len(), CARDS);
    let differing = ["cards", "tokens", "keywords"].map(|part| lacking(&stored[part], &today[part]));
    assert_eq!(differing.concat(), RESHAPED);
}

#[test]
fn ir_is_rendered_as_cards_that_mean_the_same() {
    let folder = Folder::with("ir.json", text_of("ir.json"));
    folder.write("again.rift", folder.run("render ir.json").out);
    let stored = stored_ir();
    let differing = lacking(&stored["cards"], &folder.run("compile again.rift").json()["cards"]);
    assert_eq!(differing, RESHAPED);
}

#[test]
fn tests_and_snapshots_pass_but_for_a_rule_that_has_changed() {
    let report = set().run("test . --format json").exits(1).json();
    let names = |list: &str, differs: fn(&Value) -> bool| -> Vec<_> {
        report[list].as_array().unwrap().iter().filter(|it| differs(it)).map(|it| it["name"].clone()).collect()
    };
    assert_eq!((names("tests", |_| true).len(), names("cards", |_| true).len()), (91, CARDS));
    // [Empower] can now be used at the limit (827.1.c.5).
    assert_eq!(names("tests", |test| test["ok"] != true), ["Each empowering counts"]);
    assert_eq!(names("cards", |card| card["snapshot"] != "same"), ["Times Empowered Drill"]);
}

#[test]
fn accepting_upgrades_snapshots() {
    let folder = set();
    let report = folder.run("test . --filter Animate --format json").exits(0).json();
    assert_eq!(report["cards"][0]["snapshot"], "same");
    folder.run("test . --filter Animate").prints("1 snapshot in an old format");
    folder.run("test . --filter Animate --accept").exits(0).prints("1 stored");
    assert!(folder.read("snapshots/animate-drill.snap").contains("\nsnapshot format 2\n"));
    assert!(!folder.run("test . --filter Animate").exits(0).prints("1 unchanged").out.contains("old format"));
}

#[test]
fn a_snapshot_of_reshaped_ir_passes_and_its_ir_is_still_compared() {
    let set = |cards: String| {
        let snapshots = ["long-shot", "early-bird"].map(|card| format!("snapshots/{card}.snap"));
        let add = |folder: Folder, file: &String| folder.and(file, text_of(&format!("reshaped/{file}")));
        snapshots.iter().fold(Folder::with("cards.rift", cards), add)
    };
    let cards = text_of("reshaped/cards.rift");
    set(cards.clone()).run("test .").exits(0).prints("2 snapshots in an old format");
    // No stored game shows this change.
    set(cards.replace("an enemy unit", "a unit")).run("test .").exits(1).prints("Long Shot");
}

/// As the released program would write it, but for an outline and a probe that today's would never make.
const OLD_SNAPSHOT: &str = "---\nsource: rift test\n---\nsnapshot format 1\n\nname: \"Pup\"\ntypes: [unit]\n\
    cost: (energy: 1)\nmight: 2\nabilities: [some(other, shape)]\n\nprobe 1\n  given you have 5 XP\n  \
    given you have \"Pup\" in hand\n  you play \"Pup\" to base\n    | \"Pup\" goes on the chain\n    | you pay [1]\n    \
    | \"Pup\" enters at your base exhausted\n    | \"Pup\"'s ability goes on the chain\n  resolve\n    \
    | \"Pup\"'s ability resolves\n    | you gain 1 XP\n";

#[test]
fn an_old_snapshot_passes_only_while_its_card_plays_the_same() {
    let test = |might: u32, text: &str| {
        let card = format!("card Pup\n  type: Unit\n  cost: [1]\n  might: {might}\n  text:\n    {text}\n");
        Folder::with("cards.rift", card).and("snapshots/pup.snap", OLD_SNAPSHOT).run("test .")
    };
    test(2, "When you play me, gain 1 XP.").exits(0);
    test(3, "When you play me, gain 1 XP.").exits(1).prints("-might: 2\n+might: 3");
    test(2, "When you play me, gain 2 XP.").exits(1).prints("-    | you gain 1 XP\n+    | you gain 2 XP");
    test(2, "When you play me, you may gain 1 XP.").exits(1).prints("+  fails: ");
    test(2, "When you play me, gain 1 XP.\n    When I hold, gain 3 XP.").exits(1).prints("+    | you gain 3 XP");
}

#[test]
fn replays_show_the_games_that_were_saved() {
    for name in ["duel", "match", "teams", "skirmish", "war", "first-time"] {
        let (ran, saved) = (replay(name), text_of(&format!("replays/{name}.txt")));
        for (number, (now, then)) in (1..).zip(ran.out.lines().zip(saved.lines())) {
            assert_eq!(now, then, "in line {number} of {name}.txt");
        }
        assert_eq!(ran.exits(0).out.lines().count(), saved.lines().count(), "in {name}.txt");
    }
}

#[test]
fn a_replay_of_a_fault_still_leads_to_it() {
    replay("loop")
        .exits(1)
        .prints("opponent readies \"Restless Clock\"")
        .prints("stopped here: the game loops without end");
}

#[test]
fn a_replay_that_now_goes_another_way_says_where_it_stops() {
    for name in ["duel", "loop"] {
        let mut saved: Value = serde_json::from_str(&text_of(&format!("replays/{name}.replay"))).unwrap();
        saved["games"][0]["answers"][10] = 999.into();
        let ran = Folder::with("game.replay", saved.to_string()).run("replay game.replay");
        ran.exits(1).prints("Turn 1: ").prints("stopped here: the game no longer goes as it was saved");
    }
}

#[test]
fn a_converted_replay_is_written_in_the_new_format_with_its_log() {
    let converted = rift_playtest::Replay::from_json(&text_of("replays/first-time.replay")).unwrap().to_json().unwrap();
    let written: Value = serde_json::from_str(&converted).unwrap();
    assert_eq!(written["replay"], 2);
    assert!(text_of("replays/first-time.txt").contains(written["games"][0]["log"]["board"].as_str().unwrap()));
    assert_eq!(Folder::with("game.replay", converted).run("replay game.replay").exits(0).out, replay("first-time").out);
}
