use rift_ir::{Amount, Condition, Selector};

use super::Scope;

impl Scope<'_, '_> {
    pub fn holds(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Is { subject, filters } => {
                let mut found = false;
                let some_fail = self.any(subject, &mut |seen| {
                    found = true;
                    !self.passes_all(filters, seen)
                });
                found && !some_fail
            }
            _ if let Some(amount) = condition.as_some() => self.is_some(amount),
            Condition::Compare { amount, is } => self.amount(amount).is_some_and(|value| self.compare(value, is)),
            Condition::Paid => self.head.paid,
            Condition::During { time } => self.is_during(time, self.game.moment()),
            Condition::Keyword { means, .. } => self.holds(means),
            Condition::Not { condition } => !self.holds(condition),
            Condition::And { conditions } => conditions.iter().all(|condition| self.holds(condition)),
            Condition::Or { conditions } => conditions.iter().any(|condition| self.holds(condition)),
        }
    }

    /// Whether an amount is at least 1. A count stops at the first thing.
    fn is_some(&self, amount: &Amount) -> bool {
        match amount {
            Amount::Count { of } if !matches!(**of, Selector::Bound { .. }) => self.any(of, &mut |_| true),
            Amount::Times { event } => self.this_turn(event).next().is_some(),
            _ => self.amount(amount).is_some_and(|value| value >= 1),
        }
    }
}
