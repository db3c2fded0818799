//! Banishing for a time.

use std::num::NonZeroU32;

use rift_ir::{Action, Duration, Selector, Zone};

use crate::actions::GameAction;
use crate::events::{Cause, Details};
use crate::library::Class;
use crate::{End, Event, Events, Game, How, Location, ObjectId};

/// A card that is to come back from banishment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sentence {
    /// The card as it is, or would be, in banishment.
    card: ObjectId,
    /// A delayed ability with no text, which is there for as long as the duration lasts.
    timer: NonZeroU32,
    /// The banishing is over, so it is known to have happened.
    has_begun: bool,
}

impl<'l> Game<'l> {
    /// Proposes the banishing. [`Self::note_banished`] has to follow, once those events are over.
    pub fn banish_until(&mut self, objects: &Selector, duration: &'l Duration) -> bool {
        let mut events = Events::new();
        self.scope().action_events(GameAction::new(Action::Banish), objects, &mut events);
        events.retain(|event| event.leaves_board());
        let expiry = self.expiry(duration).filter(|_| !events.is_empty());
        let Some(timer) = expiry.and_then(|expiry| self.delay(&[], expiry, None)) else { return false };
        let cards = events.iter().filter_map(Event::object);
        self.house().sentences.extend(cards.map(|id| Sentence { card: id.next_life(), timer, has_begun: false }));
        self.commit(events)
    }

    /// Forgets the cards whose banishing was forbidden or replaced.
    pub fn note_banished(&mut self) {
        let mut sentences = std::mem::take(&mut self.house().sentences);
        sentences.retain(|it| self.is_banished(it.card) || !it.has_begun && self.is_on_its_way(it));
        sentences.iter_mut().for_each(|it| it.has_begun = self.is_banished(it.card));
        self.house().sentences = sentences;
        self.witness_changes();
    }

    /// Whether a replacement is running in the middle of the banishing that a sentence is for.
    fn is_on_its_way(&self, sentence: &Sentence) -> bool {
        let is_it = |event: &Event| event.object().is_some_and(|id| id.next_life() == sentence.card);
        self.stack.iter().any(|frame| matches!(frame, crate::machine::Frame::Batch(batch) if batch.proposes(is_it)))
    }

    fn is_banished(&self, card: ObjectId) -> bool {
        self.object(card).is_some_and(|it| it.zone == Zone::Banishment)
    }

    /// Has the cards whose time is up enter, as soon as nothing is waiting for an answer.
    #[cold]
    pub(crate) fn end_banishments(&mut self) {
        let mut sentences = std::mem::take(&mut self.house().sentences);
        let over: Vec<_> = sentences.extract_if(.., |it| it.has_begun && self.delayed(it.timer).is_none()).collect();
        self.house().sentences = sentences;
        for Sentence { card, .. } in over.into_iter().filter(|it| self.is_banished(it.card)).collect::<Vec<_>>() {
            let object = self.at(card.slot);
            let (base, how) =
                (Location::Base(object.owner), if object.is_unit() { How::EXHAUSTED } else { How::empty() });
            self.unsettled.push(Event {
                subject: Some(card.into()),
                from: End::Zone(Zone::Banishment),
                to: End::At(base),
                at: Some(base),
                how,
                ..Event::by(Action::Enter, object.owner)
            });
        }
    }

    /// Proposes events that have waited. A card that comes back has its own say in how it enters: "I enter ready".
    #[cold]
    pub(crate) fn settle(&mut self, events: Vec<Event>) {
        let (entering, changes): (Vec<_>, Vec<_>) = events.into_iter().partition(|it| it.action == Action::Enter);
        self.happen(changes);
        let mut own = Vec::new();
        for card in entering.iter().filter_map(|event| self.object(event.object()?)) {
            self.rules_scope().gather(&self.definition(card).text.leaves, card.id, &mut own);
        }
        own.retain(|instance| instance.class.contains(Class::REPLACEMENT));
        let details = Details::Play { own, bindings: Default::default(), by_keyword: Vec::new(), hidden_at: None };
        self.propose(entering.into_iter().collect(), Cause { context: None, details: Some(Box::new(details)) });
    }

    pub(crate) fn come_back(&mut self, id: ObjectId, to: Location, event: &mut Event) {
        let card = self.change_zone(id, Zone::Board);
        event.subject = Some(card);
        let object = self.at_mut(id.slot);
        object.location = Some(to);
        object.flags |= crate::Flags::ARRIVING;
        self.contest(self.at(id.slot).id);
    }
}
