//! Doing without events what no ability in the game could see or step into.

use rift_ir::{Action, Zone};

use super::FastPaths;
use crate::events::Cause;
use crate::library::{Actions, Reads};
use crate::{Event, Flags, Game, Location, Object, ObjectId, PlayerId, Tally};

impl Game<'_> {
    /// Whether nothing could step into these actions on a card or see them, so that no events need be made of them.
    #[inline]
    pub(crate) fn is_unseen(&self, card: &crate::Object, actions: Actions) -> bool {
        !self.is_watched(actions) && !self.definition(card).text.watches_self.meets(actions)
    }

    /// Whether anything would notice an action. If not, the rules may skip making an event of it.
    #[inline]
    pub(crate) fn is_watched(&self, actions: Actions) -> bool {
        self.fast_paths == FastPaths::Avoided || (self.layers.watched | self.remembered).meets(actions)
    }

    #[inline]
    pub(crate) fn watches(&self, action: Action) -> bool {
        self.is_watched(Actions::of(action))
    }

    pub(crate) fn is_exhausting_unseen(&self) -> bool {
        !self.watches(Action::Exhaust) && !self.self_watched.has(Action::Exhaust) && self.by_hand.is_empty()
    }

    pub(crate) fn exhaust_unseen(&mut self, units: &[ObjectId]) {
        units.iter().for_each(|unit| self.at_mut(unit.slot).flags |= Flags::EXHAUSTED);
        self.touch(Reads::READINESS);
        self.witness_changes();
    }

    /// The draw of a Draw Phase.
    pub(crate) fn draw_for_turn(&mut self, player: PlayerId) {
        let top = self.players[player.index()].deck.last().map(|&slot| self.at(slot));
        match top.filter(|card| self.is_unseen(card, Actions::of(Action::Draw))) {
            Some(&Object { id, printed: card, .. }) => {
                self.count(|| Tally::Drawn { player, card });
                self.change_zone(id, Zone::Hand);
                self.witness_changes();
            }
            None => self.draw(player, 1),
        }
    }

    /// The channeling of a Channel Phase.
    pub(crate) fn channel_for_turn(&mut self, player: PlayerId, count: usize) {
        if self.unusual_runes || self.is_watched(Actions::of(Action::Channel) | Actions::of(Action::Enter)) {
            return self.channel_like(Event::by(Action::Channel, player), count, Cause::default());
        }
        for _ in 0..count {
            let Some(&slot) = self.players[player.index()].rune_deck.last() else { break };
            self.change_zone(self.at(slot).id, Zone::Board);
            self.at_mut(slot).location = Some(Location::Base(player));
        }
        self.witness_changes();
    }
}
