//! Attaching a card to a host (718).

use rift_ir::{Action, Selector, Zone};

use super::game_action::about;
use crate::library::Reads;
use crate::query::Scope;
use crate::{End, Event, Events, Flags, Game, Object, ObjectId};

impl Scope<'_, '_> {
    pub fn attachings(&self, cards: &Selector, to: &Selector, events: &mut Events) {
        let Some(host) = self.actuals(to).next() else { return };
        let attach =
            |card| Event { to: End::Host(host.id), at: host.location, ..about(card, self.event(Action::Attach)) };
        events.extend(self.actuals(cards).map(attach));
    }
}

impl Game<'_> {
    /// No unit can be attached (143.5), and nothing to itself, however many cards lie between.
    pub(crate) fn can_attach(&self, card: &Object, host: ObjectId) -> bool {
        let mut hosts = std::iter::successors(self.on_board(host), |it| self.on_board(it.host()?));
        card.zone == Zone::Board
            && !card.is_unit()
            && self.on_board(host).is_some()
            && card.link != Some(host)
            && hosts.all(|it| it.id != card.id)
    }

    pub(crate) fn attach(&mut self, id: ObjectId, host: ObjectId, event: &Event) -> Reads {
        if let Some(old) = self.at_mut(id.slot).link.replace(host) {
            self.changes.push(Event { action: Action::Detach, from: End::Host(old), to: End::None, ..*event });
        }
        self.at_mut(host.slot).flags |= Flags::EQUIPPED;
        self.at(host.slot).location.into_iter().for_each(|to| self.relocate(id, to));
        Reads::STRUCTURE
    }
}
