//! One action, with its choices and the tricks of its showdown, played until the game is at rest.

use rift_engine::{Answer, Decision, Game, PlayerId, Question};
use rift_ir::{CardType, Zone};
use smallvec::SmallVec;

use super::digest;
use super::judge::{BROKEN, Judge};
use super::picks::{self, Pick, Picks};
use super::risk;
use crate::bot::greedy::is_at_rest;
use crate::bot::{plan, reflex};

/// An action that has not come to rest after this many answers is judged as it stands.
const LONGEST_ACTION: u32 = 60;
/// How many options of an opponent's choice are tried.
const RIVALS_BREADTH: usize = 3;

/// An answer of the bot's, with the digest of the decision that it is meant for.
pub(super) type Step = (u64, Answer);
pub(super) type Line = SmallVec<[Step; 4]>;

/// Where a line of play leads.
pub(super) struct Outcome<'l> {
    pub world: Box<Game<'l>>,
    pub line: Line,
    pub digest: u64,
    /// Its value if the bot does no more this turn.
    pub value: f32,
    /// What its units may yet add to that.
    pub threat: f32,
    /// What has been taken off its value for the risk of its last action.
    pub risk: f32,
    /// Whether the bot can go on from here.
    pub is_open: bool,
    /// Whether a choice on the way was made without looking ahead.
    is_rough: bool,
}

/// The best outcome as it stands, and then the most promising if that is another.
pub(super) type Outcomes<'l> = SmallVec<[Outcome<'l>; 2]>;

/// How closely the decisions within an action are looked at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Care {
    /// How many options of a choice are tried. With 1, the usual answers are given.
    pub breadth: usize,
    /// How many more cards and abilities the bot may add.
    pub tricks: u8,
    /// How many answers the action has had.
    pub length: u32,
    /// That of its attack, as it last stood.
    pub risk: f32,
}

impl<'l> Outcome<'l> {
    /// One that is never chosen: the game broke, or is in the middle of an action.
    pub fn unjudged(world: Box<Game<'l>>, line: Line) -> Self {
        Self { world, line, digest: 0, value: BROKEN, threat: 0.0, risk: 0.0, is_open: false, is_rough: false }
    }

    fn promise(&self) -> f32 {
        self.value + self.threat
    }
}

/// Plays actions in an imagined game, in which the opponents make their choices but never respond.
pub(super) struct Actor<'a> {
    pub judge: Judge<'a>,
    /// After this many steps, only the usual answers are given.
    pub limit: u32,
}

