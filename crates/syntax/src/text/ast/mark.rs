//! Counters, as the subject or the object of a clause.

use rift_ir::{CounterKind, Name};

use super::{Adjunct, Clause, Figure, List, Noun, Number, Quantity, Span, Verb};

/// "2 Mist counters on a unit".
#[derive(Clone, Debug, PartialEq)]
pub struct Counters {
    pub kinds: List<Counted>,
    /// "Equal to my Might", before the holder.
    pub scale: Option<Adjunct>,
    /// The verb of "have counters put on me".
    pub done: Option<Verb>,
    pub place: Option<CounterPlace>,
}

/// So many counters of one kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Counted {
    pub span: Span,
    pub share: CounterShare,
    pub owner: Option<Noun>,
    pub is_additional: bool,
    /// `None` if the noun is left out: "put that many on it".
    pub kind: Option<CounterKind>,
    pub number: Number,
    pub is_of_each_kind: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CounterShare {
    /// No determiner, or "a number of".
    Bare,
    /// "A", "another".
    A,
    Any,
    /// "All", "each", and "the" or an owner by itself.
    All,
    /// "That", "those".
    Those,
    No,
    Quantity(Quantity),
    Nth(Figure),
    Last,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CounterPlace {
    pub preposition: Preposition,
    pub holders: Noun,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preposition {
    On,
    From,
    Among,
    FromAmong,
    /// "With a counter on it": the holder that the sentence has already named.
    OnIt,
}

/// After "for each": "Mist counter on me", "of your Echo counters", "counter removed this way".
#[derive(Clone, Debug, PartialEq)]
pub struct CounterCount {
    pub name: Option<Name>,
    pub owner: Option<Noun>,
    pub place: Option<CounterPlace>,
    pub clause: Option<Clause>,
}
