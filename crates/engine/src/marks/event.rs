//! The events of counters and statuses coming and going.

use rift_ir::{Action, CounterKind, EventPattern, MarkForm, MarkPattern, WhichCounters};

use super::Given;
use crate::actions::about;
use crate::context::{Bindings, Context, Head};
use crate::events::{Cause, Details};
use crate::layers::Expiry;
use crate::library::Reads;
use crate::query::Seen;
use crate::{End, Entity, Event, Game, MarkId, PlayerId};

impl Event {
    /// The counter or status that it is about.
    pub fn mark(&self) -> Option<MarkId> {
        match (self.action, self.to) {
            (_, End::Mark(mark)) => Some(mark),
            (Action::Buff | Action::SpendBuff, _) => Some(MarkId::BUFF),
            _ => None,
        }
    }
}

impl<'l> Game<'l> {
    /// The event of so many of a mark coming to a holder or leaving it, with the rest taken from `like`.
    pub(super) fn mark_event(&self, holder: Seen<'_>, mark: MarkId, amount: i32, like: Event) -> Event {
        let about = holder.object.map_or(Event { subject: Some(holder.thing), ..like }, |object| about(object, like));
        Event { amount, from: self.held_before(holder, mark), to: End::Mark(mark), ..about }
    }

    fn held_before(&self, holder: Seen<'_>, mark: MarkId) -> End {
        let counts = [self.held(holder, mark), self.counters_of(holder, CounterKind::Any)];
        let [own, all] = counts.map(|count| count.try_into().unwrap_or(u16::MAX));
        End::Held { own, all }
    }

    /// How many more of a mark a holder can take.
    pub(crate) fn room(&self, holder: Seen<'_>, mark: MarkId) -> i32 {
        let most = match self.library.mark_definition(mark).map(|definition| &definition.form) {
            _ if !self.can_hold(holder, mark) => 0,
            Some(MarkForm::Counter { most }) => most.and_then(|most| most.try_into().ok()).unwrap_or(i32::MAX),
            Some(MarkForm::Given { .. }) => 1,
            Some(MarkForm::Derived) | None => 0,
        };
        (most - self.held(holder, mark)).max(0)
    }

    #[cold]
    pub(crate) fn can_mark(&self, event: &Event) -> bool {
        let Some((holder, mark)) = event.entity().and_then(|it| self.holder(it)).zip(event.mark()) else {
            return false;
        };
        event.amount > 0
            && match event.action {
                Action::Mark => self.room(holder, mark) > 0,
                _ if self.library.is_counter(mark) => self.held(holder, mark) > 0,
                _ => self.was_given(holder.thing.entity, mark),
            }
    }

    /// The event's amount becomes what really came or went.
    #[cold]
    pub(crate) fn apply_mark(&mut self, event: &mut Event, cause: &Cause<'l>) -> Reads {
        let Some((seen, mark)) = event.entity().and_then(|it| self.holder(it)).zip(event.mark()) else {
            return Reads::empty();
        };
        let (holder, held, is_gain) = (seen.thing.entity, self.held(seen, mark), event.action == Action::Mark);
        event.from = self.held_before(seen, mark);
        event.amount = event.amount.min(if is_gain { self.room(seen, mark) } else { held });
        self.set_held(holder, mark, if is_gain { held + event.amount } else { held - event.amount });
        if is_gain && !self.library.is_counter(mark) {
            let stated = if let Some(Details::Status(it)) = cause.details.as_deref() { Some(it.clone()) } else { None };
            self.give_status(holder, mark, stated, event.by.unwrap_or(self.turn.player));
        } else if let Some(marks) = &mut self.marks {
            marks.given.retain(|given| (given.holder, given.status) != (holder, mark));
        }
        Reads::STRUCTURE
    }

    /// Gives a status with no event, until a stated end or else that of its definition.
    pub(crate) fn give_status(&mut self, holder: Entity, status: MarkId, stated: Option<Expiry<'l>>, giver: PlayerId) {
        if let Some(expiry) = stated.or_else(|| self.usual_expiry(holder, status, giver)) {
            self.marks.get_or_insert_default().given.push(Given { holder, status, expiry });
            self.touch(Reads::STRUCTURE);
        }
    }

    /// When a status that is given now ends by its definition, unless that has already passed (359.3.e.16).
    pub(super) fn usual_expiry(&mut self, holder: Entity, status: MarkId, giver: PlayerId) -> Option<Expiry<'l>> {
        let MarkForm::Given { lasts } = &self.library.mark_definition(status)?.form else { return None };
        self.contexts.push(Context::new(Head::new(holder.into(), giver), Bindings::default()));
        let expiry = self.expiry(lasts);
        self.contexts.pop();
        expiry
    }

    /// Whether an event is about the counters or the status that a pattern names.
    #[cold]
    pub(crate) fn is_about_mark(&self, pattern: &EventPattern, event: &Event) -> bool {
        let is_spent = matches!(event.action, Action::SPEND_COUNTERS | Action::SpendBuff);
        let Some(mark) = event.mark().filter(|_| is_spent || pattern.action != Action::SPEND_COUNTERS) else {
            return false;
        };
        let (kind, which) = match pattern.mark {
            Some(MarkPattern::Status { name }) => return self.library.mark_id(name) == Some(mark),
            Some(MarkPattern::Counters { of, which }) => (of, which),
            None => (CounterKind::Any, WhichCounters::Together),
        };
        let before = match event.from {
            End::Held { own, all } => Some(i64::from(if kind == CounterKind::Any { all } else { own })),
            _ => None,
        };
        let amount = i64::from(event.amount);
        self.is_of_kind(mark, kind)
            && match which {
                WhichCounters::Together | WhichCounters::Each => true,
                WhichCounters::Nth { n } => before.is_some_and(|it| (it + 1..=it + amount).contains(&n.into())),
                WhichCounters::Last => before.is_some_and(|before| amount >= before),
            }
    }
}
