//! The order of a player's simultaneous events, where it matters: runes that go under their deck together (417.5.a),
//! and cards that are played together (303.2).

use rift_ir::Zone;

use super::{Cause, Events};
use crate::machine::Frame;
use crate::{Answer, End, Event, Game, PlayerId, Question};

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
    pub(super) fn orderer(&self, events: &Events) -> Option<PlayerId> {
        let first = events.first().filter(|_| events.len() > 1)?;
        let card = |event: &Event| event.object().map(|id| self.at(id.slot));
        // Cards come off a deck in their order, which nobody picks.
        let is_open = |it: &Event| it.object().is_some() && !matches!(it.from, End::Zone(Zone::Deck | Zone::RuneDeck));
        let owner = card(first)?.owner;
        let goes_under =
            |it: &Event| it.to == End::Zone(Zone::RuneDeck) && card(it).is_some_and(|it| it.owner == owner);
        let differs = |event: &Event| card(event).map(|it| it.printed) != card(first).map(|it| it.printed);
        let matters = events.iter().all(|it| is_open(it) && goes_under(it)) && events.iter().any(differs);
        Some(owner).filter(|&owner| matters && self.by_hand.has(owner))
    }

    pub(crate) fn begin_batch_order(&mut self, player: PlayerId, events: Events, cause: Cause<'l>) {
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
