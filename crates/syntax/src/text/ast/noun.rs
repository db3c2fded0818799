//! Noun phrases: objects, players, locations and zones.

use rift_ir::{Action, Aspect, Currency, Domain, Name, Period, Zone};

use super::{
    Amount, Clause, Figure, Gift, Junction, Keyword, List, Measure, Property, Quantity, Scoring, Span, Spanned, Term,
    Verb,
};

pub type Noun = Spanned<NounKind>;

/// A possessive is the noun that it is made from: "your" is `You`.
#[derive(Clone, Debug, PartialEq)]
pub enum NounKind {
    You,
    Me,
    This,
    Here,
    There,
    Anyone,
    NoOne,
    Pronoun(Pronoun),
    /// "Those that are stunned".
    Subset {
        whole: Span,
        relatives: List<Clause>,
    },
    /// "One of your units", "each of them".
    Partitive {
        share: Determiner,
        whole: Box<Noun>,
    },
    /// A number that stands for that many cards: "recycle 3 from your trash".
    Portion {
        quantity: Quantity,
        from: Option<Box<Restriction>>,
        /// It is the word "one", which can stand for one of the things just spoken of.
        is_one: bool,
    },
    /// "The top 2 cards of your Main Deck".
    Top {
        count: Option<Box<Amount>>,
        of_runes: bool,
        deck: Option<Box<ZoneName>>,
    },
    /// "The rest", "the other 2".
    Rest {
        count: Option<Figure>,
    },
    /// "Those you didn't draw".
    PassedOver {
        verb: Option<Verb>,
    },
    /// "The one with less Might".
    TheOne(Vec<Restriction>),
    /// "The copy", "the copies".
    TheCopy(Number),
    /// "A random unit", "a card at random".
    Random(Box<Noun>),
    Phrase(Box<NounPhrase>),
    List(List<Noun>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pronoun {
    It,
    Its,
    Itself,
    /// "They", "them", "themselves", "those", "both".
    They,
    Their,
    /// "We" and "our": this card and the thing last spoken of.
    We,
    Mine,
    Either,
    Neither,
    Each,
}

/// "Another exhausted friendly unit or gear here".
#[derive(Clone, Debug, PartialEq)]
pub struct NounPhrase {
    pub owner: Option<Noun>,
    pub determiner: Option<Determiner>,
    pub adjectives: Vec<Adjective>,
    pub head: Head,
    pub number: Number,
    pub restrictions: Vec<Restriction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    One,
    Many,
    /// "Gear" and "Equipment", and each member of a group in turn.
    Either,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Determiner {
    A,
    Another,
    Any,
    ANumberOf,
    The,
    This,
    That,
    /// "Those", "these two".
    Those(Option<Figure>),
    /// "Each" and "every".
    Each,
    All,
    Both,
    No,
    Multiple,
    More,
    Fewer,
    Quantity(Quantity),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Head {
    /// Nouns that qualify one another, "unit token", with the alternatives after them, "or enemy gear".
    Things {
        kinds: Vec<Kind>,
        junction: Junction,
        alternatives: Vec<Alternative>,
    },
    Player(PlayerWord),
    Place(PlaceWord),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Alternative {
    pub span: Span,
    pub adjectives: Vec<Adjective>,
    pub kinds: Vec<Kind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Unit,
    Gear,
    Spell,
    Rune,
    Legend,
    Battlefield,
    Card,
    Token,
    Permanent,
    Champion,
    ChosenChampion,
    /// Also "effect" and "trigger".
    Ability,
    ActivatedAbility,
    Buff,
    Something,
    /// A tag, or a token's name.
    Name(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerWord {
    Player,
    Opponent,
    Owner,
    Controller,
    Ally,
    Teammate,
    Attacker,
    Defender,
    TurnPlayer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceWord {
    Battlefield,
    Base,
    Location,
    Destination,
}

pub type Adjective = Spanned<AdjectiveKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum AdjectiveKind {
    Side(Side),
    Contrast(Contrast),
    /// Any one of these: "stunned or exhausted".
    States(Vec<State>),
    Domains(Vec<Domain>),
    Non(Box<Adjective>),
    /// A noun after "non".
    Kind(Kind),
    /// "3 [M]".
    Might(Figure),
    Ordinal(Figure),
    Next,
    /// "Conquer", before "effects".
    EffectOf(Action),
    Activated,
    Triggered,
    Signature,
    Random,
    /// "Killed", "revealed".
    Participle(Verb),
    /// `UNIT` or the like, in an action's definition, is "that unit" with this.
    Given,
    Keyword(Keyword),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Friendly,
    Enemy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contrast {
    Other,
    Different,
    Same,
    Only,
    Remaining,
    Additional,
    Original,
    Previous,
    /// "A single battlefield": the same one for all.
    Single,
}

/// A way that something can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Ready,
    Exhausted,
    Stunned,
    Buffed,
    Unbuffed,
    Damaged,
    Undamaged,
    Empowered,
    Mighty,
    Attacking,
    Defending,
    Alone,
    Attached,
    Detached,
    Equipped,
    Unequipped,
    Transformed,
    Untransformed,
    Occupied,
    Unoccupied,
    Uncontrolled,
    Open,
    Facedown,
    Empty,
    /// A status that the set defines.
    Named(Name),
}

/// What follows a noun and narrows it.
pub type Restriction = Spanned<RestrictionKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum RestrictionKind {
    At(Term),
    From(Term),
    FromAmong(Noun),
    Anywhere,
    Everywhere,
    InFight(Period),
    /// "Attached", "attacking alone".
    States(Vec<State>),
    /// "With ...", and among which things "the most" is meant.
    With {
        features: Vec<Feature>,
        rivals: Option<Noun>,
    },
    Without(Feature),
    /// A clause whose object is the thing: "you control".
    Gap(Box<Clause>),
    /// Clauses whose subject is the thing: "that's stunned".
    Relatives(List<Clause>),
    /// "Attached to me", "killed this way".
    Passive(Box<Clause>),
    /// "Where you have units".
    Where(Box<Clause>),
    /// "Whose Might is 3 or less", as a fact with "its".
    Whose(Box<Clause>),
    Costing(Term),
    OtherThan(Noun),
    Else,
    Of(Noun),
    On(Noun),
    /// "For conquering here".
    ForScoring {
        scoring: Scoring,
        at: Term,
    },
    Named(Name),
    NamedAsMe,
    BeyondFirst,
    Choosing(Noun),
    /// Of a player: "with more units than you".
    Possessing {
        things: Noun,
        than: Option<Noun>,
    },
    /// Of a location: "with an enemy unit".
    OccupiedBy(Noun),
    OfYourChoice,
    OfTheirChoice,
}

/// What stands after "with".
pub type Feature = Spanned<FeatureKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum FeatureKind {
    Property(Box<Property>),
    Measure(Box<Measure>),
    Counters(Box<super::Counters>),
    /// "A Power cost".
    Costed(Currency),
    Gifts(List<Gift>),
    Likeness(Box<Likeness>),
    Buff,
    Damage,
    /// "An Equipment attached".
    Attached(Name),
}

/// "The same name as me", "different names".
#[derive(Clone, Debug, PartialEq)]
pub struct Likeness {
    pub is_same: bool,
    pub aspect: Aspect,
    pub other: Option<Noun>,
}

/// "Your hand or trash", "anywhere other than your hand".
#[derive(Clone, Debug, PartialEq)]
pub struct Zones {
    pub is_outside: bool,
    pub zones: Vec<ZoneName>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ZoneName {
    pub span: Span,
    pub owner: Option<Noun>,
    pub determiner: Option<Determiner>,
    pub zone: Zone,
    pub number: Number,
}

/// "The top or bottom of your Main Deck".
#[derive(Clone, Debug, PartialEq)]
pub struct DeckEnd {
    pub top: bool,
    pub bottom: bool,
    pub deck: Box<ZoneName>,
}
