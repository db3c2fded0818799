//! Putting a buff on a unit that has room for one (702.3).

use rift_ir::{Limit, Zone};

use super::PlainAction;
use crate::library::Reads;
use crate::{Event, Game, Object, ObjectId};

pub(super) struct Buff;

impl PlainAction for Buff {
    fn is_possible(game: &Game, _: &Event, object: &Object) -> bool {
        object.zone == Zone::Board && object.is_unit() && game.has_room(Limit::Buffs, object, object.buffs)
    }

    fn apply(game: &mut Game, id: ObjectId, _: &mut Event) -> Reads {
        game.at_mut(id.slot).buffs += 1;
        Reads::ARITHMETIC
    }
}
