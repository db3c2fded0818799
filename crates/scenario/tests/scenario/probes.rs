//! Generated probes, and what counts as executed.

use crate::{CARDS, cards, tests};

fn card(text: &str) -> String {
    format!("card Probed\n  type: Unit\n  cost: [2]\n  domain: Fury\n  might: 2\n  text: {text}\n\n")
}

#[test]
fn probes_execute_every_node_and_run_as_tests() {
    for card in cards(CARDS) {
        assert_eq!(card.unreached, [""; 0], "{}", card.name);
        assert!(card.nodes > 0 && !card.probes.is_empty() && card.written_tests == 0, "{}", card.name);
        for probe in card.probes {
            let test = format!("test saved\n  {}\n  expect the chain is empty\n", probe.join("\n  "));
            assert!(tests(&[CARDS, &test].concat())[0].failures.is_empty(), "{test}");
        }
    }
}

#[test]
fn probes_meet_conditions_and_take_both_branches() {
    let text = "When you stun an enemy unit, if you control a Poro, buff me. If you have 3 or more XP, draw 1. Otherwise, burn 1.";
    let probed = &cards(&card(text))[0];
    assert_eq!((probed.nodes, probed.unreached.len()), (4, 0));
}

#[test]
fn probes_bring_an_enemy_to_the_card() {
    let probed = &cards(&card("If an enemy unit here would be returned to its owner's hand, kill it instead."))[0];
    assert_eq!((probed.nodes, probed.unreached.len()), (2, 0));
}

#[test]
fn a_node_that_cannot_take_effect_is_reported() {
    let probed = &cards(&card("When you play me, draw 1. If I am attacking, gain 1 XP."))[0];
    assert_eq!(probed.unreached, ["gain 1 XP"]);
    let probed = &cards(&card("When you play me, draw 1. If I am attacking, each opponent discards their hand."))[0];
    assert_eq!(probed.unreached, ["each opponent discards their hand", "discards their hand"]);
}

#[test]
fn only_a_passing_test_that_checks_afterwards_is_a_written_test() {
    let start = "  given you have \"Probed\" in hand\n";
    let play = "  you play \"Probed\"\n  resolve\n";
    let counted =
        |body: String| cards(&format!("{}test t\n{start}{body}", card("When you play me, draw 1.")))[0].written_tests;
    assert_eq!(counted(format!("{play}  expect you have 1 card in hand\n")), 1);
    assert_eq!(counted(format!("{play}  expect you have 2 cards in hand\n")), 0);
    assert_eq!(counted(format!("  expect you have 1 card in hand\n{play}")), 0);
}
