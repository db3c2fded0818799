//! Conceding, losing, and being removed from the game (649-652).

use rift_ir::{CardType, Zone};

use crate::layers::Fixed;
use crate::library::Reads;
use crate::machine::Frame;
use crate::{Answer, Entry, Flags, Game, PlayerId};

impl Game<'_> {
    /// Removes a player and their teammates. If one side is left, it wins.
    pub fn remove_player(&mut self, loser: PlayerId) {
        let mode = self.mode;
        self.pass_on_from(loser);
        for player in self.players().filter(|&player| mode.allied(player, loser)) {
            self.seated = self.seated.without(player);
            self.log(|| Entry::Removed { player });
        }
        let Some(survivor) = self.players().next() else {
            (self.over, self.asking) = (true, false);
            return;
        };
        if self.players().all(|player| mode.allied(player, survivor)) {
            return self.win(survivor);
        }
        self.remove_belongings(loser);
        if self.asking && matches!(self.stack.last(), Some(Frame::Priority)) {
            // The options are listed anew, for whoever has priority now (652.5).
            self.stack.pop();
            self.asking = false;
        } else if self.asking && self.decision.player == loser {
            self.take_for_removed_player();
        }
    }

    fn remove_belongings(&mut self, player: PlayerId) {
        for index in 0..self.objects.len() {
            let object = self.objects[index];
            let controls =
                object.controller == player && matches!(object.zone, Zone::Board | Zone::Facedown | Zone::Chain);
            if object.has(Flags::GONE) || !(object.owner == player || controls) {
                continue;
            }
            if object.zone == Zone::Board && object.is(CardType::Battlefield) {
                // It is replaced with a token that has no abilities (652.2.a).
                self.at_mut(object.id.slot).flags |= Flags::TOKEN;
                self.add_modification(object.id, Fixed::Lose(None), crate::layers::Expiry::Never);
            } else if object.owner == player {
                self.cease(object.id);
            } else {
                self.change_zone(object.id, if object.zone == Zone::Chain { Zone::Trash } else { Zone::Banishment });
            }
        }
        self.delayed.retain(|delayed| delayed.head.controller != player);
        self.touch(Reads::STRUCTURE);
        for index in 0..self.battlefields.len() as u8 {
            if self.battlefields[usize::from(index)].controller == Some(player) {
                self.set_control(index, None);
            }
        }
        self.witness_changes();
        self.cleanup_due = true;
    }

    /// A removed player makes no choices (651.3), so what was waiting on them is declined or closed.
    pub(crate) fn take_for_removed_player(&mut self) {
        let options = &self.decision.options;
        let passive =
            options.iter().find(|it| matches!(it, Answer::No | Answer::Done | Answer::Pass | Answer::EndTurn));
        if let Some(&answer) = passive.or(options.first()) {
            self.take(answer);
        }
    }
}
