//! Explanations of cards whose timing a designer could mistake.

use rift_compiler::set::Set;
use rift_english::explain::{Explanation, Topic, explain};
use rift_syntax::{Role, Source, parse};

fn explained(header: &str, text: &str) -> Explanation {
    let source = format!("card Sample\n  {header}\n  text:\n    {}\n", text.replace('\n', "\n    "));
    let set = Set::new(&[(Role::Checked, parse(&Source::new("sample.rift", source)))]);
    explain(set.card("Sample").unwrap(), &set).unwrap_or_else(|| panic!("{:?}", set.diagnostics()))
}

fn unit(text: &str) -> Explanation {
    explained("type: Unit\n  cost: [2]\n  might: 2", text)
}

fn spell(text: &str) -> Explanation {
    explained("type: Spell\n  cost: [2]", text)
}

/// The rules that the card's points on a topic cite.
fn cited(explanation: &Explanation, topic: Topic) -> Vec<&'static str> {
    let points = explanation.abilities.iter().flat_map(|ability| &ability.points);
    points.filter(|point| point.topic == topic).flat_map(|point| point.rules.clone()).collect()
}

#[test]
fn a_leading_if_is_checked_on_triggering_and_a_later_one_on_resolution() {
    assert_eq!(cited(&unit("When I move, if I'm buffed, gain 1 XP."), Topic::Condition), ["383.2.a.1"]);
    let later = unit("When I move, gain 1 XP if I'm buffed.");
    assert_eq!(cited(&later, Topic::Condition), [""; 0]);
    assert_eq!(cited(&later, Topic::Resolution), ["359.3.f.2"]);
}

#[test]
fn to_makes_a_cost_and_if_you_do_does_not() {
    assert!(cited(&unit("When I move, you may discard 1 to gain 2 XP."), Topic::Cost).contains(&"383.3.b"));
    assert_eq!(cited(&unit("When I move, you may discard 1. If you do, gain 2 XP."), Topic::Cost), [""; 0]);
}

#[test]
fn only_a_public_choice_of_the_controller_is_a_target() {
    assert_eq!(cited(&spell("Stun an enemy unit."), Topic::Target), ["355.7", "355.8"]);
    for untargeted in
        ["Stun all enemy units.", "Each opponent stuns one of their units.", "Banish a unit from your hand."]
    {
        assert_eq!(cited(&spell(untargeted), Topic::Target), [""; 0], "{untargeted}");
    }
}

/// All that is said of a card.
fn said(explanation: &Explanation) -> String {
    let points = explanation.abilities.iter().flat_map(|ability| &ability.points);
    points.map(|point| format!("{}\n", point.text)).collect()
}

#[track_caller]
fn says(explanation: Explanation, wanted: &[&str], unwanted: &[&str]) {
    let said = said(&explanation);
    wanted.iter().for_each(|words| assert!(said.contains(words), "it lacks {words:?}:\n{said}"));
    unwanted.iter().for_each(|words| assert!(!said.contains(words), "it has {words:?}:\n{said}"));
}

#[test]
fn what_another_player_does_is_not_said_of_you() {
    let yours = ["you may", "You decide", "You pay", "your hand", "you control", "you must"];
    says(spell("Counter a spell unless its controller pays [2]."), &["Its controller decides", "pays [2]"], &yours);
    says(spell("Kill a gear unless its controller discards 1."), &["Its controller decides"], &yours);
    says(spell("Each opponent discards 1."), &["chosen by each of those players"], &yours);
    says(spell("Each player kills one of their gear."), &["\"one of their gear\""], &yours);
    says(
        spell("Choose an opponent. They may pay [1] to draw 1."),
        &["That player decides", "That player pays"],
        &yours,
    );
    says(
        unit("If a unit here would die, its controller may pay [1] to recall it instead."),
        &["controller pays"],
        &yours,
    );
}

#[test]
fn only_words_of_the_card_are_quoted() {
    let fight =
        spell("Choose a friendly unit and an enemy unit. They deal damage to each other equal to their Mights.");
    says(fight, &["\"a friendly unit\" is targeted"], &["the rest", "[Deflect] does not apply"]);
    says(spell("You may discard 1. If you do, draw 2."), &["\"If you do\""], &["the rest"]);
}

#[test]
fn a_pick_among_first_times_is_promised_only_where_there_can_be_several() {
    let timing = |text| cited(&unit(text), Topic::Timing);
    assert!(timing("The first time a friendly unit is stunned each turn, buff it.").contains(&"383.1.b"));
    assert!(!timing("The first time I move each turn, draw 1.").contains(&"383.1.b"));
}

#[test]
fn a_target_is_needed_only_if_its_part_is_used() {
    let needed = ["not possible without"];
    says(spell("Choose one —\n- Kill a gear.\n- Draw 1."), &["if its mode is chosen"], &needed);
    says(spell("Draw 1.\n[Legion][>] Stun a unit."), &["if its part of the text applies"], &needed);
    says(spell("Choose a player. They draw 1."), &needed, &["left the board"]);
}

#[test]
fn where_and_how_long_an_ability_works_follow_the_card() {
    says(unit("While I'm buffed, I have [Tank]."), &["only while I'm buffed"], &["all the time"]);
    says(spell("This can't be countered.\nDraw 1."), &[], &["on the board"]);
    says(spell("Choose an opponent. The next time they hold, draw 1."), &[], &["what it affects"]);
    says(
        unit("If I would die, recall a friendly unit instead."),
        &["as the replacement is applied"],
        &["on resolution"],
    );
    says(unit("[E]: [Add] [1]. Draw 1."), &["resolves at once", "when a Main Phase starts"], &[]);
}

#[test]
fn what_is_counted_paid_or_ended_for_each_is_told_apart() {
    let first = unit("The first time each enemy unit is dealt damage each turn, stun it.");
    says(first, &["separate count for each thing"], &["picks which"]);
    says(unit("The first time I move, draw 1."), &["does not start again"], &[]);
    says(spell("Draw 1 unless each opponent pays [1]."), &["only if all of them pay"], &[]);
    says(spell("Draw 1 unless any opponent pays [1]."), &["if any of them pays"], &[]);
    says(spell("Give two units +2 [M] until they move."), &["each of them separately"], &[]);
    says(spell("For each opponent, kill a unit they control."), &["they control\", what it acts on is targeted"], &[]);
    says(spell("Draw 1.\n[Flow] — Discard 1"), &["[Flow] is short for"], &[]);
}

#[test]
fn whole_explanations() {
    let cards = [
        spell(
            "[Action]\nChoose an enemy unit at a battlefield. Give it -2 [M] this turn, to a minimum of 1 [M]. Gain 1 XP.",
        ),
        spell("Choose a friendly unit. The next time it dies this turn, you may pay [1] to draw 2."),
        unit(
            "[Shield 2]\nWhen I conquer, if you have 3 or more XP, you may kill a friendly gear to move an enemy unit.",
        ),
        unit("Once each turn, if another friendly unit here would die, you may discard 1 to recall it instead."),
        unit("[Level 4][>] [1], [E]: Deal 1 to each enemy unit here. Use only once each turn."),
    ];
    let mut report = String::new();
    for ability in cards.iter().flat_map(|card| &card.abilities) {
        report += &format!("{}: {}\n", ability.kind.title(), ability.text);
        report.extend(ability.points.iter().map(|point| format!("  {}: {point}\n", point.topic.title())));
    }
    insta::assert_snapshot!(report);
}
