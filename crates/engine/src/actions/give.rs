//! Continuous and delayed effects being created (389, 477.3.b).

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use rift_ir::{Ability, Action, Change, Duration, Filter, Selector, Stat, Trigger, Var, Zone};
use smallvec::SmallVec;

use super::deed::about;
use crate::events::Cargo;
use crate::layers::{Awaiting, Expiry, Fixed, Lasting};
use crate::library::{Leaf, Reads};
use crate::query::{Scope, Seen};
use crate::{Entry, Event, Events, Game, ObjectId};

impl<'l> Scope<'_, 'l> {
    /// Works out changes to one object as things stand. A limit is applied now, and remembered (477.3.b).
    pub(crate) fn fix_all(&self, seen: Seen<'_>, each: Option<Var>, changes: &'l [Change]) -> SmallVec<[Fixed<'l>; 2]> {
        let mut fixed = SmallVec::new();
        self.with(each, seen, |scope| {
            for change in changes {
                match scope.arithmetic(change, seen.object.map_or(0, |object| object.might)) {
                    Some((Stat::Bonus, by)) => fixed.push(Fixed::Bonus(by)),
                    Some((_, by)) => fixed.push(Fixed::Might(by)),
                    None => scope.fix_grant(change, &mut fixed),
                }
            }
        });
        fixed
    }

    /// The least and the most Might that some changes may take a unit to.
    fn limits_of(&self, changes: &[Change]) -> RangeInclusive<i32> {
        changes.iter().fold(i32::MIN..=i32::MAX, |limits, change| match change {
            Change::Decrease { stat: Stat::Might, minimum: Some(least), .. } => {
                self.amount(least).unwrap_or(i32::MIN)..=*limits.end()
            }
            Change::Increase { stat: Stat::Might, maximum: Some(most), .. } => {
                *limits.start()..=self.amount(most).unwrap_or(i32::MAX)
            }
            _ => limits,
        })
    }
}

