//! The abilities that are active, in the order of their timestamps, and shelved by class.

use std::num::{NonZeroU32, NonZeroU64};

use crate::context::Tag;
use crate::library::{Class, Kind, Leaf, LeafId, SHELVES};
use crate::{KeywordId, ObjectId};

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
    pub delayed: Option<NonZeroU32>,
    /// Which of a play's variables it sees.
    pub tag: Tag,
    pub section: Section,
}

/// A stretch of the list of instances: what is printed on the board, then all else that no passive granted, and then
/// what each passive granted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Section(u16);

impl Section {
    pub const PRINTED: Self = Self(0);
    pub const GIVEN: Self = Self(1);

    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

/// Identifies an instance across applications of the layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    leaf: LeafId,
    source: ObjectId,
    grantor: Option<ObjectId>,
    delayed: Option<NonZeroU32>,
}

impl<'l> Instance<'l> {
    pub fn new(leaf: &'l Leaf<'l>, source: ObjectId) -> Self {
        Self {
            leaf,
            class: leaf.class,
            source,
            grantor: None,
            value: 0,
            delayed: None,
            tag: Tag::Shared,
            section: Section::PRINTED,
        }
    }

    pub fn key(&self) -> Key {
        Key { leaf: self.leaf.id, source: self.source, grantor: self.grantor, delayed: self.delayed }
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

/// How many instances are shelved. Any further ones are looked through one by one.
const SHELVED: usize = u64::BITS as usize;

#[derive(Clone, Debug, Default)]
pub(crate) struct Instances<'l> {
    list: Vec<Instance<'l>>,
    /// For each of [`SHELVES`], the places in the list of the instances that are on it, a bit each.
    shelves: [u64; SHELVES.len()],
    /// Every class that one of them has, or had before it was lost.
    pub classes: Class,
    /// The section of those that are being added.
    pub section: Section,
}

impl<'l> Instances<'l> {
    #[inline(always)]
    pub fn push(&mut self, instance: Instance<'l>) {
        shelve(&mut self.shelves, &instance, self.list.len());
        self.classes |= instance.class;
        self.list.push(Instance { section: self.section, ..instance });
    }

    pub fn clear(&mut self) {
        self.list.clear();
        (self.shelves, self.classes, self.section) = Default::default();
    }

    /// Returns whether any was dropped.
    pub fn retain(&mut self, keep: impl Fn(&Instance) -> bool) -> bool {
        let before = self.list.len();
        self.list.retain(keep);
        if self.list.len() < before {
            self.reshelve();
        }
        self.list.len() < before
    }

    /// Moves the instances from a place on, which were added out of turn, to the ends of their sections.
    pub fn sort_in(&mut self, first: usize) {
        for place in first..self.list.len() {
            let section = self.list[place].section;
            let later = self.list[..place].iter().rev().take_while(|it| it.section > section).count();
            if later == 0 {
                continue;
            }
            let (instance, to) = (self.list[place], place - later);
            self.list.copy_within(to..place, to + 1);
            self.list[to] = instance;
            if to < SHELVED {
                // The bits from `to` up to `place` move up by one, over that of `place`.
                let moved = u64::MAX << to & u64::MAX >> (SHELVED - 1).saturating_sub(place);
                self.shelves.iter_mut().for_each(|shelf| *shelf = *shelf & !moved | (*shelf & moved) << 1 & moved);
                shelve(&mut self.shelves, &instance, to);
            }
        }
    }

    /// Whether each instance is on its own shelf and no other.
    pub fn are_shelved(&self) -> bool {
        let mut shelves = [0; SHELVES.len()];
        self.list.iter().enumerate().for_each(|(place, instance)| shelve(&mut shelves, instance, place));
        shelves == self.shelves
    }

    fn reshelve(&mut self) {
        (self.shelves, self.classes) = Default::default();
        for (place, instance) in self.list.iter().enumerate() {
            shelve(&mut self.shelves, instance, place);
            self.classes |= instance.class;
        }
    }

    pub fn reserve(&mut self) {
        self.list.reserve(SHELVED);
    }

    /// The instances of a class.
    #[inline(always)]
    pub fn of(&self, class: Class) -> impl Iterator<Item = &Instance<'l>> + Clone {
        let (mut shelved, mut rest) = (self.shelved(class), SHELVED);
        std::iter::from_fn(move || {
            loop {
                let instance = if let Some(bits) = NonZeroU64::new(shelved) {
                    shelved &= shelved - 1;
                    self.list.get(bits.trailing_zeros() as usize)?
                } else {
                    let instance = self.list.get(rest)?;
                    rest += 1;
                    instance
                };
                if instance.class.intersects(class) {
                    return Some(instance);
                }
            }
        })
    }

    /// The place of the first instance of a class at or after a place. Unlike an iterator, this lets more be added.
    #[inline(always)]
    pub fn next_of(&self, class: Class, mut place: usize) -> Option<usize> {
        loop {
            if place < SHELVED {
                place = (self.shelved(class) & u64::MAX << place).trailing_zeros() as usize;
            }
            if self.list.get(place)?.class.intersects(class) {
                return Some(place);
            }
            place += 1;
        }
    }

    #[inline(always)]
    fn shelved(&self, class: Class) -> u64 {
        let shelves = SHELVES.iter().zip(&self.shelves);
        shelves.fold(0, |places, (classes, shelf)| if classes.intersects(class) { places | shelf } else { places })
    }
}

#[inline(always)]
fn shelve(shelves: &mut [u64; SHELVES.len()], instance: &Instance, place: usize) {
    if place < SHELVED {
        shelves[usize::from(instance.leaf.hints.shelf) % SHELVES.len()] |= 1 << place;
    }
}

impl<'l> std::ops::Deref for Instances<'l> {
    type Target = [Instance<'l>];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.list
    }
}

/// An instance may lose its class or change its value in place, but stays what it is.
impl std::ops::DerefMut for Instances<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.list
    }
}

/// A list that keywords can be expanded into.
pub(super) trait Gathering<'l>: std::ops::DerefMut<Target = [Instance<'l>]> {
    fn add(&mut self, instance: Instance<'l>);
}

impl<'l> Gathering<'l> for Instances<'l> {
    fn add(&mut self, instance: Instance<'l>) {
        self.push(instance);
    }
}

impl<'l> Gathering<'l> for Vec<Instance<'l>> {
    fn add(&mut self, instance: Instance<'l>) {
        self.push(instance);
    }
}
