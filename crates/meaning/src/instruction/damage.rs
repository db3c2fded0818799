//! Dealing damage (418).

use crate::prelude::*;

impl Lowerer<'_> {
    /// "Deal 3 to a unit", with the units that deal it if it is not the spell or ability (418.6).
    pub(super) fn deal(&mut self, clause: &mut Clause, source: Option<Selector>) -> Lowered<Effect> {
        if clause.measure().is_some_and(|it| it.unit != Unit::Damage || it.qualifiers.contains(&Qualifier::Bonus)) {
            return unsupported(clause.span);
        }
        clause.take_adverb(Adverb::AsDamage);
        if let Some(units) = &source
            && take!(clause, AdjunctKind::To(Term { kind: TermKind::EachOther { is_location: false }, .. })).is_some()
        {
            return self.fight(clause, units);
        }
        let source: Option<Objects> = if_any(source.or_else(|| self.replaced_damage(clause)))?;
        if let Some(mut among) = take!(clause, AdjunctKind::Among(among) => among) {
            // "Among units at a single battlefield" is any number of them that are together (355.11).
            if let NounKind::Phrase(units) = &mut among.kind
                && (units.determiner.is_none() && units.owner.is_none() && units.number == Number::Many)
            {
                units.determiner = Some(Determiner::Any);
            }
            let (amount, mut extent) = (self.stated_amount(clause)?, self.extent(&among, Need::DAMAGED)?);
            if extent.quantifier == Quantifier::Bare {
                extent.quantifier = Quantifier::AnyNumber;
            }
            let units = self.select(among.span, extent)?;
            self.demand(among.span, &units, Need::DAMAGED)?;
            return Ok(Effect::Split { source, amount, among: units.sorted()? });
        }
        let Some(to) = take!(clause, AdjunctKind::To(to) => to) else {
            if !self.context.is_restating {
                return Err(clause.lacks("to what"));
            }
            let to = self
                .it(if clause.shape == Shape::Gapped { clause.span } else { clause.verb.span }, Need::DAMAGED)?
                .sorted()?;
            // In "it deals 4 instead", "it" would be both the dealer and the victim.
            if source.as_ref() == Some(&to) {
                return Err(clause.lacks("to what"));
            }
            return Ok(Effect::Deal { source, amount: self.stated_amount(clause)?, to });
        };
        let deal = self.deal_to(clause, source, &to)?;
        // A dealer that hurts itself is called "itself" or "me".
        let is_reflexive = to.as_noun().is_some_and(|it| it.names_card() || it.pronoun() == Some(Pronoun::Itself));
        match &deal {
            Effect::Deal { source: Some(source), to: victim, .. } if again(source) == *victim && !is_reflexive => {
                let problem = Problem::new(
                    ProblemKind::AmbiguousReferent,
                    to.span,
                    "this would be the unit that deals the damage",
                );
                Err(Box::new(problem.help("write \"itself\" for that, or describe the other: \"the enemy unit\"")))
            }
            _ => Ok(deal),
        }
    }

    /// The amount and the victims are read in the order of the text, so that either can speak of the other.
    fn deal_to(&mut self, clause: &mut Clause, source: Option<Objects>, to: &Term) -> Lowered<Effect> {
        let is_later = |it: &Adjunct| {
            it.span.start > to.span.start
                && matches!(it.kind, AdjunctKind::EqualTo(_) | AdjunctKind::Plus(..) | AdjunctKind::ForEach(_))
        };
        // "Deal damage equal to its Might to each enemy unit" speaks ahead, if it can speak of nothing else.
        let speaks_ahead = |this: &mut Self| {
            this.trying(|this| this.stated_amount(&mut clause.clone()))
                .is_err_and(|it| it.kind == ProblemKind::NoReferent)
        };
        let is_ahead =
            has!(clause, AdjunctKind::EqualTo(_)) && !clause.adjuncts.iter().any(is_later) && speaks_ahead(self);
        if !is_ahead && !clause.adjuncts.iter().any(is_later) {
            let amount = self.stated_amount(clause).map_err(|mut problem| {
                if problem.kind == ProblemKind::Unfinished && problem.label.span == clause.span.into() {
                    problem.label.span.end = to.span.start.saturating_sub(1);
                }
                problem
            })?;
            return Ok(Effect::Deal { source, amount, to: self.things(to.noun()?, Need::DAMAGED)?.sorted()? });
        }
        // "Its Might" may be that of something earlier, or on a unit its own.
        let has_earlier = !is_ahead && self.trying(|this| this.stated_amount(&mut clause.clone())).is_ok();
        let (victims, number) = self.counted_things(to.noun()?, Need::DAMAGED)?;
        let is_doubtful = chooses(&victims) && (has_earlier || is_ahead && self.this() == Kinds::UNIT);
        let reach = if is_ahead { clause.span } else { to.span.then(clause.span) };
        if number != Number::Many {
            if is_ahead {
                self.focus(reach, to.span, again(&victims), Number::One);
            }
            let (whole, amount) = (clause.span, self.stated_amount(clause)?);
            let is_victims = scope::reads(&amount).iter().any(|var| bound(*var) == again(&victims));
            if is_doubtful && is_victims {
                let problem =
                    Problem::new(ProblemKind::AmbiguousReferent, whole, "this does not say whose Might is meant");
                let help =
                    "write \"my Might\" or \"the friendly unit's Might\", or choose the unit first and deal to \"it\"";
                return Err(Box::new(problem.help(help)));
            }
            return Ok(Effect::Deal { source, amount, to: victims.sorted()? });
        }
        // "To two units equal to their Might" is another amount for each.
        let var = self.var_like(to.span, &again(&victims))?;
        self.focus(reach, to.span, bound(var), Number::Either);
        let amount = self.stated_amount(clause)?;
        self.discourse.unbind(&[var]);
        Ok(match scope::reads(&amount).contains(&var) {
            true => Effect::ForEach {
                each: victims,
                var,
                effect: Box::new(Effect::Deal { source, amount, to: Objects::bound(var) }),
            },
            false => Effect::Deal { source, amount, to: victims.sorted()? },
        })
    }

    /// In a replacement, "that damage" is the very damage that is replaced, and keeps its source (375).
    pub(super) fn replaced_damage(&self, clause: &Clause) -> Option<Selector> {
        let replaced = self.context.replaced.filter(|event| event.action == Some(Action::Deal))?;
        let Some(Share::Quantity(Quantity { kind: QuantityKind::Count { relation: None, count }, .. })) =
            &clause.measure()?.share
        else {
            return None;
        };
        (count.kind == AmountKind::ThatMuch { unit: Some(Unit::Damage), verb: None }).then(|| bound(replaced.source))
    }

    /// Each of the units deals its Might to the others, all at once.
    fn fight(&mut self, clause: &mut Clause, units: &Selector) -> Lowered<Effect> {
        let is_plain = take_object!(clause, TermKind::Measure(damage) if damage.share.is_none() && damage.qualifiers.is_empty() => ()).is_some();
        let might = take!(clause, AdjunctKind::EqualTo(might) => might).ok_or_else(|| clause.lacks("how much"))?;
        let is_own_might = matches!(&might.kind, AmountKind::Stat { bearer, is_total: false, stat }
            if stat.kind == StatKind::Might && matches!(bearer.pronoun(), Some(Pronoun::Their | Pronoun::We)));
        if !is_plain || !is_own_might {
            return unsupported(might.span);
        }
        let var = self.var_like(clause.span, units)?;
        let others = all(within(again(units)), vec![except(bound(var))]);
        let deal = Effect::Deal {
            source: Some(Objects::bound(var)),
            amount: stat_of(Stat::Might, bound(var)),
            to: others.sorted()?,
        };
        Ok(Effect::Together { effects: vec![Effect::ForEach { each: units.clone(), var, effect: Box::new(deal) }] })
    }

    /// A clause whose subject is no player: "it deals damage ...", "I may be moved with it".
    pub(super) fn done_by_things(&mut self, clause: &mut Clause, subject: &Term) -> Lowered<Effect> {
        if clause.mood.is_negated
            || clause.is_past()
            || !matches!(clause.mood.modal, None | Some(Modal::May))
            || !clause.more_verbs.is_empty()
        {
            return unsupported(clause.span);
        }
        let effect = match &subject.kind {
            TermKind::Damage { is_yours: false, measure, to: None }
                if clause.main_verb() == Verb::Deal && clause.object.is_none() =>
            {
                clause.object = Some(Term { span: subject.span, kind: TermKind::Measure(measure.clone()) });
                let effect = self.deal(clause, None)?;
                self.record(clause, effect)?
            }
            _ if let Verb::Defined(verb) = clause.main_verb() => self.own_action_of(clause, verb, subject.noun()?)?,
            _ => self.done_by_units(clause, subject.noun()?)?,
        };
        Ok(if clause.mood.modal.is_some() { Effect::May { effect: Box::new(effect) } } else { effect })
    }

    fn done_by_units(&mut self, clause: &mut Clause, subject: &Noun) -> Lowered<Effect> {
        let is_source = clause.main_verb() == Verb::Deal && !clause.is_passive();
        let need =
            if is_source && subject.names_card() { Need::OBJECT } else { Need::on_board(Kinds::UNIT, "do this") };
        let (things, number) = self.counted_things(subject, need)?;
        let is_each = clause.take_adverb(Adverb::Each).is_some() || number == Number::Many;
        let is_own = matches!(things, Selector::This | Selector::Grantor);
        let is_mutual = has!(clause, AdjunctKind::To(Term { kind: TermKind::EachOther { .. }, .. }));
        // Each of several units deals or takes its own damage.
        let each = (is_each && !is_own && !is_mutual && clause.main_verb() != Verb::Move)
            .then(|| self.var_like(subject.span, &again(&things)))
            .transpose()?;
        let one = each.map_or_else(|| things.clone(), bound);
        if !is_own {
            self.focus_measures(clause, subject.span, &again(&one), Number::Either);
        }
        let effect = match clause.main_verb() {
            Verb::Deal if is_source => {
                let is_ability =
                    things == Selector::Grantor || things == Selector::This && !self.this().contains(Kinds::UNIT);
                self.deal(clause, (!is_ability).then_some(one))?
            }
            Verb::Take | Verb::Deal if clause.unit() == Some(Unit::Damage) => Effect::Deal {
                source: if_any(self.replaced_damage(clause))?,
                amount: self.stated_amount(clause)?,
                to: one.sorted()?,
            },
            Verb::Move if clause.object.is_none() => {
                let to = take!(clause, AdjunctKind::To(_) | AdjunctKind::At(_) | AdjunctKind::ToOrFrom(_));
                self.move_to(clause, one, to)?
            }
            _ => return unsupported(clause.verb.span),
        };
        let effect = match (each, effect) {
            (Some(var), Effect::Deal { source, amount, to })
                if to == bound(var) && !scope::reads(&amount).contains(&var) =>
            {
                self.record(clause, Effect::Deal { source, amount, to: things.clone().sorted()? })?
            }
            (Some(var), effect) => Effect::ForEach { each: things.clone(), var, effect: Box::new(effect) },
            (None, effect) => self.record(clause, effect)?,
        };
        self.discourse.unbind(each.as_slice());
        if !is_own {
            self.focus(clause.span.onwards(), subject.span, again(&things), number);
        }
        Ok(effect)
    }

    /// In the phrases that measure a clause, "it" and "its" are first of all the clause's subject.
    pub fn focus_measures(&mut self, clause: &Clause, words: Span, subject: &Selector, number: Number) {
        let is_reflexive = |term: &Term| term.as_noun().and_then(Noun::pronoun) == Some(Pronoun::Itself);
        for Adjunct { span, kind } in &clause.adjuncts {
            if matches!(
                kind,
                AdjunctKind::EqualTo(_) | AdjunctKind::ForEach(_) | AdjunctKind::Duration(_) | AdjunctKind::During(_)
            ) || matches!(kind, AdjunctKind::To(to) if is_reflexive(to))
            {
                self.focus(*span, words, subject.clone(), number);
            }
        }
    }
}
