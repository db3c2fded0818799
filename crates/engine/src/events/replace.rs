//! Applied costs and replacement effects stepping into a batch of events (204.4, 367-375).

use rift_ir::{Action, Effect, Node, Outcome, Selector, Walk, Zone};
use smallvec::SmallVec;

use super::candidate::Candidate;
use super::{Cause, Events, Record};
use crate::context::Context;
use crate::layers::{Instance, Key};
use crate::machine::Frame;
use crate::{Answer, Entity, Entry, Event, Game, How, ObjectId, Question};

/// Events that something may step into.
#[derive(Clone, Debug)]
pub(crate) struct Batch<'l> {
    /// `None` once an event has been replaced.
    pub(super) events: SmallVec<[Option<Event>; 2]>,
    /// The events as they were proposed.
    pub(super) proposed: Events,
    /// The history of those that were replaced, which is told once the batch is over.
    replaced: Vec<Record>,
    pub(super) cause: Cause<'l>,
    /// What has been applied to, or declined for, each event (370.2).
    pub(super) done: SmallVec<[(usize, Key); 2]>,
    /// The replacement whose sequence is under way, and those whose sequence is over (373.2).
    current: Option<Key>,
    pub(super) closed: SmallVec<[Key; 1]>,
    /// The "as" effects, which follow the events.
    after: Vec<(Context<'l>, &'l Effect)>,
    pub(super) stage: Stage<'l>,
}

