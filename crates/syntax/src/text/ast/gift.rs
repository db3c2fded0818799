//! What can be given to an object, or said to be had by it.

use rift_ir::{Aspect, Borrowed, Domain, Name};

use super::{Amount, Cost, Keyword, Line, Noun, Operator, Spanned};

pub type Gift = Spanned<GiftKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum GiftKind {
    /// "+2 [M]", "an additional -1 [M]", "+[M] equal to ...".
    Might {
        is_additional: bool,
        sign: Operator,
        amount: Option<Amount>,
    },
    /// "[Assault 2]", "[Repeat] [1]", "[Shield] equal to ...".
    Keyword {
        keyword: Keyword,
        argument: Option<Argument>,
    },
    /// Abilities in quotation marks.
    Quote(Vec<Line>),
    /// "Its keywords", "the text of ...".
    Borrowed {
        what: Borrowed,
        from: Noun,
    },
    AllAbilities,
    NoAbilities,
    Named(NamedWord),
    Tag(Name),
    Domain(Domain),
}

/// What is written after a keyword.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Cost(Cost),
    EqualTo(Amount),
    Objects(Noun),
    Quote(Vec<Line>),
}

/// "The named tag", "that name".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedWord {
    pub aspect: Aspect,
    /// With "that", which may also point at a thing's own name.
    pub is_demonstrative: bool,
}
