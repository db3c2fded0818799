//! The arithmetic layer (479.4).

use rift_ir::{Change, Rule, Stat};
use smallvec::SmallVec;

use super::{Fixed, Instance};
use crate::library::{Class, Reads};
use crate::query::{Scope, Seen};
use crate::{CardId, Game, Slot};

/// The order of arithmetic. Increases come before decreases (479.4.e), and a change that depends on the others comes
/// after them (481).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Increase,
    LimitedIncrease,
    Decrease,
    Dependent,
    LimitedDecrease,
}

/// By how much a change moves a stat of each object.
pub(super) type Outcome = SmallVec<[(Slot, Stat, i32); 8]>;

impl<'l> Game<'l> {
    pub(super) fn apply_arithmetic(&mut self) {
        self.layers.reductions.restart();
        for slot in &self.layers.touched {
            let object = &mut self.objects[slot.index()];
            if !object.has(crate::Flags::ABILITY) {
                object.might = object.base_might;
            }
        }
        let mut attached = SmallVec::<[(Slot, CardId); 8]>::new();
        for slot in &self.board {
            let object = &mut self.objects[slot.index()];
            object.might = object.base_might.saturating_add(object.buffs.into());
            if let Some(host) = object.link {
                attached.push((host.slot, object.card));
            }
        }
        attached.iter().for_each(|&(host, card)| self.change_might(host, self.card(card).bonus.unwrap_or(0)));
        self.apply_modifications(|change| change > 0);
        self.apply_passives(None);
    }

    /// Applies the passives and the decreases that were given, to everything or `only` to a newcomer.
    pub(super) fn apply_passives(&mut self, only: Option<Slot>) {
        let later = self.apply_stage(Stage::Increase, only);
        if later {
            self.apply_stage(Stage::LimitedIncrease, only);
        }
        if only.is_none() {
            self.apply_modifications(|change| change < 0);
        }
        if later {
            self.apply_stage(Stage::Decrease, only);
            self.apply_dependent_might(only);
        }
    }

    fn apply_modifications(&mut self, wanted: impl Fn(i32) -> bool) {
        for index in 0..self.modifications.len() {
            let to = self.modifications[index].to.slot;
            match self.modifications[index].change {
                Fixed::Might(change) if wanted(change) => self.change_stat(to, Stat::Might, change),
                Fixed::Bonus(change) if wanted(change) => self.change_stat(to, Stat::Bonus, change),
                _ => {}
            }
        }
    }

    /// Applies the passives of one stage, and returns whether there are any for another.
    fn apply_stage(&mut self, stage: Stage, only: Option<Slot>) -> bool {
        let mut others = false;
        if !self.layers.classes().contains(Class::ARITHMETIC) {
            return others;
        }
        let mut next = 0;
        while let Some(index) = self.layers.instances.next_of(Class::ARITHMETIC, next) {
            next = index + 1;
            let instance = &self.layers.instances[index];
            let has_flags = self.at(instance.source.slot).flags.contains(instance.leaf.hints.source_flags);
            if !has_flags && instance.delayed.is_none() {
                continue;
            }
            let Some(Rule::Modify { changes, .. }) = instance.leaf.rule() else { continue };
            if instance.leaf.hints.is_plain_increase && instance.delayed.is_none() && self.can_skip_runes() {
                if stage == Stage::Increase {
                    self.increase_locally(index, changes, only);
                }
                continue;
            }
            for change in changes {
                let instance = &self.layers.instances[index];
                let own_stage = stage_of(instance, change);
                others |= own_stage.is_some_and(|own| own != stage);
                if own_stage != Some(stage) {
                    continue;
                }
                let found = self.arithmetic_of(instance, change, only);
                if !found.is_empty() {
                    self.used(instance.leaf);
                    if stage == Stage::Decrease {
                        self.note_reductions(*instance, &found);
                    }
                }
                found.iter().for_each(|&(slot, stat, by)| self.change_stat(slot, stat, by));
            }
        }
        others
    }

    /// What one change of a passive does to each object, as things stand.
    #[inline]
    pub(super) fn arithmetic_of(&self, instance: &Instance<'l>, change: &Change, only: Option<Slot>) -> Outcome {
        let (scope, mut found) = (self.scope_of(instance), Outcome::new());
        let Some(Rule::Modify { subject, each, .. }) = instance.leaf.rule().filter(|_| scope.is_active(instance))
        else {
            return found;
        };
        let mut change_one = |seen: Seen| {
            if let Some(object) = seen.thing.entity.object().and_then(|id| self.object(id)) {
                let amount = scope.with(*each, seen, |scope| scope.arithmetic(change, object.might));
                found.extend(amount.filter(|&(_, by)| by != 0).map(|(stat, by)| (object.id.slot, stat, by)));
            }
            false
        };
        match only.map(|slot| Seen::from(self.at(slot))) {
            Some(seen) => scope.has(subject, seen) && change_one(seen),
            None => scope.any(subject, &mut change_one),
        };
        found
    }

    #[inline]
    pub(crate) fn change_stat(&mut self, slot: Slot, stat: Stat, by: i32) {
        let unit = if stat == Stat::Bonus { self.at(slot).host().map(|host| host.slot) } else { Some(slot) };
        if let Some(unit) = unit {
            self.note_touched(unit);
            self.change_might(unit, by);
        }
    }

    #[inline]
    fn change_might(&mut self, slot: Slot, by: i32) {
        let object = self.at_mut(slot);
        object.might = object.might.saturating_add(by);
    }
}

pub(super) fn stage_of(instance: &Instance, change: &Change) -> Option<Stage> {
    Some(match change {
        Change::Decrease { minimum: Some(_), .. } => Stage::LimitedDecrease,
        Change::Increase { .. } | Change::Decrease { .. } | Change::RaiseTo { .. }
            if instance.leaf.reads.contains(Reads::LAYERED) =>
        {
            Stage::Dependent
        }
        Change::Increase { maximum: None, .. } => Stage::Increase,
        Change::Increase { .. } | Change::RaiseTo { .. } => Stage::LimitedIncrease,
        Change::Decrease { .. } => Stage::Decrease,
        _ => return None,
    })
}

impl Scope<'_, '_> {
    /// By how much a change moves a stat of an object with this Might. Nothing is increased by a negative amount
    /// (479.4.c), and a limit never turns a change around.
    pub(crate) fn arithmetic(&self, change: &Change, might: i32) -> Option<(Stat, i32)> {
        let room = |limit: &Option<rift_ir::Amount>, gap: fn(i32, i32) -> i32| match limit {
            Some(limit) => self.amount(limit).map(|limit| gap(limit, might)),
            None => Some(i32::MAX),
        };
        match change {
            Change::Increase { stat, by, maximum } => {
                Some((*stat, self.amount(by)?.min(room(maximum, i32::saturating_sub)?).max(0)))
            }
            Change::Decrease { stat, by, minimum } => {
                Some((*stat, -self.amount(by)?.min(room(minimum, |limit, might| might.saturating_sub(limit))?).max(0)))
            }
            Change::RaiseTo { might: goal } => Some((Stat::Might, self.amount(goal)?.saturating_sub(might).max(0))),
            _ => None,
        }
    }
}
