//! The requests that say what is wrong with a draft or a set.

mod elsewhere;
mod inputs;
pub(crate) mod review;
pub(crate) mod snapshots;
pub(crate) mod tests;
