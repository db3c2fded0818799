//! The layers (475-482), and the index of the abilities that are active.
//!
//! Invariant: whenever a query runs, the layers are fresh. Whatever changes the game calls [`Game::touch`] with what it
//! changed and then [`Game::refresh`], which does nothing unless some active passive reads that.

mod arithmetic;
mod changes;
mod collect;
mod continuing;
mod copy;
mod dependent_might;
mod grants;
mod instances;
mod marks;
mod order;
mod reductions;

use std::cell::Cell;

use rift_ir::{Action, Name};

pub(crate) use collect::Activity;
pub(crate) use continuing::{Awaiting, DelayedAbility, Expiry, Fixed, Modification, Origin};
pub(crate) use grants::FixedChanges;
pub(crate) use instances::{Instance, Key, Section};

use crate::library::{Actions, Class, Kind, Reads, Summary};
use crate::{End, Entry, Event, Flags, Game, KeywordId, Object, ObjectId, Slot};

#[derive(Clone, Debug, Default)]
pub(crate) struct Layers<'l> {
    pub instances: instances::Instances<'l>,
    pub summary: Summary,
    /// The actions that anything active cares about.
    pub watched: Actions,
    /// The actions that end a duration.
    pub ends: Actions,
    keyword_hints: collect::KeywordHints,
    pub tags: Vec<(ObjectId, Name)>,
    /// The keywords that objects cannot have.
    barred: Vec<(ObjectId, KeywordId)>,
    /// Whether an object may have a type that is not printed on it.
    has_new_types: bool,
    /// The runes and the objects off the board that the layers have changed, which they must first reset.
    touched: Vec<Slot>,
    /// Whether the controller of a battlefield has been asked for since the layers began to be applied.
    pub saw_control: Cell<bool>,
    /// What any layer reads.
    pub reads: Reads,
    stale: Reads,
    /// What has changed since a cleanup last surveyed the board, but for what is still stale.
    unsurveyed: Reads,
    has_limits: bool,
    reductions: reductions::Reductions,
}

impl<'l> Layers<'l> {
    /// Whether they have changed a rune, or an object off the board.
    #[inline]
    pub fn has_changed(&self, slot: Slot) -> bool {
        self.touched.contains(&slot)
    }

    /// Whether anything may have left, moved, been damaged or changed hands since it was last surveyed.
    #[inline]
    pub fn is_unsurveyed(&self) -> bool {
        (self.unsurveyed | self.stale)
            .intersects(Reads::STRUCTURE | Reads::DEPARTURES | Reads::POSITION | Reads::STATUS)
    }

    #[inline]
    pub fn has_departures(&self) -> bool {
        self.stale.contains(Reads::DEPARTURES)
    }

    /// Adds the instances from a place on to the summary.
    pub fn index_from(&mut self, first: usize) {
        let mut summary = self.summary;
        for Instance { leaf, class, .. } in &self.instances[first..] {
            if class.is_empty() {
                // A passive that has removed itself still decides whether it does.
                summary.grants_read |= leaf.hints.summary.grants_read;
            } else {
                summary |= &leaf.hints.summary;
            }
        }
        (self.summary, self.watched) = (summary, summary.triggers | summary.intercepts | self.ends);
    }

    pub fn note_new_types(&mut self) {
        self.has_new_types = true;
    }

    #[inline]
    pub fn note_surveyed(&mut self) {
        self.unsurveyed = Reads::empty();
    }

    /// The instances of a class. Their gates have not been checked.
    #[inline(always)]
    pub fn of(&self, class: Class) -> impl Iterator<Item = &Instance<'l>> + Clone {
        self.instances.of(class)
    }

    /// Every class that is active. One that has just been lost may be among them.
    #[inline]
    pub fn classes(&self) -> Class {
        self.instances.classes
    }
}

impl<'l> Game<'l> {
    #[inline]
    pub(crate) fn touch(&mut self, changed: Reads) {
        self.layers.stale |= changed;
    }

    /// Applies the layers again, if anything that they read has changed.
    #[inline]
    pub(crate) fn refresh(&mut self) {
        if self.layers.stale.intersects(self.layers.reads | Reads::STRUCTURE | Reads::ROSTER | Reads::ARITHMETIC) {
            self.apply_layers();
        }
        self.layers.unsurveyed |= std::mem::take(&mut self.layers.stale);
    }

