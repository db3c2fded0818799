//! The files in `tests/released`, which the released program wrote, open whole.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::folder::{Folder, Ran};

const CARDS: usize = 152;
/// The released program could not word these either.
const UNWORDED: [&str; 3] = ["Animate Drill", "Non-Combat Drill", "Raise To Drill"];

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
    serde_json::to_value(rift_import::read_ir(&text_of("ir.json")).unwrap()).unwrap()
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
    assert_eq!(differing.concat(), [""; 0]);
}

#[test]
fn ir_is_rendered_as_cards_that_mean_the_same() {
    let folder = Folder::with("ir.json", text_of("ir.json"));
    folder.write("again.rift", folder.run("render ir.json").out);
    let stored = stored_ir();
    let mut differing = lacking(&stored["cards"], &folder.run("compile again.rift").json()["cards"]);
    differing.retain(|name| !UNWORDED.contains(name));
    assert_eq!(differing, [""; 0]);
}

#[test]
fn tests_and_snapshots_pass() {
    set().run("test .").exits(0).prints("91 of 91 tests passed").prints(&format!("{CARDS} unchanged"));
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
