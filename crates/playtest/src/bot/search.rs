//! Looking a round of turns ahead, in several deals of the hidden cards.

use rift_engine::{Game, PlayerId};

use super::plan::{self, Plan};
use super::value::{self, Value};
use super::{greedy, reflex};

/// How many of the greedy bot's best plans are played out.
const CANDIDATES: usize = 5;
const MOST_DEALS: usize = 64;
/// A round that has not ended after this many decisions is judged as it stands.
const DEPTH: usize = 150;

/// The plan that does best over the deals. Every plan meets the same deals, so that luck favours none.
pub(super) fn best<'l>(imagine: &mut dyn FnMut() -> Game<'l>, player: PlayerId, budget: u32) -> Plan {
    let mut steps = 0;
    let ranked = greedy::ranked(&imagine(), &mut steps).into_iter().enumerate();
    // Doing nothing is always weighed, since holding back is what one action's look ahead cannot value.
    let likeliest = ranked.filter(|(rank, (_, plan))| *rank < CANDIDATES || plan.option == 0);
    let mut candidates: Vec<_> = likeliest.map(|(_, candidate)| candidate).collect();
    for _ in 0..MOST_DEALS {
        if steps >= budget || candidates.len() < 2 {
            break;
        }
        let world = imagine();
        for (total, plan) in &mut candidates {
            *total += play_out(world.clone(), plan, player, &mut steps);
        }
    }
    candidates.into_iter().rev().max_by_key(|(total, _)| *total).map(|(_, plan)| plan).unwrap_or_default()
}

/// The value of a plan once everyone has played greedily for a round of turns.
fn play_out(mut world: Game<'_>, plan: &Plan, player: PlayerId, steps: &mut u32) -> Value {
    let horizon = world.turn_number() + world.players().count() as u32;
    let mut plan = plan.clone();
    for _ in 0..DEPTH {
        if !plan::follow(&mut world, &plan, steps) {
            return -value::WIN;
        }
        let Some(decision) = world.decision() else { break };
        if world.turn_number() >= horizon && greedy::is_at_rest(&world, decision) {
            break;
        }
        plan = if reflex::suffices(decision) {
            Plan { option: reflex::choose(&world, decision), ..Plan::default() }
        } else {
            greedy::best(&world, steps)
        };
    }
    value::lead(&world, player)
}
