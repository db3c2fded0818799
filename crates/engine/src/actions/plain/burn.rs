//! Burning sends a card from a deck to the trash. Running out of cards is in `take`.

use rift_ir::Zone;

use super::PlainAction;

pub(super) struct Burn;

impl PlainAction for Burn {
    const SENDS_TO: Option<Zone> = Some(Zone::Trash);
}
