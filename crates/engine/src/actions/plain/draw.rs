//! Drawing puts a card in its owner's hand. Running out of cards is in `take`.

use rift_ir::Zone;

use super::PlainAction;

pub(super) struct Draw;

impl PlainAction for Draw {
    const SENDS_TO: Option<Zone> = Some(Zone::Hand);
}
