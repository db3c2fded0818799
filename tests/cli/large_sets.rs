//! Large boards and long chains get the right answer.

#[path = "../growth/mod.rs"]
mod growth;

use crate::folder::Folder;

#[test]
fn a_swarm_many_subsets_and_many_cards() {
    for set in [growth::swarm(180), growth::subsets(60, false), growth::subsets(60, true), growth::cards(20)] {
        Folder::with("a.rift", set).run("test a.rift --no-snapshots").exits(0);
    }
}

#[test]
fn a_chain_that_grows_without_end_is_a_loop_of_its_card() {
    let (echo, deck) = growth::endless();
    let command = format!("playtest deck.txt deck.txt --with a.rift --with \"{}/cards\"", env!("CARGO_MANIFEST_DIR"));
    let ran = Folder::with("a.rift", echo).and("deck.txt", deck).run(&(command + " --games 2 --format json")).exits(1);
    let fault = &ran.json()["faults"][0];
    assert_eq!(fault["kind"], "endless_loop");
    assert!(fault["cards"].as_array().unwrap().contains(&"Echo".into()), "{fault}");
}

#[test]
fn a_long_chain_that_ends_is_no_loop() {
    let set = "card Scholar\n type: Unit\n cost: 1\n might: 1\n text: When you gain XP, if you have 500 or less XP, gain 1 XP.\n\
               test Scholar\n given you have \"Scholar\" at base\n given you have a spell with \"Gain 1 XP.\" as s in hand\n \
               you play s\n resolve\n expect you have 501 XP\n";
    Folder::with("a.rift", set).run("test a.rift --no-snapshots").exits(0);
}
