//! Transforming turns a card with two faces over. To any other it does nothing.

use rift_ir::Zone;

use super::PlainAction;
use crate::library::Reads;
use crate::{Event, Game, Object, ObjectId};

pub(super) struct Transform;

impl PlainAction for Transform {
    fn is_possible(game: &Game, _: &Event, object: &Object) -> bool {
        object.zone == Zone::Board && game.back_of(object).is_some()
    }

    fn apply(game: &mut Game, id: ObjectId, _: &mut Event) -> Reads {
        game.turn_over(id)
    }
}
