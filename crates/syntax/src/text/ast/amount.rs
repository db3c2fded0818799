//! Numbers, prices and comparisons.

use rift_ir::{Aspect, Currency, Name, Power, Relation};

use super::{Clause, Figure, Keyword, Noun, Span, Spanned, Verb};

pub type Amount = Spanned<AmountKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum AmountKind {
    Figure(Figure),
    Arithmetic {
        left: Box<Amount>,
        operator: Operator,
        right: Box<Amount>,
    },
    Multiple {
        factor: Figure,
        of: Box<Amount>,
    },
    Half {
        of: Box<Amount>,
        rounding: Option<Degree>,
    },
    /// "That much", "that damage", "the XP spent this way".
    ThatMuch {
        unit: Option<Unit>,
        verb: Option<Verb>,
    },
    NumberOf(Box<Countable>),
    /// "The highest Might among ...".
    Extreme {
        degree: Degree,
        stat: StatName,
        among: Box<Noun>,
    },
    VictoryScore,
    /// "The result" of dice, or with a degree "the highest result".
    Result(Option<Degree>),
    /// "The XP you've gained this turn".
    Total {
        measure: Box<Measure>,
        clause: Box<Clause>,
    },
    /// "The difference between ... and ...", or between the stats of a pair.
    Gap(Box<Amount>, Option<Box<Amount>>),
    /// "Its Might", "the total Might of your units".
    Stat {
        bearer: Box<Noun>,
        is_total: bool,
        stat: StatName,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Plus,
    Minus,
}

/// "More", "highest" and "rounded up", or their opposites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Degree {
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StatName {
    pub span: Span,
    pub kind: StatKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StatKind {
    Might,
    BaseMight,
    Bonus,
    /// One part of a card's cost, or the whole.
    Cost(Option<Currency>),
    Points,
    Xp,
    Damage,
    Counters(Option<Name>),
    Keyword(Keyword),
}

/// What stands after "for each" or "the number of".
pub type Countable = Spanned<CountableKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum CountableKind {
    Things(Noun),
    Coins(super::CoinSide),
    /// "Die that shows a 6".
    Dice(super::Showing),
    /// "Every 3 units".
    Batch {
        size: Figure,
        of: Box<Countable>,
    },
    /// "Of the following tags among your units — ...".
    Tags {
        among: Noun,
        names: Vec<Name>,
    },
    Variety {
        aspect: Aspect,
        among: Noun,
    },
    /// "Time I've moved this turn".
    Times(Box<Clause>),
    /// "Energy in its cost".
    CostUnits {
        currency: Currency,
        of: Noun,
    },
    /// "XP you have", "point you scored this turn".
    Measured {
        unit: Unit,
        clause: Option<Box<Clause>>,
    },
    /// "Damage on me".
    Marked {
        unit: Unit,
        on: Noun,
    },
    Counters(Box<super::CounterCount>),
    /// "One killed this way".
    Passive(Box<Clause>),
}

/// How many: of a choice ("up to 2") or of a test ("2 or more").
pub type Quantity = Spanned<QuantityKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum QuantityKind {
    /// "Any number", "any amount".
    Any,
    OneOrBoth,
    OneOr(Figure),
    Count {
        relation: Option<Relation>,
        count: Box<Amount>,
    },
    /// "1 more", "2 less".
    Increment {
        degree: Degree,
        count: Box<Amount>,
    },
}

/// "Once", "twice", "3 or more times", "an additional time".
#[derive(Clone, Debug, PartialEq)]
pub struct Repetition {
    pub span: Span,
    pub relation: Option<Relation>,
    /// `None` is "any number of times".
    pub count: Option<Amount>,
    pub is_extra: bool,
}

/// "3 XP", "combat damage", "that much Energy".
#[derive(Clone, Debug, PartialEq)]
pub struct Measure {
    pub span: Span,
    pub share: Option<Share>,
    pub qualifiers: Vec<Qualifier>,
    pub unit: Unit,
    /// The symbols that are counted, in "that much [A]".
    pub symbols: Option<Price>,
    /// "That would be dealt to me".
    pub pending: Option<Clause>,
}

/// How much of a measure is meant.
#[derive(Clone, Debug, PartialEq)]
pub enum Share {
    Quantity(Quantity),
    /// "1 of that damage".
    PartOfThat(Quantity),
    A,
    All,
    Any,
    No,
    Compared(Degree),
    Double,
    /// "The next 3", "their next".
    Next {
        owner: Option<Noun>,
        count: Option<Amount>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    Additional,
    Bonus,
    Combat,
    NonCombat,
    Excess,
    Lethal,
    Spell,
    Ability,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Damage,
    Resources,
    Xp,
    Points,
    Energy,
    Power,
    Might,
    Counters(rift_ir::CounterKind),
}

/// Symbols of Energy and Power.
#[derive(Clone, Debug, PartialEq)]
pub struct Price {
    pub span: Span,
    pub energy: Vec<Figure>,
    pub power: Vec<Power>,
}

/// A test of a stat.
pub type Property = Spanned<PropertyKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum PropertyKind {
    /// "3 [M] or less", "total Might 5 or more".
    Limits { is_total: bool, stat: StatName, limits: Vec<Limit> },
    /// "Less Might than me", "the same cost as it". With no rival, it is the thing last spoken of.
    Versus { contrasts: Vec<(Relation, StatName)>, rival: Option<Value> },
    /// "The most Might".
    Best { degree: Degree, stat: StatName },
    /// "The most cards in hand".
    Most { degree: Degree, things: Noun },
}

/// "No more than [2]". With no relation it is a bare value.
#[derive(Clone, Debug, PartialEq)]
pub struct Limit {
    pub span: Span,
    pub relation: Option<Relation>,
    pub value: Value,
    /// "[M]" or "Might" follows the number.
    pub is_might: bool,
}

/// What a stat is compared with.
pub type Value = Spanned<ValueKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum ValueKind {
    Price(Price),
    Amount(Amount),
    /// "2 more than ...", "[1] less than ...".
    Offset {
        by: Figure,
        is_energy: bool,
        degree: Degree,
        than: Box<Value>,
    },
    /// A thing, which stands for its own value of the stat. "Mine" is "me".
    Noun(Noun),
    /// "Than that unit had".
    Former(Noun),
}
