//! Prohibitions, tolls and replacement effects stepping into a batch of events (054, 204.4, 367-375).

use rift_ir::{Action, Effect, EventPattern, Node, Occurrence, Outcome, Replacement, Rule, Selector, Status, Walk};
use smallvec::SmallVec;

use super::{Cause, Events};
use crate::context::{Bindings, Context, Head};
use crate::layers::{Instance, Key};
use crate::library::{Class, Kind};
use crate::machine::Frame;
use crate::query::{Scope, bind_event};
use crate::{Answer, End, Entity, Entry, Event, Game, How, PlayerId, Question};

/// Events that something may step into.
#[derive(Clone, Debug)]
pub(crate) struct Batch<'l> {
    /// `None` once an event has been replaced.
    events: SmallVec<[Option<Event>; 2]>,
    cause: Cause<'l>,
    /// What has been applied to, or declined for, each event (370.2).
    done: SmallVec<[(usize, Key); 2]>,
    /// The replacement whose sequence is under way, and those whose sequence is over (373.2).
    current: Option<Key>,
    closed: SmallVec<[Key; 1]>,
    /// The "as" effects, which follow the events.
    after: Vec<(Context<'l>, &'l Effect)>,
    stage: Stage<'l>,
}

#[derive(Clone, Debug)]
enum Stage<'l> {
    Tolls,
    AskedToll(Box<Candidate<'l>>),
    Replacing,
    AskedEvent(Vec<Candidate<'l>>),
    AskedOrder(Vec<Candidate<'l>>),
    AskedMay(Box<Candidate<'l>>),
    Performed,
}

/// A replacement or a toll that applies to an event.
#[derive(Clone, Debug)]
struct Candidate<'l> {
    /// The event, or all the matching ones for "one or more".
    events: SmallVec<[usize; 2]>,
    instance: Instance<'l>,
    head: Head,
    bindings: Bindings<'l>,
}

impl<'l> Candidate<'l> {
    fn replacement(&self) -> Option<&'l Replacement> {
        if let Kind::Replacement(replacement) = self.instance.leaf.kind { Some(replacement) } else { None }
    }

    fn outcome(&self) -> &'l Outcome {
        self.replacement().map_or(&Outcome::Skip, |replacement| &replacement.outcome)
    }

    fn context(&self) -> Context<'l> {
        Context { replacing: Some(self.instance.key()), ..Context::new(self.head, self.bindings.clone()) }
    }
}

impl<'l> Batch<'l> {
    fn live(&self) -> impl Iterator<Item = (usize, &Event)> {
        let live = self.events.iter().enumerate().filter_map(|(index, event)| Some((index, event.as_ref()?)));
        live.filter(|(_, event)| !event.how.contains(How::INEVITABLE))
    }

    fn subject(&self, candidate: &Candidate) -> Option<Entity> {
        let event = self.events[candidate.events[0]]?;
        event.entity().or(event.by.map(Entity::Player))
    }

    /// The replacement that an `Answer::Ability` stands for.
    pub fn offered(&self, nth: u16) -> Option<Instance<'l>> {
        let Stage::AskedOrder(candidates) = &self.stage else { return None };
        candidates.get(usize::from(nth)).map(|candidate| candidate.instance)
    }
}

impl<'l> Game<'l> {
    pub(super) fn intercept(&mut self, mut events: Events, cause: Cause<'l>) {
        events.retain(|event| {
            let forbidden = self.rules_scope().forbids(event, cause.own());
            if forbidden {
                self.log(|| Entry::Forbidden(*event));
            }
            !forbidden
        });
        let batch = Batch {
            events: events.iter().copied().map(Some).collect(),
            cause,
            done: SmallVec::new(),
            current: None,
            closed: SmallVec::new(),
            after: Vec::new(),
            stage: Stage::Tolls,
        };
        if self.next_toll(&batch).is_some() || !self.candidates(&batch).is_empty() {
            self.stack.push(Frame::Batch(Box::new(batch)));
        } else if !events.is_empty() {
            self.perform(&mut events, &batch.cause);
        }
    }

