//! The layers (473-480), and the index of the abilities that are active.
//!
//! Invariant: whenever a query runs, the layers are fresh. Whatever changes the game calls [`Game::touch`] with what it
//! changed and then [`Game::refresh`], which does nothing unless some active passive reads that.

mod arithmetic;
mod collect;
mod grants;
mod lasting;

use std::num::NonZeroU32;

use rift_ir::{Action, Name, Status};
use smallvec::SmallVec;

pub(crate) use collect::Activity;
pub(crate) use lasting::{Awaiting, Expiry, Fixed, Gift, Lasting};

use crate::context::Tag;
use crate::library::{Actions, Class, Kind, Leaf, Reads};
use crate::object::MIGHTY;
use crate::{Entry, Event, Flags, Game, KeywordId, Object, ObjectId, Slot};

/// The largest number that card text can state.
const HIGHEST_NAMED: i32 = 999;

/// An ability that some object has now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Instance<'l> {
    pub leaf: &'l Leaf<'l>,
    /// The leaf's class, or none once the ability has been lost.
    pub class: Class,
    pub source: ObjectId,
    pub grantor: Option<ObjectId>,
    /// The value of the keyword that it is, or is a part of.
    pub value: i32,
    /// The delayed ability that it is.
    pub lasting: Option<NonZeroU32>,
    /// Which of a play's variables it sees.
    pub tag: Tag,
}

/// Identifies an instance across applications of the layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    leaf: usize,
    source: ObjectId,
    grantor: Option<ObjectId>,
    lasting: Option<NonZeroU32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layers<'l> {
    pub instances: Vec<Instance<'l>>,
    pub classes: Class,
    pub triggers: Actions,
    pub forbids: Actions,
    /// The actions that a prohibition, a toll or a replacement may step into.
    pub intercepts: Actions,
    /// The actions that anything active cares about.
    pub watched: Actions,
    /// The actions that end a duration.
    pub ends: Actions,
    /// The classes of the passives that bear on playing a card from a hand.
    pub on_playing: Class,
    /// The actions that something permits.
    pub permits: Actions,
    /// One bit for each object and keyword that it has an instance of, shared between many such pairs.
    keyword_hints: u64,
    pub tags: Vec<(ObjectId, Name)>,
    /// Might that was set in the first layer.
    set_might: Vec<(Slot, i32)>,
    /// The runes and the objects off the board that the layers have changed, which they must first reset.
    touched: Vec<Slot>,
    /// What the first two layers read, and what the arithmetic layer reads.
    grants_read: Reads,
    arithmetic_reads: Reads,
    stale: Reads,
    has_limits: bool,
}

impl<'l> Instance<'l> {
    pub fn new(leaf: &'l Leaf<'l>, source: ObjectId) -> Self {
        Self { leaf, class: leaf.class, source, grantor: None, value: 0, lasting: None, tag: Tag::Shared }
    }

    pub fn key(&self) -> Key {
        let leaf = std::ptr::from_ref(self.leaf).addr();
        Key { leaf, source: self.source, grantor: self.grantor, lasting: self.lasting }
    }

    /// The keyword that this is an instance of.
    #[inline]
    pub fn as_keyword(&self) -> Option<KeywordId> {
        match self.leaf.kind {
            Kind::Keyword { id, .. } if self.class.contains(Class::KEYWORD) => Some(id),
            _ => None,
        }
    }
}

impl<'l> Layers<'l> {
    /// Whether they have changed a rune, or an object off the board.
    #[inline]
    pub fn has_changed(&self, slot: Slot) -> bool {
        self.touched.contains(&slot)
    }

