//! Compiles card text to rift's IR, and the IR back to English.

pub mod explain;
pub mod lint;
pub mod render;
pub mod set;
pub mod teach;
pub mod text;
