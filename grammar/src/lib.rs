//! The grammar of rift's card language, and its prelude.

/// The standard tokens and shorthand keywords, as a `.rift` file.
pub const PRELUDE: &str = include_str!("../prelude.rift");
