//! The structure of a game: set-up, the phases of a turn (314), and everything that the rules do unasked.

mod assign;
mod cleanup;
mod fighters;
mod movement;
mod priority;
mod removal;
mod scoring;
mod setup;
mod shares;
mod showdown;

use rift_ir::{Action, Period};

pub(crate) use assign::Assignment;
pub(crate) use cleanup::{Cleanup, Survey};
pub(crate) use fighters::{Fighter, applies_at_stage, is_about_dealer};
pub(crate) use movement::Moving;
pub(crate) use priority::Priority;
pub use setup::Deck;
pub(crate) use setup::OPENING_HAND;
pub(crate) use shares::Share;
pub use showdown::{Combat, Showdown};

use crate::actions::GameAction;
use crate::library::Reads;
use crate::{Entry, Event, Events, Flags, Game, PlayerId};

#[derive(Clone, Debug)]
pub(crate) struct Turn {
    pub number: u32,
    pub player: PlayerId,
    pub first: PlayerId,
    /// Whose turn it is, or last was, in the regular order (737).
    pub regular: PlayerId,
    /// Additional turns. The newest is taken first (738).
    pub extra: Vec<PlayerId>,
    pub step: Step,
    /// Whether the start of the current turn or phase was replaced (444).
    pub skipped: bool,
    /// Whether anything has been on the chain in this Expiration Step (317.2.f).
    pub had_chain: bool,
}

/// What the turn does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Begin,
    /// The turn's start has been proposed.
    Begun,
    Open(Period),
    /// The phase's start has been proposed, and its tasks come next.
    Act(Period),
    Close(Period),
    Main,
    Expire,
    Expired,
}

impl Default for Turn {
    fn default() -> Self {
        let player = PlayerId(0);
        Self {
            number: 0,
            player,
            first: player,
            regular: player,
            extra: Vec::new(),
            step: Step::Begin,
            skipped: false,
            had_chain: false,
        }
    }
}

impl Step {
    pub fn phase(self) -> Period {
        match self {
            Self::Begin | Self::Begun => Period::AwakenPhase,
            Self::Open(phase) | Self::Act(phase) | Self::Close(phase) => phase,
            Self::Main => Period::MainPhase,
            Self::Expire | Self::Expired => Period::EndingPhase,
        }
    }
}

