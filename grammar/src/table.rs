//! The grammar as data, which `build/` writes from the `.pest` files.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

// `Rule`, the sorted `WORDS`, `EXPRESSIONS`, and `LINE`, which is the body of the rule `line`.
include!(concat!(env!("OUT_DIR"), "/table.rs"));

/// A place in [`EXPRESSIONS`].
pub type Id = u16;

pub struct Expression {
    pub step: Step,
    /// The words that it tests for at the place where it starts.
    pub starts: WordSet,
    /// Whether it succeeds, reading nothing, before any other word.
    pub passes: bool,
}

pub enum Step {
    /// Any one of [`Expression::starts`].
    Word,
    End,
    Rule(Rule, Id),
    Sequence(&'static [Id]),
    Choice(&'static [Id]),
    Optional(Id),
    Repeat(Id),
    Ahead(Id),
    NotAhead(Id),
}

/// A place in [`WORDS`], or the one past it for a word that the grammar lacks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Word(usize);

impl Word {
    /// The end of the line, which is spelled as nothing and so sorts first.
    pub const END: Self = Self(0);

    pub fn spelled(text: &str) -> Self {
        static PLACES: LazyLock<FxHashMap<&str, usize>> =
            LazyLock::new(|| WORDS.into_iter().zip(0..).skip(1).collect());
        Self(PLACES.get(text).copied().unwrap_or(WORD_COUNT))
    }
}

#[derive(Clone, Copy, Default)]
pub struct WordSet([u64; WORD_COUNT / 64 + 1]);

impl WordSet {
    pub fn contains(&self, Word(place): Word) -> bool {
        self.0[place / 64] >> (place % 64) & 1 == 1
    }

    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own |= other);
    }

    pub fn spellings(&self) -> Vec<&'static str> {
        (0..WORD_COUNT).filter(|place| self.contains(Word(*place))).map(|place| WORDS[place]).collect()
    }
}
