//! Killing sends a permanent from the board to the trash.

use rift_ir::{CardType, Zone};

use super::PlainAction;
use crate::{Event, Game, Object};

pub(super) struct Kill;

impl PlainAction for Kill {
    const SENDS_TO: Option<Zone> = Some(Zone::Trash);

    fn is_possible(_: &Game, _: &Event, object: &Object) -> bool {
        object.zone == Zone::Board && (object.is_permanent() || object.is(CardType::Rune))
    }
}
