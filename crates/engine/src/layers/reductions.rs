//! Passives that begin to reduce a unit's Might, which triggers see as they see an effect that gives -[M].

use rift_ir::{Action, Stat};

use super::arithmetic::Outcome;
use super::{Instance, Key};
use crate::{Event, Game};

/// One passive's reduction of one unit's Might.
#[derive(Clone, Debug)]
struct Reduction {
    passive: Key,
    event: Event,
}

/// The reductions that the layers have applied, and those that triggers have been shown.
#[derive(Clone, Debug, Default)]
pub(super) struct Reductions {
    applied: Vec<Reduction>,
    shown: Vec<Reduction>,
}

impl Reductions {
    /// The arithmetic is being done from the start.
    #[inline]
    pub fn restart(&mut self) {
        self.applied.clear();
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.applied.is_empty() && self.shown.is_empty()
    }
}

impl<'l> Game<'l> {
    pub(super) fn note_reductions(&mut self, passive: Instance<'l>, outcome: &Outcome) {
        for &(slot, _, amount) in outcome.iter().filter(|(_, stat, by)| *stat == Stat::Might && *by < 0) {
            let (unit, by) = (self.at(slot), self.scope_of(&passive).head.you);
            let (subject, with) = (Some(unit.id.into()), Some(passive.source));
            let event = Event { subject, with, by, amount, at: unit.location, ..Event::of(Action::Give) };
            self.layers.reductions.applied.push(Reduction { passive: passive.key(), event });
        }
    }

    /// A reduction that only grows or shrinks is not a new one.
    #[cold]
    pub(super) fn find_new_reductions(&mut self) {
        let is_watched = self.watches(Action::Give);
        let Reductions { applied, shown } = &mut self.layers.reductions;
        let is_new = |it: &&Reduction| {
            shown.iter().all(|old| old.passive != it.passive || old.event.subject != it.event.subject)
        };
        self.changes.extend(applied.iter().filter(|_| is_watched).filter(is_new).map(|it| it.event));
        shown.clone_from(applied);
    }
}
