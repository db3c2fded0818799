//! What each event does to the game.

use rift_ir::{Action, CardType, Zone};

use super::{Cause, Details, Events};
use crate::actions::plain;
use crate::library::Reads;
use crate::query::bind_event;
use crate::{End, Entry, Event, Game, How, Object, ObjectId};

impl<'l> Game<'l> {
    /// Whether an event would change anything. One that would not does not happen at all (415.1.c, 424.1.a.1).
    pub(crate) fn is_possible(&self, event: &Event) -> bool {
        let Some(id) = event.object() else {
            return match (event.action, event.by) {
                (Action::Lose { meter }, Some(player)) => event.amount > 0 && self.meter(player, meter) > 0,
                (Action::Mark | Action::Unmark { .. }, _) => self.can_mark(event),
                (Action::Gain { .. }, _) => event.amount > 0,
                (Action::Search | Action::Shuffle, _) => true,
                (Action::Own { verb }, _) => self.fits_own_action(verb, event),
                _ => event.subject.is_none(),
            };
        };
        let Some(object) = self.object(id) else { return false };
        plain::is_possible(self, event, object).unwrap_or_else(|| match (event.action, event.to) {
            (Action::Deal, _) => object.can_be_dealt(event.amount),
            (Action::Mark | Action::Unmark { .. }, _) => self.can_mark(event),
            (Action::Move, to) => object.can_go_to(to),
            (Action::Own { verb }, _) => self.fits_own_action(verb, event),
            (Action::Attach, End::Host(host)) => self.can_attach(object, host),
            (Action::Counter, _) => object.zone == Zone::Chain,
            (Action::Enter, _) => {
                object.zone == Zone::Chain
                    || (object.zone, event.from) == (Zone::Banishment, End::Zone(Zone::Banishment))
            }
            (Action::Play, _) if event.how.contains(How::QUEUED) => {
                object.zone != Zone::Board && (object.is_permanent() || object.is(CardType::Spell)) && !self.is_copy(id)
            }
            _ => self.can_be_put(event, object),
        })
    }

    /// Makes events happen, and then lets abilities see them.
    pub(super) fn perform(&mut self, events: &mut Events, cause: &Cause<'l>) {
        if let Some(Details::Text(text)) = cause.details.as_deref() {
            return self.begin_acting(text, events, cause);
        }
        let mut leaving_triggers =
            if events.iter().any(Event::leaves_board) { self.note_departures(events) } else { Vec::new() };
        if events.len() > 1 && events.iter().all(|it| it.action == Action::Recycle && it.to == End::Zone(Zone::Deck)) {
            // 417.5
            self.rng.shuffle(events);
        }
        let head = cause.context.map(|index| &self.contexts[index].head);
        let banisher = head.map(|it| it.grantor.unwrap_or(it.source));
        let mut index = 0;
        while let Some(event) = events.get_mut(index) {
            if index > 0 && !self.is_possible(event) {
                events.remove(index);
                continue;
            }
            if let Some(id) = event.object().filter(|_| event.changes_zone()) {
                if let (Action::Draw, &Object { owner: player, printed: card, .. }) = (event.action, self.at(id.slot)) {
                    self.count(|| crate::Tally::Drawn { player, card });
                }
                self.send(id, event, banisher.and_then(crate::Thing::seen));
                leaving_triggers.iter_mut().for_each(|it| it.follow(id, event.subject));
            } else {
                self.apply(event, cause);
            }
            if cause.context.is_some() {
                self.record(event, cause);
            }
            index += 1;
        }
        if !leaving_triggers.is_empty() {
            self.put_on_chain(leaving_triggers);
        }
        self.witness(events, cause);
    }

    /// Binds an event to the `Record`s that the effect which caused it is inside.
    pub(crate) fn record(&mut self, event: &Event, cause: &Cause<'l>) {
        if let Some(outer) = cause
            .context
            .filter(|_| event.action == Action::Play)
            .and_then(|it| Some(self.contexts[it].replaced_play.as_ref()?.0))
        {
            self.record(event, &Cause { context: Some(outer), details: None });
        }
        let Some(index) = cause.context.filter(|&index| !self.contexts[index].recording.is_empty()) else { return };
        if !event.how.contains(How::ANNOUNCED) {
            let mut things = std::mem::take(&mut self.contexts[index].bindings.things);
            self.contexts[index].recording.iter().for_each(|binds| bind_event(self, binds, event, &mut things));
            self.contexts[index].bindings.things = things;
        }
    }

