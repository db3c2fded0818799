//! Bringing the first two layers up to date in place, when permanents have only entered or left the board.
//!
//! That gives the same instances, in the same order, as applying them from nothing, provided that no passive's reach
//! depends on another object and that those permanents have no passive of these layers themselves.

use rift_ir::{Objects, Rule};

use super::FastPaths;
use crate::layers::{FixedChanges, Instance, Section};
use crate::library::{Class, Reads};
use crate::{Flags, Game, Slot};

/// Whether it can change the Might of anything but its source.
fn is_aura(instance: &Instance) -> bool {
    instance.class.contains(Class::ARITHMETIC)
        && !matches!(instance.leaf.rule(), Some(Rule::Modify { subject: Objects::THIS, .. }))
}

impl Game<'_> {
    pub(crate) fn can_update_roster(&self) -> bool {
        self.fast_paths == FastPaths::Taken
            && !self.layers.classes().contains(Class::ENTANGLED)
            && !self.unusual_runes
            && self.marks.is_none()
    }

    /// Returns how many have entered, which are the last on the board.
    pub(crate) fn update_roster(&mut self) -> usize {
        let objects = &self.objects;
        let stays = |it: &Instance| it.delayed.is_some() || objects[it.source.slot.index()].id == it.source;
        let has_left = self.layers.has_departures();
        let loses_aura = has_left && self.layers.of(Class::ARITHMETIC).any(|it| !stays(it) && is_aura(it));
        let has_lost = has_left && self.layers.instances.retain(stays);
        let settled = self.layers.instances.len();
        let newcomers = self.board.iter().rev().take_while(|&&slot| self.at(slot).has(Flags::ARRIVING)).count();
        for index in self.board.len() - newcomers..self.board.len() {
            self.welcome(self.board[index]);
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

    /// Gives a newcomer its printed abilities, and those that passives grant it.
    fn welcome(&mut self, slot: Slot) {
        let printed = self.library.face_up(self.at(slot));
        self.at_mut(slot).take_traits(printed);
        self.layers.instances.section = Section::PRINTED;
        self.gain_all(&printed.text.leaves, slot);
        let (mut next, mut section, mut fixed) = (0, Section::GIVEN, FixedChanges::new());
        while let Some(place) = self.layers.instances.next_of(Class::GRANTS, next) {
            (next, section) = (place + 1, section.next());
            let passive = &self.layers.instances[place];
            let (scope, leaf) = (self.scope_of(passive), passive.leaf);
            if let Some(Rule::Modify { subject, changes, .. }) = leaf.rule()
                && scope.has(subject, self.at(slot).into())
            {
                fixed.clear();
                changes.iter().for_each(|change| scope.fix_grant(change, &mut fixed));
                self.used(leaf);
                self.layers.instances.section = section;
                fixed.iter().for_each(|&change| self.apply_change(slot, change, &mut Default::default()));
            }
        }
    }
}
