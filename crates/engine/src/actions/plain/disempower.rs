//! Disempowering an object, which removes one of its Empowered statuses (443.1.b).

use super::PlainAction;
use crate::library::Reads;
use crate::{Event, Game, Object, ObjectId};

pub(super) struct Disempower;

impl PlainAction for Disempower {
    fn is_possible(_: &Game, _: &Event, object: &Object) -> bool {
        object.empowered > 0
    }

    fn apply(game: &mut Game, id: ObjectId, _: &mut Event) -> Reads {
        game.at_mut(id.slot).empowered -= 1;
        Reads::STATUS
    }
}
