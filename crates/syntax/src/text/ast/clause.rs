//! Clauses. One form serves instructions, statements, events and conditions.

use rift_ir::{Aspect, Domain, Name};

use super::{
    Adjunct, Amount, DeckEnd, Degree, Figure, Form, Junction, Keyword, Likeness, Limit, List, Measure, Noun, Price,
    Property, Quantity, Side, Span, Spanned, StatName, State, Time, Verb, Zones,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    pub span: Span,
    pub shape: Shape,
    pub subject: Option<Term>,
    pub mood: Mood,
    /// The main verb. After "is" it may be an adjective.
    pub verb: VerbWord,
    /// The further verbs of a list such as "attack or defend".
    pub more_verbs: Vec<VerbWord>,
    pub junction: Junction,
    pub object: Option<Term>,
    pub adjuncts: Vec<Adjunct>,
}

/// Clauses that say what happens or what is so.
pub type Facts = List<Clause>;

/// What a clause leaves out, or takes from the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Full,
    /// It borrows the verb: "... and 1 to each other unit".
    Gapped,
    /// It borrows the subject: "... and is stunned".
    Continued,
    /// It borrows the subject and the helping verbs, with their "not": "haven't played a unit or discarded a card".
    Governed,
    /// "There is ...". What there is, is the object.
    Existential,
}

/// What the helping verbs and the verb's form say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mood {
    pub modal: Option<Modal>,
    pub is_negated: bool,
    pub voice: Voice,
    pub tense: Tense,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modal {
    May,
    Can,
    Must,
    Would,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Voice {
    #[default]
    Active,
    /// With "is": a passive, or a state.
    Is,
    Becomes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tense {
    #[default]
    Present,
    /// The past and the perfect.
    Past,
}

/// A verb, or an adjective in a verb's place, which is a form of `Be`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VerbWord {
    pub span: Span,
    pub verb: Verb,
    pub form: Form,
    /// The state that the same word names: "stunned", "ready", "attack".
    pub state: Option<State>,
    /// It has the -s of the third person.
    pub is_inflected: bool,
    /// It is "get", which is "have" but for telling of a change.
    pub is_get: bool,
}

/// A subject, an object, or what follows a preposition.
pub type Term = Spanned<TermKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum TermKind {
    Noun(Noun),
    Zones(Zones),
    DeckEnd(DeckEnd),
    Anywhere,
    /// "Each other", or with `true` "each other's location".
    EachOther {
        is_location: bool,
    },
    /// "Conquering or holding".
    Scoring(Scoring),
    Amount(Amount),
    /// "4 [M]", after "to" or "by".
    Might(Figure),
    Measure(Box<Measure>),
    Counters(Box<super::Counters>),
    /// Damage as a subject: "your damage", "damage to me".
    Damage {
        is_yours: bool,
        measure: Box<Measure>,
        to: Option<Box<Term>>,
    },
    Price(Price),
    /// "[1] less", "[1] or [A] less".
    CostChange {
        options: Vec<Price>,
        degree: Degree,
    },
    CostPart(Box<CostPart>),
    /// `COST`, in a keyword's definition.
    CostParameter,
    /// `OBJECTS`, in a keyword's definition.
    ObjectsParameter,
    Property(Box<Property>),
    /// "[2] or less".
    Limits(Vec<Limit>),
    /// "Within 3 points of the Victory Score".
    Within {
        distance: Figure,
        of: Amount,
    },
    /// "Its Might increased by 2", after "has".
    Restated {
        bearer: Noun,
        stat: StatName,
        change: Box<Clause>,
    },
    Likeness(Box<Likeness>),
    ControlOf(Noun),
    CopyOf(Box<Copies>),
    TextOf {
        owner: Noun,
        is_effect_text: bool,
    },
    /// "All 4 tags", "all of the following tags among them — ...".
    Tags {
        count: Option<Figure>,
        names: Vec<Name>,
    },
    /// "3 or more different domains among ...".
    Assortment {
        quantity: Quantity,
        aspect: Aspect,
        among: Noun,
    },
    /// "A tag", "a card type".
    Aspect(Aspect),
    Domains(Vec<Domain>),
    /// Words to vote for.
    Ballot(Vec<Name>),
    /// "Either those cards or the rest".
    Piles(Vec<Noun>),
    /// "Me and no other unit".
    Only {
        one: Noun,
        none: Noun,
    },
    /// "Only me".
    OnlyThat(Noun),
    TheGame,
    /// "On top", after a search.
    SearchedTop,
    Chance(Box<super::Chance>),
    /// "Your Main Deck for a unit".
    Searched {
        place: Box<Term>,
        sought: Noun,
    },
    Time(Box<Time>),
    /// A time as a subject: "a combat that I was in".
    Stretch(Box<Stretch>),
    /// "Have them discard 1": the clause has the subject.
    Caused(Box<Clause>),
    /// "Choose not to ready me".
    Declined(Box<Clause>),
    /// "Choose one —", after other clauses.
    Modes(Box<super::Block>),
    /// "The battlefield it replaced".
    Replaced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    Conquering,
    Holding,
    Either,
}

/// "Friendly [Repeat] costs", "optional additional costs you pay", "the additional cost".
#[derive(Clone, Debug, PartialEq)]
pub struct CostPart {
    /// Whose cost it is, from before the phrase or after it.
    pub owners: Vec<Noun>,
    pub side: Option<Side>,
    pub which: WhichCost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WhichCost {
    Keyword(Keyword),
    Additional,
    Optional,
}

/// "An additional copy of it".
#[derive(Clone, Debug, PartialEq)]
pub struct Copies {
    pub count: Option<Figure>,
    pub of: Noun,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    pub time: Time,
    /// "Where you are the attacker".
    pub is_your_attack: bool,
    /// "That I was in".
    pub fighter: Option<Noun>,
    pub at: Option<Term>,
}
