//! Replacements of how many counters come or go: "put that many plus 1 on it instead".

use super::opening::Opening;
use super::outcome::plays_role;
use crate::amount::is_relative;
use crate::mark::{holder_in, take_counters};
use crate::prelude::*;

impl Lowerer<'_> {
    /// The new amount, if a clause says the replaced event again with nothing else changed.
    pub(super) fn recounted(&mut self, said: &mut Clause, opening: &Opening) -> Lowered<Option<Amount>> {
        let [EventPattern { action, mark: Some(MarkPattern::Counters { of, which }), .. }] = opening.events[..] else {
            return Ok(None);
        };
        let is_same_verb = match said.main_verb() {
            Verb::Put | Verb::Add | Verb::Give | Verb::Gain | Verb::Have => action == Action::Mark,
            Verb::Remove | Verb::Lose => action == Action::UNMARK,
            Verb::Spend | Verb::Pay => action == Action::SPEND_COUNTERS,
            _ => false,
        };
        let mut clause = said.clone();
        if clause.is_passive() && clause.object.is_none() {
            clause.object = clause.subject.take();
        }
        let Some(object) = clause.object.clone().filter(|_| is_same_verb && clause.mood.modal.is_none()) else {
            return Ok(None);
        };
        let nothing = List { span: object.span, junction: Junction::And, items: Vec::new() };
        let counters = take_counters(&mut clause.object, false);
        let mut counters = counters.unwrap_or(Counters { kinds: nothing, scale: None, done: None, place: None });
        let holder = holder_in(&mut counters, &mut clause, action == Action::Mark)?;
        clause.adjuncts.extend(counters.scale);
        let is_had = matches!(clause.main_verb(), Verb::Gain | Verb::Have | Verb::Lose);
        let role = if is_had { Role::Subject } else { Role::Performer };
        let mut plays = |noun: &Noun, role| {
            self.trying(|this| this.tested(noun, Need::new(Holders::KINDS, "have counters")))
                .is_ok_and(|it| plays_role(&it, role, opening))
        };
        let is_own = holder.as_ref().is_none_or(|it| plays(it, Role::Subject))
            && clause
                .subject_noun()
                .map_or(!is_had || opening.events[0].subject == Some(Selector::You), |it| plays(it, role));
        let one = |span| Quantity {
            span,
            kind: QuantityKind::Count {
                relation: None,
                count: Box::new(ast::Amount { span, kind: AmountKind::Figure(Figure::Literal(1)) }),
            },
        };
        let quantity = match (&counters.kinds.items[..], &object.kind) {
            _ if !is_own => return Ok(None),
            ([Counted { kind: Some(kind), .. }], _) if ![of, CounterKind::Any].contains(kind) => return Ok(None),
            ([Counted { share: CounterShare::Quantity(quantity), .. }], _) => Some(quantity.clone()),
            ([Counted { share: CounterShare::A, span, .. }], _) => Some(one(*span)),
            ([], TermKind::Noun(Noun { kind: NounKind::Portion { from: None, .. }, .. }) | TermKind::Amount(_)) => None,
            _ => return Ok(None),
        };
        let old = Amount::Bound { var: opening.vars.amount };
        let is_added = counters.kinds.items.iter().any(|it| it.is_additional);
        if let Some(quantity) = quantity {
            let kind = NounKind::Portion { quantity, from: None, is_one: false };
            clause.object = Some(crate::clause::term_of(Noun { span: object.span, kind }));
        }
        let amount = match self.resized(&mut clause, old.clone())? {
            more if is_added
                && !crate::amount::quantity_of(&object)
                    .is_some_and(|it| matches!(it.kind, QuantityKind::Increment { .. })) =>
            {
                sum(vec![old, more])
            }
            // "If you would put a counter on it, put 2 instead" holds for each counter.
            each @ Amount::Number { .. } if which == WhichCounters::Each && !is_relative(&object) => product(each, old),
            amount => amount,
        };
        *said = clause;
        Ok(Some(amount))
    }
}

/// What is done instead of "a counter" is done for each of them, unless it says how many there were.
pub(super) fn for_each_counter(effect: Effect, opening: &Opening, is_instead: bool) -> Effect {
    let is_each = |it: &EventPattern| matches!(it.mark, Some(MarkPattern::Counters { which: WhichCounters::Each, .. }));
    if is_instead && opening.events.iter().all(is_each) && !scope::reads(&effect).contains(&opening.vars.amount) {
        return Effect::Times { times: Amount::Bound { var: opening.vars.amount }, effect: Box::new(effect) };
    }
    effect
}