#[derive(Clone, Debug)]
pub(super) enum Stage<'l> {
    AppliedCosts,
    AskedCost(Box<Candidate<'l>>),
    Replacing,
    AskedEvent(Vec<Candidate<'l>>),
    AskedOrder(Vec<Candidate<'l>>),
    AskedMay(Box<Candidate<'l>>),
    Performed,
}

impl<'l> Batch<'l> {
    pub(super) fn live(&self) -> impl Iterator<Item = (usize, &Event)> {
        let live = self.events.iter().enumerate().filter_map(|(index, event)| Some((index, event.as_ref()?)));
        live.filter(|(_, event)| !event.how.contains(How::INEVITABLE))
    }

    pub fn proposes(&self, test: impl Fn(&Event) -> bool) -> bool {
        self.proposed.iter().any(test)
    }

    fn subject(&self, candidate: &Candidate) -> Option<Entity> {
        let event = self.events[candidate.events[0]]?;
        event.entity().or(event.by.map(Entity::Player))
    }

    /// The ability and the event that a player is being asked about, or the first of them.
    pub fn in_question(&self) -> Option<(Instance<'l>, Event)> {
        let candidate = match &self.stage {
            Stage::AskedCost(candidate) | Stage::AskedMay(candidate) => candidate,
            Stage::AskedEvent(candidates) | Stage::AskedOrder(candidates) => candidates.first()?,
            Stage::AppliedCosts | Stage::Replacing | Stage::Performed => return None,
        };
        Some((candidate.instance, self.events[candidate.events[0]]?))
    }

    /// The replacement that an `Answer::Ability` stands for.
    pub fn offered(&self, nth: u16) -> Option<Instance<'l>> {
        let Stage::AskedOrder(candidates) = &self.stage else { return None };
        candidates.get(usize::from(nth)).map(|candidate| candidate.instance)
    }
}

impl<'l> Game<'l> {
    /// Lets applied costs and replacements step into events that nothing forbids.
    pub(super) fn intercept(&mut self, events: Events, cause: Cause<'l>) {
        let mut batch = Batch {
            events: events.iter().copied().map(Some).collect(),
            proposed: events,
            replaced: Vec::new(),
            cause,
            done: SmallVec::new(),
            current: None,
            closed: SmallVec::new(),
            after: Vec::new(),
            stage: Stage::AppliedCosts,
        };
        if self.next_applied_cost(&batch).is_some() || !self.candidates(&batch).is_empty() {
            self.stack.push(Frame::Batch(Box::new(batch)));
        } else if !batch.proposed.is_empty() {
            self.perform(&mut batch.proposed, &batch.cause);
        }
    }

    pub(crate) fn continue_batch(&mut self, mut batch: Box<Batch<'l>>) {
        match (std::mem::replace(&mut batch.stage, Stage::Replacing), self.reply()) {
            (Stage::AppliedCosts, _) => self.ask_for_applied_costs(batch),
            (Stage::AskedCost(applied), answer) => self.settle_applied_cost(batch, &applied, answer),
            (Stage::AskedEvent(mut candidates), Some(Answer::Pick(subject))) => {
                let event = candidates.iter().find(|it| batch.subject(it) == Some(subject)).map(|it| it.events[0]);
                candidates.retain(|candidate| Some(candidate.events[0]) == event);
                self.order_replacements(batch, candidates);
            }
            (Stage::AskedOrder(mut candidates), Some(Answer::Ability { nth, .. })) => {
                self.offer_replacement(batch, candidates.swap_remove(nth.into()));
            }
            (Stage::AskedMay(candidate), Some(Answer::Yes)) => self.replace(batch, &candidate),
            (Stage::AskedMay(candidate), _) => {
                batch.done.extend(candidate.events.iter().map(|&event| (event, candidate.instance.key())));
                self.stack.push(Frame::Batch(batch));
            }
            (Stage::Performed, _) => {
                for (context, effect) in batch.after.into_iter().rev() {
                    self.run(context, std::iter::once(effect));
                }
            }
            _ => self.find_replacement(batch),
        }
    }

    pub(super) fn find_replacement(&mut self, mut batch: Box<Batch<'l>>) {
        batch.events.iter_mut().for_each(|event| *event = event.filter(|event| self.is_possible(event)));
        let mut candidates = self.candidates(&batch);
        // A sequence that is under way goes on first; then each player's replacements apply in turn order (373.1).
        let rank = |it: &Candidate<'l>| {
            // Where one replacement asks several players, they too decide in turn order (303.2.a).
            let players = [it.head.controller, it.head.performer.unwrap_or(it.head.controller)];
            (Some(it.instance.key()) != batch.current, players.map(|player| self.distance(self.turn.player, player)))
        };
        let Some(first) = candidates.iter().min_by_key(|it| rank(it)).cloned() else { return self.finish_batch(batch) };
        let player = first.head.controller;
        let mut subjects: Vec<_> =
            candidates.iter().filter(|it| rank(it) == rank(&first)).filter_map(|it| batch.subject(it)).collect();
        subjects.sort_by_key(|&it| (it.object().map(|id| self.seniority(id)), it));
        subjects.dedup();
        let matters = |it: &Candidate<'l>| {
            let others = || candidates.iter().filter(|other| other.events != it.events);
            (self.is_scarce(it) && others().any(|other| other.instance.key() == it.instance.key()))
                || others().any(|other| batch.subject(other) == Some(Entity::Object(it.instance.source)))
        };
        // Cards come off a deck in their order, which nobody picks.
        let is_ordered = batch.live().all(|(_, it)| it.action == Action::Draw || it.action == Action::Burn);
        if subjects.len() > 1 && !is_ordered && candidates.iter().any(|it| rank(it) == rank(&first) && matters(it)) {
            batch.stage = Stage::AskedEvent(candidates);
            self.stack.push(Frame::Batch(batch));
            return self.ask_among(
                player,
                Question::EventOrder,
                Some(first.instance.source),
                subjects.into_iter().map(Answer::Pick),
            );
        }
        candidates.retain(|candidate| candidate.events[0] == first.events[0]);
        self.order_replacements(batch, candidates);
    }

    /// Whether applying a replacement to one event may keep it from applying to the next.
    fn is_scarce(&self, candidate: &Candidate<'l>) -> bool {
        let itself = |node| matches!(node, Node::Selector(Selector::This | Selector::Grantor));
        self.has_delayed_uses(candidate)
            || candidate.replacement().is_some_and(|replacement| {
                replacement.per_turn.is_some()
                    || replacement.events.iter().any(rift_ir::EventPattern::is_nth)
                    || (replacement.cost.is_some() && replacement.may.is_none())
                    || replacement.cost.contains_node(itself)
                    || matches!(&replacement.outcome, Outcome::Instead { effect } if effect.contains_node(itself))
            })
    }

    /// Whether a replacement is for "the next time", and so is used up.
    fn has_delayed_uses(&self, candidate: &Candidate<'l>) -> bool {
        candidate.instance.delayed.and_then(|id| self.delayed(id)?.uses).is_some()
    }

    /// The controller of what is acted on orders the replacements of one event (372).
    fn order_replacements(&mut self, mut batch: Box<Batch<'l>>, mut candidates: Vec<Candidate<'l>>) {
        // A card in a secret zone steps in only as the event happens, and so after everything else (370.1.c.1).
        let is_secret = |it: &Candidate<'l>| {
            self.object(it.instance.source).is_some_and(|card| matches!(card.zone, Zone::Deck | Zone::RuneDeck))
                && it.instance.delayed.is_none()
        };
        if !candidates.iter().all(is_secret) {
            candidates.retain(|candidate| !is_secret(candidate));
        }
        let alongside = |it: &Candidate<'l>| matches!(it.outcome(), Outcome::Before { .. } | Outcome::After { .. });
        if !candidates.iter().all(alongside) {
            candidates.retain(|candidate| !alongside(candidate));
        }
        let Some(first) = candidates.first() else { return self.stack.push(Frame::Batch(batch)) };
        let commutes = |other: &Candidate<'l>| match (first.outcome(), other.outcome()) {
            (Outcome::Enter { status: a, at: here }, Outcome::Enter { status: b, at: there }) => {
                (a == b || [a, b].iter().any(|it| it.is_none_or(|it| it == rift_ir::Status::Transformed)))
                    && (here.is_none() || there.is_none() || std::ptr::eq(first, other))
            }
            (a, b) if matches!(a, Outcome::Resize { .. }) || *a == Outcome::SKIP => {
                a == b && !self.has_delayed_uses(first) && !self.has_delayed_uses(other)
            }
            _ => alongside(first) || std::ptr::eq(first, other),
        };
        if candidates.len() == 1 || candidates.iter().all(|it| commutes(it) || it.instance.repeats(&first.instance)) {
            return self.offer_replacement(batch, candidates.swap_remove(0));
        }
        let subject = batch.subject(first);
        let affected = subject.and_then(|it| self.rules_scope().controller(self.rules_scope().see(it.into())?));
        let options: Vec<_> = (0..)
            .zip(&candidates)
            .map(|(nth, it)| Answer::Ability { source: it.instance.source, subject, nth })
            .collect();
        batch.stage = Stage::AskedOrder(candidates);
        self.stack.push(Frame::Batch(batch));
        self.ask(
            affected.unwrap_or(self.turn.player),
            Question::ReplacementOrder,
            subject.and_then(Entity::object),
            options,
        );
    }

    fn offer_replacement(&mut self, mut batch: Box<Batch<'l>>, candidate: Candidate<'l>) {
        let scope = self.scope_with(candidate.head, &candidate.bindings.things);
        let Some(replacement) = candidate.replacement().filter(|it| it.may.is_some()) else {
            return self.replace(batch, &candidate);
        };
        let payable = replacement.cost.as_ref().is_none_or(|cost| scope.can_pay(cost));
        let (player, source) = (scope.decider(), candidate.instance.source);
        batch.stage = Stage::AskedMay(Box::new(candidate));
        self.stack.push(Frame::Batch(batch));
        self.ask_whether(player, Question::May, Some(source), payable);
    }

    fn replace(&mut self, mut batch: Box<Batch<'l>>, candidate: &Candidate<'l>) {
        let key = candidate.instance.key();
        let interrupted = batch.current.replace(key).filter(|&earlier| earlier != key);
        // Another replacement of the same event does not interrupt a sequence (373.2.a.1).
        batch.closed.extend(interrupted.filter(|&earlier| !batch.done.contains(&(candidate.events[0], earlier))));
        self.used(candidate.instance.leaf);
        self.count_firing(candidate.instance.grantor.unwrap_or(candidate.instance.source), candidate.instance.leaf);
        let mut prevented = Events::new();
        let replaced = candidate.events.iter().filter_map(|&index| batch.events[index]);
        let affected =
            |it: Event| Event { amount: it.amount - candidate.unaffected, how: it.how - How::ANNOUNCED, ..it };
        let damage = replaced.filter(|event| event.action == Action::Deal).map(affected).collect();

        let first = batch.events[candidate.events[0]].filter(|_| matches!(candidate.outcome(), Outcome::Resize { .. }));
        let mut resized = first.and_then(|event| self.altered(event, candidate)).map(|event| event.amount);
        for &index in &candidate.events {
            batch.done.push((index, key));
            let Some(event) = batch.events[index] else { continue };
            let Instance { source, leaf, .. } = &candidate.instance;
            self.log(|| Entry::Replaced { event, by: *source, ability: leaf.nodes.last().copied() });
            batch.events[index] = match &mut resized {
                Some(left) => share(event, left, candidate.events.last() == Some(&index)),
                None => self.altered(event, candidate),
            };
            let stopped = event.amount - batch.events[index].map_or(0, |left| left.amount);
            let is_gone = batch.events[index].is_none_or(|left| left.amount == 0 && stopped != 0);
            if is_gone && self.remembered.meets(event.actions()) {
                batch.replaced.push(self.record_of(Event { how: event.how | How::REPLACED, ..event }, 0));
            }
            if let Outcome::Prevent { .. } = candidate.outcome() {
                let unit = event.object();
                prevented.extend(unit.map(|_| Event { action: Action::Prevent, amount: stopped, ..event }));
                let preventing = self.delayed.iter_mut().find(|it| Some(it.id) == candidate.instance.delayed);
                preventing.into_iter().for_each(|delayed| delayed.prevented.push((unit, stopped)));
            }
        }
        self.use_up(&candidate.instance);
        if !prevented.is_empty() {
            self.announce(&prevented);
        }
        if let Outcome::After { effect } = candidate.outcome() {
            batch.after.push((candidate.context(), effect));
        }
        let order =
            if let Some(&super::Details::Queue(order)) = batch.cause.details.as_deref() { Some(order) } else { None };
        let replaced_play = batch.cause.context.zip(order).map(Box::new);
        self.stack.push(Frame::Batch(batch));
        let effect = match candidate.outcome() {
            Outcome::Instead { effect } | Outcome::Before { effect } => Some(effect),
            _ => None,
        };
        let cost = candidate.replacement().and_then(|replacement| replacement.cost.as_ref());
        self.run(Context { willing: true, replaced_play, damage, ..candidate.context() }, effect.into_iter());
        cost.into_iter().for_each(|cost| self.pay(cost));
    }

    fn finish_batch(&mut self, mut batch: Box<Batch<'l>>) {
        let mut events: Events = batch.events.iter().flatten().copied().collect();
        let cause = std::mem::take(&mut batch.cause);
        self.history.append(&mut batch.replaced);
        let (frame, has_after) = (self.stack.len(), !batch.after.is_empty());
        if has_after {
            batch.stage = Stage::Performed;
            self.stack.push(Frame::Batch(batch));
        }
        events.iter().filter(|event| event.amount > 1).for_each(|event| self.take_more(event, &cause));
        if !events.is_empty() {
            let before: Vec<_> = events.iter().filter(|_| has_after).filter_map(Event::object).collect();
            self.perform(&mut events, &cause);
            self.follow_into_after(frame, &before, &events);
        }
    }

    /// The "as" effects of a batch, at this place on the stack, are part of its events (370.1.b.1). So they follow the
    /// objects that those have sent to another zone.
    fn follow_into_after(&mut self, frame: usize, before: &[ObjectId], performed: &[Event]) {
        let Some(Frame::Batch(batch)) = self.stack.get_mut(frame) else { return };
        for &old in before {
            let became = performed.iter().find(|it| it.object().is_some_and(|new| new.slot == old.slot && new != old));
            let Some(new) = became.and_then(|event| event.subject) else { continue };
            for (context, _) in &mut batch.after {
                context.head.follow(old, new);
                context.bindings.follow(old, new);
            }
        }
    }
}

/// A group is resized as a whole: each event keeps what it can of the new total, and the last takes the rest.
fn share(event: Event, left: &mut i32, is_last: bool) -> Option<Event> {
    let amount = if is_last { *left } else { event.amount.min(*left) };
    *left -= amount;
    (amount > 0 || (amount < 0 && event.action == Action::Give)).then_some(Event { amount, ..event })
}
