//! The plan for the rest of a turn: a beam search over sequences of actions.

use rift_engine::{Answer, CardId, Game, Location};
use rift_ir::Zone;
use smallvec::SmallVec;

use super::action::{Actor, Care, Line, Outcome};
use super::digest;
use super::judge::{BROKEN, Judge, WIN};
use super::picks::{self, Pick};
use super::risk;
use crate::bot::greedy::is_at_rest;

/// The budget that each place in the beam takes.
const STEPS_A_PLACE: u32 = 300;
const MOST_ACTIONS: usize = 10;
/// What an answer costs, so that the shorter of two equal lines wins and nothing is done for nothing.
const EFFORT: f32 = 0.0005;
/// What each rune is worth that is still ready when units move, where it could pay for an answer to a trick.
const POISE: f32 = 0.001;
/// A line is followed up unless it promises this much less than the best so far.
const SLACK: f32 = 0.05;
/// The share of what actions gained on their own that is expected of them later in the turn.
const STILL_TO_GAIN: f32 = 0.85;
/// What a permanent that has not been tried is expected to gain for each Energy.
const GAIN_FOR_ENERGY: f32 = 0.06;
const MOST_ENERGY: usize = 16;

/// A point in a line of play.
struct Node<'l> {
    outcome: Outcome<'l>,
    /// What its line has earned for the order, the number and the risks of its answers.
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
    /// The threat before it.
    threat: f32,
    energy: usize,
}

struct Offer {
    act: Act,
    gain: f32,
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
        care: Care { breadth: (3 + width).min(8), tricks: if width > 1 { 2 } else { 1 }, length: 0, risk: 0.0 },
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
                search.expand(node, if place == 0 { width } else { 1 }, &mut next);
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

