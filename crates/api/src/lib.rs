//! The public library of rift. Use it through the `rift` package, which documents it.
//!
//! Every type here is its own, so that the crates below are free to change.

#![warn(missing_docs)]

mod bot;
mod cards;
mod diagnostic;
mod error;
mod game;
mod testing;
mod view;

pub use bot::Bot;
pub use cards::{Cards, Deck};
pub use diagnostic::{Diagnostic, Severity};
pub use error::Error;
pub use game::{Deciding, Game, Mode};
pub use testing::TestResult;
pub use view::{Choice, ChoiceKind, Decision, Marks, Object, Player, Zone};
