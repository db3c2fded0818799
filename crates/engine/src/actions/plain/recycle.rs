//! Recycling puts a card at the bottom of its deck.

use rift_ir::{CardType, Zone};

use super::PlainAction;
use crate::{End, Event, How, Object};

pub(super) struct Recycle;

impl PlainAction for Recycle {
    const SENDS_TO: Option<Zone> = Some(Zone::Deck);
    const HOW: How = How::BOTTOM;

    fn describe(object: &Object, event: Event) -> Event {
        if object.is(CardType::Rune) { Event { to: End::Zone(Zone::RuneDeck), ..event } } else { event }
    }
}
