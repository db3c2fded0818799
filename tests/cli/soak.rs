//! `rift soak`, and `rift replay` of what it and `rift playtest` save.

use serde_json::{Value, json};

use crate::folder::{Folder, spell};

const LOOP: &str = "card Restless Clock\n type: Unit\n cost: [0]\n might: 1\n text:\n  \
                    When I become ready, exhaust me, then ready me.\n";

#[test]
fn the_example_set_has_no_fault_and_every_card_gets_played() {
    let report = Folder::new().run("soak --games 200 --format json").exits(0).json();
    assert_eq!([&report["games"], &report["finished"], &report["improvised_decks"]], [200, 200, 0]);
    assert_eq!([&report["faults"], &report["cards_never_played"]], [&json!([]); 2]);
}

#[test]
fn a_few_cards_are_played_among_the_examples() {
    let cards = spell("Small Wish", "Draw 1.") + "card Dear Wish\n type: Spell\n cost: [99]\n text: Draw 2.\n";
    let report = Folder::with("cards.rift", cards).run("soak cards.rift --games 5 --format json").exits(0).json();
    assert_eq!(report["cards_never_played"], json!(["Dear Wish"]));
}

#[test]
fn a_card_that_does_not_compile_fails_the_soak() {
    let cards = spell("Small Wish", "Draw 1.") + &spell("Odd Wish", "Draw a gizmo.");
    Folder::with("cards.rift", cards).run("soak cards.rift --games 2").exits(1).prints("Never played: \"Odd Wish\".");
}

#[test]
fn an_endless_loop_is_reported_with_its_card_its_seed_and_a_replay() {
    let folder = Folder::with("clock.rift", LOOP);
    let report = folder.run("soak clock.rift --games 1 --seed 2 --mode duel --format json").exits(1).json();
    let fault = &report["faults"][0];
    assert_eq!([&fault["kind"], &fault["seed"], &report["finished"]], [&json!("endless_loop"), &json!(2), &json!(0)]);
    assert!(fault["cards"].as_array().unwrap().contains(&json!("Restless Clock")), "{fault}");
    std::fs::remove_file(folder.path("clock.rift")).unwrap();
    folder.run(&format!("replay {}", fault["replay"].as_str().unwrap())).exits(1).prints("The game stopped here");
}

#[test]
fn a_saved_game_plays_back_as_it_was_played() {
    for mode in ["duel", "match", "teams"] {
        let folder = Folder::new();
        let report = folder.run(&format!("playtest --bot random --mode {mode} --games 1 --save 1 --format json"));
        let log = folder.run("replay replays/playtest-1-1.replay").exits(0).prints("you: cards/decks/").prints(" win");
        let turns = log.out.lines().filter(|line| line.starts_with("Turn ")).count();
        assert_eq!(report.exits(0).json()["turns"], turns, "{mode}");
    }
}

#[test]
fn a_game_that_now_goes_another_way_is_read_from_its_saved_log() {
    let folder = Folder::new();
    folder.run("playtest --bot random --games 1 --save 1").exits(0);
    let read = |status| {
        folder.run("replay replays/playtest-1-1.replay --format json").exits(status).json()["games"][0].clone()
    };
    let mut game = read(0);
    assert_eq!(game["outdated"], false);
    // Another shuffle stands in for other rules.
    let mut saved: Value = serde_json::from_str(&folder.read("replays/playtest-1-1.replay")).unwrap();
    saved["games"][0]["seed"] = json!(7);
    folder.write("replays/playtest-1-1.replay", saved.to_string());
    game["outdated"] = json!(true);
    assert_eq!(read(1), game);
    folder.run("replay replays/playtest-1-1.replay").prints(" win").prints("This is the log that was saved");
}

#[test]
fn a_damaged_replay_is_not_passed_off_as_the_game() {
    let folder = Folder::new();
    folder.run("playtest --bot random --games 1 --save 1").exits(0);
    let saved: Value = serde_json::from_str(&folder.read("replays/playtest-1-1.replay")).unwrap();
    let run_with = |pointer: &str, value: Value| {
        let mut changed = saved.clone();
        *changed.pointer_mut(pointer).unwrap() = value;
        folder.write("changed.replay", changed.to_string());
        folder.run("replay changed.replay")
    };
    run_with("/games/0/answers/3", json!(999)).exits(1).prints("no longer goes as it was saved");
    run_with("/games/0/answers", json!([])).exits(1).prints("no longer goes as it was saved");
    run_with("/games/0/seats/0/main/0", json!("Nobody")).refuses("no card named \"Nobody\"");
    run_with("/games/0/seats", json!([])).refuses("needs at least 2 decks");
    run_with("/replay", json!(3)).refuses("has format 3");
    run_with("", json!({})).refuses("not a replay");
}
