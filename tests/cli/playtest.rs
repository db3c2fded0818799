//! `rift playtest`.

use serde_json::{Value, json};

use crate::folder::Folder;

/// Plain units, so that these games are quick and their outcome can be reasoned about.
fn cards() -> String {
    let unit = |name: &str, might| format!("card {name}\n type: Unit\n cost: [2]\n might: {might}\n");
    let blank = |name, kind| format!("card {name}\n type: {kind}\n");
    let units =
        [("Rower", 2), ("Rower's Twin", 2), ("Giant", 9), ("<b>Bold</b>", 2)].map(|(name, might)| unit(name, might));
    let dear = "card Dear Wish\n type: Spell\n cost: [12][R][R]\n domain: Fury\n text: Draw 2.\n";
    [units.concat(), blank("Moor", "Battlefield"), blank("Captain", "Legend"), dear.to_owned()].concat()
}

fn list(card: &str) -> String {
    format!("1 Captain\n30 {card}\n5 Dear Wish\n12 Calm Rune\n1 Moor\n")
}

fn plain() -> Folder {
    Folder::with("cards.rift", cards()).and("rowers.txt", list("Rower")).and("giants.txt", list("Giant"))
}

fn report(folder: &Folder, arguments: &str) -> Value {
    folder.run(&format!("playtest {arguments} --with cards.rift --allow-illegal --format json")).exits(0).json()
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_threads() {
    let run =
        |options| Folder::new().run(&format!("playtest --bot random --games 12 {options} --format json")).exits(0);
    let one = run("--seed 5 --threads 1");
    assert_eq!(one.out, run("--seed 5 --threads 3").out);
    assert_ne!(one.json()["decisions"], run("--seed 6").json()["decisions"]);
}

#[test]
fn every_game_of_every_mode_has_its_winners() {
    for (mode, winners) in [("duel", 1), ("match", 1), ("skirmish", 1), ("war", 1), ("teams", 2)] {
        let report = Folder::new().run(&format!("playtest --bot random --games 4 --mode {mode} --format json"));
        let report = report.exits(0).json();
        assert_eq!([&report["games"], &report["finished"]], [4, 4], "{mode}");
        assert_eq!(report["wins"].as_array().unwrap().iter().map(number).sum::<u64>(), 4 * winners, "{mode}");
    }
}

#[test]
fn a_stronger_deck_wins_from_both_seats() {
    let report = report(&plain(), "rowers.txt giants.txt --games 10");
    assert_eq!(report["wins"], json!([0, 10]));
    let giants = &report["decks"][1];
    assert_eq!([&giants["going_first"]["games"], &giants["going_later"]["games"]], [5, 5]);
    assert_eq!(report["first_player"]["wins"], 5);
}

#[test]
fn the_greedy_bot_beats_the_random_one_with_the_same_deck() {
    let folder = Folder::with("deck.txt", include_str!("../../cards/decks/brannoch.txt"));
    let report = folder.run("playtest deck.txt deck.txt --bot random,greedy --games 20 --format json").exits(0).json();
    assert!(number(&report["wins"][1]) >= 18, "{}", report["wins"]);
}

#[test]
fn a_card_that_cannot_be_paid_for_is_drawn_and_never_played() {
    let report = report(&plain(), "rowers.txt giants.txt --games 6 --bot random");
    assert_eq!(report["abilities_never_fired"], json!([{"card": "Dear Wish", "text": "Draw 2."}]));
    let cards = &report["decks"][0]["cards"];
    assert_eq!([&cards[0]["name"], &cards[1]["name"]], ["Rower", "Dear Wish"]);
    assert_eq!([&cards[0]["copies"], &cards[0]["drawn"]["games"], &cards[0]["not_drawn"]["games"]], [30, 6, 0]);
    assert!(number(&cards[1]["drawn"]["games"]) > 0);
    assert_eq!(cards[1]["played"]["games"], 0);
}

#[test]
fn a_swap_finds_a_stronger_card_or_deck() {
    for swap in ["rower=Giant", "rowers.txt=giants.txt"] {
        let swap = &report(&plain(), &format!("rowers.txt rowers.txt --games 24 --swap {swap}"))["swap"];
        assert_eq!((&swap["significant"], &swap["new"]["wins"]), (&json!(true), &json!(24)), "{swap}");
    }
}

#[test]
fn a_swap_for_an_identical_card_changes_no_game() {
    let swap = &report(&plain(), "rowers.txt rowers.txt --games 12 --swap \"Rower=Rower's Twin\"")["swap"];
    assert_eq!((&swap["significant"], &swap["old"]), (&json!(false), &swap["new"]));
}

#[test]
fn the_page_stands_alone_and_keeps_names_as_text() {
    let folder = plain().and("bold.txt", list("<b>Bold</b>"));
    let page = folder.run("playtest bold.txt rowers.txt --with . --allow-illegal --games 2 --bot random --format html");
    let page = page.exits(0).prints("&lt;b&gt;Bold&lt;/b&gt;").prints("<svg").prints("bots, not people").out;
    assert!(["<b>", "<script", "src=", "href="].iter().all(|markup| !page.contains(markup)));
}

#[test]
fn what_cannot_be_played_is_refused_with_the_cause() {
    let folder = plain().and("typo.txt", list("Rowr"));
    let run = |arguments: &str| folder.run(&format!("playtest {arguments} --with cards.rift --games 2"));
    run("rowers.txt giants.txt").refuses("rowers.txt is not legal; add --allow-illegal");
    run("typo.txt giants.txt --allow-illegal").refuses("typo.txt cannot be played");
    run("rowers.txt --allow-illegal").refuses("duel needs at least 2 decks, not 1");
    for (options, cause) in [
        ("--mode war", "war needs at least 4 decks"),
        ("--bot random,random,greedy", "--bot names 3 bots"),
        ("--swap Rower", "Old Card=New Card"),
        ("--swap Rower=Gaint", "did you mean \"Giant\"?"),
        ("--swap \"Rower's Twin=Giant\"", "no deck has \"Rower's Twin\""),
        ("--swap Rower=Moor", "different parts of a deck"),
        ("--save 3", "game 3 cannot be saved"),
    ] {
        run(&format!("rowers.txt giants.txt --allow-illegal {options}")).refuses(cause);
    }
}

#[test]
fn teammates_may_not_have_the_same_legend() {
    let folder = Folder::with("a.txt", include_str!("../../cards/decks/brannoch.txt"));
    folder.write("b.txt", include_str!("../../cards/decks/oriel.txt"));
    folder.run("playtest a.txt a.txt b.txt b.txt --mode teams").refuses("491.8.h");
    folder.run("playtest a.txt b.txt a.txt b.txt --mode teams --bot random --games 1").exits(0);
}

#[test]
fn a_card_that_the_bot_does_not_play_is_not_measured() {
    let folder = plain().and("wishes.txt", "1 Captain\n30 Rower\n5 Giant\n12 Calm Rune\n1 Moor\n");
    let report = report(&folder, "wishes.txt rowers.txt --games 8 --bot random --swap \"Giant=Dear Wish\"");
    let measured = [0, 1].map(|nth| ["name", "measured"].map(|it| &report["decks"][1]["cards"][nth][it]));
    assert_eq!(json!(measured), json!([["Rower", true], ["Dear Wish", false]]));
    assert_eq!(report["swap"]["not_measured"], json!(["Dear Wish"]));
    folder.run("playtest rowers.txt giants.txt --with cards.rift --allow-illegal --games 2").prints("not measured\n");
}

/// The weaker deck goes first in every later game, which would make going first look like a handicap.
#[test]
fn in_a_match_only_first_games_count_for_turn_order() {
    let report = report(&plain(), "rowers.txt giants.txt --games 6 --mode match --bot greedy");
    assert_eq!([&report["first_player"]["games"], &report["first_player"]["wins"]], [6, 3]);
    let rowers = &report["decks"][0];
    assert_eq!([&rowers["going_first"]["games"], &rowers["going_later"]["games"]], [3, 3]);
    assert_eq!([&rowers["cards"][0]["early"]["games"], &rowers["cards"][0]["drawn"]["games"]], [6, 12]);
}
