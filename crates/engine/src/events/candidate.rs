//! Which replacements apply to an event, and what each would make of it.

use rift_ir::{Action, CardType, EventPattern, Occurrence, Outcome, Replacement, Status};
use smallvec::SmallVec;

use super::Batch;
use crate::context::{Bindings, Context, Head};
use crate::layers::{Instance, Key};
use crate::library::{Class, Kind};
use crate::query::{Count, Counted, Scope, bind_event};
use crate::turn::applies_at_stage;
use crate::{End, Event, Game, How};

/// A replacement or an applied cost that applies to an event.
#[derive(Clone, Debug)]
pub(super) struct Candidate<'l> {
    /// The event, or all the matching ones for "one or more".
    pub events: SmallVec<[usize; 2]>,
    pub instance: Instance<'l>,
    pub head: Head,
    pub bindings: Bindings<'l>,
    /// The part of combat damage that is from units which it is not about.
    pub unaffected: i32,
}

/// An event as replacements have left it so far, and its place in a batch.
#[derive(Clone, Copy)]
struct Proposed<'b> {
    event: &'b Event,
    index: usize,
    batch: &'b [Event],
    done: &'b [(usize, Key)],
}

impl<'l> Candidate<'l> {
    pub fn replacement(&self) -> Option<&'l Replacement> {
        if let Kind::Replacement(replacement) = self.instance.leaf.kind { Some(replacement) } else { None }
    }

    pub fn outcome(&self) -> &'l Outcome {
        static SKIP: Outcome = Outcome::SKIP;
        self.replacement().map_or(&SKIP, |replacement| &replacement.outcome)
    }

    pub fn context(&self) -> Context<'l> {
        Context { replacing: Some(self.instance.key()), ..Context::new(self.head, self.bindings.clone()) }
    }
}

impl<'l> Game<'l> {
    /// The event that is left when a replacement has been applied to it.
    pub(super) fn altered(&self, event: Event, candidate: &Candidate<'l>) -> Option<Event> {
        let left = self.outcome_of(Event { amount: event.amount - candidate.unaffected, ..event }, candidate);
        match candidate.unaffected {
            0 => left,
            rest => Some(Event { amount: rest.saturating_add(left.map_or(0, |it| it.amount.max(0))), ..event }),
        }
    }

    fn outcome_of(&self, event: Event, candidate: &Candidate<'l>) -> Option<Event> {
        let scope = self.scope_with(candidate.head, &candidate.bindings.things);
        match candidate.outcome() {
            Outcome::Instead { .. } | Outcome::Prevent { amount: None } => None,
            Outcome::Before { .. } | Outcome::After { .. } => Some(event),
            Outcome::Resize { amount } => Some(Event { amount: scope.amount(amount).unwrap_or(event.amount), ..event }),
            Outcome::Prevent { amount: Some(amount) } => {
                let left = self.prevent_value(&scope, amount, &candidate.instance, &event);
                Some(Event { amount: event.amount.saturating_sub(left).max(0), ..event })
            }
            Outcome::Enter { status, at } => {
                let mut event = event;
                match *status {
                    Some(Status::Transformed) => event = self.entering_transformed(event),
                    Some(status) => event.how.set(How::EXHAUSTED, status == Status::Exhausted),
                    None => {}
                }
                let fits = |to: &crate::Location| event.by.is_some_and(|player| self.may_be_at(player, *to));
                if let Some(to) = at.as_ref().and_then(|at| scope.locations(at).iter().find(fits)) {
                    (event.to, event.at) = (End::At(to), Some(to));
                }
                Some(event)
            }
        }
    }

    /// How much more damage to an event's subject a replacement can prevent (438.3).
    fn prevent_value(&self, scope: &Scope, amount: &rift_ir::Amount, instance: &Instance, event: &Event) -> i32 {
        let earlier = instance.delayed.and_then(|id| self.delayed(id)).map_or(&[][..], |delayed| &delayed.prevented);
        let spent: i32 = earlier.iter().filter(|(unit, _)| *unit == event.object()).map(|(_, it)| it).sum();
        (scope.amount(amount).unwrap_or(0) - spent).max(0)
    }

    pub(super) fn candidates(&self, batch: &Batch<'l>) -> Vec<Candidate<'l>> {
        let mut found: Vec<Candidate> = Vec::new();
        for (index, event) in batch.live() {
            let mut consider = |instance: &Instance<'l>, scope: Scope<'_, 'l>| {
                let key = instance.key();
                if batch.done.contains(&(index, key))
                    || batch.closed.contains(&key)
                    || self.contexts.iter().any(|context| context.replacing == Some(key))
                {
                    return;
                }
                let Some((pattern, candidate)) = self.candidate(
                    instance,
                    scope,
                    Proposed { event, index, batch: &batch.proposed, done: &batch.done },
                ) else {
                    return;
                };
                // "Channel 2" is one action with one number.
                let is_total = event.action == Action::Channel && matches!(candidate.outcome(), Outcome::Resize { .. });
                let is_grouped = is_total || pattern.occurrence == Some(Occurrence::OneOrMore);
                match found.iter_mut().find(|it| is_grouped && it.instance.key() == key) {
                    Some(group) => {
                        group.events.push(index);
                        bind_event(self, &pattern.binds, event, &mut group.bindings.things);
                    }
                    None => found.push(candidate),
                }
            };
            let own = batch.cause.own().iter().filter(|it| it.class.contains(Class::REPLACEMENT));
            for instance in self.layers.of(Class::REPLACEMENT).chain(own) {
                if instance.leaf.actions.meets(event.actions()) {
                    consider(instance, self.scope_of(instance));
                }
            }
            self.own_abilities(event, Class::REPLACEMENT, &mut consider);
        }
        found
    }

