//! Cards in official wording, which are said back as they were written.

use rift_compiler::set::Set;
use rift_english::render::ReadsAs;
use rift_syntax::{Role, Source, parse};

const SPELL: &str = "type: Spell\n  cost: [1]";
const UNIT: &str = "type: Unit\n  cost: [1]\n  might: 2";
const BATTLEFIELD: &str = "type: Battlefield";

#[track_caller]
fn are_said_back(header: &str, texts: &[&str]) {
    let said_back = |text: &&str| {
        let source = format!("card Sample\n  {header}\n  text:\n    {}\n", text.replace('\n', "\n    "));
        let set = Set::new(&[(Role::Checked, parse(&Source::new("sample.rift", source)))]);
        let card = set.card("Sample").unwrap();
        assert!(card.card().is_some(), "{text}: {:?}", set.diagnostics());
        ReadsAs::of(card, &set).text.unwrap_or("no wording".to_owned())
    };
    assert_eq!(texts.iter().map(said_back).collect::<Vec<_>>(), texts);
}

#[test]
fn a_number_of_choices_that_is_worked_out() {
    are_said_back(
        SPELL,
        &[
            "Kill a number of units equal to your points.",
            "Recycle a number of cards from your trash equal to your XP.",
        ],
    );
}

#[test]
fn whose_zone_a_card_is_in_or_goes_to() {
    are_said_back(
        SPELL,
        &[
            "Look at the top 2 cards of your Main Deck. Put one of them into your hand. Recycle the rest.",
            "Banish up to two cards from opponents' trashes.",
            "Return a gear to its owner's hand.",
            "Each player with no cards in hand draws 2.",
        ],
    );
}

#[test]
fn instead_restates_an_action_and_otherwise_offers_another() {
    are_said_back(
        SPELL,
        &[
            "Draw 1. If you control a gear, draw 2 instead.",
            "Choose a unit. If it's stunned, banish it. Otherwise, exhaust it.",
        ],
    );
}

#[test]
fn the_condition_and_the_duration_of_a_delayed_trigger() {
    are_said_back(
        SPELL,
        &[
            "At the end of this turn, if you control no gear, gain 2 XP.",
            "Until the end of your next turn, at the end of each player's turn, gain 1 XP.",
        ],
    );
}

#[test]
fn what_players_have_or_have_not_done() {
    are_said_back(SPELL, &["Each opponent may draw 1. Gain 2 XP for each opponent who didn't."]);
    are_said_back(UNIT, &["When I move, if you haven't conquered or played a spell this turn, gain 2 XP."]);
}

#[test]
fn statements_about_might_and_keywords() {
    are_said_back(
        UNIT,
        &[
            "While I have more Might than each enemy unit, I have [Tank].",
            "While I'm the only unit you control here, I have +2 [M].",
            "The first spell each player plays each turn costs [2] less.",
            "Friendly units here have their Might increased to 5 [M].",
            "[Level 2][>>][Legion][>] When I conquer, draw 1.",
        ],
    );
}

#[test]
fn which_time_counts_and_who_else_takes_part() {
    are_said_back(
        UNIT,
        &[
            "The first time I move, draw 1.",
            "The first time each enemy unit takes damage each turn, stun it.",
            "The first time I move or I take damage each turn, draw 1.",
            "When I move with another unit, draw 1.",
            "When I leave a battlefield, draw 1.",
            "When a card goes to your trash, draw 1.",
            "When a unit is chosen by its controller, buff it.",
            "When you conquer, if you have exactly 1 unit there, buff it.",
            "[Accelerate]\nWhen you play me, if you paid my [Accelerate] cost, draw 1.",
        ],
    );
}

#[test]
fn what_each_player_does_and_gets() {
    are_said_back(
        SPELL,
        &[
            "Each player may discard 1. If they do, they gain 2 XP.",
            "Each player discards their hand. Each player draws 1 for each card they discarded this way.",
            "Draw 1 unless each opponent pays [1].",
            "Draw 1 unless any opponent pays [1].",
            "The next spell an opponent plays this turn costs [2] more.",
            "If an opponent has no cards in hand, draw 1.",
            "Each opponent may discard 1. If they don't, you draw 1.",
            "Each opponent may discard 1. If a player does, draw 1.",
        ],
    );
    are_said_back(BATTLEFIELD, &["When a unit moves here, its controller buffs a friendly unit."]);
}

#[test]
fn one_for_each_and_all_of_any() {
    are_said_back(
        SPELL,
        &[
            "Kill a unit each opponent controls.",
            "For each opponent, kill a unit they control.",
            "Buff a friendly unit at each battlefield.",
            "Kill an enemy gear for each unit you control.",
            "Exhaust all gear opponents control.",
            "Deal damage to two enemy units equal to their Might.",
            "Give two units +2 [M] until they move.",
        ],
    );
}

#[test]
fn what_has_happened_and_what_things_were() {
    are_said_back(
        SPELL,
        &[
            "If 2 or more units have moved this turn, draw 1.",
            "If no enemy unit has died this turn, draw 1.",
            "Kill all gear. Each player gains 1 XP for each gear they controlled.",
            "Deal 4 to a unit. Gain XP equal to the damage dealt this way.",
            "Ready all friendly units. At the end of this turn, return them to their owners' hands.",
        ],
    );
}

#[test]
fn prohibitions() {
    are_said_back(
        UNIT,
        &[
            "Opponents can't draw more than two cards each turn.",
            "Only buffed units can move to a battlefield.",
            "Your damage can't be prevented.",
        ],
    );
    are_said_back(SPELL, &["Friendly units can't be stunned or dealt damage this turn."]);
}
