use macro_rules_attribute::apply;

use crate::{Amount, Comparison, EventPattern, Filter, Name, Relation, Selector, Time};

/// Something that is true or false of the game.
#[apply(node!)]
pub enum Condition {
    /// The subject is there, and all of it passes the filters. For an object that this ability saw or made leave the
    /// board, it reads what the object last was: "if I was Mighty", "if I died alone".
    Is {
        subject: Selector,
        filters: Vec<Filter>,
    },
    /// "If you control a Poro", "if a unit died this turn" and "if you do" each say that a count is at least 1.
    Compare {
        amount: Amount,
        is: Comparison,
    },
    /// This card's own optional additional cost was paid (356.4.f.1).
    Paid,
    During {
        time: Time,
    },
    /// A dependent keyword (727) beside what it is short for. The card has the keyword as a characteristic.
    Keyword {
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
    /// The selector yields something. Of what `Effect::Record` bound, it says that the instruction was really performed
    /// (359.3.e.14.b).
    pub fn exists(what: Selector) -> Self {
        Self::some(Amount::Count { of: Box::new(what) })
    }

    /// The event has happened this turn.
    pub fn happened(event: EventPattern) -> Self {
        Self::some(Amount::Times { event: Box::new(event) })
    }

    pub fn some(amount: Amount) -> Self {
        Self::Compare { amount, is: Comparison::at_least(1) }
    }

    /// The amount that this says is at least 1.
    #[inline]
    pub fn as_some(&self) -> Option<&Amount> {
        match self {
            Self::Compare {
                amount,
                is: Comparison { relation: Relation::AtLeast, amount: Amount::Number { value: 1 } },
            } => Some(amount),
            _ => None,
        }
    }

    pub fn as_exists(&self) -> Option<&Selector> {
        if let Amount::Count { of } = self.as_some()? { Some(of) } else { None }
    }

    pub fn as_happened(&self) -> Option<&EventPattern> {
        if let Amount::Times { event } = self.as_some()? { Some(event) } else { None }
    }
}
