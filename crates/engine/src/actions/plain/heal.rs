//! Healing clears all of a unit's damage.

use rift_ir::Zone;

use super::PlainAction;
use crate::library::Reads;
use crate::{Event, Game, Object, ObjectId, Players};

pub(super) struct Heal;

impl PlainAction for Heal {
    fn describe(object: &Object, event: Event) -> Event {
        Event { amount: object.damage, ..event }
    }

    fn is_possible(_: &Game, _: &Event, object: &Object) -> bool {
        object.zone == Zone::Board && object.is_unit() && object.damage > 0
    }

    fn apply(game: &mut Game, id: ObjectId, event: &mut Event) -> Reads {
        let unit = game.at_mut(id.slot);
        (event.amount, unit.damage, unit.damaged_by) = (unit.damage, 0, Players::default());
        Reads::STATUS
    }
}
