//! `rift.toml`, in which a set names the cards that it builds on.

use crate::folder::{Folder, spell};

/// The broken card shows whether the file is checked.
fn base() -> String {
    "token Cinder\n  type: Unit\n  might: 1\n\ncard Old Pup\n  type: Unit\n  cost: [1]\n  domain: Fury\n  might: 1\n\n"
        .to_owned()
        + &spell("Broken", "Juggle.")
}

/// A new set in `set`, of which a card, a test and the deck need `base/old.rift`.
fn building_on_base() -> Folder {
    let folder = Folder::with("base/old.rift", base());
    folder.run("new set --with base/old.rift").exits(0);
    let test = "test Old Pup is there\n  given you have \"Old Pup\" as pup at base\n  expect pup has 1 [M]\n";
    folder.write("set/more/kindle.rift", spell("Kindle", "Play a 1 [M] Cinder unit token.") + "\n" + test);
    folder.write("set/decks/starter.txt", folder.read("set/decks/starter.txt").replace("3 Forge Pup", "3 Old Pup"));
    folder
}

#[test]
fn every_command_finds_what_the_set_builds_on_from_anywhere() {
    let folder = building_on_base();
    assert!(folder.read("set/rift.toml").contains("\nwith = [\"../base/old.rift\"]\n"));
    for (place, set) in [("", "set"), ("set", "."), ("set/more", "..")] {
        let (run, deck) = (|it: String| folder.run_in(place, &it).exits(0), format!("{set}/decks/starter.txt"));
        run(format!("check {set}")).prints("0 errors");
        run(format!("check {set}/more/kindle.rift")).prints("1 of 1 card compiled");
        run(format!("test {set}/more --no-snapshots")).prints("1 of 1 test passed");
        run(format!("explain Kindle {set}")).prints("Cinder");
        run(format!("compile {set}")).prints("\"Kindle\"");
        run(format!("deck {deck}")).prints("is legal.");
    }
    folder.run("playtest set/decks/starter.txt set/decks/starter.txt --games 2").exits(0).prints("Old Pup");
    folder.run("soak set --games 2").exits(0);
    folder.run("print set/decks/starter.txt --out deck.pdf").exits(0);
    folder.write("before.rift", spell("Kindle", "Play two 1 [M] Cinder unit tokens."));
    folder.run("diff before.rift set/more/kindle.rift").exits(0).prints("changed");
}

#[test]
fn inside_a_set_no_path_is_needed() {
    let folder = building_on_base();
    folder.run_in("set/more", "check").exits(0).prints("19 of 19 cards compiled");
    folder.run_in("set", "deck").exits(0).prints("decks/starter.txt is legal.");
    folder.run_in("set", "fmt --check").exits(0);
    for command in ["check --fix", "test --accept", "fmt"] {
        folder.run(command).refuses("outside a set's folder");
    }
}

#[test]
fn a_download_in_the_sets_folder_is_not_checked_unless_it_is_pointed_at() {
    let folder = Folder::with("rift.toml", "with = [\"printed\"]").and("printed/old.rift", base());
    folder.write("a.rift", spell("Kindle", "Play a 1 [M] Cinder unit token."));
    folder.run("check .").exits(0).prints("1 of 1 card compiled");
    folder.run("check printed").exits(1).prints("Juggle");
}

#[test]
fn sets_build_on_each_other_even_in_a_circle() {
    let folder = Folder::with("a/rift.toml", "with = [\"../b\"]").and("old.rift", base());
    folder.write("a/a.rift", spell("Kindle", "Play a 1 [M] Cinder unit token."));
    folder.write("b/rift.toml", "with = [\"../a\", \"../old.rift\"]");
    folder.run("check a").exits(0).prints("1 of 1 card compiled");
}

#[test]
fn the_file_is_read_as_people_save_it() {
    let folder = building_on_base();
    for text in ["\u{feff}with = ['../base']\r\n", "with = \"..\\base\\old.rift\"", "with = [\u{201c}../base\u{201d},]"]
    {
        folder.write("set/rift.toml", text);
        folder.run("check set").exits(0);
    }
}

#[test]
fn a_file_that_cannot_be_used_stops_the_command_with_the_cause() {
    let folder = building_on_base();
    for (text, cause) in [
        ("with = [\"../gone.json\"]", "it names \"../gone.json\", and there is no such file"),
        ("\nwiht = []", "line 2: unknown field `wiht`"),
        ("with = 3", "expected a list of paths"),
        ("with = [../base]", "line 1"),
        ("format = 2\nuses = 1", "it is in format 2"),
    ] {
        folder.write("set/rift.toml", text);
        folder.run("check set").refuses(cause);
        folder.run("deck set/decks").refuses("set/rift.toml");
    }
}

#[test]
fn new_writes_nothing_if_it_would_overwrite_the_file_or_name_a_missing_one() {
    let folder = Folder::with("set/rift.toml", "# mine\n");
    folder.run("new set").refuses("exists already");
    folder.run("new other --with gone.json").refuses("gone.json");
    assert!(!folder.path("set/cards.rift").exists() && !folder.path("other").exists());
}
