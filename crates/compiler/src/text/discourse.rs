//! What lowering notes for the passes after it: what the text mentions, where it refers back, and what it demands.
//!
//! Everything is placed by its position in the text, so the order in which phrases are lowered does not matter.

use rift_ir1::{Amount, Condition, Selector, Var};

use super::Span;
use super::lower::Verb;
use super::sort::{Kinds, Need, Sort, Sorts};

#[derive(Clone, Debug)]
pub struct Discourse {
    pub sorts: Sorts,
    pub mentions: Vec<Placed<Mention>>,
    pub amounts: Vec<Placed<Amount>>,
    pub deeds: Vec<Placed<Deed>>,
    pub anaphors: Vec<Anaphor>,
    pub demands: Vec<Demand>,
    /// The clauses that several players each carry out.
    pub shared: Vec<Span>,
    /// The places that ask whether the card's additional cost was paid.
    pub paid: Vec<Span>,
    /// Variables that only stand for something else.
    pub aliases: Vec<(Var, Selector)>,
}

/// Something that later words may refer to, and the stretch of text in which they may.
#[derive(Clone, Debug)]
pub struct Placed<T> {
    pub item: T,
    pub words: Span,
    pub reach: Span,
}

impl<T> Placed<T> {
    /// In reach from the end of its words, until [`Discourse::close`] ends that.
    pub fn after(words: Span, item: T) -> Self {
        Self { item, reach: words.end..usize::MAX, words }
    }
}

/// Objects, players or locations that the text has spoken of.
#[derive(Clone, Debug)]
pub struct Mention {
    pub selector: Selector,
    pub number: Number,
    pub rank: Rank,
    /// Where the clause that made the mention starts.
    pub clause: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    One,
    Many,
    /// "Gear" and "Equipment", and each member of a group in turn.
    Either,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    /// Referred to only if nothing else fits.
    Weak,
    /// Spoken of for the first time.
    Fresh,
    /// The subject of a clause, or spoken of again.
    Topic,
    /// Fresh, and sent off the board by its own clause.
    Departed,
    /// Cards that were looked at or revealed, which "one" and "the rest" are taken from.
    Pool,
    /// One of two groups that a pool was split into.
    Pile,
}

/// An instruction or an event that "if you do", "this way" and "the killed unit" can refer to.
#[derive(Clone, Debug)]
pub struct Deed {
    pub verb: Verb,
    pub objects: Selector,
    pub doers: Selector,
    /// That it was done. An event has no such thing.
    pub done: Option<Condition>,
    /// Whether the card's other abilities can refer to it too, as they can to what was done while playing it.
    pub lasting: bool,
}

/// Words that refer back. Until they are resolved, the IR reads `var` in their place.
#[derive(Clone, Debug)]
pub struct Anaphor {
    pub var: Var,
    pub words: Span,
    pub seeks: Seeks,
    /// Where its clause starts.
    pub clause: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Seeks {
    /// "It", "its".
    It(Need),
    /// "Them", "they", "their".
    Them(Need),
    /// "That unit", "those cards", "that player".
    That(Sort, Number),
    /// "There", "that battlefield".
    Place(Kinds),
    /// What "another" or "different" is other than.
    Contrast(Sort),
    /// The cards that a bare "one" is taken from.
    Pool,
    Rest,
    /// The first or the second of the two things just spoken of.
    OfPair(usize),
    /// What an earlier instruction acted on.
    Objects(Verb),
    /// The players who carried out the last instruction.
    Doers(Option<Verb>),
    /// "If you do".
    Done(Option<Verb>),
    /// "That much".
    Amount,
}

/// A noun, and what its place in the sentence needs it to be.
#[derive(Clone, Debug)]
pub struct Demand {
    pub selector: Selector,
    pub words: Span,
    pub need: Need,
}

impl Discourse {
    pub fn new(this: Kinds) -> Self {
        Self {
            sorts: Sorts { this, ranges: Vec::new() },
            mentions: Vec::new(),
            amounts: Vec::new(),
            deeds: Vec::new(),
            anaphors: Vec::new(),
            demands: Vec::new(),
            shared: Vec::new(),
            paid: Vec::new(),
            aliases: Vec::new(),
        }
    }

    /// Puts everything that was spoken of in these words out of the reach of what follows them.
    pub fn close(&mut self, words: &Span) {
        self.close_mentions(words);
        close_all(&mut self.amounts, words);
        close_all(&mut self.deeds, words);
    }

    pub fn close_mentions(&mut self, words: &Span) {
        close_all(&mut self.mentions, words);
    }
}

fn close_all<T>(items: &mut [Placed<T>], words: &Span) {
    for item in items.iter_mut().filter(|item| words.contains(&item.words.start)) {
        item.reach.end = item.reach.end.min(words.end);
    }
}
