use macro_rules_attribute::apply;

use crate::{Amount, Comparison, EventPattern, Filter, Name, Selector, Time, Var};

/// Something that is true or false of the game.
#[apply(node!)]
pub enum Condition {
    /// The selector yields something: "if you control a Poro".
    Exists {
        what: Selector,
    },
    /// The subject is there, and all of it passes the filters. For an object that this ability saw or made leave the
    /// board, it reads what the object last was: "if I was Mighty", "if I died alone".
    Is {
        subject: Selector,
        filters: Vec<Filter>,
    },
    Compare {
        amount: Amount,
        is: Comparison,
    },
    /// The event has happened this turn. Plays count from finalization (419.4.b).
    Happened {
        event: Box<EventPattern>,
    },
    /// "If you do": the instruction that `Effect::Record` bound to `var` was really performed (359.3.e.14.b).
    Did {
        var: Var,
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
