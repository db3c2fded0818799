//! Instructions that put, double, remove, spend and move counters.

use rift_ir::cite;

use super::{holder_in, take_counters};
use crate::amount::bounded;
use crate::instruction::either;
use crate::prelude::*;

impl Lowerer<'_> {
    /// An instruction whose object is counters. `subject` is the holder of one that says "gains" or "loses".
    pub fn counter_action(&mut self, clause: &mut Clause, subject: Option<&Noun>) -> Lowered<Option<Effect>> {
        let verb = clause.main_verb();
        if let Some(effect) = self.those_taken(clause)? {
            return Ok(Some(effect));
        }
        if matches!(verb, Verb::Gain | Verb::Lose | Verb::Remove) {
            self.spell_out_counters(clause);
        }
        let is_of_buffs = matches!(verb, Verb::Move | Verb::Remove | Verb::Put | Verb::Split);
        let found = take_counters(&mut clause.object, is_of_buffs)
            .or_else(|| take!(clause, AdjunctKind::Counters(it) if verb == Verb::Give => *it))
            .or_else(|| take_number_of(clause).filter(|_| verb == Verb::Double));
        let Some(mut counters) = found else { return Ok(None) };
        if counters.done.is_some() {
            return unsupported(counters.kinds.span);
        }
        clause.adjuncts.splice(..0, counters.scale.take());
        let is_owned = counters.kinds.items.iter().any(|it| it.owner.is_some());
        let is_among = matches!(
            counters.place,
            Some(CounterPlace { preposition: Preposition::Among | Preposition::FromAmong, .. })
        );
        let spread = if is_among { Spread::Among } else { Spread::Each };
        // "Put its counters on another unit" moves them.
        let is_moved = verb == Verb::Move || verb == Verb::Put && is_owned;
        let to = match counters.place.take_if(|it| is_moved && is_owned && it.preposition == Preposition::On) {
            Some(place) => Some(place.holders),
            None => take!(clause, AdjunctKind::To(Term { kind: TermKind::Noun(to), .. }) if is_moved => to),
        };
        let is_gain = !is_moved && matches!(verb, Verb::Put | Verb::Add | Verb::Give | Verb::Gain | Verb::Split);
        let holder = match (subject, holder_in(&mut counters, clause, is_gain)?) {
            (Some(subject), Some(said)) if said.pronoun().is_none() && said.kind != subject.kind => {
                return unsupported(said.span);
            }
            (Some(subject), _) => Some(subject.clone()),
            (None, said) => said,
        };
        let kinds = &counters.kinds;
        let effects = match verb {
            _ if is_gain => self.put_counters(clause, kinds, holder.as_ref(), spread)?,
            Verb::Double => self.double_counters(clause, kinds, holder.as_ref())?,
            _ if is_moved => {
                let to = to.ok_or_else(|| clause.lacks("where to"))?;
                self.take_off(clause, kinds, holder.as_ref(), spread, Taking::MovedTo(&to))?
            }
            Verb::Remove | Verb::Lose => self.take_off(clause, kinds, holder.as_ref(), spread, Taking::Removed)?,
            Verb::Spend | Verb::Pay => self.take_off(clause, kinds, holder.as_ref(), spread, Taking::Spent)?,
            _ => return unsupported(clause.verb.span),
        };
        Ok(Some(if kinds.junction == Junction::Or { either(effects) } else { sequence(effects) }))
    }

    /// "If I have 3 Mist counters, remove them", "otherwise, remove one".
    fn those_taken(&mut self, clause: &mut Clause) -> Lowered<Option<Effect>> {
        let asked = crate::discourse::in_reach(&self.discourse.counters, clause.span).into_iter().next();
        let is_bare = clause.main_verb() == Verb::Remove && !has!(clause, AdjunctKind::From(_));
        let (Some((of, holder)), Some(object)) = (asked.map(|it| it.item).filter(|_| is_bare), &clause.object) else {
            return Ok(None);
        };
        let is_those =
            |it: &Counted| it.share == CounterShare::Those && [Some(of), Some(CounterKind::Any)].contains(&it.kind);
        let amount = match &object.kind {
            TermKind::Noun(it) if it.pronoun() == Some(Pronoun::It) => Some(1.into()),
            TermKind::Noun(it) if it.pronoun() == Some(Pronoun::They) => None,
            TermKind::Noun(Noun { kind: NounKind::Portion { quantity, from: None, .. }, .. }) => {
                Some(self.exact(quantity)?)
            }
            TermKind::Counters(it) if it.place.is_none() && it.kinds.sole().is_some_and(is_those) => None,
            _ => return Ok(None),
        };
        clause.object = None;
        let (from, spread, fate) = (holder.sorted()?, Spread::Each, Fate::Removed);
        Ok(Some(Effect::TakeCounters { of, amount, limit: None, from, spread, fate }))
    }

    /// The kind of some counters. One that is left out is that of the counters last spoken of.
    fn kind_of(&mut self, counted: &Counted) -> Lowered<CounterKind> {
        counted.kind.or_else(|| self.last_counters(counted.span)).map_or_else(|| unsupported(counted.span), Ok)
    }

    /// The holders of every kind in a list, and for the later kinds the same ones again.
    fn holders_of(&mut self, kinds: &List<Counted>, holders: &Noun, is_left: bool) -> Lowered<(Selector, Number)> {
        let mut need = Need::of(Action::Mark);
        for counted in &kinds.items {
            let kind = self.kind_of(counted)?;
            let own = self.counter_need(kind);
            need = Need { kinds: need.kinds & own.kinds, ..own };
        }
        self.counted_things(holders, if is_left { need.anywhere() } else { need })
    }

    fn put_counters(
        &mut self,
        clause: &mut Clause,
        kinds: &List<Counted>,
        holder: Option<&Noun>,
        spread: Spread,
    ) -> Lowered<Vec<Effect>> {
        let mut holder = holder.cloned();
        // "Among units" is any number of them, as with damage.
        if let Some(Noun { kind: NounKind::Phrase(phrase), .. }) = holder.as_mut().filter(|_| spread == Spread::Among)
            && phrase.determiner.is_none()
        {
            let any = Quantity { span: kinds.span, kind: QuantityKind::Any };
            phrase.determiner = Some(Determiner::Quantity(any));
        }
        let (holders, number, words) = match &holder {
            Some(noun) => self.holders_of(kinds, noun, false).map(|(things, number)| (things, number, noun.span))?,
            None if clause.main_verb() == Verb::Gain => (self.doer(), Number::One, kinds.span),
            None if self.context.is_restating => {
                (self.it(clause.span, Need::of(Action::Mark))?, Number::One, kinds.span)
            }
            None => return Err(clause.lacks("on what")),
        };
        // "On each unit equal to its Might" is another amount for each.
        let each = (number == Number::Many).then(|| self.var_like(words, &again(&holders))).transpose()?;
        if holder.as_ref().is_some_and(|it| !it.names_card() && it.kind != NounKind::You) {
            let later = Clause {
                adjuncts: clause.adjuncts.iter().filter(|it| it.span.start > words.start).cloned().collect(),
                ..clause.clone()
            };
            self.focus_measures(&later, words, &each.map_or_else(|| again(&holders), bound), Number::Either);
        }
        let mut effects = Vec::new();
        for counted in &kinds.items {
            let of = self.kind_of(counted)?;
            self.demand(words, &holders, self.counter_need(of))?;
            if (of == CounterKind::Any) != counted.is_of_each_kind {
                let problem =
                    Problem::new(ProblemKind::Unfinished, counted.span, "this does not say which kind of counter");
                return Err(Box::new(problem.help("name the counter, as in \"a Mist counter\"").rule(cite::COUNTERS)));
            }
            let amount = self.how_many_counters(clause, counted, kinds)?;
            let things = if effects.is_empty() { holders.clone() } else { again(&holders) };
            effects.push(match each.filter(|var| scope::reads(&amount).contains(var)) {
                Some(_) if spread == Spread::Among => return unsupported(clause.span),
                Some(var) => {
                    let effect = Box::new(Effect::PutCounters { of, amount, on: Holders::bound(var), spread });
                    Effect::ForEach { each: things, var, effect }
                }
                None if (of, &amount, spread) == (CounterKind::Buff, &1.into(), Spread::Each) => {
                    perform(Action::Buff, things)?
                }
                None => Effect::PutCounters { of, amount, on: things.sorted()?, spread },
            });
        }
        self.discourse.unbind(each.as_slice());
        Ok(effects)
    }

    /// A number of counters that is stated or worked out. A phrase that scales it needs there to be just one kind.
    fn how_many_counters(&mut self, clause: &mut Clause, counted: &Counted, kinds: &List<Counted>) -> Lowered<Amount> {
        let stated = match &counted.share {
            CounterShare::A => Some(1.into()),
            CounterShare::Quantity(quantity) => Some(self.exact(quantity)?),
            CounterShare::Those => Some(self.that_much(counted.span, counted.kind.map(Unit::Counters), None)?),
            CounterShare::Bare => None,
            _ => return unsupported(counted.span),
        };
        match stated {
            Some(stated) if kinds.sole().is_none() => Ok(stated),
            stated => self.scaled(stated, clause).map(|amount| bounded(amount, clause)),
        }
    }

    fn double_counters(
        &mut self,
        clause: &Clause,
        kinds: &List<Counted>,
        holder: Option<&Noun>,
    ) -> Lowered<Vec<Effect>> {
        let (mut holders, _) = self.holders_of(kinds, holder.ok_or_else(|| clause.lacks("on what"))?, false)?;
        let double = |counted: &Counted| match (&counted.share, counted.kind) {
            (CounterShare::All | CounterShare::Bare, Some(of)) => {
                let later = again(&holders);
                Ok(Effect::DoubleCounters { of, on: std::mem::replace(&mut holders, later).sorted()? })
            }
            _ => unsupported(counted.span),
        };
        kinds.items.iter().map(double).collect()
    }

    fn take_off(
        &mut self,
        clause: &mut Clause,
        kinds: &List<Counted>,
        holder: Option<&Noun>,
        spread: Spread,
        taking: Taking<'_>,
    ) -> Lowered<Vec<Effect>> {
        let is_moved = matches!(taking, Taking::MovedTo(_));
        let mut said = holder.map(|noun| self.holders_of(kinds, noun, is_moved).map(|it| it.0)).transpose()?;
        let mut fate = match taking {
            Taking::Removed => Fate::Removed,
            Taking::Spent => Fate::Spent,
            Taking::MovedTo(to) => Fate::Moved { to: self.recipient_of(kinds, to, holder)?.sorted()? },
        };
        let mut effects = Vec::new();
        for counted in &kinds.items {
            let of = self.kind_of(counted)?;
            let (from, spread) = match (&said, holder) {
                // "From your units" is from among them, and "from each of your units" is not.
                (Some(from), Some(noun)) => (from.clone(), if is_pool(noun, counted) { Spread::Among } else { spread }),
                _ => self.unsaid_holders(clause, counted, of, &fate)?,
            };
            self.demand(counted.span, &from, self.counter_need(of).anywhere())?;
            let (amount, limit) = self.how_many_taken(clause, counted, kinds)?;
            let spread = if amount.is_none() { Spread::Each } else { spread };
            let later = again(&fate);
            let fate = std::mem::replace(&mut fate, later);
            effects.push(Effect::TakeCounters { of, amount, limit, from: from.sorted()?, spread, fate });
            said = said.as_ref().map(again);
        }
        Ok(effects)
    }

    /// Where counters are moved to. In "from one unit to another", it is another such unit.
    fn recipient_of(&mut self, kinds: &List<Counted>, to: &Noun, from: Option<&Noun>) -> Lowered<Selector> {
        let mut to = to.clone();
        if let (NounKind::Portion { quantity, from: None, .. }, Some(phrase)) = (&to.kind, from.and_then(Noun::phrase))
            && matches!(quantity.kind, QuantityKind::Increment { .. })
        {
            to.kind =
                NounKind::Phrase(Box::new(NounPhrase { determiner: Some(Determiner::Another), ..phrase.clone() }));
        }
        match self.holders_of(kinds, &to, false)? {
            (_, Number::Many) => fail(ProblemKind::WrongObject, to.span, "counters are moved to one holder at a time"),
            (to, _) => Ok(to),
        }
    }

    /// Whose counters are meant if the text does not say: the performer's own, or any that they can spend (745.1.b).
    fn unsaid_holders(
        &self,
        clause: &Clause,
        counted: &Counted,
        of: CounterKind,
        fate: &Fate,
    ) -> Lowered<(Selector, Spread)> {
        let kinds = self.counter_need(of).kinds;
        if kinds == Kinds::PLAYER || clause.main_verb() == Verb::Lose {
            return Ok((self.doer(), Spread::Each));
        }
        let (objects, players) = match fate {
            Fate::Spent => (vec![Link::Controller.is(self.doer())], self.doer()),
            Fate::Removed if counted.share == CounterShare::All => (Vec::new(), everyone()),
            Fate::Removed | Fate::Moved { .. } => return Err(clause.lacks("from what")),
        };
        let objects = all(in_zone(Zone::Board), objects);
        Ok((if kinds.contains(Kinds::PLAYER) { union(vec![objects, players]) } else { objects }, Spread::Among))
    }

    /// No amount is all of them. A number that the performer picks comes with its limit.
    fn how_many_taken(
        &mut self,
        clause: &mut Clause,
        counted: &Counted,
        kinds: &List<Counted>,
    ) -> Lowered<(Option<Amount>, Option<Comparison>)> {
        let limit = match &counted.share {
            _ if counted.is_of_each_kind => return unsupported(counted.span),
            CounterShare::All => return Ok((None, None)),
            CounterShare::Quantity(
                quantity @ Quantity { kind: QuantityKind::Any | QuantityKind::Count { relation: Some(_), .. }, .. },
            ) => match self.quantifier(quantity)? {
                Quantifier::Counted(Some(Relation::Exactly), count) => return Ok((Some(count), None)),
                Quantifier::Counted(Some(relation), count) => Some(comparison(relation, count)),
                _ => None,
            },
            _ => return Ok((Some(self.how_many_counters(clause, counted, kinds)?), None)),
        };
        Ok((Some(Amount::Any { var: self.var(counted.span, Kinds::all())? }), limit))
    }

    /// Takes "with 2 Mist counters on it" and "Rooted" out of a clause in which something enters, as what it then gets.
    pub fn on_entering(&mut self, clause: &mut Clause, entering: &Selector) -> Lowered<Option<Effect>> {
        let mut effects = Vec::new();
        if let Some(counters) = take!(clause, AdjunctKind::With(Term { kind: TermKind::Counters(it), .. }) => it) {
            if counters.kinds.junction == Junction::Or {
                return unsupported(counters.kinds.span);
            }
            for counted in &counters.kinds.items {
                let (Some(of @ CounterKind::Named { .. }), None) = (counted.kind, &counted.owner) else {
                    return unsupported(counted.span);
                };
                self.demand(counted.span, entering, self.counter_need(of).anywhere())?;
                let amount = self.how_many_counters(clause, counted, &counters.kinds)?;
                effects.push(Effect::PutCounters { of, amount, on: entering.clone().sorted()?, spread: Spread::Each });
            }
        }
        while let Some(status) = take!(clause, AdjunctKind::State(State::Named(status)) => status) {
            self.require_given(clause.span, status)?;
            self.demand(clause.span, entering, self.mark_need(status).anywhere())?;
            effects.push(Effect::Become { subject: entering.clone().sorted()?, status, duration: None });
        }
        Ok((!effects.is_empty()).then(|| sequence(effects)))
    }

    /// "Play a Wraith with 2 Mist counters on it": what is played gets them as it enters.
    pub fn played_with_marks(&mut self, clause: &mut Clause) -> Lowered<Option<Effect>> {
        let is_counters = |it: &RestrictionKind| matches!(it, RestrictionKind::With { features, rivals: None } if matches!(features[..], [Feature { kind: FeatureKind::Counters(_), .. }]));
        if let Some(Term { kind: TermKind::Noun(played), .. }) = &mut clause.object
            && let Some(Restriction { span, kind: RestrictionKind::With { mut features, .. } }) =
                played.take_restriction(is_counters)
            && let Some(Feature { kind: FeatureKind::Counters(counters), .. }) = features.pop()
        {
            clause
                .adjuncts
                .push(Adjunct { span, kind: AdjunctKind::With(Term { span, kind: TermKind::Counters(counters) }) });
        }
        let is_mark = |it: &mut Adjunct| {
            matches!(
                it.kind,
                AdjunctKind::With(Term { kind: TermKind::Counters(_), .. }) | AdjunctKind::State(State::Named(_))
            )
        };
        let Some(first) = clause.adjuncts.iter_mut().filter_map(|it| is_mark(it).then_some(it.span.start)).min() else {
            return Ok(None);
        };
        let scales = |it: &Adjunct| {
            it.span.start > first && matches!(it.kind, AdjunctKind::EqualTo(_) | AdjunctKind::ForEach(_))
        };
        let adjuncts = clause.adjuncts.extract_if(.., |it| is_mark(it) || scales(it)).collect();
        let mut marks = Clause { object: None, adjuncts, ..clause.clone() };
        let play = self.action(clause)?;
        let Effect::Record { binds, .. } = &play else { return unsupported(clause.span) };
        let (played, var) = (bound(binds[0].var), self.var_like(clause.span, &bound(binds[0].var))?);
        let effect = self.on_entering(&mut marks, &bound(var))?.unwrap_or(Effect::NOTHING);
        marks.finish()?;
        let event =
            EventPattern { binds: vec![Binding { role: Role::Subject, var }], ..event_on(Action::Enter, played) };
        let abilities = vec![replacing(replacement(vec![event], Outcome::After { effect }))];
        Ok(Some(sequence(vec![play, Effect::Establish { abilities, duration: this_turn(), uses: None }])))
    }
}

