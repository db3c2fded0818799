//! Channeling runes (431).

use rift_ir::{Action, Outcome, Status, Zone};

use crate::events::Cause;
use crate::library::{Class, Kind};
use crate::{End, Event, Game, How, Location};

impl<'l> Game<'l> {
    /// The performer channels runes.
    pub fn channel(&mut self, count: usize, status: Option<Status>) -> bool {
        let scope = self.scope();
        let (Some(player), like) = (scope.performer(), scope.event(Action::Channel)) else { return false };
        let exhausted = if status == Some(Status::Exhausted) { How::EXHAUSTED } else { How::empty() };
        let any = count > 0 && !self.players[player.index()].rune_deck.is_empty();
        let settled = if self.is_adding_to_a_channel() { How::INEVITABLE } else { How::empty() };
        self.channel_like(Event { how: like.how | exhausted | settled, ..like }, count, self.cause(None));
        any
    }

    /// The runes that a replacement adds to a channel are part of that event, which every other replacement has had its
    /// one chance at (370.2).
    fn is_adding_to_a_channel(&self) -> bool {
        let Some(key) = self.contexts.last().and_then(|context| context.replacing) else { return false };
        self.layers.of(Class::REPLACEMENT).any(|it| {
            it.key() == key
                && it.leaf.actions.has(Action::Channel)
                && matches!(it.leaf.kind, Kind::Replacement(it) if matches!(it.outcome, Outcome::After { .. }))
        })
    }

    pub(crate) fn channel_like(&mut self, like: Event, count: usize, cause: Cause<'l>) {
        let Some(player) = like.by else { return };
        let like = Event { from: End::Zone(Zone::RuneDeck), to: End::At(Location::Base(player)), amount: 1, ..like };
        let top = self.players[player.index()].rune_deck.iter().rev().take(count);
        self.propose(top.map(|&slot| Event { subject: Some(self.at(slot).id.into()), ..like }).collect(), cause);
    }
}