    /// Tries the new options at a node, and then those that did best before, until enough have done as well again.
    fn expand<'l>(&mut self, node: &Node<'l>, enough: usize, next: &mut Vec<Node<'l>>) {
        let Outcome { world, line, threat, is_open, .. } = &node.outcome;
        let Some(decision) = world.decision() else { return };
        let digest = digest::of_decision(world, decision);
        if *is_open && node.outcome.digest == self.best_digest && self.best == *line {
            self.best.push((digest, Answer::EndTurn));
        }
        let picks = picks::of(world, decision, 2 * self.care.breadth, &mut self.actor.judge.texts);
        let (offers, runes) = (self.offers(world), ready_runes(world));
        let weighed = picks.into_iter().filter(|pick| *pick != Pick::One(Answer::EndTurn)).map(|pick| {
            let act = Act::of(world, if let Pick::One(answer) = pick { answer } else { Answer::Done });
            let Some(trial) = self.trials.iter().find(|trial| trial.act == act) else { return (WIN, None, act, pick) };
            let expected =
                trial.gain.max(trial.promise) + if act.is_advance() { (threat - trial.threat).max(0.0) } else { 0.0 };
            let own = offers.iter().position(|offer| offer.act == act);
            let others = offers.iter().enumerate().filter(|(nth, _)| Some(*nth) != own).map(|(_, offer)| offer);
            (expected + most_gain(others, runes.saturating_sub(trial.energy)), Some(expected), act, pick)
        });
        let mut weighed: Vec<_> = weighed.collect();
        let is_hopeful = |expected: Option<f32>| expected.is_none_or(|it| it > 0.0);
        weighed.sort_by(|a, b| is_hopeful(b.1).cmp(&is_hopeful(a.1)).then(b.0.total_cmp(&a.0)));
        let (mut as_expected, mut has_gained) = (0, false);
        for (_, expected, act, pick) in weighed {
            if as_expected == enough || (has_gained && !is_hopeful(expected)) {
                break;
            }
            let trial = self.try_pick(node, digest, act, &pick, next);
            let result = trial.gain.max(trial.promise);
            as_expected += usize::from(result > 0.0 && expected.is_some_and(|it| result >= STILL_TO_GAIN * it));
            has_gained |= trial.gain > 0.0;
            if *is_open {
                self.trials.retain(|earlier| earlier.act != act);
                self.trials.push(trial);
            }
        }
    }

    fn try_pick<'l>(&mut self, node: &Node<'l>, digest: u64, act: Act, pick: &Pick, next: &mut Vec<Node<'l>>) -> Trial {
        let Outcome { world, line, value, threat, .. } = &node.outcome;
        let runes = ready_runes(world);
        let is_first_move = act.is_advance() && line.iter().all(|step| !matches!(step.1, Answer::Move { .. }));
        let poise = if is_first_move { POISE * runes as f32 } else { 0.0 };
        let mut trial = Trial { act, gain: BROKEN, promise: BROKEN, threat: *threat, energy: 0 };
        for mut outcome in self.actor.after(world, digest, pick, self.care) {
            if outcome.value - value > trial.gain {
                trial.gain = outcome.value - value;
                trial.energy = if outcome.is_open { runes.saturating_sub(ready_runes(&outcome.world)) } else { runes };
            }
            trial.promise = trial.promise.max(outcome.value + outcome.threat - value - threat);
            // The risk stays with the line, wherever that goes on to.
            outcome.value += outcome.risk;
            let style = node.style + poise - outcome.risk - EFFORT * outcome.line.len() as f32;
            outcome.line.insert_from_slice(0, line);
            let worth = outcome.value + style + self.whim.of(outcome.digest);
            if worth > self.best_value {
                (self.best, self.best_value, self.best_digest) = (outcome.line.clone(), worth, outcome.digest);
            }
            if outcome.is_open {
                next.push(Node { rank: worth + outcome.threat, outcome, style });
            }
        }
        trial
    }

    /// The nodes that promise most, each position once.
    fn narrow<'l>(&mut self, mut nodes: Vec<Node<'l>>, width: usize) -> Vec<Node<'l>> {
        // An attack that did better than its threat promised will do so after a preparation too. A lone line cannot
        // afford to find out.
        let advances = self.trials.iter().filter(|trial| trial.act.is_advance() && width > 1);
        let surplus = advances.map(|trial| trial.gain - trial.threat).fold(0.0, f32::max);
        for Node { outcome, rank, .. } in &mut nodes {
            let has_moved = outcome.line.iter().any(|step| matches!(step.1, Answer::Move { .. }));
            *rank += if has_moved || outcome.threat == 0.0 { 0.0 } else { surplus };
            *rank += most_gain(self.offers(&outcome.world).iter(), ready_runes(&outcome.world));
        }
        nodes.sort_by(|a, b| b.rank.total_cmp(&a.rank));
        let mut beam: Vec<Node> = Vec::new();
        for node in nodes.into_iter().take_while(|node| node.rank >= self.best_value - SLACK) {
            if beam.len() < width && beam.iter().all(|other| other.outcome.digest != node.outcome.digest) {
                beam.push(node);
            }
        }
        beam
    }

    /// The cards and abilities on offer that are expected to gain something.
    fn offers(&mut self, world: &Game<'_>) -> SmallVec<[Offer; 8]> {
        let options = world.decision().into_iter().flat_map(|decision| &decision.options);
        let offer = |act| match (self.trials.iter().find(|trial| trial.act == act), act) {
            (_, Act::Other(Answer::Move { .. })) | (None, Act::Other(_)) => None,
            (Some(trial), _) => Some(Offer { act, gain: trial.gain, energy: trial.energy }),
            (None, Act::Play(card, _)) => {
                let card = self.actor.judge.texts.card(world, card);
                card.is_permanent.then_some(Offer {
                    act,
                    gain: GAIN_FOR_ENERGY * card.energy as f32,
                    energy: card.energy as usize,
                })
            }
        };
        options.map(|&answer| Act::of(world, answer)).filter_map(offer).filter(|offer| offer.gain > 0.0).collect()
    }
}

/// What is expected of the best choice among some offers that so many runes pay for.
fn most_gain<'a>(offers: impl Iterator<Item = &'a Offer>, runes: usize) -> f32 {
    let (mut gain_for, runes) = ([0.0; MOST_ENERGY + 1], runes.min(MOST_ENERGY));
    for offer in offers {
        for funds in (offer.energy..=runes).rev() {
            gain_for[funds] = f32::max(gain_for[funds], gain_for[funds - offer.energy] + offer.gain);
        }
    }
    STILL_TO_GAIN * gain_for[runes]
}

impl Act {
    fn is_advance(self) -> bool {
        matches!(self, Self::Other(Answer::Move { to: Location::Battlefield(_) }))
    }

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
    risk::ready_runes(world, world.turn_player()) as usize
}
