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

    /// Whether units can be exhausted and moved as one change, since nothing could see either or come between them.
    /// A passive that reads where they are could give them an ability that does.
    pub(crate) fn is_moving_unseen(&self, units: &[ObjectId]) -> bool {
        let moving = Actions::of(Action::Move) | Actions::of(Action::Leave);
        self.is_exhausting_unseen()
            && !self.layers.reads.intersects(Reads::READINESS | Reads::POSITION)
            && self.added_legends.is_empty()
            && self.house.is_none()
            && units.iter().all(|&id| self.object(id).is_some_and(|it| self.is_unseen(it, moving) && !it.is_fixture()))
    }

    pub(crate) fn move_unseen(&mut self, units: &[ObjectId], to: Location) {
        units.iter().for_each(|&unit| self.relocate(unit, to));
        self.exhaust_unseen(units);
    }

    /// Whether nothing could step into the finalizing of a play, which changes nothing by itself.
    #[inline]
    pub(crate) fn is_finalized_freely(&self, item: ObjectId, action: Action) -> bool {
        self.fast_paths == FastPaths::Taken
            && !self.layers.summary.intercepts.has(action)
            && self.object(item).is_some_and(|it| it.zone == Zone::Chain && !self.definition(it).text.replaces_self)
    }

    /// The draw of a Draw Phase.
    pub(crate) fn draw_for_turn(&mut self, player: PlayerId) {
        let top = self.players[player.index()].deck.last().map(|&slot| self.at(slot));
        match top.filter(|card| self.is_unseen(card, Actions::of(Action::Draw))) {
            Some(&Object { id, printed: card, .. }) => {
                self.count(|| Tally::Drawn { player, card });
                self.deal_top(id.slot, Zone::Hand);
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
            self.deal_top(slot, Zone::Board);
            self.at_mut(slot).location = Some(Location::Base(player));
        }
        self.witness_changes();
    }
}
