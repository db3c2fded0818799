//! The bot that plans its turn, and judges positions by weights that were fitted by self-play.

#[macro_use]
mod counts;

mod action;
mod digest;
mod features;
mod forces;
mod hand;
mod income;
mod judge;
mod network;
mod picks;
mod risk;
#[cfg(test)]
mod tests;
mod text;
mod turn;
mod waiting;

use std::sync::Arc;

use action::Step;
use fastrand::Rng;
pub use features::{DEEP, Features, View, WIDTH};
use judge::Judge;
pub use network::{HIDDEN, Network};
use rift_engine::{Answer, Decision, Entity, Game, ObjectId, Question};
pub use text::Texts;
use turn::Whim;
use waiting::Waiting;

use super::reflex;

/// A bot with whims has them in one plan of this many.
const PLANS_A_WHIM: u8 = 4;

/// What the bot remembers from one decision to the next.
#[derive(Clone, Debug)]
pub(super) struct Expert {
    network: Arc<Network>,
    whim: f32,
    /// The rest of its plan, the next step last.
    plan: Vec<Step>,
    /// The cards that it means to set aside, once it has thought about its mulligan.
    aside: Option<Vec<ObjectId>>,
    waiting: Waiting,
}

impl Default for Expert {
    fn default() -> Self {
        Self::new(network::FITTED.clone(), 0.0)
    }
}

impl Expert {
    pub fn new(network: Arc<Network>, whim: f32) -> Self {
        Self { network, whim, plan: Vec::new(), aside: None, waiting: Waiting::default() }
    }

    /// Of the game itself it takes only a digest of what its player sees, to tell whether its plan still holds.
    pub fn choose(&mut self, game: &Game<'_>, decision: &Decision<'_>, budget: u32, rng: &mut Rng) -> usize {
        let find = |answer: Answer| decision.options.iter().position(|option| *option == answer);
        let answer = self.answer(game, decision, budget, rng);
        // A teammate who has nothing to do just passes, so asking costs nothing.
        let invitation = find(Answer::Invite).filter(|_| answer == Answer::EndTurn);
        invitation.or_else(|| find(answer)).unwrap_or(0)
    }

    fn answer(&mut self, game: &Game<'_>, decision: &Decision<'_>, budget: u32, rng: &mut Rng) -> Answer {
        let mut judge = Judge::new(&self.network, decision.player, game.turn_number());
        judge.is_fitting = self.whim > 0.0;
        let imagine = |rng: &mut Rng| {
            let mut world = game.imagined_by(decision.player, rng.u64(..));
            world.set_pace(rift_engine::Pace::Choices);
            world
        };
        match decision.question {
            _ if decision.settled => decision.options[0],
            Question::Mulligan => {
                let aside = self.aside.get_or_insert_with(|| hand::mulligan(imagine(rng), &mut judge, rng));
                aside.pop().map_or(Answer::Done, |card| Answer::Pick(Entity::Object(card)))
            }
            Question::Predict => hand::predict(imagine(rng), decision, &mut judge),
            _ if reflex::suffices(decision) => decision.options[reflex::choose(&imagine(rng), decision)],
            _ => {
                self.aside = None;
                let digest = digest::of_decision(game, decision);
                let holds = |&(meant, answer): &Step| meant == digest && decision.options.contains(&answer);
                if !self.plan.last().is_some_and(holds) {
                    let size = if rng.u8(..PLANS_A_WHIM) == 0 { self.whim } else { 0.0 };
                    let whim = Whim { size, seed: rng.u64(..) };
                    let world = imagine(rng);
                    if !judge.is_fitting {
                        judge.losses = self.waiting.losses(&world, &mut judge);
                    }
                    self.plan = turn::plan(world, judge, budget, whim).into_iter().rev().collect();
                }
                self.plan.pop().map_or(decision.options[0], |(_, answer)| answer)
            }
        }
    }
}
