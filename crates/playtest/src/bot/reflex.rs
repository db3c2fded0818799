//! Answers that are given without looking ahead: for slight decisions, and for everyone else during a look ahead.

use rift_engine::{Answer, Decision, Entity, Game, Question};

use super::value;

/// A card that costs more than this is set aside in a mulligan.
const DEAREST_OPENER: u32 = 4;

/// Whether looking ahead would not improve on [`choose`].
pub(super) fn suffices(decision: &Decision<'_>) -> bool {
    use Question::{CardOrder, EventOrder, Mulligan, Predict, Showdown, TriggerOrder};
    decision.settled
        || matches!(decision.question, Question::Total | Question::Payment | Question::CostOrder | Question::BatchOrder)
        || matches!(decision.question, Mulligan | TriggerOrder | EventOrder | CardOrder | Predict | Showdown)
}

/// The index of a harmless option. With priority it is to do nothing.
pub(super) fn choose(world: &Game<'_>, decision: &Decision<'_>) -> usize {
    if decision.settled {
        return 0;
    }
    let appeal = |answer: Answer| match (decision.question, answer) {
        (_, Answer::Pass | Answer::EndTurn | Answer::Total(0)) | (Question::Payment, Answer::Done) => 1,
        (Question::Mulligan, Answer::Pick(Entity::Object(card))) => {
            value::energy(world.card(world.at(card.slot).card)) - DEAREST_OPENER as i32
        }
        (Question::OptionalCost { .. }, Answer::No) | (Question::May | Question::AddedCost, Answer::Yes) => 1,
        (Question::Choose { .. }, Answer::Done) => -1,
        (_, Answer::Assign { unit, amount }) => {
            let unit = world.at(unit.slot);
            if amount + unit.damage >= unit.might { value::unit(world, unit) } else { 0 }
        }
        (_, Answer::Number(number)) => number,
        _ => 0,
    };
    // `max_by_key` keeps the last of equals.
    (0..decision.options.len()).rev().max_by_key(|&index| appeal(decision.options[index])).unwrap_or(0)
}
