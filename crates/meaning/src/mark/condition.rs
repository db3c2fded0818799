//! Counting counters, and conditions on how many there are.

use super::{is_same_holder, kind_named};
use crate::discourse::{Placed, in_reach};
use crate::prelude::*;

impl Lowerer<'_> {
    /// How many there have to be. A bare number means at least that many.
    fn counter_test(&mut self, counted: &Counted) -> Lowered<(CounterKind, Comparison)> {
        let test = match &counted.share {
            _ if counted.is_additional || counted.is_of_each_kind => None,
            CounterShare::A | CounterShare::Any | CounterShare::Bare => Some(Comparison::at_least(1)),
            CounterShare::No => Some(Comparison::at_most(0)),
            CounterShare::Quantity(quantity) => self.quantifier(quantity)?.threshold(),
            CounterShare::All | CounterShare::Those | CounterShare::Nth(_) | CounterShare::Last => None,
        };
        counted.kind.zip(test).filter(|_| counted.owner.is_none()).map_or_else(|| unsupported(counted.span), Ok)
    }

    /// "With a Mist counter on it", as a test of the holder.
    pub fn held_counters(&mut self, counters: &Counters) -> Lowered<Filter> {
        if counters.done.is_some() {
            return unsupported(counters.kinds.span);
        }
        if let Some(scale) = &counters.scale {
            return match (counters.kinds.sole(), &scale.kind) {
                (Some(Counted { share: CounterShare::Bare, kind: Some(kind), .. }), AdjunctKind::EqualTo(amount)) => {
                    Ok(Filter::Stat { stat: kind.stat(), is: Comparison::exactly(self.amount(amount)?) })
                }
                _ => unsupported(scale.span),
            };
        }
        let test = |counted| self.counter_test(counted).map(|(kind, is)| Filter::Stat { stat: kind.stat(), is });
        Ok(joined_filters(counters.kinds.junction, counters.kinds.items.iter().map(test).collect::<Lowered<_>>()?))
    }

    /// "There are 3 or more Mist counters on me". Of a plural, it is their total.
    pub fn counters_are_there(&mut self, counters: &Counters) -> Lowered<Condition> {
        let Some(CounterPlace { preposition: Preposition::On | Preposition::Among | Preposition::OnIt, holders }) =
            &counters.place
        else {
            return unsupported(counters.kinds.span);
        };
        let test = self.held_counters(counters)?;
        let need = self.need_to_hold(holders, counters).unwrap_or(Need::new(Holders::KINDS, "have counters"));
        let extent = self.quantified(holders, need)?;
        self.require_holder(counters.kinds.span, &extent.things, &test)?;
        let is_one = extent.quantifier == Quantifier::Definite && extent.number == Number::One;
        let is_none = matches!(&test, Filter::Stat { is, .. } if *is == Comparison::at_most(0));
        let is_each = holders.determiner() == Some(&Determiner::Each)
            || matches!(holders.kind, NounKind::Partitive { share: Determiner::Each, .. });
        Ok(match (extent.quantifier, test) {
            (_, test) if is_one => self.holding(counters.kinds.span, extent.things, test),
            (_, test) if is_each => negate(exists(restrict(extent.things, vec![not(test)]))),
            (Quantifier::Some, test) if !is_none => exists(restrict(extent.things, vec![test])),
            (
                Quantifier::Definite | Quantifier::Bare | Quantifier::Every | Quantifier::Some,
                Filter::Stat { stat, is },
            ) => Condition::compare(stat_of(stat, extent.things), is),
            _ => return unsupported(holders.span),
        })
    }

    /// What a clause says of counters, if it is no history: "I have no Time counters", "you removed 2 or more this way".
    pub fn counter_fact(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Option<Condition>> {
        if clause.main_verb() == Verb::Have {
            self.spell_out_counters(clause);
        }
        let subject = super::take_counters(&mut clause.subject, false);
        let is_subject = subject.is_some();
        let Some(mut counters) = subject.or_else(|| super::take_counters(&mut clause.object, false)) else {
            return Ok(None);
        };
        let span = counters.kinds.span;
        counters.scale = counters.scale.or_else(|| take!(clause, AdjunctKind::EqualTo(_)));
        match clause.main_verb() {
            _ if clause.mood.modal.is_some() || !clause.more_verbs.is_empty() => unsupported(clause.span),
            Verb::Be if is_subject && counters.place.is_none() && clause.verb.state.is_none() => {
                let holders = take!(clause, AdjunctKind::On(it) => it).ok_or_else(|| clause.lacks("on what"))?;
                counters.place = Some(CounterPlace { preposition: Preposition::On, holders });
                self.counters_are_there(&counters).map(Some)
            }
            Verb::Have if !is_subject => {
                let is_own =
                    |it: &CounterPlace| is_same_holder(&it.holders, party) && it.preposition != Preposition::From;
                if party.is_player && counters.place.as_ref().is_some_and(|it| !is_own(it)) {
                    return self.counters_are_there(&counters).map(Some);
                }
                if !counters.place.as_ref().is_none_or(is_own) {
                    return unsupported(span);
                }
                let test = self.held_counters(&counters)?;
                self.require_holder(span, &party.things, &test)?;
                Ok(Some(self.holding(span, party.things.clone(), test)))
            }
            verb => {
                let is_yours = is_subject || party.things == Selector::You && self.is_yours(span, verb);
                let (Some(counted), None, None, true) =
                    (counters.kinds.sole(), &counters.place, &counters.scale, is_yours)
                else {
                    return unsupported(clause.span);
                };
                if clause.take_adverb(Adverb::ThisWay).is_none() && !clause.is_past() {
                    return unsupported(clause.span);
                }
                let (kind, test) = self.counter_test(counted)?;
                Ok(Some(Condition::compare(self.counters_so_far(clause.span, kind, verb)?, test)))
            }
        }
    }

    /// A test of one holder's counters, which "that many" and "them" can then mean.
    fn holding(&mut self, span: Span, holder: Selector, test: Filter) -> Condition {
        if let Filter::Stat { stat: stat @ Stat::Counters { of }, .. } = test {
            if in_reach(&self.discourse.amounts, span).is_empty() {
                self.mention_amount(span, stat_of(stat, holder.clone()), Some(Unit::Counters(of)), None);
            }
            self.discourse.counters.push(Placed::after(span, (of, again(&holder))));
        }
        is(holder, vec![test])
    }

    /// Reads an object that is a bare number as counters, if the last amount was of counters: "gain that many".
    pub(super) fn spell_out_counters(&self, clause: &mut Clause) {
        let last = in_reach(&self.discourse.amounts, clause.span).into_iter().next().and_then(|it| it.item.unit);
        if let Some(Unit::Counters(kind)) = last
            && let Some(Term { span, kind: term }) = &mut clause.object
            && let TermKind::Noun(Noun { kind: NounKind::Portion { quantity, from: None, .. }, .. }) = term
        {
            *term = TermKind::Counters(Box::new(plain(*span, CounterShare::Quantity(quantity.clone()), kind)));
        }
    }

    /// The kind of counter that an earlier instruction or event was about.
    pub(super) fn last_counters(&self, at: Span) -> Option<CounterKind> {
        let units = in_reach(&self.discourse.amounts, at).into_iter().filter_map(|it| it.item.unit);
        units.into_iter().find_map(|unit| if let Unit::Counters(kind) = unit { Some(kind) } else { None })
    }

    /// "Counters removed this way", which takes in those that were spent.
    fn counters_so_far(&mut self, at: Span, kind: CounterKind, verb: Verb) -> Lowered<Amount> {
        let kind = if kind == CounterKind::Any { self.last_counters(at).unwrap_or(kind) } else { kind };
        let unit = Some(Unit::Counters(kind));
        self.that_much(at, unit, Some(verb)).or_else(|problem| match verb {
            Verb::Remove => self.that_much(at, unit, Some(Verb::Spend)),
            _ => Err(problem),
        })
    }

    /// What follows "for each" or "the number of".
    pub fn counter_count(&mut self, span: Span, count: &ast::CounterCount) -> Lowered<Amount> {
        let kind = kind_named(count.name);
        let need = self.counter_need(kind).anywhere();
        let holders = match (&count.owner, &count.place, &count.clause) {
            (Some(holders), None, None)
            | (None, Some(CounterPlace { preposition: Preposition::On | Preposition::Among, holders }), None) => {
                self.things(holders, need)?
            }
            (None, None, Some(clause)) => return self.counters_in(span, kind, clause.clone()),
            _ => {
                let problem = Problem::new(ProblemKind::Unfinished, span, "this does not say whose counters");
                return Err(Box::new(problem.help("add \"on me\", \"on units you control\" or \"you have\"")));
            }
        };
        Ok(stat_of(kind.stat(), holders))
    }

    /// "Counter you have", "counter removed this way", "counter you've spent this turn".
    fn counters_in(&mut self, span: Span, kind: CounterKind, mut clause: Clause) -> Lowered<Amount> {
        let amount = match clause.main_verb() {
            _ if clause.mood.is_negated || clause.mood.modal.is_some() => return unsupported(clause.span),
            Verb::Have if let Some(holder) = clause.subject_noun() => {
                let amount = stat_of(kind.stat(), self.things(holder, self.counter_need(kind).anywhere())?);
                if clause.is_past() && !self.has_past(span) {
                    return self.unknowable(clause.span);
                }
                if clause.is_past() {
                    self.require_untouched(span, &Condition::some(amount.clone()))?;
                }
                amount
            }
            _ if clause.is_dated() => {
                let counters = Box::new(plain(span, CounterShare::Bare, kind));
                let open = if clause.subject.is_none() { &mut clause.subject } else { &mut clause.object };
                *open = Some(Term { span, kind: TermKind::Counters(counters) });
                let party = self.party(&clause)?;
                match self.history(&mut clause, &party, None)? {
                    Condition::Happened { event } => Amount::Tally { event },
                    _ => return unsupported(span),
                }
            }
            _ if clause.subject_noun().is_some_and(|it| it.kind != NounKind::You) => return unsupported(clause.span),
            verb => {
                clause.take_adverb(Adverb::ThisWay);
                self.counters_so_far(clause.span, kind, verb)?
            }
        };
        clause.finish().map(|()| amount)
    }
}

/// Counters with no holder.
fn plain(span: Span, share: CounterShare, kind: CounterKind) -> Counters {
    let (kind, number) = (Some(kind), Number::Many);
    let counted = Counted { span, share, owner: None, is_additional: false, kind, number, is_of_each_kind: false };
    Counters {
        kinds: List { span, junction: Junction::And, items: vec![counted] },
        scale: None,
        done: None,
        place: None,
    }
}
