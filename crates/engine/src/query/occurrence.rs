//! Counting events: which is "the first time", and what has happened this turn (383.1).

use rift_ir::{Action, Binding, EventPattern, Occurrence, Per, Role, Since, Var, Zone};
use smallvec::SmallVec;

use super::{Scope, Seen};
use crate::context::Bound;
use crate::events::Record;
use crate::{End, Entity, Event, How, Thing};

/// What the count of an "Nth time" is taken over.
#[derive(Clone, Copy)]
pub(crate) struct Count<'a> {
    /// All of the ability's events. Those with an equal `Nth` share one count.
    pub patterns: &'a [EventPattern],
    /// This turn's history, up to the events in question.
    pub before: &'a [Record],
    pub counted: Counted,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Counted {
    Happened,
    /// "The first time ... would" also counts the events that were replaced.
    Proposed,
}

/// The simultaneous events, by their places in a batch, any of which may serve as the Nth (383.1.b).
pub(crate) struct Instances {
    pub all: SmallVec<[usize; 4]>,
    /// The one that is the Nth if they are taken in the order of the batch.
    pub usual: usize,
}

/// An event, with who controlled its subject at the time.
#[derive(Clone, Copy)]
pub(crate) struct Happening<'e> {
    event: &'e Event,
    controller: Option<crate::PlayerId>,
}

impl Count<'_> {
    fn sharing(&self, pattern: &EventPattern) -> impl Iterator<Item = &EventPattern> {
        let occurrence = pattern.occurrence;
        self.patterns.iter().filter(move |other| other.occurrence == occurrence)
    }

    /// Whether two events that match go to the same count.
    pub fn is_shared(&self, pattern: &EventPattern, one: Happening<'_>, another: Happening<'_>) -> bool {
        let (event, other) = (one.event, another.event);
        match pattern.occurrence {
            Some(Occurrence::Nth { per: Per::Controller, .. }) => one.controller == another.controller,
            Some(Occurrence::Nth { per: Per::Subject, .. }) => {
                event.subject.map(identity) == other.subject.map(identity)
            }
            _ => event.by == other.by || self.sharing(pattern).any(|it| it.by.is_none()),
        }
    }
}