    pub(crate) fn continue_batch(&mut self, mut batch: Box<Batch<'l>>) {
        match (std::mem::replace(&mut batch.stage, Stage::Replacing), self.reply()) {
            (Stage::Tolls, _) => self.levy_tolls(batch),
            (Stage::AskedToll(toll), answer) => self.settle_toll(batch, &toll, answer),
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

    fn find_replacement(&mut self, mut batch: Box<Batch<'l>>) {
        batch.events.iter_mut().for_each(|event| *event = event.filter(|event| self.is_possible(event)));
        let mut candidates = self.candidates(&batch);
        // A sequence that is under way goes on first; then each player's replacements apply in turn order (373.1).
        let rank = |it: &Candidate<'l>| {
            (Some(it.instance.key()) != batch.current, self.distance(self.turn.player, it.head.controller))
        };
        let Some(first) = candidates.iter().min_by_key(|it| rank(it)).cloned() else { return self.finish_batch(batch) };
        let player = first.head.controller;
        let mut subjects: Vec<_> =
            candidates.iter().filter(|it| rank(it) == rank(&first)).filter_map(|it| batch.subject(it)).collect();
        subjects.sort();
        subjects.dedup();
        let matters = |it: &Candidate<'l>| {
            let others = || candidates.iter().filter(|other| other.events != it.events);
            (self.is_scarce(it) && others().any(|other| other.instance.key() == it.instance.key()))
                || others().any(|other| batch.subject(other) == Some(Entity::Object(it.instance.source)))
        };
        if subjects.len() > 1 && candidates.iter().any(|it| rank(it) == rank(&first) && matters(it)) {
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
        let delayed_uses = candidate.instance.lasting.and_then(|id| self.lasting(id)?.uses);
        delayed_uses.is_some()
            || candidate.replacement().is_some_and(|replacement| {
                replacement.per_turn.is_some()
                    || (replacement.cost.is_some() && replacement.may.is_none())
                    || replacement.cost.contains_node(itself)
                    || matches!(&replacement.outcome, Outcome::Instead { effect } if effect.contains_node(itself))
            })
    }

    /// The controller of what is acted on orders the replacements of one event (372).
    fn order_replacements(&mut self, mut batch: Box<Batch<'l>>, mut candidates: Vec<Candidate<'l>>) {
        let alongside = |it: &Candidate<'l>| matches!(it.outcome(), Outcome::Before { .. } | Outcome::After { .. });
        if !candidates.iter().all(alongside) {
            candidates.retain(|candidate| !alongside(candidate));
        }
        let Some(first) = candidates.first() else { return self.stack.push(Frame::Batch(batch)) };
        let commutes = |other: &Candidate<'l>| match (first.outcome(), other.outcome()) {
            (Outcome::Enter { status: a, at: here }, Outcome::Enter { status: b, at: there }) => {
                (a == b || a.is_none() || b.is_none())
                    && (here.is_none() || there.is_none() || std::ptr::eq(first, other))
            }
            (a @ (Outcome::Resize { .. } | Outcome::Skip), b) => a == b && first.instance.lasting.is_none(),
            _ => alongside(first) || std::ptr::eq(first, other),
        };
        if candidates.len() == 1 || candidates.iter().all(commutes) {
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

    /// Asks a question whose answer is no unless it is `possible`.
    pub fn ask_whether(
        &mut self,
        player: PlayerId,
        question: Question<'l>,
        source: Option<crate::ObjectId>,
        possible: bool,
    ) {
        self.ask_among(player, question, source, possible.then_some(Answer::Yes).into_iter().chain([Answer::No]));
    }

    fn replace(&mut self, mut batch: Box<Batch<'l>>, candidate: &Candidate<'l>) {
        let key = candidate.instance.key();
        let interrupted = batch.current.replace(key).filter(|&earlier| earlier != key);
        // Another replacement of the same event does not interrupt a sequence (373.2.a.1).
        batch.closed.extend(interrupted.filter(|&earlier| !batch.done.contains(&(candidate.events[0], earlier))));
        self.used(candidate.instance.leaf);
        self.count_firing(candidate.instance.grantor.unwrap_or(candidate.instance.source), candidate.instance.leaf);
        let mut prevented = Events::new();
        for &index in &candidate.events {
            batch.done.push((index, key));
            let Some(event) = batch.events[index] else { continue };
            self.log(|| Entry::Replaced { event, by: candidate.instance.source });
            batch.events[index] = match candidate.outcome() {
                // A group is resized as a whole, so the first event takes the difference.
                Outcome::Resize { .. } if index != candidate.events[0] => Some(event),
                Outcome::Resize { .. } => {
                    let others: i32 =
                        candidate.events[1..].iter().filter_map(|&it| batch.events[it]).map(|it| it.amount).sum();
                    let resized = self.altered(event, candidate).map(|it| Event { amount: it.amount - others, ..it });
                    resized.filter(|it| it.amount > 0 || it.action == Action::Give)
                }
                _ => self.altered(event, candidate),
            };
            let stopped = event.amount - batch.events[index].map_or(0, |left| left.amount);
            if let (Outcome::Prevent { .. }, Some(unit)) = (candidate.outcome(), event.object()) {
                prevented.push(Event { action: Action::Prevent, amount: stopped, ..event });
                let delayed = self.lasting.iter_mut().find(|it| Some(it.id) == candidate.instance.lasting);
                delayed.into_iter().for_each(|lasting| lasting.prevented.push((unit, stopped)));
            }
        }
        self.use_up(&candidate.instance);
        if !prevented.is_empty() {
            self.announce(&prevented);
        }
        if let Outcome::After { effect } = candidate.outcome() {
            batch.after.push((candidate.context(), effect));
        }
        self.stack.push(Frame::Batch(batch));
        let effect = match candidate.outcome() {
            Outcome::Instead { effect } | Outcome::Before { effect } => Some(effect),
            _ => None,
        };
        let cost = candidate.replacement().and_then(|replacement| replacement.cost.as_ref());
        self.run(Context { willing: true, ..candidate.context() }, effect.into_iter());
        cost.into_iter().for_each(|cost| self.pay(cost));
    }

    /// The event that is left when a replacement has been applied to it.
    fn altered(&self, event: Event, candidate: &Candidate<'l>) -> Option<Event> {
        let scope = self.scope_with(candidate.head, &candidate.bindings.things);
        match candidate.outcome() {
            Outcome::Instead { .. } | Outcome::Skip | Outcome::Prevent { amount: None } => None,
            Outcome::Before { .. } | Outcome::After { .. } => Some(event),
            Outcome::Resize { amount } => Some(Event { amount: scope.amount(amount).unwrap_or(event.amount), ..event }),
            Outcome::Prevent { amount: Some(amount) } => {
                let left = self.prevent_value(&scope, amount, &candidate.instance, &event);
                Some(Event { amount: event.amount.saturating_sub(left).max(0), ..event })
            }
            Outcome::Enter { status, at } => {
                let mut event = event;
                status.iter().for_each(|&status| event.how.set(How::EXHAUSTED, status == Status::Exhausted));
                let fits = |to: &crate::Location| event.by.is_some_and(|player| self.may_be_at(player, *to));
                if let Some(to) = at.as_ref().and_then(|at| scope.locations(at).iter().find(fits)) {
                    (event.to, event.at) = (End::At(to), Some(to));
                }
                Some(event)
            }
        }
    }

    /// How much more damage to an event's subject a replacement can prevent (437.3).
    fn prevent_value(&self, scope: &Scope, amount: &rift_ir::Amount, instance: &Instance, event: &Event) -> i32 {
        let earlier = instance.lasting.and_then(|id| self.lasting(id)).map_or(&[][..], |lasting| &lasting.prevented);
        let spent: i32 = earlier.iter().filter(|(unit, _)| Some(*unit) == event.object()).map(|(_, it)| it).sum();
        (scope.amount(amount).unwrap_or(0) - spent).max(0)
    }

    fn finish_batch(&mut self, mut batch: Box<Batch<'l>>) {
        let mut events: Events = batch.events.iter().flatten().copied().collect();
        let cause = std::mem::take(&mut batch.cause);
        if !batch.after.is_empty() {
            batch.stage = Stage::Performed;
            self.stack.push(Frame::Batch(batch));
        }
        events.iter().filter(|event| event.amount > 1).for_each(|event| self.take_more(event, &cause));
        if !events.is_empty() {
            self.perform(&mut events, &cause);
        }
    }

    fn candidates(&self, batch: &Batch<'l>) -> Vec<Candidate<'l>> {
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
                let Some((pattern, candidate)) = self.candidate(instance, scope, index, event) else { return };
                match found
                    .iter_mut()
                    .find(|it| pattern.occurrence == Occurrence::OneOrMore && it.instance.key() == key)
                {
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
        index: usize,
        event: &Event,
    ) -> Option<(&'l EventPattern, Candidate<'l>)> {
        let Kind::Replacement(replacement) = instance.leaf.kind else { return None };
        let is_now = |pattern: &EventPattern| match (event.action, &replacement.outcome) {
            (Action::Play, Outcome::After { .. } | Outcome::Before { .. }) => event.how.contains(How::FINALIZED),
            (Action::Play, _) => event.how.contains(How::QUEUED),
            // What happens before cards are taken from a deck must happen before it is known which they are.
            (Action::Reveal | Action::Look, outcome) if event.from == End::Zone(rift_ir::Zone::Deck) => {
                event.how.contains(How::ANNOUNCED)
                    == (matches!(outcome, Outcome::Before { .. }) && !crate::library::names_this(pattern))
            }
            _ => true,
        };
        let foreseen = |pattern: &&EventPattern| {
            is_now(pattern)
                && if event.how.contains(How::ANNOUNCED) {
                    scope.foresees(&EventPattern { subject: None, ..(*pattern).clone() }, event)
                } else {
                    scope.foresees(pattern, event)
                }
        };
        let pattern = replacement.events.iter().find(foreseen)?;
        let mut bindings = Bindings { things: scope.bound.into(), ..Bindings::default() };
        bind_event(self, &pattern.binds, event, &mut bindings.things);
        let mut scope = scope.with_bound(&bindings.things);
        if let Some(may) = &replacement.may {
            scope = scope.performed_by(scope.players(may).iter().next()?);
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
            (pattern, Candidate { events: [index].into_iter().collect(), instance: *instance, head, bindings })
        })
    }

    /// How much damage a unit would really take, once every replacement that must apply has. Prevention comes first,
    /// as the unit's controller would have it (465.2.c.5).
    pub(crate) fn damage_after_replacements(&self, event: Event) -> i32 {
        let mut pending: SmallVec<[&Instance; 4]> =
            self.layers.of(Class::REPLACEMENT).filter(|it| it.leaf.actions.has(Action::Deal)).collect();
        pending.sort_by_key(|it| {
            !matches!(it.leaf.kind, Kind::Replacement(Replacement { outcome: Outcome::Prevent { .. }, .. }))
        });
        let altered = pending.into_iter().try_fold(event, |event, instance| {
            match self.candidate(instance, self.scope_of(instance), 0, &event) {
                Some((_, candidate)) if candidate.replacement().is_some_and(|it| it.may.is_none()) => {
                    self.altered(event, &candidate)
                }
                _ => Some(event),
            }
        });
        altered.map_or(0, |event| event.amount)
    }

    /// The first toll that is due on a batch, with all the events that it covers.
    fn next_toll(&self, batch: &Batch<'l>) -> Option<Candidate<'l>> {
        // The tolls on playing are a part of the total cost.
        let tolled = || {
            batch.live().filter(|(_, it)| {
                !matches!(it.action, Action::Play | Action::Use) && !it.how.contains(How::STANDARD_MOVE)
            })
        };
        self.layers.of(Class::TOLL).find_map(|instance| {
            let due = tolled().filter(|&(index, _)| !batch.done.contains(&(index, instance.key())));
            let (events, head, bindings) = self.toll_on(instance, due)?;
            Some(Candidate { events, instance: *instance, head, bindings })
        })
    }

    /// Which of some events a toll covers, and the scope that their player pays it in.
    pub(crate) fn toll_on<'e>(
        &self,
        instance: &Instance<'l>,
        events: impl Iterator<Item = (usize, &'e Event)>,
    ) -> Option<(SmallVec<[usize; 2]>, Head, Bindings<'l>)> {
        let Some(Rule::Toll { event: pattern, .. }) = instance.leaf.rule() else { return None };
        let scope = Some(self.scope_of(instance)).filter(|scope| scope.is_active(instance))?;
        let mut bindings = Bindings { things: scope.bound.into(), ..Bindings::default() };
        let (mut covered, mut payer) = (SmallVec::new(), None);
        for (index, event) in events.filter(|(_, event)| event.by.is_some() && scope.foresees(pattern, event)) {
            if *payer.get_or_insert(event.by) == event.by {
                bind_event(self, &pattern.binds, event, &mut bindings.things);
                covered.push(index);
            }
        }
        Some((covered, Head { performer: payer?, ..scope.head }, bindings))
    }

    fn levy_tolls(&mut self, mut batch: Box<Batch<'l>>) {
        let Some(toll) = self.next_toll(&batch) else { return self.find_replacement(batch) };
        let Some(Rule::Toll { cost, .. }) = toll.instance.leaf.rule() else { return };
        let scope = self.scope_with(toll.head, &toll.bindings.things);
        let (player, source, free, payable) =
            (scope.decider(), toll.instance.source, scope.is_free(cost), scope.can_pay(cost));
        batch.done.extend(toll.events.iter().map(|&event| (event, toll.instance.key())));
        batch.stage = if free { Stage::Tolls } else { Stage::AskedToll(Box::new(toll)) };
        self.stack.push(Frame::Batch(batch));
        if !free {
            self.ask_whether(player, Question::AddedCost, Some(source), payable);
        }
    }

    fn settle_toll(&mut self, mut batch: Box<Batch<'l>>, toll: &Candidate<'l>, answer: Option<Answer>) {
        self.used(toll.instance.leaf);
        batch.stage = Stage::Tolls;
        if answer != Some(Answer::Yes) {
            // 204.4.c
            toll.events
                .iter()
                .filter_map(|&index| batch.events[index].take())
                .for_each(|it| self.log(|| Entry::Forbidden(it)));
        }
        self.stack.push(Frame::Batch(batch));
        if let (Some(Answer::Yes), Some(Rule::Toll { cost, .. })) = (answer, toll.instance.leaf.rule()) {
            self.run(Context::new(toll.head, toll.bindings.clone()), std::iter::empty());
            self.pay(cost);
        }
    }
}
