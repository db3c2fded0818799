//! Readying an exhausted object.

use super::PlainAction;
use crate::library::Reads;
use crate::{Event, Flags, Game, Object, ObjectId};

pub(super) struct Ready;

impl PlainAction for Ready {
    fn is_possible(_: &Game, _: &Event, object: &Object) -> bool {
        object.has(Flags::EXHAUSTED)
    }

    fn apply(game: &mut Game, id: ObjectId, _: &mut Event) -> Reads {
        game.set_exhausted(id.slot, false);
        Reads::READINESS
    }
}
