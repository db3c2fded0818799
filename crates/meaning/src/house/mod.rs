//! The house rules, which `docs/house-rules.md` states: chance, searching, copies and banishing for a time.

mod banish;
mod chance;
mod copy;
mod random;
mod search;

pub use chance::{Tosses, asks_outcome};
pub use random::attach_at_random;