impl Game<'_> {
    /// Takes the next step of the turn, when there is no task, chain or showdown (335).
    pub(crate) fn continue_turn(&mut self) {
        if !self.seated.has(self.turn.player) && !matches!(self.turn.step, Step::Expire | Step::Expired) {
            // 652.5.a.1
            self.turn.step = Step::Expire;
        }
        match self.turn.step {
            Step::Begin => self.begin_turn(),
            Step::Begun if self.turn.skipped => self.pass_turn(),
            Step::Begun => self.open(Period::AwakenPhase),
            Step::Open(phase) => self.open(phase),
            Step::Act(phase) if self.turn.skipped => self.turn.step = next_phase(phase),
            Step::Act(phase) => self.act(phase),
            Step::Main => self.offer_priority(),
            Step::Close(phase) => self.close(phase),
            Step::Expire => {
                (self.turn.step, self.turn.had_chain) = (Step::Expired, false);
                self.continue_cleanup(Cleanup::ending());
            }
            Step::Expired if self.turn.had_chain => self.turn.step = Step::Expire,
            Step::Expired => self.pass_turn(),
        }
    }

    fn begin_turn(&mut self) {
        let player = self.turn.player;
        self.turn.number += 1;
        self.players[player.index()].turns += 1;
        self.turn.step = Step::Begun;
        self.start(Period::Turn);
    }

    fn open(&mut self, phase: Period) {
        self.turn.step = Step::Act(phase);
        if phase == Period::MainPhase {
            self.empty_pools();
        }
        self.start(phase);
    }

    #[inline(always)]
    fn start(&mut self, period: Period) {
        let player = self.turn.player;
        self.log(|| Entry::Began { period, player });
        if self.has_durations() {
            self.begin_last(period);
        }
        self.touch(Reads::TIME);
        self.witness_changes();
        self.turn.skipped = self.watches(Action::Start { period });
        if self.turn.skipped {
            self.propose_start(period);
        }
    }

    #[inline(never)]
    fn propose_start(&mut self, period: Period) {
        self.happen([Event::by(Action::Start { period }, self.turn.player)]);
    }

    fn act(&mut self, phase: Period) {
        let player = self.turn.player;
        let is_first_turn = self.players[player.index()].turns == 1;
        self.turn.step = Step::Close(phase);
        match phase {
            Period::AwakenPhase => self.awaken(player),
            Period::BeginningPhase => self.hold_battlefields(player),
            Period::ChannelPhase => {
                // 487.7
                let goes_last = self.distance(self.turn.first, player) == self.mode.players() - 1;
                let count = 2 + usize::from(is_first_turn && goes_last);
                self.channel_for_turn(player, count);
            }
            Period::DrawPhase if is_first_turn && player == self.turn.first && !self.mode.first_player_draws() => {}
            Period::DrawPhase => self.draw_for_turn(player),
            Period::MainPhase => self.turn.step = Step::Main,
            _ => {
                self.turn.step = Step::Expire;
                self.end(Period::Turn);
            }
        }
    }

    fn close(&mut self, phase: Period) {
        self.turn.step = next_phase(phase);
        self.end(phase);
        if self.has_durations() {
            self.expire(phase);
        }
    }

    #[inline]
    pub(crate) fn end(&mut self, period: Period) {
        if self.watches(Action::End { period }) {
            self.announce_end(period);
        }
    }

    #[inline(never)]
    fn announce_end(&mut self, period: Period) {
        let at = self.showdown.map(|showdown| crate::Location::Battlefield(showdown.battlefield));
        let end = Event { at, ..Event::by(Action::End { period }, self.turn.player) };
        let fought = self.board().filter(|unit| period == Period::Combat && unit.has(Flags::FOUGHT));
        let events: Events =
            [end].into_iter().chain(fought.map(|unit| Event { subject: Some(unit.id.into()), ..end })).collect();
        self.announce(&events);
    }

    pub(crate) fn end_main_phase(&mut self) {
        self.turn.step = Step::Close(Period::MainPhase);
    }

    /// 315.1
    fn awaken(&mut self, player: PlayerId) {
        if self.watches(Action::Ready) {
            let slots = self.board.iter().chain(&self.players[player.index()].runes);
            let exhausted = slots
                .map(|&slot| self.at(slot))
                .filter(|it| it.has(Flags::EXHAUSTED) && self.controller_of(it) == Some(player));
            let events: Events = exhausted
                .map(|it| GameAction::new(Action::Ready).event(it, Event::by(Action::Ready, player)))
                .collect();
            return self.happen_all(events);
        }
        self.ready_runes(player);
        for slot in &self.board {
            let object = &self.objects[slot.index()];
            if object.has(Flags::EXHAUSTED) && self.controller_of(object) == Some(player) {
                self.objects[slot.index()].flags.remove(Flags::EXHAUSTED);
            }
        }
        self.touch(Reads::READINESS);
        self.witness_changes();
    }

    /// Forgets the turn, and hands the next one to whoever is queued (317.3).
    fn pass_turn(&mut self) {
        self.forget_turn();
        for battlefield in &mut self.battlefields {
            (battlefield.scored, battlefield.held_by) = Default::default();
        }
        self.facedown.iter().for_each(|slot| self.objects[slot.index()].flags.remove(Flags::JUST_HIDDEN));
        let seated = self.seated;
        self.turn.extra.retain(|&player| seated.has(player));
        self.turn.player = self.turn.extra.pop().unwrap_or_else(|| {
            self.turn.regular = self.after(self.turn.regular);
            self.turn.regular
        });
        self.turn.step = Step::Begin;
        self.touch(Reads::HISTORY | Reads::TIME);
        self.witness_changes();
    }
}

fn next_phase(phase: Period) -> Step {
    Step::Open(match phase {
        Period::AwakenPhase => Period::BeginningPhase,
        Period::BeginningPhase => Period::ChannelPhase,
        Period::ChannelPhase => Period::DrawPhase,
        Period::DrawPhase => Period::MainPhase,
        Period::MainPhase => Period::EndingPhase,
        _ => return Step::Expire,
    })
}
