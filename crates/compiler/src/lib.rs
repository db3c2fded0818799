//! Compiles whole sets to rift's IR, with the advice on each card.

pub mod complete;
pub mod set;

pub use rift_advice::{lint, teach};
pub use rift_text as text;