#[derive(Clone, Copy)]
enum Taking<'n> {
    Removed,
    Spent,
    MovedTo(&'n Noun),
}

/// Whether a plural with no "each" or "all" is one pool to take so many counters from.
fn is_pool(holders: &Noun, counted: &Counted) -> bool {
    let is_bare = holders.phrase().is_some_and(|it| it.determiner.is_none() && it.number != Number::One);
    is_bare && counted.share != CounterShare::All
}

/// Takes "the number of Mist counters on it" as those counters.
fn take_number_of(clause: &mut Clause) -> Option<Counters> {
    let Term { span, kind: TermKind::Amount(ast::Amount { kind: AmountKind::NumberOf(countable), .. }) } =
        clause.object.as_ref().filter(|_| clause.main_verb() == Verb::Double)?
    else {
        return None;
    };
    let (span, CountableKind::Counters(count)) = (*span, &countable.kind) else { return None };
    let ast::CounterCount { name, owner, place, clause: had } = (**count).clone();
    let had_by = match had {
        Some(had) if had.main_verb() == Verb::Have && had.mood == Mood::default() => Some(had.subject_noun()?.clone()),
        Some(_) => return None,
        None => None,
    };
    let counted = Counted {
        span,
        share: CounterShare::All,
        owner: owner.or(had_by),
        is_additional: false,
        kind: Some(super::kind_named(name)),
        number: Number::Many,
        is_of_each_kind: false,
    };
    clause.object = None;
    Some(Counters {
        kinds: List { span, junction: Junction::And, items: vec![counted] },
        scale: None,
        done: None,
        place,
    })
}
