//! The phrases that open a sentence or follow a verb.

use rift_ir::{Aspect, CostPart, FirstPlayer, Period};

use super::{
    Amount, Copies, Countable, Duration, Edge, Facts, Figure, Gift, Keyword, List, Noun, Operator, Price, Repetition,
    Side, Span, Spanned, State, Term, Time,
};

pub type Adjunct = Spanned<AdjunctKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum AdjunctKind {
    // What a set's action takes.
    /// The 2 of "[Haunt 2]". Its span is that of the verb.
    Number(Figure),
    CostArgument(super::Cost),
    EffectArgument(Vec<super::Sentence>),

    // When.
    Occasions(List<Occasion>),
    /// "As you play me".
    As(Facts),
    Condition(Conditional),
    EvenIf(Facts),
    AsThough(Facts),
    Otherwise,
    Duration(Duration),
    During(Time),
    /// "In combat", "in a showdown".
    InFight(Period),
    /// "During showdowns here".
    FightHere(Period),
    OutsideOf(Time),
    EachTurn,
    /// "Once each turn".
    Frequency(Repetition),
    Repetition(Repetition),
    ForNthTime(Figure),
    AtOnce,
    AnyTime,
    AfterAttack,
    AfterThisTurn,
    WhileAssigning,
    /// "While paying for spells", "when paying this spell's cost".
    WhilePaying(Noun),
    TurnOrder(FirstPlayer),

    // Where and with what.
    To(Term),
    ToOrFrom(Term),
    At(Term),
    /// "Is put on me".
    On(Noun),
    /// "Give a unit 2 Mist counters".
    Counters(Box<super::Counters>),
    From(Term),
    /// "Third from the top", with the deck if it is named there.
    Depth(Figure, Option<Term>),
    FromAmong(Noun),
    With(Term),
    By(Term),
    /// A preposition whose noun stands outside the clause: "the battlefield I moved to".
    Stranded {
        to: bool,
        from: bool,
    },
    /// "Split among ...".
    Among(Noun),
    Than(Noun),
    Gifts(List<Gift>),
    State(State),
    /// "Friendly", before "to it".
    Side(Side),

    /// ", each with ...", which describes the object.
    Describing(Box<super::Restriction>),
    /// "With their hands revealed".
    Exposed(Term),

    // How much.
    EqualTo(Amount),
    Plus(Operator, Amount),
    /// "Plus 1 exhausted rune".
    PlusThings(Noun),
    ForEach(Vec<Countable>),
    Minimum(Bound),
    Maximum(Bound),
    DownTo(Figure),
    AndCopies(Copies),

    // At what cost.
    Ignoring(CostPart),
    Reducing {
        part: CostPart,
        by: Term,
        for_each: Option<Vec<Countable>>,
    },
    ForPrice(Price),
    ForParameter,
    /// "As an additional cost (to play ...)".
    ExtraCost(Option<Noun>),
    InsteadOf(Term),
    /// "To play a spell", after a payment.
    Purpose(Noun),
    /// "Only to play spells or use abilities".
    SpentOn(Vec<Noun>),
    /// "For this spell", "to play me".
    ForThis,

    // How.
    AsKeyword(Keyword),
    InAddition(Aspect),
    Adverb(Adverb),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adverb {
    Only,
    Also,
    Already,
    Alone,
    Again,
    Now,
    NoLonger,
    First,
    Last,
    Back,
    Each,
    /// Of "burn out".
    Out,
    Instead,
    ThisWay,
    AnyOrder,
    AtRandom,
    /// Of "choose new targets for", which leaves the other choices as they are.
    OnlyTargets,
    InATie,
    InCleanup,
    StandardMove,
    AsDamage,
    ViceVersa,
    OneOnOne,
    EvenFromFacedown,
    UnderYourControl,
}

/// What follows "to a minimum of".
#[derive(Clone, Debug, PartialEq)]
pub enum Bound {
    Price(Price),
    /// "4 [M]": a limit on the result.
    Value(Figure),
    /// "+4 [M]": a limit on the change.
    Change(Figure),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Conditional {
    pub span: Span,
    pub connective: Connective,
    pub facts: Facts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connective {
    If,
    While,
    Unless,
}

pub type Occasion = Spanned<OccasionKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum OccasionKind {
    When(Facts),
    Moment(Box<Edge>),
    /// "The first time ...", or with no number "the next time ...".
    Nth {
        n: Option<Figure>,
        /// "The next three times".
        uses: Option<Figure>,
        each_turn: Option<Span>,
        duration: Option<Box<Duration>>,
        facts: Facts,
    },
}
