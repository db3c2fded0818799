//! Banishing sends a card to banishment, from wherever it is.

use rift_ir::Zone;

use super::PlainAction;

pub(super) struct Banish;

impl PlainAction for Banish {
    const SENDS_TO: Option<Zone> = Some(Zone::Banishment);
}
