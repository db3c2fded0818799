//! The plan for the rest of a turn: a beam search over sequences of actions.

use rift_engine::{Answer, CardId, Flags, Game, Location, Question};
use rift_ir::{CardType, Zone};

use super::action::{Actor, Care, Line, Outcome};
use super::digest;
use super::judge::{BROKEN, Judge};
use super::picks::{self, Pick};
use crate::bot::greedy::is_at_rest;

/// The budget that each place in the beam takes.
const STEPS_A_PLACE: u32 = 200;
const MOST_ACTIONS: usize = 10;
/// What an answer costs, so that the shorter of two equal lines wins and nothing is done for nothing.
const EFFORT: f32 = 0.0005;
/// What each rune is worth that is still ready when units move, where it could pay for an answer to a trick.
const POISE: f32 = 0.001;
/// A line is followed up unless it promises this much less than the best so far.
const SLACK: f32 = 0.05;
/// The share of what actions gained on their own that is expected of them later in the turn.
const STILL_TO_GAIN: f32 = 0.8;
/// What a permanent that has not been tried is expected to gain for each Energy.
const GAIN_FOR_ENERGY: f32 = 0.06;
const MOST_ENERGY: usize = 16;

/// A point in a line of play.
struct Node<'l> {
    outcome: Outcome<'l>,
    /// What its line has earned for the order and the number of its answers.
    style: f32,
    rank: f32,
}

/// An option with priority. Copies of a card are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Act {
    Play(CardId, Zone),
    Other(Answer),
}

/// How an option did when it was last tried.
struct Trial {
    act: Act,
    gain: f32,
    /// With what it added to the threat of the bot's units.
    promise: f32,
    energy: usize,
}

/// A random error in every value, which makes a bot that is being fitted try other things.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Whim {
    pub size: f32,
    pub seed: u64,
}

struct Search<'a> {
    actor: Actor<'a>,
    care: Care,
    whim: Whim,
    trials: Vec<Trial>,
    best: Line,
    best_value: f32,
    best_digest: u64,
}

/// The bot's answers from the pending decision on. They may stop short of the end of the turn.
pub(super) fn plan(world: Game<'_>, judge: Judge<'_>, budget: u32, whim: Whim) -> Line {
    let width = budget.div_ceil(STEPS_A_PLACE).max(1) as usize;
    let mut search = Search {
        actor: Actor { judge, limit: budget.saturating_mul(2).saturating_add(STEPS_A_PLACE) },
        care: Care { breadth: (3 + width).min(8), tricks: if width > 1 { 2 } else { 1 }, length: 0 },
        whim,
        trials: Vec::new(),
        best: Line::new(),
        best_value: 2.0 * BROKEN,
        best_digest: 0,
    };
    let mut beam = vec![search.root(world)];
    for depth in 0..MOST_ACTIONS {
        let mut next = Vec::new();
        for (place, node) in beam.iter().enumerate() {
            if depth == 0 || search.actor.judge.steps < budget {
                search.expand(node, place == 0, &mut next);
            }
        }
        beam = search.narrow(next, width);
    }
    search.best
}

