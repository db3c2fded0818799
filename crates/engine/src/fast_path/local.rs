//! Applying [local](super::locality) passives, each in one pass over the board or over its newcomers.

use rift_ir::{Change, Rule};
use smallvec::SmallVec;

use crate::layers::{FixedChanges, Section};
use crate::library::Class;
use crate::{Game, Slot};

impl Game<'_> {
    /// Whether every passive of the first three layers is local, so that none has to be tried twice.
    #[inline]
    pub(crate) fn are_grants_local(&self) -> bool {
        self.can_skip_runes() && !self.layers.classes().contains(Class::ENTANGLED) && self.marks.is_none()
    }

    /// Grants what the passives do to the board from a place on.
    pub(crate) fn grant_locally(&mut self, first: usize) {
        let (mut next, mut section) = (0, Section::GIVEN);
        let (mut found, mut fixed) = (SmallVec::<[Slot; 16]>::new(), FixedChanges::new());
        while let Some(place) = self.layers.instances.next_of(Class::GRANTS, next) {
            (next, section) = (place + 1, section.next());
            let passive = &self.layers.instances[place];
            let (scope, leaf) = (self.scope_of(passive), passive.leaf);
            let (Some(Rule::Modify { changes, .. }), Some(subjects)) = (leaf.rule(), &leaf.subjects) else { continue };
            scope.sift(subjects, &self.board[first..], |object| {
                found.push(object.id.slot);
                false
            });
            if found.is_empty() {
                continue;
            }
            changes.iter().for_each(|change| scope.fix_grant(change, &mut fixed));
            self.used(leaf);
            self.layers.instances.section = section;
            for &slot in &found {
                fixed.iter().for_each(|&change| self.apply_change(slot, change, &mut Default::default()));
            }
            found.clear();
            fixed.clear();
        }
    }

    /// Applies a local passive's increases of Might, to everything or `only` to a newcomer.
    pub(crate) fn increase_locally(&mut self, place: usize, changes: &[Change], only: Option<Slot>) {
        let passive = &self.layers.instances[place];
        let (scope, leaf) = (self.scope_of(passive), passive.leaf);
        let mut found = SmallVec::<[Slot; 16]>::new();
        match &leaf.subjects {
            Some(subjects) => {
                let slots = only.as_ref().map_or(&self.board[..], std::slice::from_ref);
                scope.sift(subjects, slots, |object| {
                    found.push(object.id.slot);
                    false
                });
            }
            None if only.is_some_and(|slot| slot != passive.source.slot) || self.object(passive.source).is_none() => {}
            None => found.push(passive.source.slot),
        }
        if found.is_empty() {
            return;
        }
        let increase = |change: &Change| if let Change::Increase { by, .. } = change { scope.amount(by) } else { None };
        let by = changes.iter().filter_map(increase).fold(0i32, |sum, by| sum.saturating_add(by.max(0)));
        if by > 0 {
            self.used(leaf);
            found.iter().for_each(|&slot| self.change_stat(slot, rift_ir::Stat::Might, by));
        }
    }
}
