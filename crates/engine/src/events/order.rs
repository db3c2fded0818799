//! The order of a player's simultaneous events, where it matters: runes that go under their deck together (417.5.a),
//! and events of which a cap lets only some through.

use rift_ir::Zone;

use super::{Cause, Events, actions_of};
use crate::machine::Frame;
use crate::{Answer, End, Event, Game, How, PlayerId, Question};

/// Events that a player is putting in order.
#[derive(Clone, Debug)]
pub(crate) struct BatchOrder<'l> {
    player: PlayerId,
    events: Events,
    cause: Cause<'l>,
    placed: usize,
}

impl<'l> Game<'l> {
    /// The player who decides by hand and is to order some events.
    #[cold]
    pub(super) fn orderer(&mut self, events: &Events) -> Option<PlayerId> {
        let first = events.first().filter(|_| events.len() > 1)?;
        let card = |event: &Event| event.object().map(|id| self.at(id.slot));
        // Cards come off a deck in their order, which nobody picks.
        let is_open = |it: &Event| it.object().is_some() && !matches!(it.from, End::Zone(Zone::Deck | Zone::RuneDeck));
        let owner = card(first)?.owner;
        let goes_under =
            |it: &Event| it.to == End::Zone(Zone::RuneDeck) && card(it).is_some_and(|it| it.owner == owner);
        let differs = |event: &Event| card(event).map(|it| it.printed) != card(first).map(|it| it.printed);
        let player = match () {
            () if !events.iter().all(is_open) => None,
            () if events.iter().all(goes_under) && events.iter().any(differs) => Some(owner),
            () => first.by.filter(|_| events.iter().all(|it| it.by == first.by) && self.is_capped(events)),
        };
        player.filter(|&player| self.by_hand.has(player))
    }

    /// Whether one of some events is forbidden only once those before it have happened.
    fn is_capped(&mut self, events: &Events) -> bool {
        let (known, actions) = (self.history.len(), actions_of(events));
        if !self.remembered.meets(actions) || !self.layers.summary.forbids.meets(actions) {
            return false;
        }
        let allowed: Events = events.iter().copied().filter(|it| !self.rules_scope().forbids(it, &[])).collect();
        let is_capped = allowed.iter().any(|event| {
            let is_forbidden = self.rules_scope().forbids(event, &[]);
            let how = if event.how.contains(How::QUEUED) { event.how | How::FINALIZED } else { event.how };
            self.history.push(self.record_of(Event { how, ..*event }, 0));
            is_forbidden
        });
        self.history.truncate(known);
        is_capped
    }

    pub(super) fn begin_batch_order(&mut self, player: PlayerId, events: Events, cause: Cause<'l>) {
        self.stack.push(Frame::BatchOrder(Box::new(BatchOrder { player, events, cause, placed: 0 })));
    }

    pub(crate) fn continue_batch_order(&mut self, mut order: Box<BatchOrder<'l>>) {
        let (answer, placed) = (self.reply(), order.placed);
        let pick = |event: &Event| event.entity().map(Answer::Pick);
        if let Some(index) = order.events[placed..].iter().position(|event| pick(event) == answer) {
            order.events[placed..=placed + index].rotate_right(1);
            order.placed += 1;
        }
        let left = &order.events[order.placed..];
        if answer == Some(Answer::Done) || left.len() < 2 {
            return self.propose_in_order(order.events, order.cause);
        }
        let (player, options) = (order.player, left.iter().filter_map(pick).chain([Answer::Done]).collect());
        self.stack.push(Frame::BatchOrder(order));
        self.ask(player, Question::BatchOrder, self.running(), options);
    }
}
