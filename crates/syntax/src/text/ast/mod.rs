//! The typed syntax tree of card text: a struct or an enum for each kind of phrase.
//!
//! This is the last stage that sees English. Determiner, number, tense, voice, negation and conjunction are fields.
//!
//! **Invariant: the tree is built from every token.** A word that the builder has no place for is an error.
//!
//! **Invariant: the tree holds no text.** It has declared names, and spans for messages.

mod adjunct;
mod amount;
mod build;
mod clause;
mod gift;
mod house;
mod line;
mod mark;
mod noun;
mod time;

pub use adjunct::*;
pub use amount::*;
pub use build::{Unread, read};
pub use clause::*;
pub use gift::*;
pub use house::*;
pub use line::*;
pub use mark::*;
pub use noun::*;
pub use time::*;

pub use super::{Figure, Form, Verb};

/// Bytes of the text that a phrase was read from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// From the start of this to the end of `other`.
    pub fn to(self, other: Self) -> Self {
        Self { start: self.start, end: other.end }
    }

    /// From the end of this to the end of `other`.
    pub fn then(self, other: Self) -> Self {
        Self { start: self.end, end: other.end }
    }

    /// All that comes after this.
    pub fn onwards(self) -> Self {
        Self { start: self.end, end: usize::MAX }
    }

    pub fn contains(self, at: usize) -> bool {
        (self.start..self.end).contains(&at)
    }
}

impl From<super::Span> for Span {
    fn from(range: super::Span) -> Self {
        Self { start: range.start, end: range.end }
    }
}

impl From<Span> for super::Span {
    fn from(span: Span) -> Self {
        span.start..span.end
    }
}

/// A phrase that takes one of several forms, and where it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Spanned<T> {
    pub span: Span,
    pub kind: T,
}

/// Phrases joined by one conjunction. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct List<T> {
    pub span: Span,
    pub junction: Junction,
    pub items: Vec<T>,
}

impl<T> List<T> {
    /// The item of a list that has only one.
    pub fn sole(&self) -> Option<&T> {
        if let [item] = &self.items[..] { Some(item) } else { None }
    }
}

/// "And/or" is `Or`. A list of one is `And`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Junction {
    And,
    Or,
}
