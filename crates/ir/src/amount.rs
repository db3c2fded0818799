use macro_rules_attribute::apply;

use crate::{Aspect, EventPattern, Name, Role, Selector, Var};

/// A number. One that reads something no longer there is null: an instruction that needs it is ignored, and a
/// comparison with it is false (359.3.e.12).
#[apply(node!)]
pub enum Amount {
    Number {
        value: i32,
    },
    /// The value of the keyword whose expansion this is.
    Parameter,
    /// "That much": the sum of the amounts bound with `Role::Amount`, or the number picked for `Any`.
    Bound {
        var: Var,
    },
    /// Inside a `By`, the amount that an earlier `By` bound while the current performer was performing.
    Share {
        var: Var,
    },
    /// "Any amount": the performer picks a number that they can pay, and it is bound to `var`.
    Any {
        var: Var,
    },
    /// What a variable holds counts even if it was spent or has ceased to exist.
    Count {
        of: Box<Selector>,
    },
    /// A stat of one thing, or its total over several.
    Of {
        stat: Stat,
        of: Box<Selector>,
    },
    Highest {
        stat: Stat,
        among: Box<Selector>,
    },
    Lowest {
        stat: Stat,
        among: Box<Selector>,
    },
    /// How many different domains, tags, types... there are among things. If `only` names some, just those count.
    Variety {
        aspect: Aspect,
        among: Box<Selector>,
        #[schemars(with = "Vec<String>")]
        only: Vec<Name>,
    },
    /// How many times the event has happened this turn. Plays count from finalization (420.4.b).
    Times {
        event: Box<EventPattern>,
    },
    /// The sum of the amounts of this turn's matching events: points scored, Power spent.
    Tally {
        event: Box<EventPattern>,
    },
    /// How many different subjects, performers or locations this turn's matching events had: "two units have moved
    /// this turn".
    Distinct {
        event: Box<EventPattern>,
        role: Role,
    },
    /// What some coins or dice came to. `of` is a variable that a `Record` or a pattern bound to their events.
    Results {
        reading: crate::Reading,
        of: Box<Selector>,
    },
    VictoryScore,
    Sum {
        terms: Vec<Amount>,
    },
    /// "N for each X" is the product of N and a count. A factor of 1 is left out.
    Product {
        factors: Vec<Amount>,
    },
    /// "Half", and "for every 3", which rounds down.
    Quotient {
        of: Box<Amount>,
        by: u32,
        rounds_up: bool,
    },
    /// Never below 0.
    Difference {
        from: Box<Amount>,
        minus: Box<Amount>,
    },
}

/// A number that an object or a player has.
#[apply(part!)]
#[derive(Copy)]
pub enum Stat {
    Might,
    /// Might as the layer of traits leaves it (143.2.a).
    BaseMight,
    /// An Equipment's printed Might bonus.
    Bonus,
    /// The printed Energy cost (206).
    Energy,
    /// The number of Power symbols in the printed cost.
    Power,
    /// The Energy that was really paid to play it.
    EnergySpent,
    Damage,
    Buffs,
    /// The counters on an object or a player.
    Counters {
        of: crate::CounterKind,
    },
    /// The summed value of a keyword: "my [Assault]".
    Keyword {
        #[schemars(with = "String")]
        name: Name,
    },
    /// How many times it is empowered (442.1.c.1).
    Empowered,
    Points,
    Xp,
    /// How many turns a player has begun, this one included.
    Turns,
    /// The damage that a player assigned beyond lethal in the current combat.
    ExcessDamage,
}

/// The right-hand side of a comparison: "3 or less".
#[apply(part!)]
pub struct Comparison {
    pub relation: Relation,
    pub amount: Amount,
}

#[apply(part!)]
#[derive(Copy)]
pub enum Relation {
    Less,
    AtMost,
    Exactly,
    AtLeast,
    Greater,
}

impl Comparison {
    pub fn exactly(amount: impl Into<Amount>) -> Self {
        Self { relation: Relation::Exactly, amount: amount.into() }
    }

    pub fn at_most(amount: impl Into<Amount>) -> Self {
        Self { relation: Relation::AtMost, amount: amount.into() }
    }

    pub const fn at_least(value: i32) -> Self {
        Self { relation: Relation::AtLeast, amount: Amount::Number { value } }
    }
}

impl Relation {
    pub fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Exactly => left == right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}

impl From<i32> for Amount {
    fn from(value: i32) -> Self {
        Self::Number { value }
    }
}
