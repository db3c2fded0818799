//! What a snapshot holds, and what can change it.

use crate::{CARDS, cards};

const SHARED_TEST: &str = "test Mourner counts a unit that is shot
  given it is opponent's turn
  given opponent has \"Jab\" in hand
  given you have \"Mourner\" at base
  given you have a 1 [M] unit as victim at base
  opponent plays \"Jab\" choosing victim
  resolve
  expect you have 1 XP
";

#[test]
fn changing_a_card_changes_only_its_own_snapshot() {
    let text = [CARDS, SHARED_TEST].concat();
    let (before, after) = (cards(&text), cards(&text.replace("text: Deal 1 to an enemy", "text: Deal 2 to an enemy")));
    let diffs =
        before.iter().zip(&after).filter_map(|(old, new)| Some((new.name, new.snapshot.diff(&old.snapshot.file())?)));
    let diffs: Vec<_> = diffs.collect();
    assert_eq!(diffs.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>(), ["Jab"]);
    assert!(diffs[0].1.contains("-    amount: number(1)\n+    amount: number(2)"), "{}", diffs[0].1);
}

#[test]
fn a_snapshot_has_the_trace_and_not_the_text() {
    let cards = cards(&[CARDS, SHARED_TEST].concat());
    let body = &cards.iter().find(|card| card.name == "Mourner").expect("it compiles").snapshot.body;
    assert!(body.contains("    | \"Mourner\"'s ability resolves\n    | you gain 1 XP\n"), "{body}");
    assert!(!body.contains("another friendly"), "{body}");
}
