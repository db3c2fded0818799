use rift_ir::Condition;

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
            // What was spent or has ceased to exist still counts.
            Condition::Exists { what } => match self.held(what) {
                Some(mut held) => held.next().is_some(),
                None => self.any(what, &mut |_| true),
            },
            Condition::Happened { event } => self.has_happened(event),
            Condition::Compare { amount, is } => self.amount(amount).is_some_and(|value| self.compare(value, is)),
            Condition::Paid { keyword: None } => self.head.paid,
            Condition::Paid { keyword: Some(name) } => {
                let card = self.see(self.head.source).and_then(|seen| seen.object);
                card.zip(self.game.library.keyword(*name)).is_some_and(|(card, keyword)| card.paid.has(keyword))
            }
            Condition::Parity { amount, is_even } => self.amount(amount).is_some_and(|it| (it % 2 == 0) == *is_even),
            Condition::During { time } => self.is_during(time, self.game.moment()),
            Condition::Keyword { means, .. } => self.holds(means),
            Condition::Not { condition } => !self.holds(condition),
            Condition::And { conditions } => conditions.iter().all(|condition| self.holds(condition)),
            Condition::Or { conditions } => conditions.iter().any(|condition| self.holds(condition)),
        }
    }
}
