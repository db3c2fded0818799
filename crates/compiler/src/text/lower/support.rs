//! Which events the rules let an ability replace, forbid or tax. Card text that asks for more is refused.

use rift_ir1::{Action, Cost, Effect, EventPattern, Filter, Outcome, Walk};
use rift_syntax::text::Node;

use super::{Lowered, fail};
use crate::text::ProblemKind;
use crate::text::build::unrecorded;

/// Events that only report what has come about, so that nothing can step in before them.
fn is_report(action: Action) -> bool {
    use Action::*;
    matches!(
        action,
        Control | Attack | Defend | WinCombat | LoseCombat | Action::PAY_ENERGY | Action::PAY_POWER | End { .. }
    )
}

pub(super) fn replaceable(events: &[EventPattern], outcome: &Outcome, words: Node<'_>) -> Lowered<()> {
    use Action::*;
    let is_token = |event: &EventPattern| {
        event.subject.contains_node(|node| matches!(node, rift_ir1::Node::Filter(Filter::Token)))
    };
    let allows = |event: &EventPattern| match (event.action, outcome) {
        (Use | Trigger | Choose | Predict | Prevent, _) => false,
        (Play, Outcome::Instead { .. } | Outcome::Resize { .. }) => is_token(event),
        (action, Outcome::Resize { .. }) => {
            matches!(
                action,
                Deal | Action::GAIN_POINTS | Action::LOSE_POINTS | Action::GAIN_XP | Give | Draw | Burn | Channel
            )
        }
        (action, _) => !is_report(action),
    };
    if events.iter().all(allows) {
        Ok(())
    } else {
        fail(ProblemKind::Unsupported, words, "this cannot be replaced in this way")
    }
}

pub(super) fn preventable(events: &[EventPattern], words: Node<'_>) -> Lowered<()> {
    if events.iter().any(|event| is_report(event.action) || event.action == Action::Reach) {
        return fail(
            ProblemKind::Unsupported,
            words,
            "this follows from other things that happen, so it cannot be stopped by itself",
        );
    }
    Ok(())
}

/// A toll on playing, using or choosing is part of a total cost (356), which is made of resources.
pub(super) fn taxable(events: &[EventPattern], cost: &Cost, words: Node<'_>) -> Lowered<()> {
    let is_resources = cost.steps.iter().all(|step| matches!(unrecorded(step), Effect::Pay { .. }));
    if !is_resources && events.iter().any(|event| matches!(event.action, Action::Play | Action::Use | Action::Choose)) {
        return fail(ProblemKind::Unsupported, words, "write a cost like this one \"as an additional cost\"");
    }
    preventable(events, words)
}
