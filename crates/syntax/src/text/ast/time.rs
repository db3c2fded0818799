//! Times, moments and durations.

use rift_ir::Period;

use super::{Clause, Determiner, Facts, Figure, Noun, Span, Spanned, Term};

/// "Your next turn", "a showdown".
#[derive(Clone, Debug, PartialEq)]
pub struct Time {
    pub span: Span,
    pub owner: Option<Noun>,
    pub determiner: Option<Determiner>,
    pub which: Option<WhichTime>,
    pub period: Period,
}

#[derive(Clone, Debug, PartialEq)]
pub enum WhichTime {
    Ordinals(Vec<Figure>),
    Next,
    Extra,
}

/// "The start of your Beginning Phase".
#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub span: Span,
    pub boundary: Boundary,
    /// It has no article: "end of turn".
    pub is_clipped: bool,
    pub time: Time,
    pub at: Option<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boundary {
    Start,
    End,
}

pub type Duration = Spanned<DurationKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum DurationKind {
    /// "This turn", "for the rest of this combat".
    This(Period),
    RestOfGame,
    /// "This game", which can also look back.
    ThisGame,
    UntilEdge(Box<Edge>),
    UntilTime(Box<Time>),
    Until(Box<Clause>),
    /// "For as long as ...".
    While(Facts),
}
