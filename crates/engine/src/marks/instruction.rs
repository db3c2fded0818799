//! The instructions that give and take counters and statuses, and whether they can be paid as costs.

use rift_ir::{Action, Amount, CounterKind, Duration, Effect, Fate, Name, Relation, Selector, Spread, Timing};

use super::counting::{Counting, Stack};
use crate::actions::GameAction;
use crate::events::Details;
use crate::query::{Scope, Seen};
use crate::{Event, Events, Flags, Game, MarkId};

impl<'l> Game<'l> {
    /// Carries out an instruction that has [`Effect::holders`]. Returns whether it can change anything.
    pub fn change_marks(&mut self, effect: &'l Effect) -> bool {
        let (scope, mut events) = (self.scope(), Events::new());
        let holders = effect.holders().map(|holders| scope.select(holders)).unwrap_or_default();
        match effect {
            Effect::PutCounters { of, amount, spread: Spread::Among, .. } => {
                let able = holders.iter().filter(|it| self.holder(it.thing.entity).is_some());
                let stacks = able.flat_map(|&it| scope.kinds_to_put(it, *of).map(move |mark| Stack::new(it, mark, 1)));
                let counting = Counting::dividing(effect, stacks.collect(), scope.amount(amount).unwrap_or(0));
                drop(holders);
                return self.begin_counting(counting);
            }
            Effect::TakeCounters { of, spread, fate, .. } => {
                let each = holders.iter().map(|&holder| scope.takeable(holder, *of, fate));
                let groups = if *spread == Spread::Each { each.collect() } else { vec![each.flatten().collect()] };
                drop(holders);
                return self.begin_counting(Counting::taking(effect, groups));
            }
            Effect::Become { subject, status, duration } => {
                drop(holders);
                return self.make_become(subject, *status, duration.as_ref());
            }
            _ => holders.into_iter().for_each(|holder| scope.add_mark_events(effect, holder, &mut events)),
        }
        self.commit(events)
    }

    fn make_become(&mut self, subject: &Selector, status: Name, duration: Option<&'l Duration>) -> bool {
        let Some(status) = self.library.mark_id(status) else { return false };
        let stated = match duration.map(|duration| self.expiry(duration)) {
            Some(None) => return false,
            stated => stated.flatten(),
        };
        let (giver, like, mut events) = (self.scope().decider(), self.scope().event(Action::Mark), Events::new());
        for holder in self.scope().things(subject).iter().map(|thing| thing.entity) {
            let is_in_time = stated.is_some() || self.usual_expiry(holder, status, giver).is_some();
            let Some(seen) = self.holder(holder).filter(|_| is_in_time) else { continue };
            let event = self.mark_event(seen, status, 1, like);
            if self.held(seen, status) == 0 {
                events.push(event);
            } else if !self.scope().forbids(&event, &[]) {
                // It does not become what it already is, but stays so for the longer of the two times.
                self.give_status(holder, status, stated.clone(), giver);
            }
        }
        self.refresh();
        let any = events.iter().any(|event| self.is_possible(event));
        self.propose(events, self.cause(stated.map(Details::Status)));
        any
    }
}

