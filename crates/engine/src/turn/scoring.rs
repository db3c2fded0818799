//! Control of battlefields (190), scoring (469) and winning (193).

use rift_ir::Action;

use crate::library::{Class, Reads};
use crate::machine::Frame;
use crate::{Entry, Event, Events, Game, How, Location, PlayerId};

impl Game<'_> {
    pub(super) fn set_control(&mut self, index: u8, controller: Option<PlayerId>) {
        let battlefield = &mut self.battlefields[usize::from(index)];
        if std::mem::replace(&mut battlefield.controller, controller) != controller {
            let object = battlefield.object;
            self.log(|| Entry::Controlled { object, by: controller });
            self.touch(Reads::CONTROL);
            if let Some(player) = controller.filter(|_| self.watches(Action::Control)) {
                let at = Some(Location::Battlefield(index));
                self.changes.push(Event { subject: Some(object.into()), at, ..Event::by(Action::Control, player) });
            }
            self.witness_changes();
        }
    }

    /// Gives a battlefield to the one player who has units there (348.2, 468.5). If two have, it stays contested.
    pub(super) fn settle_control(&mut self, index: u8, how: How) {
        let present = self.present(index);
        if self.are_opposed(present) {
            return;
        }
        let battlefield = &mut self.battlefields[usize::from(index)];
        let (holder, earlier) = (present.iter().next(), battlefield.controller);
        battlefield.contested = None;
        self.set_control(index, holder);
        let lost: Events = self.lost_facedown_cards().collect();
        self.happen_all(lost);
        if let Some(player) = holder.filter(|_| holder != earlier) {
            let how = how | if earlier.is_none() { How::UNCONTROLLED } else { How::empty() };
            self.score(Event { how, ..Event::by(Action::Conquer, player) }, [index].into_iter());
        }
    }

    /// 315.2.b
    pub(super) fn hold_battlefields(&mut self, player: PlayerId) {
        let (mode, mut held) = (self.mode, 0u32);
        for (index, battlefield) in self.battlefields.iter_mut().enumerate() {
            battlefield.held_by = battlefield.controller.filter(|&it| mode.allied(it, player));
            held |= u32::from(battlefield.controller == Some(player)) << index;
        }
        if held != 0 {
            self.score(Event::by(Action::Hold, player), crate::id::bits(held));
        }
    }

    /// Scores battlefields that the player may still score this turn (472): first the points, then the triggers.
    fn score(&mut self, scoring: Event, battlefields: impl Iterator<Item = u8>) {
        let Some(player) = scoring.by else { return };
        let (mut scorings, mut points) = (Events::new(), Events::new());
        for index in battlefields {
            let event = Event { at: Some(Location::Battlefield(index)), ..scoring };
            let battlefield = self.battlefields[usize::from(index)];
            // 491.8.b, 491.8.b.1
            let is_spent = battlefield.scored.iter().any(|it| self.mode.allied(it, player))
                || battlefield.held_by.is_some_and(|it| it != self.turn.player && self.mode.allied(it, player));
            if is_spent || self.rules_scope().forbids(&event, &[]) {
                continue;
            }
            self.battlefields[usize::from(index)].scored.add(player);
            if self.is_watched(event.actions()) {
                scorings.extend(self.for_player_and_units(event));
            }
            let how = if scoring.action == Action::Hold { How::HOLD } else { How::CONQUER };
            points.push(Event { action: Action::GAIN_POINTS, amount: 1, how, ..event });
        }
        if !scorings.is_empty() {
            self.stack.push(Frame::Happen(Box::new(scorings)));
        }
        // 491.8.g.1
        let is_ally = |other: PlayerId| other != player && self.mode.allied(other, player);
        let has_scored_all =
            || self.battlefields.iter().all(|it| it.scored.has(player) || it.held_by.is_some_and(is_ally));
        let is_final = scoring.action == Action::Conquer && self.points(player) >= self.victory_score() - 1;
        if is_final && !points.is_empty() && !has_scored_all() {
            // 473.1.b.1
            self.log(|| Entry::NoFinalPoint(points[0]));
            self.draw(player, 1);
        } else {
            self.happen_all(points);
        }
    }

    /// Points are shared by a team (491.8.d).
    pub(crate) fn set_points(&mut self, player: PlayerId, points: i32) {
        for (seat, other) in (0..).zip(&mut self.players) {
            if self.mode.allied(PlayerId(seat), player) {
                other.points = points;
            }
        }
        self.touch(Reads::SCORE);
        self.cleanup_due = true;
    }

    /// 323.1
    #[inline]
    pub(crate) fn check_victory(&mut self) {
        let usual = self.mode.victory_score();
        if self.layers.classes().contains(Class::RAISE) || self.players.iter().any(|player| player.points >= usual) {
            self.check_leader();
        }
    }

    #[cold]
    fn check_leader(&mut self) {
        let Some(leader) = self.players().max_by_key(|&player| self.points(player)) else { return };
        let is_ahead = |other| self.mode.allied(other, leader) || self.points(other) < self.points(leader);
        if self.points(leader) >= self.victory_score()
            && self.players().all(is_ahead)
            && !self.rules_scope().forbids(&Event::by(Action::WinGame, leader), &[])
        {
            let may_step_in = |it: &crate::layers::Instance| it.leaf.actions.has(Action::WinGame);
            if self.layers.of(Class::REPLACEMENT).any(may_step_in) {
                self.happen([Event::by(Action::WinGame, leader)]);
            } else {
                self.win(leader);
            }
        }
    }

    pub(crate) fn win(&mut self, winner: PlayerId) {
        let mode = self.mode;
        for player in self.players().filter(|&player| mode.allied(player, winner)) {
            self.winners.add(player);
            self.log(|| Entry::Won { player });
        }
        (self.over, self.asking) = (true, false);
    }
}
