//! Builds the typed tree from the parser's. Each function reads one rule of the grammar, or a few alternatives.

mod adjunct;
mod amount;
mod clause;
mod gift;
mod house;
mod line;
mod mark;
mod noun;
mod parts;
mod restriction;
mod term;
mod time;

use parts::Parts;

use super::{Line, Span};
use crate::text::{self, Names, SyntaxError};

/// Why a line has no typed tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unread {
    Syntax(Vec<SyntaxError>),
    /// The words parse, but make no phrase of the language.
    Words(Span),
    /// A list has both "and" and "or". The span is the second of them.
    MixedList(Span),
}

type Built<T> = Result<T, Unread>;

/// The text being read. A quotation inside it is parsed by itself.
#[derive(Clone, Copy)]
struct Text<'t> {
    source: &'t str,
    names: &'t dyn Names,
}

/// Reads each ability in a part of `source`.
pub fn read(source: &str, part: text::Span, names: &dyn Names) -> Vec<Result<Line, Unread>> {
    let trees = text::parse(source, part, names).into_iter();
    trees.map(|tree| Parts::read(tree.map_err(Unread::Syntax)?.root(), Text { source, names }, line::line)).collect()
}
