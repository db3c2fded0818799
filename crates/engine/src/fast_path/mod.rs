//! The short cuts that the engine takes, and the switch that turns them off.
//!
//! Invariant: a game goes the same way with them and without. A soak test plays each game both ways and compares.

mod board_query;
pub(crate) mod hints;
mod local;
pub(crate) mod locality;
mod plain_payment;
mod playable;
mod roster;
mod unseen;

pub(crate) use board_query::BoardQuery;
pub(crate) use playable::Window;

/// Whether a game takes short cuts. One that records a trace does not, so that every event and passive is in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FastPaths {
    #[default]
    Taken,
    Avoided,
}

impl crate::Game<'_> {
    pub fn set_fast_paths(&mut self, fast_paths: FastPaths) {
        self.fast_paths = fast_paths;
    }
}
