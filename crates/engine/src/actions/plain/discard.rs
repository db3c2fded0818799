//! Discarding sends a card from a hand to the trash.

use rift_ir::Zone;

use super::PlainAction;
use crate::{Event, Game, Object};

pub(super) struct Discard;

impl PlainAction for Discard {
    const SENDS_TO: Option<Zone> = Some(Zone::Trash);

    fn is_possible(_: &Game, _: &Event, object: &Object) -> bool {
        object.zone == Zone::Hand
    }
}
