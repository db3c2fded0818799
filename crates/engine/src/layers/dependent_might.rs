//! Passives that change Might by way of Might, which may be that of other objects (478.1, 481).
//!
//! Each is worked out anew with what the others last did, until none changes. That gives every object after those that
//! it depends on, however long the chain (478.1.b).

use rift_ir::{Change, Rule};

use super::Instance;
use super::arithmetic::{Outcome, Stage, stage_of};
use crate::library::Class;
use crate::{Game, Slot};

/// One change of one passive, with what it is doing.
struct Effect<'l> {
    instance: Instance<'l>,
    change: &'l Change,
    stage: Stage,
    outcome: Outcome,
    is_settled: bool,
}

impl<'l> Game<'l> {
    pub(super) fn apply_dependent_might(&mut self, only: Option<Slot>) {
        let mut effects = Vec::new();
        for &instance in self.layers.of(Class::ARITHMETIC) {
            let Some(Rule::Modify { changes, .. }) = instance.leaf.rule() else { continue };
            effects.extend(changes.iter().filter_map(|change| {
                let stage = stage_of(&instance, change).filter(|&stage| stage >= Stage::Dependent)?;
                Some(Effect { instance, change, stage, outcome: Outcome::new(), is_settled: false })
            }));
        }
        effects.sort_by_key(|effect| effect.stage);
        let has_chain = effects.len() > 1 && effects[0].stage == Stage::Dependent;
        for _ in 0..=if has_chain { effects.len() } else { 0 } {
            (0..effects.len()).for_each(|index| self.work_out_anew(&mut effects, index, only));
            if effects.iter().all(|effect| effect.is_settled) {
                break;
            }
        }
        if has_chain && effects.iter().any(|effect| !effect.is_settled) {
            self.break_loop(&mut effects, only);
        }
        effects.iter().filter(|effect| !effect.outcome.is_empty()).for_each(|effect| self.used(effect.instance.leaf));
        effects.iter().for_each(|effect| self.note_reductions(effect.instance, &effect.outcome));
    }

    fn work_out_anew(&mut self, effects: &mut [Effect<'l>], index: usize, only: Option<Slot>) {
        let Effect { instance, change, stage, .. } = effects[index];
        // On one object the limited decreases come last (479.4.e), while another object is read as it ends up.
        let is_own = |slot: Slot| {
            let is_subject = |it| self.scope_of(&instance).has(it, self.at(slot).into());
            matches!(instance.leaf.rule(), Some(Rule::Modify { subject, .. }) if is_subject(subject))
        };
        let later = effects.iter().filter(|other| other.stage > stage).flat_map(|other| &other.outcome);
        let later: Outcome = later.filter(|(slot, ..)| is_own(*slot)).copied().collect();
        let old = std::mem::take(&mut effects[index].outcome);
        self.undo(&old);
        self.undo(&later);
        let outcome = self.arithmetic_of(&instance, change, only);
        self.redo(&later);
        self.redo(&outcome);
        (effects[index].is_settled, effects[index].outcome) = (outcome == old, outcome);
    }

    /// Effects that keep changing one another are worked out at the same time, and once (478.1.c). Those of one object
    /// still come in the order of their timestamps (482).
    fn break_loop(&mut self, effects: &mut [Effect<'l>], only: Option<Slot>) {
        let is_in_loop = |effect: &Effect| !effect.is_settled && effect.stage == Stage::Dependent;
        for effect in effects.iter_mut().filter(|effect| !effect.is_settled) {
            self.undo(&std::mem::take(&mut effect.outcome));
        }
        let looping: Vec<_> = (0..effects.len()).filter(|&index| is_in_loop(&effects[index])).collect();
        for &index in &looping {
            let Effect { instance, change, .. } = effects[index];
            let changed = self.arithmetic_of(&instance, change, only);
            let earlier = looping.iter().flat_map(|&other| &effects[other].outcome);
            let earlier: Outcome = earlier.filter(|it| changed.iter().any(|own| own.0 == it.0)).copied().collect();
            self.redo(&earlier);
            effects[index].outcome = self.arithmetic_of(&instance, change, only);
            self.undo(&earlier);
        }
        looping.iter().for_each(|&index| self.redo(&effects[index].outcome));
        for index in 0..effects.len() {
            if effects[index].stage == Stage::LimitedDecrease {
                self.work_out_anew(effects, index, only);
            }
        }
    }

    fn redo(&mut self, outcome: &Outcome) {
        outcome.iter().for_each(|&(slot, stat, by)| self.change_stat(slot, stat, by));
    }

    fn undo(&mut self, outcome: &Outcome) {
        outcome.iter().for_each(|&(slot, stat, by)| self.change_stat(slot, stat, by.saturating_neg()));
    }
}
