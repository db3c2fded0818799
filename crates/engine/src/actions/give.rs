//! Changing objects for a duration (479.4.b).

use std::ops::RangeInclusive;

use rift_ir::{Action, Change, Duration, Filter, Node, Selector, Stat, Var, Walk, Zone};
use smallvec::SmallVec;

use super::game_action::about;
use crate::events::{Cause, Details};
use crate::layers::{Awaiting, Expiry, Fixed, Origin};
use crate::library::Reads;
use crate::query::{Scope, Seen};
use crate::{Event, Events, Game, ObjectId};

impl<'l> Scope<'_, 'l> {
    /// Works out changes to one object as things stand. A limit is applied now, and remembered (479.4.b).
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

    /// Whether a duration that began now would not be over already (359.3.e.16).
    fn has_time_left(&self, duration: &Duration) -> bool {
        match duration {
            Duration::Current { period } => self.game.moment().is_in(*period),
            Duration::Until { event } => {
                let leaves = event.action == Action::Kill || event.from == Some(Filter::In { zone: Zone::Board });
                let awaited = event.subject.as_ref().filter(|it| leaves && !matches!(it, Selector::All { .. }));
                let mut is_there =
                    |seen| self.actual(seen).is_some_and(|it| matches!(it.zone, Zone::Board | Zone::Chain));
                awaited.is_none_or(|it| self.any(it, &mut is_there))
            }
            // A card that has left is no longer read as it last was.
            Duration::While { condition } => {
                let source = self.head.source.entity.into();
                let is_of_this = matches!(&**condition, rift_ir::Condition::Is { subject: Selector::This, .. });
                let head = if is_of_this { crate::context::Head { source, ..self.head } } else { self.head };
                Scope { head, ..*self }.holds(condition)
            }
            Duration::Through { .. } | Duration::During { .. } | Duration::Indefinite => true,
        }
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
    pub(crate) fn expiry(&self, duration: &'l Duration) -> Option<Expiry<'l>> {
        self.scope().has_time_left(duration).then(|| self.expiry_of_each(duration, None)).flatten()
    }

    /// The same, whether or not it has passed, for a duration that may speak of `each` object that is changed.
    fn expiry_of_each(&self, duration: &'l Duration, each: Option<Var>) -> Option<Expiry<'l>> {
        let context = self.contexts.last()?;
        let origin = || Box::new(Origin { head: context.head, bindings: context.bindings.inherited(), each });
        Some(match duration {
            Duration::Current { period } => Expiry::EndOf(*period),
            Duration::Until { event } => Expiry::Until(event, origin()),
            Duration::Through { time } | Duration::During { time } => Expiry::Next {
                period: time.period,
                of: time.of.as_ref().map_or(self.seated, |of| self.scope().players(of)),
                is_idle: matches!(duration, Duration::During { .. }),
            },
            Duration::While { condition } => Expiry::While(condition, origin()),
            Duration::Indefinite => Expiry::Never,
        })
    }

    /// Changes objects for a duration. Returns whether there were any.
    pub fn give(&mut self, to: &'l Selector, each: Option<Var>, changes: &'l [Change], duration: &'l Duration) -> bool {
        let reads = |var: &Var| duration.contains_node(|node| matches!(node, Node::Var(read) if read == var));
        let timed = each.filter(reads);
        let expiry = if timed.is_some() { self.expiry_of_each(duration, timed) } else { self.expiry(duration) };
        let (Some(expiry), Some(context)) = (expiry, self.contexts.last()) else { return false };
        if let Selector::Next { query, by } = to {
            let (players, head, bindings) = (self.scope().players(by), context.head, context.bindings.inherited());
            let earlier = self.chain.iter().filter(|item| !item.is_finalized()).map(|item| item.id).collect();
            self.awaiting.push(Awaiting { players, card: query, earlier, each, changes, head, bindings, expiry });
            self.touch(Reads::STRUCTURE);
            self.witness_changes();
            return true;
        }
        let scope = self.scope();
        let mut modifications = Vec::new();
        // What has left the board is a new object, which the changes were not meant for.
        let is_meant = |seen: &Seen| {
            seen.object.is_some_and(|it| self.object(it.id).is_some())
                && (timed.is_none() || scope.with(timed, *seen, |scope| scope.has_time_left(duration)))
        };
        for (seen, object) in
            scope.select(to).into_iter().filter(is_meant).filter_map(|seen| Some((seen, seen.object?)))
        {
            modifications.extend(scope.fix_all(seen, each, changes).into_iter().map(|change| (object.id, change)));
        }
        let limits = scope.limits_of(changes);
        self.modify(&modifications, expiry, limits)
    }

    /// Swaps the Might of two units (434).
    pub fn swap(&mut self, units: &Selector, duration: &'l Duration) -> bool {
        let scope = self.scope();
        let units: Vec<_> = scope.select(units).into_iter().filter_map(|seen| scope.actual(seen)).collect();
        let (Some(expiry), [a, b]) = (self.expiry(duration), &units[..]) else { return false };
        // A Might below 0 counts as what it really is (143.2.c.1).
        let difference = b.might.saturating_sub(a.might);
        self.modify(
            &[(a.id, Fixed::Might(difference)), (b.id, Fixed::Might(difference.saturating_neg()))],
            expiry,
            i32::MIN..=i32::MAX,
        )
    }

    /// Might is given by an event, so that abilities can see it or step in.
    fn modify(
        &mut self,
        modifications: &[(ObjectId, Fixed<'l>)],
        expiry: Expiry<'l>,
        limits: RangeInclusive<i32>,
    ) -> bool {
        let (like, cause) = (self.scope().event(Action::Give), self.cause(None));
        let mut events = Events::new();
        for (index, &(to, change)) in modifications.iter().enumerate() {
            let event = about(self.at(to.slot), like);
            match change {
                Fixed::Might(0) => {}
                Fixed::Might(amount) if self.watches(Action::Give) => events.push(Event { amount, ..event }),
                _ => self.add_modification(to, change, expiry.clone()),
            }
            if modifications[..index].iter().all(|&(other, _)| other != to) {
                self.record(
                    &Event { amount: if let Fixed::Might(by) = change { by.saturating_abs() } else { 0 }, ..event },
                    &cause,
                );
            }
        }
        if !events.is_empty() {
            self.propose(
                events,
                crate::events::Cause { context: None, details: Some(Box::new(Details::Might(expiry, limits))) },
            );
        }
        self.witness_changes();
        !modifications.is_empty()
    }

    /// A replacement may have changed the amount, which still keeps within the effect's limits (375).
    pub(crate) fn give_might(&mut self, id: ObjectId, event: &mut Event, cause: &Cause<'l>) -> Reads {
        if let Some(Details::Might(expiry, limits)) = cause.details.as_deref() {
            let room = |limit: &i32| limit.saturating_sub(self.at(id.slot).might);
            event.amount = event.amount.clamp(room(limits.start()).min(0), room(limits.end()).max(0));
            self.add_modification(id, Fixed::Might(event.amount), expiry.clone());
        }
        Reads::empty()
    }

    /// Ends the effects that give the performer control of objects.
    pub fn release(&mut self, objects: &Selector) -> bool {
        let (things, player, before) = (self.scope().things(objects), self.scope().decider(), self.modifications.len());
        let is_released = |to: ObjectId| things.iter().any(|thing| thing.entity.object() == Some(to));
        self.modifications.retain(|modification| {
            !(matches!(modification.change, Fixed::Control(it) if it == player) && is_released(modification.to))
        });
        self.touch(Reads::STRUCTURE);
        self.witness_changes();
        self.modifications.len() < before
    }
}
