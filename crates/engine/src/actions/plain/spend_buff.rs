//! Spending a buff, which only its unit's controller can.

use super::PlainAction;
use crate::library::Reads;
use crate::{Event, Game, Object, ObjectId};

pub(super) struct SpendBuff;

impl PlainAction for SpendBuff {
    fn is_possible(_: &Game, event: &Event, object: &Object) -> bool {
        object.buffs > 0 && event.by == Some(object.controller)
    }

    fn apply(game: &mut Game, id: ObjectId, _: &mut Event) -> Reads {
        game.at_mut(id.slot).buffs -= 1;
        Reads::ARITHMETIC
    }
}
