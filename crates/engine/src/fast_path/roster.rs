//! Bringing the first two layers up to date in place, when permanents have only entered or left the board.
//!
//! That gives the same instances, in the same order, as applying them from nothing, provided that no passive's reach
//! depends on another object and that those permanents have no passive of these layers themselves.

use rift_ir::{Objects, Rule};

use crate::layers::{Instance, Section};
use crate::library::{Class, Reads};
use crate::{Flags, Game};

/// Whether it can change the Might of anything but its source.
fn is_aura(instance: &Instance) -> bool {
    instance.class.contains(Class::ARITHMETIC)
        && !matches!(instance.leaf.rule(), Some(Rule::Modify { subject: Objects::THIS, .. }))
}

impl Game<'_> {
    /// Returns how many have entered, which are the last on the board.
    pub(crate) fn update_roster(&mut self) -> usize {
        let objects = &self.objects;
        let stays = |it: &Instance| it.delayed.is_some() || objects[it.source.slot.index()].id == it.source;
        let has_left = self.layers.has_departures();
        let loses_aura = has_left && self.layers.of(Class::ARITHMETIC).any(|it| !stays(it) && is_aura(it));
        let has_lost = has_left && self.layers.instances.retain(stays);
        let settled = self.layers.instances.len();
        let newcomers = self.board.iter().rev().take_while(|&&slot| self.at(slot).has(Flags::ARRIVING)).count();
        if newcomers > 0 {
            self.welcome(self.board.len() - newcomers);
        }
        if loses_aura || self.layers.instances[settled..].iter().any(is_aura) {
            self.touch(Reads::ARITHMETIC);
        }
        if has_lost {
            let control = self.layers.reads & Reads::CONTROL;
            self.index_instances();
            self.layers.summary.grants_read |= control;
        } else {
            self.layers.index_from(settled);
        }
        self.layers.instances.sort_in(settled);
        newcomers
    }

    /// Gives the board from a place on its printed abilities, and those that passives grant it.
    fn welcome(&mut self, first: usize) {
        self.layers.instances.section = Section::PRINTED;
        for index in first..self.board.len() {
            let slot = self.board[index];
            let printed = self.library.face_up(self.at(slot));
            self.at_mut(slot).take_traits(printed);
            self.gain_all(&printed.text.leaves, slot);
        }
        self.grant_locally(first);
    }
}
