//! Exhausting a ready object (415).

use rift_ir::Zone;

use super::PlainAction;
use crate::library::Reads;
use crate::{Event, Flags, Game, Object, ObjectId};

pub(super) struct Exhaust;

impl PlainAction for Exhaust {
    fn is_possible(_: &Game, _: &Event, object: &Object) -> bool {
        object.zone == Zone::Board && !object.has(Flags::EXHAUSTED)
    }

    fn apply(game: &mut Game, id: ObjectId, _: &mut Event) -> Reads {
        game.set_exhausted(id.slot, true);
        Reads::READINESS
    }
}
