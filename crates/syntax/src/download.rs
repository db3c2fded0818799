//! What a file says of itself when it was downloaded from a card database.

use std::cmp::Reverse;
use std::ops::Range;

use crate::Span;

/// One printing of a card. Of several, the greatest gives the wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Printing {
    pub errata: Errata,
    /// Greater for a later set.
    pub release: usize,
    pub edition: Edition,
    /// Showcase printings are numbered after the rest of their set.
    pub number: Reverse<u32>,
}

/// Whether a database brings the text of its cards up to date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Errata {
    Missing,
    Applied,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edition {
    /// Other art, or a signature. It may leave out reminder text and tags.
    Alternate,
    Regular,
}

/// A part of a database's list of cards.
#[derive(Clone, Debug)]
pub struct Page {
    /// The same for all pages of one list.
    pub list: String,
    /// The places in the list that it stands for, counted from 0.
    pub entries: Range<u64>,
    /// The length of the whole list.
    pub total: u64,
    /// Where the file gives that length.
    pub span: Span,
}
