//! The Riftbound Core Rules as a state machine. It knows no card and no English.
//!
//! A [`Game`] is plain data that asks questions. It evaluates the IR's pure queries itself, and when an effect must
//! run it halts with a [`Cursor`] for the interpreter to step. Numbers in comments are rules of the version in
//! [`rift_ir::RULES_VERSION`].

mod actions;
mod context;
mod decision;
mod events;
mod fast_path;
mod fault;
mod game;
mod house;
mod id;
mod inspect;
mod invariants;
mod keywords;
mod layers;
mod library;
mod machine;
mod marks;
mod mode;
mod object;
mod observe;
mod play;
mod position;
mod privacy;
mod query;
mod running;
mod tally;
mod trace;
mod turn;
mod zones;

pub use actions::GameAction;
pub use context::{Cursor, Things};
pub use decision::{AbilityInfo, Answer, Decision, Pace, Question, Way};
pub use events::{End, Event, Events, How};
pub use fast_path::FastPaths;
pub use fault::Fault;
pub use game::{Battlefield, Game};
pub use house::Misfit;
pub use id::*;
pub use inspect::ChainItem;
pub use library::{Index, Library, LibraryError};
pub use machine::Halt;
pub use marks::Held;
pub use mode::Mode;
pub use object::{Flags, Object};
pub use observe::Observation;
pub use play::{Deciding, DefaultPayment, Matter};
pub use position::{Position, Spot};
pub use query::{Scope, Seen};
pub use tally::Tally;
pub use trace::{Entry, Part};
pub use turn::{Combat, Deck, Showdown};
