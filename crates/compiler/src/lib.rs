//! Compiles card text to rift's IR.

pub mod lint;
pub mod set;
pub mod teach;
pub mod text;
