//! Empowering an object, as often as it can be (442).

use rift_ir::{Limit, Zone};

use super::PlainAction;
use crate::library::Reads;
use crate::{Event, Game, Object, ObjectId};

pub(super) struct Empower;

impl PlainAction for Empower {
    fn is_possible(game: &Game, _: &Event, object: &Object) -> bool {
        object.zone == Zone::Board && game.has_room(Limit::Empowered, object, object.empowered)
    }

    fn apply(game: &mut Game, id: ObjectId, _: &mut Event) -> Reads {
        game.at_mut(id.slot).empowered += 1;
        Reads::STATUS
    }
}