    fn apply(&mut self, event: &mut Event, cause: &Cause<'l>) {
        match event.object() {
            Some(id) => self.apply_to_object(id, event, cause),
            None => self.apply_to_player(event, cause),
        }
    }

    fn apply_to_object(&mut self, id: ObjectId, event: &mut Event, cause: &Cause<'l>) {
        let changed = plain::apply(self, id, event).unwrap_or_else(|| match (event.action, event.to) {
            (Action::Deal, _) => self.mark_damage(id, event),
            (Action::Move, to) => self.move_object(id, to),
            (Action::Attach, End::Host(host)) => self.attach(id, host, event),
            (Action::Mark | Action::Unmark { .. }, _) => self.apply_mark(event, cause),
            (Action::Give, _) => self.give_might(id, event, cause),
            (Action::Channel | Action::Enter, End::At(to)) => self.enter(id, to, event),
            (Action::Play, _) => self.apply_play(id, event, cause),
            _ => Reads::empty(),
        });
        self.touch(changed);
    }

    fn apply_to_player(&mut self, event: &mut Event, cause: &Cause<'l>) {
        let Some(player) = event.by else { return };
        match event.action {
            Action::Gain { meter } => self.change_meter(player, meter, event.amount),
            Action::Lose { meter } => {
                event.amount = event.amount.min(self.meter(player, meter));
                self.change_meter(player, meter, -event.amount);
            }
            Action::Mark | Action::Unmark { .. } => {
                let changed = self.apply_mark(event, cause);
                self.touch(changed);
            }
            Action::Add => self.add_to_pool(player, cause),
            Action::Deal => self.contribute(event),
            Action::Tie => self.recall_attackers(),
            Action::WinGame => self.win(player),
            Action::Start { .. } => self.turn.skipped = false,
            Action::BurnOut => self.burn_out(player),
            Action::Flip | Action::Roll => self.land_toss(event),
            Action::Search => self.show_searched(player, event, cause),
            Action::Shuffle => self.shuffle_deck(event),
            _ => {}
        }
    }

    /// Lets abilities see events that have happened, or that cannot be changed.
    pub(crate) fn witness(&mut self, events: &[Event], cause: &Cause<'l>) {
        let actions = super::actions_of(events);
        let first_record = self.history.len();
        if self.trace.is_some() {
            let told = events.iter().filter(|event| !event.how.contains(How::ANNOUNCED));
            told.for_each(|&event| self.log(|| Entry::Happened(event)));
        }
        self.refresh();
        if self.remembered.meets(actions) && !events[0].how.intersects(How::QUEUED | How::ANNOUNCED) {
            self.remember(events);
            self.refresh();
        }
        if self.layers.ends.meets(actions) {
            self.expire_on(events, first_record);
        }
        if (self.layers.summary.triggers | self.self_watched).meets(actions)
            && !events[0].how.intersects(How::QUEUED | How::FINALIZED | How::ANNOUNCED)
        {
            self.look_for_triggers(events, actions, first_record, cause);
        }
        self.witness_changes();
    }

    /// Applies the layers, and lets abilities see the changes of state that this finds.
    #[inline]
    pub(crate) fn witness_changes(&mut self) {
        self.refresh();
        if !self.added_legends.is_empty() {
            self.end_added_legends();
        }
        if self.house.is_some() {
            self.end_banishments();
        }
        if !self.changes.is_empty() {
            self.witness_found_changes();
        }
    }

    #[inline(never)]
    fn witness_found_changes(&mut self) {
        let mut changes = std::mem::take(&mut self.changes);
        let intercepts = self.layers.summary.intercepts;
        let is_unsettled = |it: &mut Event| it.action == Action::Reach && intercepts.has(it.action);
        self.unsettled.extend(changes.extract_if(.., is_unsettled));
        self.witness(&changes, &Cause::default());
    }

    pub(crate) fn announce(&mut self, events: &[Event]) {
        if events.iter().any(|event| event.subject.is_some()) || self.is_watched(super::actions_of(events)) {
            self.witness(events, &Cause::default());
        }
    }
}