    fn candidate(
        &self,
        instance: &Instance<'l>,
        scope: Scope<'_, 'l>,
        proposed: Proposed,
    ) -> Option<(&'l EventPattern, Candidate<'l>)> {
        let Kind::Replacement(replacement) = instance.leaf.kind else { return None };
        let Proposed { event, index, batch, done } = proposed;
        let count = Count { patterns: &replacement.events, before: &self.history, counted: Counted::Proposed };
        // Of simultaneous events any can be the Nth, but only one.
        let is_in_turn = |pattern: &EventPattern| {
            let is_taken = |&(other, key): &(usize, Key)| {
                key == instance.key()
                    && count.is_shared(pattern, scope.happening(event), scope.happening(&batch[other]))
            };
            !pattern.is_nth()
                || (!done.iter().any(is_taken)
                    && scope.instances(count, pattern, batch, index).is_some_and(|it| it.all.contains(&index)))
        };
        let is_now = |pattern: &EventPattern| match (event.action, &replacement.outcome) {
            (Action::Play, Outcome::After { .. } | Outcome::Before { .. }) => event.how.contains(How::FINALIZED),
            (Action::Play, _) => event.how.contains(How::QUEUED),
            // What happens before cards are taken from a deck must happen before it is known which they are.
            (Action::Reveal | Action::Look, outcome) if event.from == End::Zone(rift_ir::Zone::Deck) => {
                event.how.contains(How::ANNOUNCED)
                    == (matches!(outcome, Outcome::Before { .. }) && !crate::library::names_this(pattern))
            }
            _ => applies_at_stage(&instance.leaf.kind, pattern, event),
        };
        let foreseen = |pattern: &&EventPattern| {
            is_now(pattern)
                && if event.how.contains(How::ANNOUNCED) {
                    scope.matches(&EventPattern { subject: None, ..(*pattern).clone() }, event)
                } else {
                    scope.matches(pattern, event)
                }
                && scope.is_accompanied(pattern, event, batch)
                && is_in_turn(pattern)
        };
        let pattern = replacement.events.iter().find(foreseen)?;
        let mut bindings = Bindings { things: scope.bound.into(), ..Bindings::default() };
        let unaffected = scope.damage_from_others(pattern, &replacement.outcome, event);
        if unaffected > 0 && unaffected >= event.amount {
            return None;
        }
        bind_event(self, &pattern.binds, &Event { amount: event.amount - unaffected, ..*event }, &mut bindings.things);
        let mut scope = scope.with_bound(&bindings.things);
        if let Some(may) = &replacement.may {
            scope = scope.performed_by(scope.players(may).iter().next()?);
            // 190.6.c
            if self.object(instance.source).is_some_and(|it| it.is(CardType::Battlefield)) {
                scope.head.controller = scope.decider();
            }
        }
        let can_prevent = |amount: &Option<rift_ir::Amount>| {
            amount.as_ref().is_none_or(|amount| self.prevent_value(&scope, amount, instance, event) > 0)
                && !scope.forbids(&Event { action: Action::Prevent, ..*event }, &[])
        };
        let applies = scope.is_active(instance)
            && self.has_uses(instance.leaf, || instance.key())
            && replacement.condition.as_ref().is_none_or(|condition| scope.holds(condition))
            && (replacement.may.is_some() || replacement.cost.as_ref().is_none_or(|cost| scope.can_pay(cost)))
            && !matches!(&replacement.outcome, Outcome::Prevent { amount } if !can_prevent(amount));
        let head = scope.head;
        applies.then(|| {
            (
                pattern,
                Candidate { events: [index].into_iter().collect(), instance: *instance, head, bindings, unaffected },
            )
        })
    }

    /// How much damage a unit would really take, once every replacement that must apply has. Prevention comes first,
    /// as the unit's controller would have it (467.2.c.5).
    pub(crate) fn damage_after_replacements(&self, event: Event) -> i32 {
        let mut pending: SmallVec<[&Instance; 4]> =
            self.layers.of(Class::REPLACEMENT).filter(|it| it.leaf.actions.has(Action::Deal)).collect();
        pending.sort_by_key(|it| {
            !matches!(it.leaf.kind, Kind::Replacement(Replacement { outcome: Outcome::Prevent { .. }, .. }))
        });
        let altered = pending.into_iter().try_fold(event, |event, instance| {
            match self.candidate(
                instance,
                self.scope_of(instance),
                Proposed { event: &event, index: 0, batch: &[event], done: &[] },
            ) {
                Some((_, candidate)) if candidate.replacement().is_some_and(|it| it.may.is_none()) => {
                    self.altered(event, &candidate)
                }
                _ => Some(event),
            }
        });
        altered.map_or(0, |event| event.amount)
    }
}
