//! The grammar of rift's card language, and its prelude.

mod driver;
mod table;

pub use driver::{Failure, Phrase, parse};
pub use table::Rule;

/// The standard tokens and shorthand keywords, as a `.rift` file.
pub const PRELUDE: &str = include_str!("../prelude.rift");

/// Every lower-case word that the grammar quotes.
pub fn words() -> impl Iterator<Item = &'static str> {
    table::WORDS.iter().copied().filter(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase()))
}
