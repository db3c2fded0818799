//! What can be wrong with a card's text.

use std::ops::Range;

/// Bytes of the card's text or of its effect text.
type Span = Range<usize>;

/// One thing wrong with a card's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub kind: ProblemKind,
    /// The text that every span of this problem is in.
    pub field: Field,
    pub message: String,
    /// The words at fault.
    pub label: Label,
    /// Other words that bear on it.
    pub related: Vec<Label>,
    pub help: Option<String>,
    /// The number of the Core Rule that it breaks.
    pub rule: Option<&'static str>,
    pub repair: Option<Repair>,
    /// Where the wording was not understood: the canonical words that could have stood at the label.
    pub expected: Vec<&'static str>,
}

/// One of a card's two texts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Field {
    #[default]
    Text,
    Effect,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    pub message: String,
}

/// An edit that mends a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    pub span: Span,
    pub replacement: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ProblemKind {
    /// The words are known, but not in this order.
    NotUnderstood,
    /// The sentence parses, but the language has no meaning for this combination.
    Unsupported,
    /// The text stops in the middle of a sentence.
    Unfinished,
    UnknownWord,
    /// A capitalised word that is no tag, token or card name.
    UnknownName,
    UnknownKeyword,
    /// A counter or a status.
    UnknownMark,
    /// A character or a bracketed symbol that card text does not use.
    UnknownSymbol,
    /// A bracket, parenthesis or quotation mark without its partner.
    Unbalanced,
    /// The text is too long, too deeply nested or has too large a number.
    Limit,
    /// A keyword on a type of card that cannot have it.
    KeywordOnWrongType,
    /// A keyword without its cost or effect, or with a parameter that it does not take.
    KeywordParameter,
    /// A token described otherwise than it is defined.
    TokenMismatch,
    /// A pronoun with nothing to refer to.
    NoReferent,
    AmbiguousReferent,
    /// A condition, a duration or the like that could belong to more than one thing.
    Ambiguous,
    /// "If you do", "instead", "otherwise" or "the additional cost" with nothing before it.
    NothingBefore,
    /// An action or a description that does not apply to this kind of object.
    WrongObject,
    /// "Here" on a card that has no location.
    NoLocation,
    /// An ability that this type of card cannot have.
    WrongCardType,
    /// An action whose own text has not compiled.
    BrokenAction,
}

/// How sure the compiler is that the fault is the card's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Wrong,
    Ambiguous,
    /// The wording may be fine.
    NotUnderstood,
}

impl ProblemKind {
    pub fn verdict(self) -> Verdict {
        match self {
            Self::NotUnderstood | Self::Unsupported => Verdict::NotUnderstood,
            Self::AmbiguousReferent | Self::Ambiguous => Verdict::Ambiguous,
            _ => Verdict::Wrong,
        }
    }
}

impl Problem {
    pub fn new(kind: ProblemKind, span: impl Into<Span>, message: impl Into<String>) -> Self {
        Self {
            kind,
            field: Field::Text,
            message: message.into(),
            label: Label { span: span.into(), message: String::new() },
            related: Vec::new(),
            help: None,
            rule: None,
            repair: None,
            expected: Vec::new(),
        }
    }

    pub fn labelled(mut self, message: impl Into<String>) -> Self {
        self.label.message = message.into();
        self
    }

    pub fn related(mut self, span: impl Into<Span>, message: impl Into<String>) -> Self {
        self.related.push(Label { span: span.into(), message: message.into() });
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn rule(mut self, number: &'static str) -> Self {
        self.rule = Some(number);
        self
    }

    pub fn repair(mut self, span: impl Into<Span>, replacement: impl Into<String>) -> Self {
        self.repair = Some(Repair { span: span.into(), replacement: replacement.into() });
        self
    }
}