impl Search<'_> {
    fn root<'l>(&mut self, world: Game<'l>) -> Node<'l> {
        let can_stop = world.decision().is_some_and(|it| is_at_rest(&world, it) && it.player == world.turn_player());
        let outcome = if can_stop {
            let outcome = self.actor.outcome(Box::new(world), Line::new());
            (self.best_value, self.best_digest) = (outcome.value + self.whim.of(outcome.digest), outcome.digest);
            outcome
        } else {
            Outcome::unjudged(Box::new(world), Line::new())
        };
        Node { outcome, style: 0.0, rank: 0.0 }
    }

    /// Tries each option at a node. Only the first of the beam tries again those that have done badly.
    fn expand<'l>(&mut self, node: &Node<'l>, is_first: bool, next: &mut Vec<Node<'l>>) {
        let Outcome { world, line, value, threat, is_open, .. } = &node.outcome;
        let Some(decision) = world.decision() else { return };
        let (digest, runes) = (digest::of_decision(world, decision), ready_runes(world));
        if *is_open && node.outcome.digest == self.best_digest && self.best == *line {
            self.best.push((digest, Answer::EndTurn));
        }
        let breadth = if matches!(decision.question, Question::Choose { .. }) { 2 * self.care.breadth } else { 8 };
        for pick in picks::of(world, decision, breadth, &mut self.actor.judge.texts) {
            let answer = if let Pick::One(answer) = pick { answer } else { Answer::Done };
            let (act, is_advance) =
                (Act::of(world, answer), matches!(answer, Answer::Move { to: Location::Battlefield(_) }));
            let earlier = self.trials.iter().position(|trial| trial.act == act);
            let did_badly = earlier.is_some_and(|it| self.trials[it].promise < -SLACK && self.trials[it].gain < 0.0);
            if answer == Answer::EndTurn || (did_badly && !is_first && !is_advance) {
                continue;
            }
            let mut trial = Trial { act, gain: BROKEN, promise: BROKEN, energy: 0 };
            for mut outcome in self.actor.after(world, digest, &pick, self.care) {
                if outcome.value - value > trial.gain {
                    trial.gain = outcome.value - value;
                    trial.energy =
                        if outcome.is_open { runes.saturating_sub(ready_runes(&outcome.world)) } else { runes };
                }
                trial.promise = trial.promise.max(outcome.value + outcome.threat - value - threat);
                let poise = if is_advance && line.iter().all(|step| !matches!(step.1, Answer::Move { .. })) {
                    runes
                } else {
                    0
                };
                let style = node.style + POISE * poise as f32 - EFFORT * outcome.line.len() as f32;
                outcome.line.insert_from_slice(0, line);
                let worth = outcome.value + style + self.whim.of(outcome.digest);
                if worth > self.best_value {
                    (self.best, self.best_value, self.best_digest) = (outcome.line.clone(), worth, outcome.digest);
                }
                if outcome.is_open {
                    next.push(Node { rank: worth + outcome.threat, outcome, style });
                }
            }
            match earlier {
                Some(index) if is_first => self.trials[index] = trial,
                None if *is_open => self.trials.push(trial),
                _ => {}
            }
        }
    }

    /// The nodes that promise most, each position once.
    fn narrow<'l>(&mut self, mut nodes: Vec<Node<'l>>, width: usize) -> Vec<Node<'l>> {
        nodes.iter_mut().for_each(|node| node.rank += self.still_to_gain(&node.outcome.world));
        nodes.sort_by(|a, b| b.rank.total_cmp(&a.rank));
        let mut beam: Vec<Node> = Vec::new();
        for node in nodes.into_iter().take_while(|node| node.rank >= self.best_value - SLACK) {
            if beam.len() < width && beam.iter().all(|other| other.outcome.digest != node.outcome.digest) {
                beam.push(node);
            }
        }
        beam
    }

    /// The most that the ready runes could gain from the cards and abilities on offer, if each did as it has alone.
    fn still_to_gain(&mut self, world: &Game<'_>) -> f32 {
        let (mut gain_for, runes) = ([0.0; MOST_ENERGY + 1], ready_runes(world).min(MOST_ENERGY));
        for &answer in world.decision().iter().flat_map(|decision| &decision.options) {
            let act = Act::of(world, answer);
            let (gain, energy) = match (self.trials.iter().find(|trial| trial.act == act), act) {
                (_, Act::Other(Answer::Move { .. })) => continue,
                (Some(trial), _) => (trial.gain, trial.energy),
                (None, Act::Play(card, _)) => {
                    let card = self.actor.judge.texts.card(world, card);
                    (GAIN_FOR_ENERGY * (card.energy * i32::from(card.is_permanent)) as f32, card.energy as usize)
                }
                (None, Act::Other(_)) => continue,
            };
            for funds in (energy.min(runes)..=runes).rev() {
                gain_for[funds] = f32::max(gain_for[funds], gain_for[funds - energy.min(runes)] + gain);
            }
        }
        STILL_TO_GAIN * gain_for[runes]
    }
}

impl Act {
    fn of(world: &Game<'_>, answer: Answer) -> Self {
        match answer {
            Answer::Play { card } => Self::Play(world.at(card.slot).card, world.at(card.slot).zone),
            other => Self::Other(other),
        }
    }
}

impl Whim {
    fn of(self, digest: u64) -> f32 {
        self.size * f32::from(digest::mix([digest, self.seed]) as u8) / f32::from(u8::MAX)
    }
}

fn ready_runes(world: &Game<'_>) -> usize {
    world.zone(world.turn_player(), Zone::Board).filter(|it| it.is(CardType::Rune) && !it.has(Flags::EXHAUSTED)).count()
}
