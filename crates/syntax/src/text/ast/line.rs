//! A line of a card, and its sentences.

use rift_ir::{Aspect, Domain, Name};

use super::{
    Adjunct, Clause, Conditional, Duration, Figure, Gift, Kind, List, Noun, Price, Quantity, Repetition, Span, Spanned,
};

/// One ability.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub span: Span,
    /// The keywords whose arrows stand before it: "[Level 3][>]".
    pub gates: Vec<Keyword>,
    pub body: Body,
    /// Where the line last says "the rest", which shows that what comes before picks from a group.
    pub remainder: Option<Span>,
    /// It tells things apart by their order, as "the second" and "at each of them to the other" do.
    pub is_ordered: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    /// "[Assault 2], [Shield]". The riders are sentences about the last keyword.
    Keywords {
        uses: Vec<KeywordUse>,
        riders: Vec<Sentence>,
    },
    Activated {
        cost: Cost,
        sentences: Vec<Sentence>,
    },
    Prose(Vec<Sentence>),
    /// The `while` of a status.
    Condition(super::Facts),
    /// The `lasts` of a status.
    Duration(Duration),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keyword {
    pub span: Span,
    pub name: Name,
    pub value: Option<Figure>,
}

/// A keyword that a card has, with each of its alternative costs.
#[derive(Clone, Debug, PartialEq)]
pub struct KeywordUse {
    pub span: Span,
    pub keyword: Keyword,
    pub costs: Vec<Cost>,
    /// What follows the cost, after an arrow.
    pub effect: Option<Vec<Sentence>>,
    /// "[Show Off] a unit".
    pub objects: Option<Noun>,
}

pub type Cost = List<CostStep>;

#[derive(Clone, Debug, PartialEq)]
pub enum CostStep {
    Exhaust,
    Price(Price),
    /// `COST`, in a keyword's definition.
    Parameter,
    Action(Box<Clause>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sentence {
    pub span: Span,
    /// It opens with "then".
    pub is_sequel: bool,
    /// The phrases before a comma at the start: "when ...", "if ...", "this turn".
    pub leads: Vec<Adjunct>,
    pub steps: Vec<Step>,
    /// What stands in place of clauses, or after them.
    pub block: Option<Block>,
    /// "Instead", wherever it stands in the sentence.
    pub instead: Option<Span>,
    /// Somewhere it says "I", "me" or "this" of the card.
    pub names_card: bool,
}

/// A clause, and how it is joined to the one before.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub joiner: Joiner,
    /// A comma stands before the joiner.
    pub is_set_off: bool,
    /// "... and if I'm ready, draw 1".
    pub condition: Option<Conditional>,
    pub clause: Clause,
}

/// The first step's is `Then`. A bare comma joins as the last word of its list does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joiner {
    And,
    Then,
    Or,
    /// What comes before is the cost of what comes after (740.4.a).
    To,
}

pub type Block = Spanned<BlockKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum BlockKind {
    /// "Do this: ...".
    Reflexive { is_optional: bool, times: Option<Repetition>, sentences: Vec<Sentence> },
    /// "Choose one —".
    Modes { is_optional: bool, quantity: Quantity, fresh: Option<Freshness>, modes: Vec<Vec<Sentence>> },
    /// "Choose one at random —".
    RandomModes(Vec<Vec<Sentence>>),
    /// "Choose one to give me this turn —".
    GiftModes { count: Figure, to: Noun, duration: Option<Duration>, modes: Vec<List<Gift>> },
    /// "An opponent chooses one —".
    Offer { chooser: Noun, modes: Vec<Vec<Sentence>> },
    /// "Do one of the following based on its domain:".
    Cases { count: Option<Figure>, basis: Option<(Noun, Aspect)>, cases: Vec<Case> },
    /// "Use only during your turn".
    Usage { of: Used, limits: Vec<Adjunct> },
    /// "Any amount of your damage is enough to kill enemy units".
    Lethal { quantity: Quantity, dealer: Noun, victims: Noun },
    /// "Your deck can have any number of cards named ...".
    Copies(Quantity),
    /// "Choose up to 3 different legends in addition to your starting legend".
    MoreLegends { quantity: Quantity, are_different: bool },
    /// "Add one of those legends to your Legend Zone", and for how long.
    AddLegend(Option<Box<Adjunct>>),
    /// `EFFECT`, in a keyword's definition.
    Parameter,
}

/// "That you haven't chosen (this turn)".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    Turn,
    Game,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub span: Span,
    pub label: Option<CaseLabel>,
    pub sentences: Vec<Sentence>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CaseLabel {
    Domain(Domain),
    Kind(Vec<Kind>),
}

/// What a sentence with "only" limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Used {
    /// "This ability", "it", or nothing.
    This,
    /// "This Energy".
    Resource,
    /// "My abilities".
    OwnAbilities,
}
