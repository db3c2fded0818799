//! Putting a card in a zone off the board, which killing, drawing and the like all come to.

use rift_ir::{CardType, Zone};

use crate::{End, Event, Flags, Game, How, Object, ObjectId};

impl Game<'_> {
    /// Whether an object can go to the zone that an event sends it to, if it sends it to one.
    pub(crate) fn can_be_put(&self, event: &Event, object: &Object) -> bool {
        match event.to {
            End::Zone(Zone::ChampionZone) => self.players[object.owner.index()].champion_zone.is_empty(),
            End::Zone(zone) => {
                // Only a legend that an effect added can leave its zone (107.4.d.2).
                let removable = !object.is_fixture() || (object.is(CardType::Legend) && object.has(Flags::TOKEN));
                removable && (zone != object.zone || matches!(zone, Zone::Deck | Zone::RuneDeck))
            }
            End::None | End::At(_) | End::Host(_) | End::Mark(_) | End::Held { .. } => true,
        }
    }

    pub(crate) fn send(&mut self, id: ObjectId, event: &mut Event, banisher: Option<ObjectId>) {
        let End::Zone(zone) = event.to else { return };
        self.cleanup_due |= event.leaves_board() && !self.at(id.slot).is(CardType::Rune);
        let thing = self.change_zone(id, zone);
        event.subject = Some(thing);
        if self.at(id.slot).has(Flags::GONE) {
            return;
        }
        if event.how.contains(How::BOTTOM) {
            self.bury_top(id.slot);
        } else if event.how.intersects(How::DEPTH) && zone == Zone::Deck {
            let deck = self.pile_of(id.slot);
            let place = deck.len().saturating_sub(event.how.depth() + 1);
            deck[place..].rotate_right(1);
        }
        let object = self.at_mut(id.slot);
        match zone {
            Zone::Banishment => object.link = banisher,
            Zone::Facedown => {
                let controller = event.by.unwrap_or(object.owner);
                (object.location, object.controller, object.keeper) = (event.at, controller, controller);
                object.flags |= Flags::JUST_HIDDEN;
            }
            _ => {}
        }
    }
}
