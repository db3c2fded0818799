//! Looking one action ahead.

use rift_engine::{Answer, Decision, Game, PlayerId, Question};

use super::plan::{self, Plan};
use super::reflex;
use super::value::{self, Value};

/// How many ways of making an action's own choices, such as its targets, are tried.
const BREADTH: usize = 6;
/// A look ahead that has not come to rest after this many answers is judged as it stands.
const DEPTH: usize = 80;
/// The value of a line of play that breaks the game.
const BROKEN: Value = -2 * value::WIN;

/// The best plan for the pending decision. `steps` counts the answers tried.
pub(super) fn best(world: &Game<'_>, steps: &mut u32) -> Plan {
    ranked(world, steps).into_iter().next().map(|(_, plan)| plan).unwrap_or_default()
}

/// The plans for the pending decision with their values, the best first. A lone plan is not valued.
pub(super) fn ranked(world: &Game<'_>, steps: &mut u32) -> Vec<(Value, Plan)> {
    let Some(decision) = world.decision() else { return Vec::new() };
    let plans = plan::plans(world, decision);
    let is_alone = plans.len() == 1;
    let valued = plans.into_iter().map(|plan| match decision.options[plan.option] {
        _ if is_alone => (0, plan),
        Answer::EndTurn => (value::lead(world, decision.player), plan),
        // A teammate who has nothing to do just passes, so asking costs nothing.
        Answer::Invite => (value::lead(world, decision.player) + 1, plan),
        _ => (outcome(world.clone(), &plan, decision.player, BREADTH, steps), plan),
    });
    let mut valued: Vec<_> = valued.collect();
    valued.sort_by_key(|(value, _)| std::cmp::Reverse(*value));
    valued
}

/// The value of following a plan until the game is at rest, if nobody responds.
fn outcome(mut world: Game<'_>, plan: &Plan, player: PlayerId, breadth: usize, steps: &mut u32) -> Value {
    if !plan::follow(&mut world, plan, steps) {
        return BROKEN;
    }
    for _ in 0..DEPTH {
        let Some(decision) = world.decision().filter(|decision| !is_at_rest(&world, decision)) else { break };
        if decision.player == player && breadth > 1 && is_worth_trying(decision) {
            let plans = plan::plans(&world, decision);
            let share = breadth / plans.len();
            // Spread over the list, which has one player's units before the other's.
            let tried = plans.iter().step_by(plans.len().div_ceil(breadth));
            return tried
                .map(|plan| outcome(world.clone(), plan, player, share.min(breadth - 1), steps))
                .max()
                .unwrap_or(BROKEN);
        }
        let option = reflex::choose(&world, decision);
        if !plan::take(&mut world, option, steps) {
            return BROKEN;
        }
    }
    value::lead(&world, player)
}

/// Whether someone has priority with no chain and no showdown.
pub(super) fn is_at_rest(world: &Game<'_>, decision: &Decision<'_>) -> bool {
    matches!(decision.question, Question::Priority) && world.chain_len() == 0 && world.showdown().is_none()
}

fn is_worth_trying(decision: &Decision<'_>) -> bool {
    use Question::{Choose, Location, Mode, Way};
    !decision.settled && matches!(decision.question, Choose { .. } | Location | Mode { .. } | Way)
}
