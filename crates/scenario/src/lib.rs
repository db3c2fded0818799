//! The test language of rift, its generated probes and its snapshots.
//!
//! A [`Script`] is a test's lines, understood. A [`Suite`] runs tests on the cards of a set, probes whatever
//! they leave unexecuted, and makes each card's [`Snapshot`]. A [`Session`] goes the other way, from a game that is
//! being played to the lines of a test. `docs/testing.md` is the reference of the language.

mod blank;
mod catalog;
mod coverage;
mod describe;
mod expectations;
mod failure;
mod narration;
mod outline;
mod probe;
mod proof;
mod run;
mod script;
mod session;
mod snapshot;
mod suite;
mod table;
mod vacuous;
mod words;

pub use catalog::Catalog;
pub use describe::{describe_answer, describe_decision};
pub use failure::Failure;
pub use narration::Narrator;
pub use proof::{Proofs, Section, Untestable};
pub use script::{Misreading, Script};
pub use session::Session;
pub use snapshot::{Likeness, Snapshot};
pub use suite::{CardOutcome, Suite, TestOutcome};
pub use words::{period as describe_period, symbols as describe_resources};
