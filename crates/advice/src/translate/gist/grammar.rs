//! The classes of words and phrases, and the files that define them. `docs/extending.md` has their notation.

use std::sync::LazyLock;

use rift_ir::Name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::word::Endings;
use crate::translate::pattern::Tests;
use crate::translate::table::Form;

pub static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
    Grammar::new(&[
        include_str!("grammar/small_words.txt"),
        include_str!("grammar/verbs.txt"),
        include_str!("grammar/names.txt"),
        include_str!("grammar/amounts.txt"),
        include_str!("grammar/things.txt"),
        include_str!("grammar/orders.txt"),
        include_str!("grammar/events.txt"),
        include_str!("grammar/facts.txt"),
        include_str!("grammar/statements.txt"),
        include_str!("grammar/sentences.txt"),
        include_str!("grammar/abilities.txt"),
    ])
});

/// An index into [`Grammar::classes`].
pub type ClassId = usize;

#[derive(Default)]
pub struct Grammar {
    pub classes: Vec<Class>,
    pub(super) named: FxHashMap<&'static str, ClassId>,
    /// By their first word.
    pub phrases: FxHashMap<Name, Vec<Phrase>>,
    /// Every word of a phrase.
    pub words: FxHashSet<Name>,
    pub rule_count: usize,
    /// The lines that could not be read. A test sees that there are none.
    pub faults: Vec<String>,
}

#[derive(Default)]
pub struct Class {
    pub rules: Vec<Rule>,
    /// Any token that passes one of these belongs to it.
    pub tests: Tests,
    pub has_phrases: bool,
    /// The endings that some rule asks of it, or of a class that it is the chief part of.
    pub endings: Endings,
}

/// Some words in a row, each with any ending.
pub struct Phrase {
    pub class: ClassId,
    /// After the first.
    pub rest: Vec<Name>,
    pub cost: u32,
    /// What a card says for it.
    pub wording: &'static str,
}

#[derive(Default)]
pub struct Rule {
    /// Its place among all the rules.
    pub index: usize,
    pub slots: Vec<Slot>,
    pub is_unordered: bool,
    /// The kinds of text that it is for, if not all.
    pub hosts: Option<&'static str>,
    pub cost: u32,
    pub wording: Vec<Piece>,
}

pub struct Slot {
    pub class: ClassId,
    pub presence: Presence,
    /// What its chief word has to end in, and what it must not.
    pub with: Endings,
    pub without: Endings,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Once,
    /// With the cost of its absence.
    Optional(u32),
    Repeated,
    /// It follows, but is left for another rule.
    Ahead,
    NotAhead,
}

pub enum Piece {
    Word(&'static str),
    /// The wording of a slot, or else a word in its place.
    Slot(usize, Form, Option<&'static str>),
    /// With its first word, a verb, made to agree with the subject before it.
    Agreeing(Box<Piece>),
}

impl Grammar {
    /// The class of whole texts.
    pub fn text(&self) -> ClassId {
        self.named["text"]
    }

    /// The class of what may be passed over.
    pub fn noise(&self) -> ClassId {
        self.named["noise"]
    }
}
