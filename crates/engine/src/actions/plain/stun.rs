//! Stunning a unit, which then deals no combat damage this turn (424).

use rift_ir::Zone;

use super::PlainAction;
use crate::library::Reads;
use crate::{Event, Flags, Game, Object, ObjectId};

pub(super) struct Stun;

impl PlainAction for Stun {
    fn is_possible(_: &Game, _: &Event, object: &Object) -> bool {
        object.zone == Zone::Board && object.is_unit() && !object.has(Flags::STUNNED)
    }

    fn apply(game: &mut Game, id: ObjectId, _: &mut Event) -> Reads {
        game.at_mut(id.slot).flags.insert(Flags::STUNNED);
        Reads::STATUS
    }
}
