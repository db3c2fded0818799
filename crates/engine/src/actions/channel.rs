//! Channeling runes (431).

use rift_ir::{Action, Status, Zone};

use crate::events::Cause;
use crate::{End, Event, Game, How, Location};

impl<'l> Game<'l> {
    /// The performer channels runes.
    pub fn channel(&mut self, count: usize, status: Option<Status>) -> bool {
        let scope = self.scope();
        let (Some(player), like) = (scope.performer(), scope.event(Action::Channel)) else { return false };
        let exhausted = if status == Some(Status::Exhausted) { How::EXHAUSTED } else { How::empty() };
        let any = count > 0 && !self.players[player.index()].rune_deck.is_empty();
        self.channel_like(Event { how: like.how | exhausted, ..like }, count, self.cause(None));
        any
    }

    pub(crate) fn channel_like(&mut self, like: Event, count: usize, cause: Cause<'l>) {
        let Some(player) = like.by else { return };
        let like = Event { from: End::Zone(Zone::RuneDeck), to: End::At(Location::Base(player)), amount: 1, ..like };
        let top = self.players[player.index()].rune_deck.iter().rev().take(count);
        self.propose(top.map(|&slot| Event { subject: Some(self.at(slot).id.into()), ..like }).collect(), cause);
    }
}
