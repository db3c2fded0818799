//! What a designer is told about a text: why it is refused, how to mend it, and what is suspicious in one that compiles.

pub mod lint;
mod review;
pub mod teach;
mod translate;

pub use review::{Review, Setting};
