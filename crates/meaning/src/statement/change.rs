//! Statements that change an object's characteristics (479).

use super::Stated;
use crate::amount::figure;
use crate::prelude::*;

impl Lowerer<'_> {
    pub(super) fn changes(&mut self, clause: &mut Clause, party: &Party, stat: Option<Stat>) -> Lowered<Stated> {
        let verb = clause.main_verb();
        let mut subject = match verb {
            Verb::Control if party.is_player => self.things(&clause.need_noun()?, Need::OBJECT)?,
            Verb::Give if self.kinds(&party.things) == Kinds::BUFF => self.tested(
                take!(clause, AdjunctKind::To(to) => to).ok_or_else(|| clause.lacks("to what"))?.noun()?,
                Need::MIGHT,
            )?,
            _ if party.is_player
                || matches!(
                    &clause.subject,
                    Some(Term { kind: TermKind::Stretch(_) | TermKind::Damage { .. }, .. })
                ) =>
            {
                return unsupported(clause.span);
            }
            _ if party.stat.is_none() && matches!(&clause.subject, Some(Term { kind: TermKind::Amount(_), .. })) => {
                return unsupported(clause.span);
            }
            _ => party.things.clone(),
        };
        let is_generic = clause.subject_noun().and_then(Noun::phrase).is_none_or(|it| {
            it.restrictions.iter().any(|it| {
                matches!(
                    it.kind,
                    RestrictionKind::Relatives(_) | RestrictionKind::States(_) | RestrictionKind::With { .. }
                )
            })
        });
        if party.quantifier == Quantifier::Some && !is_generic {
            let (whole, rest) = (quote(party.span), quote(party.span.then(clause.span)));
            return fail(
                ProblemKind::Ambiguous,
                party.span,
                format!(
                    "nothing says which one \"{whole}\" is: write \"each\" for all, or \"Choose {}. It{rest}\"",
                    whole.inner()
                ),
            );
        }
        let each = self.var_like(clause.span, &again(&subject))?;
        let is_one = matches!(subject, Selector::This | Selector::Grantor)
            || party.quantifier == Quantifier::Definite && party.number == Number::One;
        let itself = if is_one { again(&subject) } else { bound(each) };
        if !is_one {
            self.focus(party.span.then(clause.span), party.span, bound(each), Number::Either);
        }
        let kinds = self.kinds(&subject);
        let changes = match (verb, stat, take!(clause, AdjunctKind::Gifts(gifts) => gifts)) {
            (Verb::Be, None, None)
                if let Some(State::Named(status)) = clause.verb.state
                    && clause.mood.voice == Voice::Is =>
            {
                self.require_given(clause.span, status)?;
                self.demand(party.span, &subject, self.mark_need(status))?;
                vec![Change::Status { status }]
            }
            (Verb::Control, None, None) => vec![Change::Control { player: party.things.clone().sorted()? }],
            (Verb::Have | Verb::Gain, None, Some(gifts)) => self.gifts(&gifts, clause, kinds)?,
            (Verb::Be | Verb::Become, None, Some(named))
                if named.items.iter().all(|it| matches!(it.kind, GiftKind::Named(_))) =>
            {
                self.gifts(&named, clause, kinds)?
            }
            (Verb::Lose, None, Some(gifts)) => losses(&gifts, clause.mood.modal == Some(Modal::Can))?,
            (Verb::Give, None, gifts) => self.conferred(clause, party, gifts, each)?,
            (Verb::Have, None, None) => vec![self.has_might(clause, itself)?],
            (Verb::Be | Verb::Become, None, None) if clause.verb.state.is_none() => {
                take!(clause, AdjunctKind::InAddition(_));
                clause.take_adverb(Adverb::Also);
                self.identity(&clause.need_object()?)?
            }
            (_, Some(stat @ (Stat::Might | Stat::Bonus)), None) => vec![self.restat(clause, stat, itself)?],
            // A keyword's value is raised by granting more of it (433.1).
            (Verb::Double | Verb::Increase, Some(stat @ Stat::Keyword { name }), None)
                if let Some(keyword) =
                    self.setting.vocabulary.keyword(name).filter(|it| it.instances == rift_ir::Instances::Add) =>
            {
                let Change::Increase { by, maximum: None, .. } = self.restat(clause, stat, itself)? else {
                    return unsupported(clause.span);
                };
                vec![Change::Gain { abilities: vec![keyword.stated(Some(by), keyword.expansion.clone())] }]
            }
            _ => return unsupported(clause.span),
        };
        if let Some(words) = take!(clause, AdjunctKind::Condition(it) if is_unless_already(it) => it) {
            let [Change::Gain { abilities }] = &changes[..] else { return unsupported(words.span) };
            let [Ability::Keyword { name, .. }] = abilities[..] else { return unsupported(words.span) };
            subject = restrict(subject, vec![not(Filter::Keyword { name })]);
        }
        if let Some(at) =
            take!(clause, AdjunctKind::At(at) if !at.is_zones() && party.quantifier != Quantifier::Definite => at)
        {
            subject = restrict(subject, vec![Link::Location.is(self.tested_place(&at)?)]);
        }
        Ok(Stated::Changes { subject, each, changes })
    }

    /// "Has 4 [M]", "has its Might increased by 2".
    fn has_might(&mut self, clause: &mut Clause, itself: Selector) -> Lowered<Change> {
        let is_might = |stat: &StatName| matches!(stat.kind, StatKind::Might | StatKind::BaseMight);
        if let Some(mut change) = take_object!(clause, TermKind::Restated { bearer, stat, change } if stat.kind == StatKind::Might && bearer.pronoun().is_some() => *change)
        {
            let restated = self.restat(&mut change, Stat::Might, itself)?;
            clause.adjuncts.append(&mut change.adjuncts);
            return Ok(restated);
        }
        if let Some(might) = clause.object.as_ref().filter(|_| clause.verb.is_get) {
            return ambiguous(might.span, &[format!("+{}", quote(might.span)), "its Might becomes ...".into()]);
        }
        clause.verb.verb = Verb::Become;
        match object_is!(clause, TermKind::Property(it) if matches!(&it.kind, PropertyKind::Limits { stat, .. } if is_might(stat)))
        {
            true => self.restat(clause, Stat::Might, itself),
            false => unsupported(clause.span),
        }
    }

    /// "My Might is increased by ...", "double its Might", "its Might becomes 4".
    fn restat(&mut self, clause: &mut Clause, stat: Stat, itself: Selector) -> Lowered<Change> {
        let number = |this: &mut Self, term: &Term| {
            if let TermKind::Might(might) = term.kind { Ok(figure(might)) } else { this.term_amount(term) }
        };
        match (clause.main_verb(), take!(clause, AdjunctKind::By(by) => by), take!(clause, AdjunctKind::To(to) => to)) {
            (Verb::Double, None, None) => Ok(Change::Increase { stat, by: stat_of(stat, itself), maximum: None }),
            (verb @ (Verb::Increase | Verb::Reduce), Some(by), None) => {
                let by = number(self, &by)?;
                let by = self.scaled(Some(by), clause)?;
                Ok(super::gift::stat_change(
                    if verb == Verb::Increase { Operator::Plus } else { Operator::Minus },
                    stat,
                    by,
                    clause,
                ))
            }
            (Verb::Increase, None, Some(to)) if stat == Stat::Might => {
                Ok(Change::RaiseTo { might: number(self, &to)? })
            }
            (Verb::Reduce, None, Some(to)) => {
                Ok(Change::Decrease { stat, by: stat_of(stat, itself), minimum: Some(number(self, &to)?) })
            }
            (Verb::Be | Verb::Become, None, None) if stat == Stat::Might => {
                let Some(value) = clause.object.take() else {
                    return self.scaled(None, clause).map(|might| Change::SetMight { might });
                };
                let tests = match &value.kind {
                    TermKind::Property(it)
                        if let PropertyKind::Limits { is_total: false, stat: _, limits } = &it.kind =>
                    {
                        self.limits(Some(stat), limits)?
                    }
                    _ => self.term_limits(Some(stat), &value)?,
                };
                match <[_; 1]>::try_from(tests) {
                    Ok([(_, Comparison { relation: Relation::Exactly, amount })]) => {
                        Ok(Change::SetMight { might: amount })
                    }
                    _ => unsupported(value.span),
                }
            }
            _ => unsupported(clause.span),
        }
    }

    /// "Is a Mech", "become 1 [M] gear units", "becomes a copy of that unit".
    fn identity(&mut self, Term { span, kind }: &Term) -> Lowered<Vec<Change>> {
        let change = |filter| match filter {
            Filter::Tag { tag } => Ok(Change::Tag { tag }),
            Filter::Type { is } => Ok(Change::Type { is }),
            Filter::Domain { domain } => Ok(Change::Domain { domain }),
            Filter::Stat { stat: Stat::Might, is: Comparison { relation: Relation::Exactly, amount } } => {
                Ok(Change::SetMight { might: amount })
            }
            _ => unsupported(*span),
        };
        match kind {
            TermKind::Domains(domains) if let [domain] = domains[..] => Ok(vec![Change::Domain { domain }]),
            TermKind::CopyOf(copy) if copy.count.is_none() => Ok(vec![Change::Copy {
                of: self.things(&copy.of, Need::new(Kinds::PERMANENT, "be copied"))?.sorted()?,
            }]),
            // No card is printed as a "gear unit", but one can become both.
            TermKind::Noun(noun)
                if let Some(phrase) = noun.phrase()
                    && let Head::Things { kinds, junction, alternatives } = &phrase.head
                    && kinds.len() > 1
                    && alternatives.is_empty() =>
            {
                let mut changes = Vec::new();
                for kind in kinds {
                    let head = Head::Things { kinds: vec![*kind], junction: *junction, alternatives: Vec::new() };
                    // What describes it is said once, and a Might is the unit's.
                    let described = kinds.iter().find(|it| **it == Kind::Unit).or(kinds.last());
                    let adjectives = if Some(kind) == described { phrase.adjectives.clone() } else { Vec::new() };
                    let restrictions = if Some(kind) == described { phrase.restrictions.clone() } else { Vec::new() };
                    let part = Noun {
                        span: noun.span,
                        kind: NounKind::Phrase(Box::new(NounPhrase {
                            head,
                            adjectives,
                            restrictions,
                            ..phrase.clone()
                        })),
                    };
                    changes.extend(self.identity(&crate::clause::term_of(part))?);
                }
                changes.sort_by_key(|change| !matches!(change, Change::SetMight { .. }));
                Ok(changes)
            }
            TermKind::Noun(noun) => {
                match self.quantified(noun, Need::OBJECT)? {
                    Extent {
                        things: Selector::All { query }, quantifier: Quantifier::Some | Quantifier::Bare, ..
                    } if query.among == in_zone(Zone::Board) => query.filters.into_iter().map(change).collect(),
                    _ => unsupported(*span),
                }
            }
            _ => unsupported(*span),
        }
    }

    /// What buffs and Equipment give to their units.
    fn conferred(
        &mut self,
        clause: &mut Clause,
        party: &Party,
        gifts: Option<List<Gift>>,
        each: Var,
    ) -> Lowered<Vec<Change>> {
        let Some(gifts) = gifts else {
            let bonus = clause.need_object()?;
            return match self.term_amount(&bonus)? {
                Amount::Product { ref factors }
                    if let [Amount::Number { value }, own @ Amount::Of { stat: Stat::Bonus, .. }] = &factors[..] =>
                {
                    Ok(vec![Change::Increase {
                        stat: Stat::Bonus,
                        by: product((value - 1).into(), own.clone()),
                        maximum: None,
                    }])
                }
                _ => unsupported(bonus.span),
            };
        };
        let is_additional = gifts.items.iter().all(|it| matches!(it.kind, GiftKind::Might { is_additional: true, .. }));
        let kinds = self.kinds(&party.things);
        let confer = |change| match (change, kinds) {
            (Change::Increase { stat, by, maximum: None }, Kinds::BUFF) if is_additional => {
                let buffs = count(restrict(party.things.clone(), vec![Link::Host.is(bound(each))]));
                Ok(Change::Increase { stat, by: product(by, buffs), maximum: None })
            }
            (Change::Increase { stat: _, by, maximum: None }, Kinds::GEAR) => {
                Ok(Change::Increase { stat: Stat::Bonus, by, maximum: None })
            }
            (Change::Gain { abilities }, Kinds::GEAR) => Ok(Change::Confer { abilities }),
            _ => unsupported(gifts.span),
        };
        self.gifts(&gifts, clause, Kinds::UNIT)?.into_iter().map(confer).collect()
    }
}

/// "If they didn't already".
pub(super) fn is_unless_already(Conditional { span: _, connective, facts }: &Conditional) -> bool {
    let is_bare = |it: &Clause| {
        it.object.is_none() && matches!(it.adjuncts[..], [Adjunct { kind: AdjunctKind::Adverb(Adverb::Already), .. }])
    };
    let is_denial = |it: &Clause| {
        it.main_verb() == Verb::Do && it.mood.is_negated && it.subject_noun().and_then(Noun::pronoun).is_some()
    };
    *connective == Connective::If && facts.sole().is_some_and(|it| is_bare(it) && is_denial(it))
}

/// What "loses ..." takes away, or "can't have ..." keeps away.
fn losses(list: &List<Gift>, is_barred: bool) -> Lowered<Vec<Change>> {
    let lose = |Gift { span, kind }: &Gift| match kind {
        GiftKind::AllAbilities if !is_barred => Ok(Change::Lose { keyword: None }),
        GiftKind::Keyword { keyword: ast::Keyword { name, value: None, span: _ }, argument: None } => {
            Ok(if is_barred { Change::Bar { keyword: *name } } else { Change::Lose { keyword: Some(*name) } })
        }
        _ => unsupported(*span),
    };
    list.items.iter().map(lose).collect()
}