    /// The instances of a class. Their gates have not been checked.
    #[inline]
    pub fn of(&self, class: Class) -> impl Iterator<Item = &Instance<'l>> + Clone {
        let instances = if self.classes.intersects(class) { &self.instances[..] } else { &[] };
        instances.iter().filter(move |instance| instance.class.intersects(class))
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
        let read = self.layers.grants_read | self.layers.arithmetic_reads | Reads::STRUCTURE | Reads::ARITHMETIC;
        if self.layers.stale.intersects(read) {
            self.apply_layers();
        }
        self.layers.stale = Reads::empty();
    }

    fn apply_layers(&mut self) {
        let before: Vec<Object> =
            if self.watches(Action::Reach) { self.board().copied().collect() } else { Vec::new() };
        if self.layers.stale.intersects(self.layers.grants_read | Reads::STRUCTURE) {
            self.rebuild();
            while self.drop_lapsed() {
                self.rebuild();
            }
        } else {
            self.apply_arithmetic();
        }
        // Changes of type and control call for a cleanup themselves.
        let had_limits = std::mem::replace(
            &mut self.layers.has_limits,
            self.layers.classes.contains(Class::RAISE) || self.layers.forbids.has(Action::WinGame),
        );
        self.cleanup_due |= had_limits || self.layers.has_limits || self.board().any(|it| it.damage > 0);
        self.find_newly_mighty();
        for old in &before {
            self.find_rises(old);
            self.log_changes(old);
        }
    }

    fn rebuild(&mut self) {
        let mut controllers = SmallVec::new();
        self.reset(&mut controllers);
        self.collect(&mut controllers);
        self.apply_grants(&mut controllers);
        self.index_instances();
        for (slot, before) in controllers {
            let object = *self.at(slot);
            if object.controller != before {
                self.log(|| Entry::Controlled { object: object.id, by: Some(object.controller) });
                self.changes
                    .push(Event { subject: Some(object.id.into()), ..Event::by(Action::Control, object.controller) });
                self.contest(object.id);
            }
        }
    }

    fn index_instances(&mut self) {
        let none = Actions::default();
        let (ends, lapses) = self.expiries();
        let layers = &mut self.layers;
        (layers.triggers, layers.forbids, layers.intercepts, layers.ends) = (none, none, none, ends);
        (layers.grants_read, layers.arithmetic_reads) = (lapses, Reads::empty());
        (layers.on_playing, layers.permits) = (Class::empty(), none);
        for Instance { leaf, class, .. } in &layers.instances {
            layers.on_playing |= *class & leaf.on_playing;
            if class.contains(Class::PERMIT) {
                layers.permits |= leaf.actions;
            }
            if class.contains(Class::TRIGGER) {
                layers.triggers |= leaf.actions;
            } else if class.intersects(Class::FORBID | Class::TOLL | Class::REPLACEMENT) {
                layers.intercepts |= leaf.actions;
                layers.forbids |= if class.contains(Class::FORBID) { leaf.actions } else { none };
            } else if leaf.class.intersects(Class::GRANTS | Class::KEYWORD) {
                // A passive that has removed itself still decides whether it does.
                layers.grants_read |= leaf.reads;
            }
            if class.contains(Class::ARITHMETIC) {
                layers.arithmetic_reads |= leaf.reads;
            }
        }
        if layers.classes.contains(Class::ALSO_TRIGGERS) {
            for instance in &layers.instances {
                if let Some(rift_ir::Rule::AlsoTriggers { also, .. }) = instance.leaf.rule() {
                    layers.triggers |= Actions::of(*also);
                }
            }
        }
        if layers.grants_read.contains(Reads::LAYERED) {
            layers.grants_read |= layers.arithmetic_reads | Reads::ARITHMETIC;
        }
        layers.watched = layers.triggers | layers.intercepts | layers.ends;
    }

    /// A unit becomes Mighty when its Might rises to 5 or more (709).
    fn find_newly_mighty(&mut self) {
        for index in 0..self.board.len() {
            let object = &mut self.objects[self.board[index].index()];
            let (mighty, is_new) = (object.might >= MIGHTY, object.has(Flags::ARRIVING));
            object.flags.remove(Flags::ARRIVING);
            if mighty != object.has(Flags::MIGHTY) {
                object.flags.toggle(Flags::MIGHTY);
                if mighty && object.is_unit() && !is_new {
                    let become_mighty = Event::of(Action::Become { status: Status::Mighty });
                    self.changes.push(Event { subject: Some(object.id.into()), at: object.location, ..become_mighty });
                }
            }
        }
    }

    /// Finds the values that a unit's Might has just risen to, of those that some ability could name.
    fn find_rises(&mut self, old: &Object) {
        let is_watched = (self.layers.watched | self.remembered).has(Action::Reach) && !old.has(Flags::ARRIVING);
        if let Some(&new) = self.object(old.id).filter(|new| is_watched && new.is_unit()) {
            let reach = Event { subject: Some(new.id.into()), at: new.location, ..Event::of(Action::Reach) };
            self.changes
                .extend((old.might.max(0) + 1..=new.might.min(HIGHEST_NAMED)).map(|amount| Event { amount, ..reach }));
        }
    }

    fn log_changes(&self, old: &Object) {
        let Some(new) = self.object(old.id) else { return };
        if new.card != old.card {
            self.log(|| Entry::Became { object: new.id, card: new.card });
        }
        if new.might != old.might && new.is_unit() {
            self.log(|| Entry::Might { unit: new.id, from: old.might, to: new.might });
        }
        for (id, keyword) in self.library.keywords() {
            match (old.has_keyword(id), new.has_keyword(id)) {
                (false, true) => self.log(|| Entry::Gained { object: new.id, keyword }),
                (true, false) => self.log(|| Entry::Lost { object: new.id, keyword }),
                _ => {}
            }
        }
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
        self.layers.instances.iter().filter(move |it| it.source == source && it.as_keyword() == Some(keyword))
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
        fresh.trace = None;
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