impl<'l> Game<'l> {
    /// When an effect created now would end. It is not created if that has already passed (359.3.e.16).
    fn expiry(&self, duration: &'l Duration) -> Option<Expiry<'l>> {
        let (scope, context) = (self.scope(), self.contexts.last()?);
        let memo = || Box::new((context.head, context.bindings.inherited()));
        match duration {
            Duration::Current { period } => self.moment().is_in(*period).then_some(Expiry::EndOf(*period)),
            Duration::Until { event } => {
                let leaves = event.action == Action::Kill || event.from == Some(Filter::In { zone: Zone::Board });
                let awaited = event.subject.as_ref().filter(|it| leaves && !matches!(it, Selector::All { .. }));
                let is_there = |it| {
                    scope.any(it, &mut |seen| {
                        scope.actual(seen).is_some_and(|it| matches!(it.zone, Zone::Board | Zone::Chain))
                    })
                };
                awaited.is_none_or(is_there).then(|| Expiry::Until(event, memo()))
            }
            Duration::Through { time } | Duration::During { time } => Some(Expiry::Next {
                period: time.period,
                of: time.of.as_ref().map_or(self.seated, |of| scope.players(of)),
                is_idle: matches!(duration, Duration::During { .. }),
            }),
            Duration::While { condition } => scope.holds(condition).then(|| Expiry::While(condition, memo())),
            Duration::Indefinite => Some(Expiry::Never),
        }
    }

    /// Changes objects for a duration. Returns whether there were any.
    pub fn give(&mut self, to: &'l Selector, each: Option<Var>, changes: &'l [Change], duration: &'l Duration) -> bool {
        let (Some(expiry), Some(context)) = (self.expiry(duration), self.contexts.last()) else { return false };
        if let Selector::Next { query, by } = to {
            let (players, head, bindings) = (self.scope().players(by), context.head, context.bindings.inherited());
            self.awaiting.push(Awaiting { players, card: query, each, changes, head, bindings, expiry });
            self.touch(Reads::STRUCTURE);
            self.witness_changes();
            return true;
        }
        let scope = self.scope();
        let mut gifts = Vec::new();
        // What has left the board is a new object, which the changes were not meant for.
        let is_meant = |seen: &Seen| seen.object.is_some_and(|it| self.object(it.id).is_some());
        for (seen, object) in
            scope.select(to).into_iter().filter(is_meant).filter_map(|seen| Some((seen, seen.object?)))
        {
            gifts.extend(scope.fix_all(seen, each, changes).into_iter().map(|change| (object.id, change)));
        }
        let limits = scope.limits_of(changes);
        self.bestow(&gifts, expiry, limits)
    }

    /// Swaps the Might of two units (433).
    pub fn swap(&mut self, units: &Selector, duration: &'l Duration) -> bool {
        let scope = self.scope();
        let units: Vec<_> = scope.select(units).into_iter().filter_map(|seen| scope.actual(seen)).collect();
        let (Some(expiry), [a, b]) = (self.expiry(duration), &units[..]) else { return false };
        // A Might below 0 counts as what it really is (143.2.b.1).
        let difference = b.might.saturating_sub(a.might);
        self.bestow(
            &[(a.id, Fixed::Might(difference)), (b.id, Fixed::Might(difference.saturating_neg()))],
            expiry,
            i32::MIN..=i32::MAX,
        )
    }

    /// Might is given by an event, so that abilities can see it or step in.
    fn bestow(&mut self, gifts: &[(ObjectId, Fixed<'l>)], expiry: Expiry<'l>, limits: RangeInclusive<i32>) -> bool {
        let (like, cause) = (self.scope().event(Action::Give), self.cause(None));
        let mut events = Events::new();
        for (index, &(to, change)) in gifts.iter().enumerate() {
            let event = about(self.at(to.slot), like);
            match change {
                Fixed::Might(0) => {}
                Fixed::Might(amount) if self.watches(Action::Give) => events.push(Event { amount, ..event }),
                _ => self.add_gift(to, change, expiry.clone()),
            }
            if gifts[..index].iter().all(|&(other, _)| other != to) {
                self.record(
                    &Event { amount: if let Fixed::Might(by) = change { by.saturating_abs() } else { 0 }, ..event },
                    &cause,
                );
            }
        }
        if !events.is_empty() {
            self.propose(
                events,
                crate::events::Cause { context: None, cargo: Some(Box::new(Cargo::Might(expiry, limits))) },
            );
        }
        self.witness_changes();
        !gifts.is_empty()
    }

    /// Ends the effects that give the performer control of objects.
    pub fn release(&mut self, objects: &Selector) -> bool {
        let (things, player, before) = (self.scope().things(objects), self.scope().decider(), self.gifts.len());
        let is_released = |to: ObjectId| things.iter().any(|thing| thing.entity.object() == Some(to));
        self.gifts.retain(|gift| !(matches!(gift.change, Fixed::Control(it) if it == player) && is_released(gift.to)));
        self.touch(Reads::STRUCTURE);
        self.witness_changes();
        self.gifts.len() < before
    }

    /// Creates delayed abilities (389).
    pub fn establish(&mut self, abilities: &'l [Ability], duration: &'l Duration, uses: Option<u32>) -> bool {
        self.expiry(duration).is_some_and(|expiry| self.add_lasting(self.library.leaves(abilities), expiry, uses))
    }

    /// Puts a reflexive trigger on the chain, or has it wait for what this resolution brings about (386).
    pub fn reflexive(&mut self, trigger: &'l Trigger) -> bool {
        let (Some(leaf), Some(context)) = (self.library.reflexive(trigger), self.contexts.last()) else { return false };
        if trigger.events.is_empty() {
            let head = context.head.controlled_by(context.head.controller);
            self.queue_reflexive(leaf, head, context.bindings.inherited().things.into_iter());
            return true;
        }
        self.cleanup_due = true;
        self.add_lasting(std::slice::from_ref(leaf), Expiry::AfterCleanup, None)
    }

    fn add_lasting(&mut self, leaves: &'l [Leaf<'l>], expiry: Expiry<'l>, uses: Option<u32>) -> bool {
        let id = NonZeroU32::new(self.next_serial());
        let Some((id, context)) = id.zip(self.contexts.last()) else { return false };
        let Some(source) = context.head.source.seen() else { return false };
        let head = crate::context::Head { item: None, hidden_at: None, ..context.head };
        let bindings = context.bindings.inherited();
        self.lasting.push(Lasting { id, source, leaves, head, bindings, expiry, uses, prevented: Vec::new() });
        self.log(|| Entry::Established { source });
        self.touch(Reads::STRUCTURE);
        self.witness_changes();
        true
    }
}
