//! Compiles card text to rift's IR, and the IR back to English.

pub mod set;
pub mod text;
