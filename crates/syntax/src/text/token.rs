use rift_ir::{Name, OwnAction, Power};

use super::{Form, Span};

/// A word, number, symbol or name of card text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// How the grammar spells it.
    pub word: &'static str,
    pub value: Value,
    /// Whether it was written with a final -s: a plural, or a verb in the third person.
    pub inflected: bool,
    pub span: Span,
}

/// What a token means beyond its canonical spelling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    None,
    /// A number or an ordinal.
    Number(Figure),
    Energy(Figure),
    Power(Power),
    /// A tag, a token's name, a card's name or a word to vote for.
    Name(Name),
    Keyword(Name, Option<Figure>),
    /// A verb that the set defines, with the number in its brackets.
    Verb(OwnAction, Form, Option<Figure>),
    /// The text between quotation marks.
    Quote(Span),
}

/// A number as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Literal(i32),
    /// `X`, in a definition.
    Parameter,
}