    #[inline(never)]
    fn apply_layers(&mut self) {
        let before: Vec<Object> = if self.trace.is_some() { self.board().copied().collect() } else { Vec::new() };
        self.layers.saw_control.set(false);
        let has_new_roster = self.layers.stale.contains(Reads::ROSTER);
        let rebuilds = self.layers.stale.intersects(self.layers.summary.grants_read | Reads::STRUCTURE)
            || (has_new_roster && !self.are_grants_local());
        let mut unchanged = 0;
        if rebuilds {
            self.rebuild();
            while self.drop_lapsed() {
                self.rebuild();
            }
        } else {
            let newcomers = if has_new_roster { self.update_roster() } else { 0 };
            let is_local = !self.layers.stale.intersects(self.layers.summary.arithmetic_reads | Reads::ARITHMETIC)
                && !self.layers.classes().contains(Class::COUNTING);
            if is_local {
                unchanged = self.board.len() - newcomers;
                (unchanged..self.board.len()).for_each(|it| self.apply_passives(Some(self.board[it])));
            } else {
                self.apply_arithmetic();
            }
        }
        let Layers { summary, saw_control, reads, .. } = &mut self.layers;
        if saw_control.get() {
            *if rebuilds || has_new_roster { &mut summary.grants_read } else { &mut summary.arithmetic_reads } |=
                Reads::CONTROL;
        }
        if summary.grants_read.contains(Reads::LAYERED) {
            summary.grants_read |= summary.arithmetic_reads | Reads::ARITHMETIC;
        }
        *reads = summary.grants_read | summary.arithmetic_reads;
        // Changes of type and control call for a cleanup themselves.
        let has_limits =
            self.layers.classes().contains(Class::RAISE) || self.layers.summary.forbids.has(Action::WinGame);
        self.cleanup_due |= std::mem::replace(&mut self.layers.has_limits, has_limits) || has_limits;
        if self.marks.is_some() {
            self.find_statuses();
        }
        self.find_rises(unchanged);
        if !self.layers.reductions.is_empty() {
            self.find_new_reductions();
        }
        before.iter().for_each(|old| self.log_changes(old));
    }

    fn rebuild(&mut self) {
        self.layers.unsurveyed |= Reads::STRUCTURE;
        let mut granting = grants::Granting::default();
        loop {
            let disqualified = granting.disqualified.len();
            self.apply_from_printed(&mut granting);
            let has_detached = std::mem::take(&mut self.layers.has_new_types) && self.detach_units();
            if !has_detached && granting.disqualified.len() == disqualified {
                break;
            }
        }
        self.index_instances();
        self.recount_runes();
        self.drop_timestamps();
        for (slot, before) in granting.controllers {
            let object = *self.at(slot);
            if object.controller != before {
                self.log(|| Entry::Controlled { object: object.id, by: Some(object.controller) });
                self.changes.push(Event {
                    subject: Some(object.id.into()),
                    at: object.location,
                    ..Event::by(Action::Control, object.controller)
                });
                self.contest(object.id);
            }
        }
    }

    /// What becomes a unit is detached as it does (143.5.b). Returns whether anything was.
    fn detach_units(&mut self) -> bool {
        let before = self.changes.len();
        for slot in &self.board {
            let object = &mut self.objects[slot.index()];
            let is_unit = object.is_unit();
            if let Some(host) = object.link.take_if(|_| is_unit) {
                let (subject, at) = (Some(object.id.into()), object.location);
                self.changes.push(Event { subject, at, from: End::Host(host), ..Event::of(Action::Detach) });
            }
        }
        self.changes.len() > before
    }

    pub(crate) fn index_instances(&mut self) {
        let (ends, lapses) = self.expiries();
        (self.layers.summary, self.layers.ends) = (Summary { grants_read: lapses, ..Summary::default() }, ends);
        self.layers.index_from(0);
    }

    /// The summed value of an object's active instances of a keyword. Off the board it is the printed value.
    pub(crate) fn keyword_value(&self, object: &Object, keyword: KeywordId) -> i32 {
        if !object.has_keyword(keyword) {
            return 0;
        }
        if object.zone == rift_ir::Zone::Board && !object.has(Flags::PAST) {
            return self.instances_of(object.id, keyword).fold(0, |sum, instance| sum.saturating_add(instance.value));
        }
        let printed = self.definition(object).text.leaves.iter().filter_map(|leaf| match leaf.kind {
            Kind::Keyword { id, value, .. } if id == keyword => self.rules_scope().amount(value?),
            _ => None,
        });
        printed.fold(0, i32::saturating_add)
    }

    pub(crate) fn instances_of(&self, source: ObjectId, keyword: KeywordId) -> impl Iterator<Item = &Instance<'l>> {
        self.layers.of(Class::KEYWORD).filter(move |it| it.source == source && it.as_keyword() == Some(keyword))
    }

    /// Notes that a keyword which the engine implements made a difference.
    #[inline]
    pub(crate) fn used_keyword(&self, object: &Object, keyword: KeywordId) {
        if self.trace.is_none() {
            return;
        }
        self.instances_of(object.id, keyword).for_each(|instance| self.used(instance.leaf));
        for leaf in self.definition(object).text.leaves.iter().filter(|_| object.zone != rift_ir::Zone::Board) {
            leaf.each(&mut |leaf| {
                if matches!(leaf.kind, Kind::Keyword { id, .. } if id == keyword) {
                    self.used(leaf);
                }
            });
        }
    }

    /// An object for which the layers would give another result if they were applied from nothing.
    pub(crate) fn stale_object(&self) -> Option<Slot> {
        let mut fresh = self.clone();
        (fresh.trace, fresh.fast_paths) = (None, crate::FastPaths::Avoided);
        fresh.touch(Reads::STRUCTURE);
        fresh.refresh();
        let (ours, theirs) = (&self.layers.instances, &fresh.layers.instances);
        let same = |it: &Instance| (it.key(), it.value, it.class);
        let differs = |&index: &usize| ours.get(index).map(same) != theirs.get(index).map(same);
        let instance = (0..ours.len().max(theirs.len())).find(differs).and_then(|it| ours.get(it).or(theirs.get(it)));
        let object = self.objects.iter().zip(&fresh.objects).find(|(ours, theirs)| ours != theirs);
        object.map(|(object, _)| object.id.slot).or(instance.map(|instance| instance.source.slot))
    }
}