impl Scope<'_, '_> {
    pub(crate) fn happening<'e>(&self, event: &'e Event) -> Happening<'e> {
        Happening { event, controller: event.subject.and_then(|it| self.controller(self.see(it)?)) }
    }

    fn recorded<'e>(&self, record: &'e Record) -> Happening<'e> {
        Happening { event: &record.event, controller: record.seen().and_then(|it| self.controller(it)) }
    }

    /// Whether an event that is about to happen, or could, matches.
    #[inline]
    pub(crate) fn foresees(&self, pattern: &EventPattern, event: &Event) -> bool {
        self.matches(pattern, event) && self.is_in_turn(pattern, std::slice::from_ref(event), 0)
    }

    /// Whether one of some matching events that are about to happen is the occurrence that a pattern wants.
    #[inline]
    pub(crate) fn is_in_turn(&self, pattern: &EventPattern, batch: &[Event], index: usize) -> bool {
        let count =
            Count { patterns: std::slice::from_ref(pattern), before: &self.game.history, counted: Counted::Happened };
        !pattern.is_nth() || self.instances(count, pattern, batch, index).is_some_and(|it| it.usual == index)
    }

    /// The events that share a count with one that matches an "Nth time", if the Nth is among them.
    pub(crate) fn instances(
        &self,
        count: Count,
        pattern: &EventPattern,
        batch: &[Event],
        index: usize,
    ) -> Option<Instances> {
        let Some(Occurrence::Nth { n, since, .. }) = pattern.occurrence else { return None };
        let (event, own) = (&batch[index], self.happening(&batch[index]));
        // A play is in the history twice: as it is finalized, and as it has resolved.
        let is_resolved = |event: &Event| !event.how.intersects(How::FINALIZED | How::QUEUED);
        let is_counted = |record: &&Record| {
            (count.counted == Counted::Proposed || !record.event.how.contains(How::REPLACED))
                && (!is_play(&record.event) || is_resolved(&record.event) == is_resolved(event))
                && count.is_shared(pattern, own, self.recorded(record))
                && count.sharing(pattern).any(|it| self.matches_record(it, record))
        };
        let earlier = self.earlier_turns(since).iter().chain(count.before).filter(is_counted).count();
        let is_instance = |&other: &usize| {
            other == index
                || (count.is_shared(pattern, own, self.happening(&batch[other]))
                    && count.sharing(pattern).any(|it| self.matches(it, &batch[other])))
        };
        let all: SmallVec<[usize; 4]> = (0..batch.len()).filter(is_instance).collect();
        let usual = *all.get((n as usize).checked_sub(earlier + 1)?)?;
        // Cards come off a deck in their order, which nobody picks.
        let is_ordered = matches!(event.from, End::Zone(Zone::Deck | Zone::RuneDeck));
        Some(Instances { all: if is_ordered { [usual].into_iter().collect() } else { all }, usual })
    }

    fn earlier_turns(&self, since: Since) -> &[Record] {
        self.game.earlier_turns.as_ref().filter(|_| since == Since::Game).map_or(&[], |earlier| &earlier.history)
    }

    /// Whether the same action happens to another object at the same time, if a pattern asks for that.
    #[inline]
    pub(crate) fn is_accompanied(&self, pattern: &EventPattern, event: &Event, batch: &[Event]) -> bool {
        pattern.alongside.is_none()
            || batch.iter().any(|it| self.accompanies(pattern, event, it, it.subject.and_then(|thing| self.see(thing))))
    }

    fn accompanies(&self, pattern: &EventPattern, event: &Event, other: &Event, subject: Option<Seen<'_>>) -> bool {
        let is_wanted = |(companions, seen): (&rift_ir::Objects, Seen<'_>)| self.is_subject(pattern, companions, seen);
        super::pattern::names_action(pattern, other)
            && other.subject.map(identity) != event.subject.map(identity)
            && pattern.alongside.as_ref().zip(subject).is_some_and(is_wanted)
    }

    /// This turn's matching events. With an `Nth`, they are the Nth and those after it, over the period that it is
    /// counted in.
    pub(crate) fn this_turn<'s>(&'s self, pattern: &'s EventPattern) -> impl Iterator<Item = &'s Record> {
        let (n, since) = match pattern.occurrence {
            Some(Occurrence::Nth { n, since, .. }) => (n as usize, since),
            _ => (1, Since::Turn),
        };
        let records = move || self.earlier_turns(since).iter().chain(&self.game.history);
        let is_accompanied = move |record: &Record| {
            let mut together = records().filter(|other| other.batch == record.batch && other.is_done());
            pattern.alongside.is_none()
                || together.any(|it| self.accompanies(pattern, &record.event, &it.event, it.seen()))
        };
        let matching =
            move || records().filter(move |it| it.is_done() && self.matches_record(pattern, it) && is_accompanied(it));
        let count = Count { patterns: std::slice::from_ref(pattern), before: &[], counted: Counted::Happened };
        let is_late_enough = move |&(place, record): &(usize, &Record)| {
            n <= 1
                || matching()
                    .take(place)
                    .filter(|it| count.is_shared(pattern, self.recorded(record), self.recorded(it)))
                    .count()
                    >= n - 1
        };
        matching().enumerate().filter(is_late_enough).map(|(_, record)| record)
    }

    pub(crate) fn has_happened(&self, pattern: &EventPattern) -> bool {
        if pattern.occurrence.is_none() && pattern.alongside.is_none() {
            return self.game.history.iter().any(|record| record.is_done() && self.matches_record(pattern, record));
        }
        self.this_turn(pattern).next().is_some()
    }

    /// How many different things had a role in this turn's matching events.
    pub(crate) fn distinct(&self, pattern: &EventPattern, role: Role) -> usize {
        let mut bound = Vec::<Bound>::new();
        for record in self.this_turn(pattern) {
            self.game.bind_event_at(&[Binding { role, var: Var(0) }], &record.event, record.moment.combat, &mut bound);
        }
        // Combat damage has several sources, of which the pattern may want only some.
        let is_wanted = |it: &&Bound| match (role, &pattern.with, it.thing.seen()) {
            (Role::Source, Some(with), Some(source)) => self.is_means(with, source),
            _ => true,
        };
        let mut things: Vec<_> = bound.iter().filter(is_wanted).map(|it| identity(it.thing)).collect();
        things.sort_unstable();
        things.dedup();
        things.len()
    }
}

impl Record {
    /// Whether it counts as having happened. A play does once it is finalized (420.4.b).
    #[inline]
    fn is_done(&self) -> bool {
        !self.event.how.contains(How::REPLACED) && (!is_play(&self.event) || self.event.how.contains(How::FINALIZED))
    }
}

fn is_play(event: &Event) -> bool {
    matches!(event.action, Action::Play | Action::Use)
}

/// What a thing was as an event began, so that a unit that moved and then died is one unit.
fn identity(thing: Thing) -> Entity {
    thing.seen().map_or(thing.entity, Entity::Object)
}