impl<'l> Scope<'_, 'l> {
    /// The one kind that is named, or else each that the holder has.
    fn kinds_to_put(&self, holder: Seen<'_>, kind: CounterKind) -> std::vec::IntoIter<MarkId> {
        let kinds: Vec<_> = match kind {
            CounterKind::Any => self.game.stacks(holder, kind).map(|(mark, _)| mark).collect(),
            CounterKind::Buff => vec![MarkId::BUFF],
            CounterKind::Named { name } => self.game.library.mark_id(name).into_iter().collect(),
        };
        kinds.into_iter()
    }

    /// Adds the events of so many counters coming or going. Buffs are given and spent by actions of their own (702.2).
    pub(super) fn add_counter_events(&self, action: Action, stack: Stack, events: &mut Events) {
        let Some(holder) = self.game.holder(stack.holder) else { return };
        match (stack.mark, action, holder.object) {
            (MarkId::BUFF, Action::Mark | Action::SPEND_COUNTERS, Some(unit)) => {
                let action = if action == Action::Mark { Action::Buff } else { Action::SpendBuff };
                let event = GameAction::new(action).event(unit, self.event(action));
                events.extend((0..stack.count.min(u8::MAX.into())).map(|_| event));
            }
            (mark, ..) => events.push(self.game.mark_event(holder, mark, stack.count, self.event(action))),
        }
    }

    /// Adds the events for one holder, of an instruction that asks nobody anything.
    fn add_mark_events(&self, effect: &Effect, holder: Seen<'_>, events: &mut Events) {
        let mut add = |action, mark, count| self.add_counter_events(action, Stack::new(holder, mark, count), events);
        match effect {
            Effect::PutCounters { of, amount, spread, .. } => {
                let count = if *spread == Spread::Each { self.amount(amount).unwrap_or(0) } else { 1 };
                self.kinds_to_put(holder, *of).for_each(|mark| add(Action::Mark, mark, count));
            }
            Effect::DoubleCounters { of, .. } => {
                self.game.stacks(holder, *of).for_each(|(mark, count)| add(Action::Mark, mark, count));
            }
            Effect::Become { status, .. } | Effect::Cease { status, .. } => {
                let action = if matches!(effect, Effect::Become { .. }) { Action::Mark } else { Action::UNMARK };
                self.game.library.mark_id(*status).into_iter().for_each(|mark| add(action, mark, 1));
            }
            _ => {}
        }
    }

    pub(super) fn is_allowed(&self, action: Action, stack: Stack) -> bool {
        let mut events = Events::new();
        self.add_counter_events(action, stack, &mut events);
        events.first().is_none_or(|event| !self.forbids(event, &[]))
    }

    /// The counters that the performer can take off a holder.
    fn takeable(&self, holder: Seen<'_>, kind: CounterKind, fate: &Fate) -> Vec<Stack> {
        let has_left = holder.object.is_some_and(|object| object.has(Flags::PAST));
        let is_open = match fate {
            Fate::Removed => !has_left,
            // 745.2
            Fate::Spent => !has_left && self.controller(holder) == Some(self.decider()),
            Fate::Moved { .. } => true,
        };
        let stacks = self.game.stacks(holder, kind).map(|(mark, count)| Stack::new(holder, mark, count));
        stacks.filter(|stack| is_open && self.is_allowed(Stack::action_of(fate), *stack)).collect()
    }

    fn takeable_count(&self, holder: Seen<'_>, kind: CounterKind, fate: &Fate) -> i32 {
        self.takeable(holder, kind, fate).iter().fold(0, |sum, stack| sum.saturating_add(stack.count))
    }

    /// The fewest and the most counters that an instruction takes, unless it takes all.
    pub(super) fn counters_wanted(&self, effect: &Effect) -> Option<(i32, i32)> {
        let Effect::TakeCounters { amount: Some(amount), limit, .. } = effect else { return None };
        let (Amount::Any { .. }, Some(limit)) = (amount, limit) else {
            let count = self.amount(amount).unwrap_or(0).max(0);
            return Some(if matches!(amount, Amount::Any { .. }) { (0, i32::MAX) } else { (count, count) });
        };
        let count = self.amount(&limit.amount).unwrap_or(0).max(0);
        Some(match limit.relation {
            Relation::Less => (0, (count - 1).max(0)),
            Relation::AtMost => (0, count),
            Relation::Exactly => (count, count),
            Relation::AtLeast => (count, i32::MAX),
            Relation::Greater => (count.saturating_add(1), i32::MAX),
        })
    }

    /// How many counters a cost needs. A number that was picked with the play's other choices has to be in its limits.
    fn counters_needed(&self, step: &Effect) -> i32 {
        let Some((fewest, most)) = self.counters_wanted(step) else { return 0 };
        match step {
            Effect::TakeCounters { amount: Some(Amount::Any { var }), .. }
                if let Some(picked) = self.entries(*var).next().filter(|_| self.play.is_some()) =>
            {
                if (fewest..=most).contains(&picked.amount) { picked.amount } else { i32::MAX }
            }
            _ => fewest,
        }
    }

    /// Whether one holder can do its whole part of an instruction, as a cost needs (203.3).
    pub(crate) fn can_mark_in_full(&self, step: &Effect, holder: Seen<'_>) -> bool {
        if let Effect::TakeCounters { of, spread, fate, .. } = step {
            let needed = self.counters_needed(step);
            return self.takeable_count(holder, *of, fate)
                >= if *spread == Spread::Each { needed } else { needed.min(1) };
        }
        let mut events = Events::new();
        self.add_mark_events(step, holder, &mut events);
        let fits = |event: &Event| {
            event.action != Action::Mark || event.mark().is_some_and(|it| self.game.room(holder, it) >= event.amount)
        };
        let is_done = |it: &Event| it.amount <= 0 || self.game.is_possible(it) && fits(it) && !self.forbids(it, &[]);
        self.game.holder(holder.thing.entity).is_some() && events.iter().all(is_done)
    }

    /// Whether an instruction can do anything at all to a holder.
    pub(crate) fn can_mark_at_all(&self, effect: &Effect, holder: Seen<'_>) -> bool {
        if let Effect::TakeCounters { of, fate, .. } = effect {
            return self.takeable_count(holder, *of, fate) > 0;
        }
        let mut events = Events::new();
        self.add_mark_events(effect, holder, &mut events);
        events.iter().any(|event| self.game.is_possible(event) && !self.forbids(event, &[]))
    }

    /// Whether an instruction can be done in full to its holders, or to some that can yet be picked.
    pub(crate) fn can_complete_marking(&self, step: &'l Effect, holders: &Selector) -> bool {
        let (found, is_enough) = match holders {
            Selector::Chosen { choice }
                if choice.timing == Timing::Plain
                    && (self.play.is_none() || self.entries(choice.var).next().is_none()) =>
            {
                let able = self.able_to_pay(choice, step);
                let is_enough = able.len() >= self.bounds(choice).0;
                (able, is_enough)
            }
            _ => {
                let found = self.select(holders);
                let is_pooled = matches!(step, Effect::TakeCounters { spread: Spread::Among, .. });
                let is_there = !found.is_empty() || matches!(holders, Selector::All { .. });
                let is_enough = is_pooled || is_there && found.iter().all(|&it| self.can_mark_in_full(step, it));
                (found, is_enough)
            }
        };
        let Effect::TakeCounters { of, spread: Spread::Among, fate, .. } = step else { return is_enough };
        let total = found.iter().fold(0i32, |sum, &it| sum.saturating_add(self.takeable_count(it, *of, fate)));
        is_enough && total >= self.counters_needed(step)
    }
}
