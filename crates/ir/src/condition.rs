use macro_rules_attribute::apply;

use crate::{Amount, Comparison, EventPattern, Filter, Name, Selector, Time};

/// Something that is true or false of the game.
#[apply(node!)]
pub enum Condition {
    /// The subject is there, and all of it passes the filters. For an object that this ability saw or made leave the
    /// board, it reads what the object last was: "if I was Mighty", "if I died alone".
    Is {
        subject: Selector,
        filters: Vec<Filter>,
    },
    /// The selector yields something: "if you control a Poro". Of what `Effect::Record` bound, it says that the
    /// instruction was really performed (359.3.e.14.b): "if you do".
    Exists {
        what: Selector,
    },
    /// The event has happened this turn.
    Happened {
        event: Box<EventPattern>,
    },
    /// It never says that a `Count` or a `Times` is at least 1, which are `Exists` and `Happened`.
    Compare {
        amount: Amount,
        is: Comparison,
    },
    /// An optional cost of this card was paid (356.4.f.1). With no keyword it is the additional cost of the same text,
    /// which inside a keyword's expansion is that keyword's own. With one, it is the additional or alternative cost
    /// that this keyword gives the card.
    Paid {
        #[schemars(with = "Option<String>")]
        keyword: Option<Name>,
    },
    /// The amount is even, or else odd. Null is neither.
    Parity {
        amount: Amount,
        is_even: bool,
    },
    During {
        time: Time,
    },
    /// A dependent keyword (727) beside what it is short for. The card has the keyword as a characteristic.
    Keyword {
        #[schemars(with = "String")]
        name: Name,
        value: Option<i32>,
        means: Box<Condition>,
    },
    Not {
        condition: Box<Condition>,
    },
    And {
        conditions: Vec<Condition>,
    },
    Or {
        conditions: Vec<Condition>,
    },
}

impl Condition {
    pub fn exists(what: Selector) -> Self {
        Self::Exists { what }
    }

    pub fn happened(event: EventPattern) -> Self {
        Self::Happened { event: Box::new(event) }
    }

    /// The amount is at least 1.
    pub fn some(amount: Amount) -> Self {
        match amount {
            Amount::Count { of } => Self::Exists { what: *of },
            Amount::Times { event } => Self::Happened { event },
            amount => Self::Compare { amount, is: Comparison::at_least(1) },
        }
    }

    /// The comparison, in its canonical form.
    pub fn compare(amount: Amount, is: Comparison) -> Self {
        if is == Comparison::at_least(1) { Self::some(amount) } else { Self::Compare { amount, is } }
    }

    pub fn as_exists(&self) -> Option<&Selector> {
        if let Self::Exists { what } = self { Some(what) } else { None }
    }

    pub fn as_happened(&self) -> Option<&EventPattern> {
        if let Self::Happened { event } = self { Some(event) } else { None }
    }
}
