//! Showdowns (341) and the steps of combat (465).

use rift_ir::{Action, Period};

use super::Cleanup;
use crate::actions::GameAction;
use crate::library::Reads;
use crate::machine::Frame;
use crate::{Event, Events, Flags, Game, How, Location, PlayerId};

/// A showdown that is going on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Showdown {
    pub battlefield: u8,
    pub focus: PlayerId,
    pub(super) passes: u32,
    pub combat: Option<Combat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Combat {
    pub attacker: PlayerId,
    pub defender: PlayerId,
    step: Step,
    /// Whether it ended in a tie, which gives no result (468.3.d).
    tied: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    /// Attackers and defenders are being designated.
    Opening,
    Showdown,
    Result,
    Control,
    End,
}

const DESIGNATIONS: Flags = Flags::ATTACKING.union(Flags::DEFENDING);

impl Combat {
    pub(crate) fn is_opening(&self) -> bool {
        self.step == Step::Opening
    }
}

impl Game<'_> {
    pub(super) fn begin_showdown(&mut self, battlefield: u8) {
        let focus = self.battlefields[usize::from(battlefield)].contested.unwrap_or(self.turn.player);
        self.showdown = Some(Showdown { battlefield, focus, passes: 0, combat: None });
        if self.are_opposed(self.present(battlefield)) {
            // 466.2.b
            self.open_combat(&[Period::Showdown, Period::Combat]);
        } else {
            self.announce_start(&[Period::Showdown], battlefield);
        }
    }

    fn announce_start(&mut self, periods: &[Period], battlefield: u8) {
        for &period in periods {
            self.touch(if period == Period::Combat { Reads::COMBAT } else { Reads::SHOWDOWN });
        }
        self.witness_changes();
        let at = Some(Location::Battlefield(battlefield));
        let start = |&period: &Period| Event { at, ..Event::by(Action::Start { period }, self.turn.player) };
        self.announce(&periods.iter().map(start).collect::<Events>());
    }

    /// 466.2. The periods are those that start with it.
    pub(super) fn open_combat(&mut self, periods: &[Period]) {
        let Some(showdown) = self.showdown else { return };
        let present = self.present(showdown.battlefield);
        let contester = self.battlefields[usize::from(showdown.battlefield)].contested.filter(|&it| present.has(it));
        let Some(attacker) = contester.or(present.iter().next()) else { return };
        let Some(defender) = present.iter().find(|&it| !self.mode.allied(it, attacker)) else { return };
        let combat = Combat { attacker, defender, step: Step::Opening, tied: false };
        self.showdown = Some(Showdown { passes: 0, combat: Some(combat), ..showdown });
        self.announce_start(periods, showdown.battlefield);
        self.designate();
        self.set_step(Step::Showdown);
    }

    fn set_step(&mut self, step: Step) {
        self.showdown.iter_mut().filter_map(|showdown| showdown.combat.as_mut()).for_each(|combat| combat.step = step);
    }

    /// Gives and takes the Attacker and Defender designations (323.2). A unit attacks or defends once a combat.
    #[inline]
    pub(super) fn designate(&mut self) {
        let Some((showdown, combat)) = self.showdown.and_then(|it| Some((it, it.combat?))) else { return };
        let at = Some(Location::Battlefield(showdown.battlefield));
        let sides =
            [(combat.attacker, Flags::ATTACKING, Action::Attack), (combat.defender, Flags::DEFENDING, Action::Defend)];
        let mut events = Events::new();
        if combat.is_opening() {
            events.extend(sides.map(|(player, _, action)| Event { at, ..Event::by(action, player) }));
        }
        let mut changed = false;
        for slot in &self.board {
            let unit = &mut self.objects[slot.index()];
            let side = sides.iter().find(|side| unit.location == at && unit.is_unit() && side.0 == unit.controller);
            let designation = side.map_or(Flags::empty(), |side| side.1);
            if unit.flags & DESIGNATIONS != designation {
                if let Some(&(player, _, action)) = side.filter(|_| !unit.has(Flags::FOUGHT)) {
                    events.push(Event { subject: Some(unit.id.into()), at, ..Event::by(action, player) });
                }
                unit.flags = (unit.flags - DESIGNATIONS) | designation | Flags::FOUGHT;
                changed = true;
            }
        }
        if changed {
            self.touch(Reads::COMBAT | Reads::DESIGNATIONS);
            self.witness_changes();
            self.announce(&events);
        }
    }

    /// Takes the next step of a showdown or a combat, when the chain is empty.
    pub(crate) fn continue_showdown(&mut self) {
        let Some(showdown) = self.showdown else { return };
        match showdown.combat.map(|combat| (combat, combat.step)) {
            None | Some((_, Step::Opening | Step::Showdown)) if showdown.passes < self.seated.count() => {
                self.offer_priority()
            }
            None => {
                // 348.2
                self.end_showdown();
                self.settle_control(showdown.battlefield, How::empty());
            }
            Some((combat, Step::Opening | Step::Showdown)) => {
                self.set_step(Step::Result);
                // Nothing is finalized between the damage and the Combat Cleanup (467.3).
                self.stack.push(Frame::Cleanup(Cleanup::combat()));
                self.begin_assignment(showdown.battlefield, combat);
            }
            Some((combat, Step::Result)) => {
                self.set_step(Step::Control);
                self.announce_result(showdown.battlefield, combat);
            }
            Some((combat, Step::Control)) => {
                self.set_step(Step::End);
                let attacker_stands = self.present(showdown.battlefield).has(combat.attacker);
                self.settle_control(
                    showdown.battlefield,
                    if attacker_stands { How::AFTER_ATTACK } else { How::empty() },
                );
            }
            Some((_, Step::End)) => self.end_combat(),
        }
    }

    /// The event of a tie, if both sides still have units after the damage (740.3.a).
    pub(super) fn tie(&mut self) -> Option<Event> {
        let showdown = self.showdown?;
        let (present, combat) = (self.present(showdown.battlefield), self.showdown.as_mut()?.combat.as_mut()?);
        combat.tied = present.has(combat.attacker) && present.has(combat.defender);
        let at = Some(Location::Battlefield(showdown.battlefield));
        combat.tied.then_some(Event { at, ..Event::by(Action::Tie, combat.attacker) })
    }

    /// 468.1.a.2
    pub(crate) fn recall_attackers(&mut self) {
        let like = Event { how: How::INEVITABLE, ..Event::of(Action::Recall) };
        let attackers = self.board().filter(|unit| unit.has(Flags::ATTACKING));
        let events: Events = attackers.map(|unit| GameAction::new(Action::Recall).event(unit, like)).collect();
        self.stack.push(Frame::Happen(Box::new(events)));
    }

    /// 468.3
    fn announce_result(&mut self, battlefield: u8, combat: Combat) {
        let (present, at) = (self.present(battlefield), Location::Battlefield(battlefield));
        if combat.tied || present.has(combat.attacker) == present.has(combat.defender) {
            return;
        }
        let (winner, loser) = if present.has(combat.attacker) {
            (combat.attacker, combat.defender)
        } else {
            (combat.defender, combat.attacker)
        };
        let mut events = self.for_player_and_units(Event { at: Some(at), ..Event::by(Action::WinCombat, winner) });
        events.push(Event { at: Some(at), ..Event::by(Action::LoseCombat, loser) });
        self.announce(&events);
    }

    /// An event for its player, and one for each of their units where it happens.
    pub(super) fn for_player_and_units(&self, event: Event) -> Events {
        let mut events = Events::new();
        events.push(event);
        let is_there = |unit: &&crate::Object| unit.location == event.at && Some(unit.controller) == event.by;
        for unit in self.board().filter(is_there).filter(|it| it.is_unit()) {
            events.push(Event { subject: Some(unit.id.into()), ..event });
        }
        events
    }

    /// 468.7
    fn end_combat(&mut self) {
        self.board.iter().for_each(|slot| self.objects[slot.index()].flags.remove(DESIGNATIONS));
        self.players.iter_mut().for_each(|player| player.excess_damage = 0);
        self.touch(Reads::COMBAT | Reads::DESIGNATIONS);
        self.end(Period::Combat);
        self.board.iter().for_each(|slot| self.objects[slot.index()].flags.remove(Flags::FOUGHT));
        self.expire(Period::Combat);
        self.end_showdown();
    }

    fn end_showdown(&mut self) {
        self.end(Period::Showdown);
        let was_combat = self.showdown.take().is_some_and(|showdown| showdown.combat.is_some());
        self.touch(if was_combat { Reads::COMBAT | Reads::SHOWDOWN } else { Reads::SHOWDOWN });
        self.expire(Period::Showdown);
        self.witness_changes();
        self.cleanup_due = true;
    }
}
