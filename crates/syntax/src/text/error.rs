use super::Span;

/// Why a line of card text has no tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub fault: Fault,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    UnknownWord,
    /// A capitalised word in the middle of a sentence that is no declared name.
    UnknownName,
    /// A word in brackets that is no declared keyword.
    UnknownKeyword,
    /// Some word and "counter", which is no declared counter.
    UnknownCounter,
    /// A capitalised word where a status could stand, which is no declared name.
    UnknownStatus,
    UnknownSymbol,
    /// A bracket, parenthesis or quotation mark without its partner.
    Unbalanced,
    NumberTooLarge,
    TooLong,
    TooDeep,
    /// The grammar cannot go on with this word. `expected` holds the canonical words that it could go on with.
    Unexpected {
        expected: Vec<&'static str>,
    },
    /// The line ends too soon. The span is its last sentence.
    Unfinished {
        expected: Vec<&'static str>,
    },
}
