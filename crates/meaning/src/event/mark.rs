//! Events of counters and statuses: "you put a Mist counter on a unit", "the last counter is removed", "I become Rooted".

use super::Draft;
use crate::mark::{holder_in, status_change, take_counters};
use crate::prelude::*;

impl Lowerer<'_> {
    /// Reads an event whose subject or object is counters, and returns whether it is one.
    pub(super) fn counter_event(&mut self, draft: &mut Draft, clause: &mut Clause, party: &Party) -> Lowered<bool> {
        let is_passive = clause.is_passive();
        let is_of_buffs = matches!(clause.main_verb(), Verb::Put | Verb::Remove);
        let subject = take_counters(&mut clause.subject, is_of_buffs && is_passive);
        let is_subject = subject.is_some();
        let found = subject.or_else(|| take_counters(&mut clause.object, is_of_buffs));
        let Some(mut counters) = found.or_else(|| take!(clause, AdjunctKind::Counters(it) => *it)) else {
            return Ok(false);
        };
        let span = counters.kinds.span;
        let (Some(counted), None) = (counters.kinds.sole().cloned(), &counters.scale) else { return unsupported(span) };
        let (Some(of), false, false) = (counted.kind, counted.is_additional, counted.is_of_each_kind) else {
            return unsupported(span);
        };
        let (mut which, mut amount) = self.which_counters(&counted)?;
        let is_had = clause.main_verb() == Verb::Have && !is_subject;
        let verb = counters.done.take_if(|_| is_had).unwrap_or(clause.main_verb());
        let action = match verb {
            _ if is_subject != is_passive || counters.done.is_some() => return unsupported(clause.span),
            // "When I have 3 or more" is about the counter that brings it to that many, and "no" about the last.
            Verb::Have if clause.mood.modal.is_none() && !clause.mood.is_negated => {
                let (action, nth) = match (&counted.share, amount.take()) {
                    (CounterShare::No, _) => (Action::UNMARK, WhichCounters::Last),
                    (CounterShare::Nth(_) | CounterShare::Last, _) => return unsupported(span),
                    (_, None) => (Action::Mark, WhichCounters::Nth { n: 1 }),
                    (
                        _,
                        Some(Comparison { relation: Relation::AtLeast, amount: Amount::Number { value: n @ 1.. } }),
                    ) => (Action::Mark, WhichCounters::Nth { n: n.unsigned_abs() }),
                    _ => return unsupported(span),
                };
                which = nth;
                action
            }
            _ if counted.share == CounterShare::No => return unsupported(span),
            Verb::Have if amount.is_some() => {
                let problem =
                    Problem::new(ProblemKind::Unsupported, span, "a card cannot limit how many counters are held");
                return Err(Box::new(problem.help("give the counter's block a \"max\"")));
            }
            Verb::Put | Verb::Add | Verb::Give | Verb::Gain | Verb::Have => Action::Mark,
            Verb::Remove | Verb::Lose => Action::UNMARK,
            Verb::Spend | Verb::Pay => Action::SPEND_COUNTERS,
            _ => return unsupported(clause.verb.span),
        };
        let is_backwards = match which {
            WhichCounters::Nth { .. } => action != Action::Mark,
            WhichCounters::Last => action == Action::Mark,
            WhichCounters::Each | WhichCounters::Together => false,
        };
        if is_backwards {
            return unsupported(counted.span);
        }
        (draft.event.action, draft.event.amount) = (action, amount);
        draft.event.mark = Some(MarkPattern::Counters { of, which });

        let is_holder = !is_subject && (is_had || matches!(verb, Verb::Gain | Verb::Lose));
        let holder = holder_in(&mut counters, clause, action == Action::Mark)?;
        let need = self.counter_need(of).anywhere();
        let holder = match holder {
            _ if is_holder && holder.as_ref().is_some_and(|it| !crate::mark::is_same_holder(it, party)) => {
                return unsupported(span);
            }
            _ if is_holder => Some(party.clone()),
            holder => {
                if !is_subject {
                    self.agent(draft, party)?;
                }
                holder.map(|holder| self.object_party(&holder, need)).transpose()?
            }
        };
        let Some(holder) = holder else { return Ok(true) };
        self.demand(holder.span, &holder.things, need)?;
        self.set_subject(draft, holder).map(|()| true)
    }

    /// Which counters an event is about, and how many there have to be at once.
    fn which_counters(&mut self, counted: &Counted) -> Lowered<(WhichCounters, Option<Comparison>)> {
        Ok(match &counted.share {
            CounterShare::A => (WhichCounters::Each, None),
            CounterShare::All if counted.owner.is_none() => return unsupported(counted.span),
            CounterShare::Bare | CounterShare::Any | CounterShare::All | CounterShare::No => {
                (WhichCounters::Together, None)
            }
            CounterShare::Nth(n) => (WhichCounters::Nth { n: crate::amount::literal(counted.span, *n)? }, None),
            CounterShare::Last => (WhichCounters::Last, None),
            CounterShare::Quantity(quantity) => {
                let test = self.quantifier(quantity)?.threshold();
                (WhichCounters::Together, test.filter(|test| *test != Comparison::at_least(1)))
            }
            CounterShare::Those => return unsupported(counted.span),
        })
    }

    /// Reads an event in which something gets or loses a status, and returns whether it is one.
    pub(super) fn status_event(&mut self, draft: &mut Draft, clause: &mut Clause, party: &Party) -> Lowered<bool> {
        let Some(change) = status_change(clause) else { return Ok(false) };
        // "I'm haunted" is the action, where there is one of that spelling, and "I become Haunted" the status.
        let is_done = change.is_gain && clause.verb.state.is_some() && clause.mood.voice != Voice::Becomes;
        if let Some(verb) = self.setting.vocabulary.action_spelt(change.status).filter(|_| is_done) {
            draft.event.action = verb.action();
            self.demand(party.span, &party.things, Need::of(verb.action()).anywhere())?;
            return self.set_subject(draft, party.clone()).map(|()| true);
        }
        draft.event.action = if change.is_gain { Action::Mark } else { Action::UNMARK };
        draft.event.mark = Some(MarkPattern::Status { name: change.status });
        let need = self.mark_need(change.status).anywhere();
        let holder = match &change.object {
            Some(holder) => {
                self.require_given(clause.span, change.status)?;
                self.agent(draft, party)?;
                self.object_party(holder, need)?
            }
            None => party.clone(),
        };
        self.demand(holder.span, &holder.things, need)?;
        self.set_subject(draft, holder).map(|()| true)
    }
}