impl Actor<'_> {
    /// `digest` is that of the pending decision.
    pub fn after<'l>(&mut self, world: &Game<'l>, digest: u64, pick: &Pick, care: Care) -> Outcomes<'l> {
        let (mut world, mut line) = (Box::new(world.clone()), Line::new());
        if !self.take(&mut world, Some(digest), pick, &mut line) {
            return [Outcome::unjudged(world, line)].into_iter().collect();
        }
        self.play(world, line, Care { length: care.length + 1, ..care })
    }

    fn play<'l>(&mut self, mut world: Box<Game<'l>>, mut line: Line, mut care: Care) -> Outcomes<'l> {
        let mut is_rough = false;
        while let Some(decision) = world.decision() {
            if is_at_rest(&world, decision) || world.turn_number() != self.judge.turn || care.length > LONGEST_ACTION {
                break;
            }
            care.length += 1;
            care.risk = risk::of_attack(&world, decision, &mut self.judge).unwrap_or(care.risk);
            let is_careful = care.breadth > 1 && self.judge.steps < self.limit;
            let is_open = self.is_open(&world, decision, care);
            is_rough |= is_open && !is_careful;
            let pick = if (is_open && is_careful) || matches!(decision.question, Question::Movers { .. }) {
                let breadth = if decision.player == self.judge.player { care.breadth } else { RIVALS_BREADTH };
                let mut picks = picks::of(&world, decision, breadth, &mut self.judge.texts);
                if picks.len() > 1 && is_careful {
                    let mut outcomes = self.weigh(&world, decision, &picks, care);
                    outcomes.iter_mut().for_each(|outcome| outcome.line.insert_from_slice(0, &line));
                    return outcomes;
                }
                picks.swap_remove(0)
            } else {
                Pick::One(picks::usual(&world, decision, &mut self.judge.texts))
            };
            if !self.take(&mut world, None, &pick, &mut line) {
                return [Outcome::unjudged(world, line)].into_iter().collect();
            }
        }
        let outcome = self.outcome(world, line);
        let risk = if outcome.world.is_over() { risk::DECISIVE * care.risk } else { care.risk };
        [Outcome { is_rough, risk, value: outcome.value - risk, ..outcome }].into_iter().collect()
    }

    /// Whether more than the usual answer is worth trying.
    fn is_open(&self, world: &Game<'_>, decision: &Decision<'_>, care: Care) -> bool {
        let is_own = decision.player == self.judge.player;
        match decision.question {
            Question::Priority => {
                let is_in_combat = || world.chain_len() == 0 && world.showdown().is_some_and(|it| it.combat.is_some());
                is_own && care.tricks > 0 && is_in_combat()
            }
            Question::Assign { .. } => false,
            Question::Choose { .. } | Question::Mode { .. } => !decision.settled,
            _ => is_own && !reflex::suffices(decision),
        }
    }

    /// A trick or a group of units is tried with care. Other choices are settled one at a time, with the usual answers
    /// to those that follow, so that the work grows with their sum and not with their product.
    fn weigh<'l>(&mut self, world: &Game<'l>, decision: &Decision<'l>, picks: &Picks, care: Care) -> Outcomes<'l> {
        let is_own = decision.player == self.judge.player;
        let digest = if is_own { digest::of_decision(world, decision) } else { 0 };
        let mut best = Outcomes::new();
        if matches!(decision.question, Question::Priority | Question::Movers { .. }) {
            for pick in picks {
                let is_trick = matches!(pick, Pick::One(answer) if *answer != Answer::Pass);
                if matches!(pick, Pick::One(Answer::Hide { .. })) {
                    continue;
                }
                let care = if is_trick {
                    Care { tricks: care.tricks - 1, breadth: care.breadth.min(3), ..care }
                } else {
                    care
                };
                self.after(world, digest, pick, care).into_iter().for_each(|outcome| keep(&mut best, outcome));
                if *pick == Pick::One(Answer::Pass)
                    && best.iter().all(|it| is_clean_win(world, &it.world, decision.player))
                {
                    break;
                }
            }
            return best;
        }
        let is_rivals = !world.mode().allied(decision.player, self.judge.player);
        let rough = Care { breadth: 1, ..care };
        let mut tried: Vec<_> =
            picks.iter().flat_map(|pick| self.after(world, digest, pick, rough).pop().zip(Some(pick))).collect();
        let sign = if is_rivals { -1.0 } else { 1.0 };
        let first_best = |worth: &dyn Fn(&Outcome) -> f32| {
            (0..tried.len()).rev().max_by(|&a, &b| (sign * worth(&tried[a].0)).total_cmp(&(sign * worth(&tried[b].0))))
        };
        let promising = first_best(&|it| it.promise());
        let surest = first_best(&|it| it.value).filter(|&it| !is_rivals && Some(it) != promising);
        for index in [promising.max(surest), promising.min(surest)].into_iter().flatten() {
            let (outcome, pick) = tried.remove(index);
            if outcome.is_rough {
                self.after(world, digest, pick, care).into_iter().for_each(|outcome| keep(&mut best, outcome));
            } else {
                keep(&mut best, outcome);
            }
        }
        best
    }

    /// Gives the answers of a pick, and says whether the game could go on.
    fn take(&mut self, world: &mut Game<'_>, mut digest: Option<u64>, pick: &Pick, line: &mut Line) -> bool {
        while let Some(decision) = world.decision() {
            let answer = match pick {
                Pick::One(answer) => *answer,
                Pick::Movers(units) if matches!(decision.question, Question::Movers { .. }) => {
                    decision.options[plan::next_mover(decision, units)]
                }
                Pick::Movers(_) => break,
            };
            // Damage is assigned by rule of thumb while looking ahead, and with care when it comes to it.
            let is_planned = digest.is_some() || !matches!(decision.question, Question::Assign { .. });
            if decision.player == self.judge.player && is_planned && !reflex::suffices(decision) {
                line.push((digest.take().unwrap_or_else(|| digest::of_decision(world, decision)), answer));
            }
            self.judge.steps += 1;
            if rift_interpreter::answer(world, answer).is_err() {
                return false;
            }
            if matches!(pick, Pick::One(_)) {
                break;
            }
        }
        true
    }

    pub fn outcome<'l>(&mut self, world: Box<Game<'l>>, line: Line) -> Outcome<'l> {
        let judge = &mut self.judge;
        let digest = digest::of_position(&world, judge.player);
        let mut value = judge.if_left(&world, digest);
        let resting = world.decision().filter(|it| world.turn_number() == judge.turn && is_at_rest(&world, it));
        let is_open = resting.is_some_and(|it| it.player == judge.player && it.player == world.turn_player());
        let mut threat = if resting.is_some() { judge.threat(&world) } else { 0.0 };
        if !is_open {
            // Somebody else will make that attack.
            let sign = if world.mode().allied(world.turn_player(), judge.player) { 1.0 } else { -1.0 };
            value += sign * std::mem::take(&mut threat);
        }
        Outcome { world, line, digest, value, threat, risk: 0.0, is_open, is_rough: false }
    }
}

/// Whether a player took or kept the battlefield of a showdown and lost no unit, so that no trick is called for.
fn is_clean_win(before: &Game<'_>, after: &Game<'_>, player: PlayerId) -> bool {
    let units = |world: &Game<'_>| world.zone(player, Zone::Board).filter(|it| it.is(CardType::Unit)).count();
    let battlefield = before.showdown().and_then(|it| after.battlefields().get(usize::from(it.battlefield)));
    battlefield.is_some_and(|it| it.controller == Some(player)) && units(after) >= units(before)
}

/// Keeps just the best outcome and the most promising. The earlier wins a tie.
fn keep<'l>(best: &mut Outcomes<'l>, new: Outcome<'l>) {
    let is_surer = best.first().is_none_or(|surest| new.value > surest.value);
    let promises_more = best.last().is_none_or(|promising| new.promise() > promising.promise());
    match (is_surer, promises_more) {
        (true, true) => *best = [new].into_iter().collect(),
        (true, false) => {
            best.insert(0, new);
            best.drain(1..best.len() - 1);
        }
        (false, true) => {
            best.truncate(1);
            best.push(new);
        }
        (false, false) => {}
    }
}
