//! The grammar of rift's card language, and its prelude.

mod parse;
mod switches;

use std::collections::BTreeSet;
use std::sync::LazyLock;

pub use generated::Rule;
pub use parse::{Failure, Phrase, accepts, parse};

/// The standard tokens and shorthand keywords, as a `.rift` file.
pub const PRELUDE: &str = include_str!("../prelude.rift");

macro_rules! grammar {
    ($($file:literal),*) => {
        mod generated {
            #[derive(pest_derive::Parser)]
            $(#[grammar = $file])*
            pub struct Grammar;
        }

        const FILES: &[&str] = &[$(include_str!(concat!("../", $file))),*];
    };
}

grammar!(
    "line.pest",
    "clause.pest",
    "complement.pest",
    "noun.pest",
    "amount.pest",
    "house.pest",
    "marks.pest",
    "words.pest",
    "shortcuts.pest"
);

/// Every word, mark and class of tokens that the grammar quotes.
pub fn quoted() -> &'static BTreeSet<&'static str> {
    static QUOTED: LazyLock<BTreeSet<&str>> = LazyLock::new(|| literals().map(str::trim_end).collect());
    &QUOTED
}

fn literals() -> impl Iterator<Item = &'static str> {
    let code = FILES.iter().flat_map(|file| file.lines()).filter_map(|line| line.split("//").next());
    code.flat_map(|line| line.split('"').skip(1).step_by(2)).filter(|literal| !literal.is_empty())
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_literal_is_one_word_and_a_space() {
        for literal in super::literals() {
            assert!(
                literal.split_once(' ').is_some_and(|(word, rest)| !word.is_empty() && rest.is_empty()),
                "{literal:?}"
            );
        }
    }
}
