//! Tests of a stat against a number, a price or another thing.

use ast::{Value, ValueKind};

use crate::amount::{figure, one_stat, resources, stat_named};
use crate::prelude::*;

impl Lowerer<'_> {
    /// The tests that a property makes of one thing.
    pub fn stat_filters(&mut self, property: &Property) -> Lowered<Vec<Filter>> {
        match &property.kind {
            PropertyKind::Limits { is_total: true, .. } => unsupported(property.span),
            PropertyKind::Versus { contrasts, rival: Some(value) }
                if let Some(rivals) = contrasts.first().and_then(|(_, stat)| rivals_in(value, *stat)) =>
            {
                let [(relation, stat)] = contrasts[..] else { return unsupported(property.span) };
                self.outdoes(relation, one_stat(stat)?, rivals).map(|filter| vec![filter])
            }
            PropertyKind::Limits { stat, limits, .. }
                if let [ast::Limit { relation: Some(relation), value, .. }] = &limits[..]
                    && let Some(rivals) = rivals_in(value, *stat) =>
            {
                self.outdoes(*relation, one_stat(*stat)?, rivals).map(|filter| vec![filter])
            }
            _ => Ok(self.stat_tests(property)?.into_iter().map(|(stat, is)| Filter::Stat { stat, is }).collect()),
        }
    }

    /// "More Might than each other unit there", "less Might than an enemy unit here".
    fn outdoes(&mut self, relation: Relation, stat: Stat, noun: &Noun) -> Lowered<Filter> {
        let need = Need::bearer(Some(stat));
        let (var, rival) = (self.var(noun.span, need.kinds)?, self.var(noun.span, need.kinds)?);
        self.focus(noun.span, noun.span, location_of(bound(var)), Number::One);
        let rivals = self.within(|context| context.compared = Some(var), |this| this.tested(noun, need))?;
        let beats = Condition::compare(stat_of(stat, bound(var)), comparison(relation, stat_of(stat, bound(rival))));
        let is_some = matches!(noun.determiner(), Some(Determiner::A | Determiner::Another))
            || noun.determiner() == Some(&Determiner::Any) && relation == Relation::Exactly;
        let test = self.such_that(rival, negate_if(!is_some, beats));
        Ok(self.such_that(var, negate_if(!is_some, exists(restrict(rivals, vec![test])))))
    }

    /// What stands after "costs".
    pub fn cost_test(&mut self, cost: &Term) -> Lowered<Vec<Filter>> {
        match &cost.kind {
            TermKind::Property(property) => self.stat_filters(property),
            _ => Ok(self.term_limits(None, cost)?.into_iter().map(|(stat, is)| Filter::Stat { stat, is }).collect()),
        }
    }

    /// "3 [M] or less", "cost no more than [3] and no more than [A]", "less Might than me". The caller reads "total".
    pub fn stat_tests(&mut self, Property { span, kind }: &Property) -> Lowered<Vec<(Stat, Comparison)>> {
        match kind {
            PropertyKind::Limits { is_total: _, stat, limits } => self.limits(stat_named(*stat)?, limits),
            PropertyKind::Versus { contrasts, rival } => {
                let test = |(relation, stat): &(Relation, StatName)| {
                    let stat = one_stat(*stat)?;
                    let amount = match rival {
                        Some(rival) => self.value(Some(stat), rival)?.1,
                        None => stat_of(stat, self.it(*span, Need::bearer(Some(stat)))?),
                    };
                    Ok((stat, comparison(*relation, amount)))
                };
                contrasts.iter().map(test).collect()
            }
            PropertyKind::Best { .. } | PropertyKind::Most { .. } => unsupported(*span),
        }
    }

    /// What a stat is said to be: "5 or more", "[2]", "equal to mine".
    pub fn term_limits(&mut self, stat: Option<Stat>, Term { span, kind }: &Term) -> Lowered<Vec<(Stat, Comparison)>> {
        let (relation, value) = match kind {
            TermKind::Limits(limits) => return self.limits(stat, limits),
            TermKind::Property(property)
                if let PropertyKind::Limits { is_total: false, stat: named, limits } = &property.kind
                    && stat_named(*named)? == stat =>
            {
                return self.limits(stat, limits);
            }
            TermKind::Price(price) => (None, ValueKind::Price(price.clone())),
            TermKind::Amount(amount) => (None, ValueKind::Amount(amount.clone())),
            TermKind::Noun(Noun {
                kind:
                    NounKind::Portion {
                        quantity: Quantity { kind: QuantityKind::Count { relation, count }, .. },
                        from: None,
                        ..
                    },
                ..
            }) => (*relation, ValueKind::Amount((**count).clone())),
            _ => return unsupported(*span),
        };
        self.limits(
            stat,
            &[ast::Limit { span: *span, relation, value: Value { span: *span, kind: value }, is_might: false }],
        )
    }

    /// For a cost, the symbols say which part of it each limit tests.
    pub fn limits(&mut self, stat: Option<Stat>, limits: &[ast::Limit]) -> Lowered<Vec<(Stat, Comparison)>> {
        let test = |ast::Limit { span, relation, value, is_might }: &ast::Limit| match self.value(stat, value)? {
            (stat, _) if *is_might && !matches!(stat, Stat::Might | Stat::Bonus) => unsupported(*span),
            (stat, amount) => Ok((stat, comparison(relation.unwrap_or(Relation::Exactly), amount))),
        };
        limits.iter().map(test).collect()
    }

    /// What a stat is compared with. A noun there stands for its own value of the stat.
    fn value(&mut self, stat: Option<Stat>, Value { span, kind }: &Value) -> Lowered<(Stat, Amount)> {
        let need_stat = |stat: Option<Stat>| match stat {
            Some(stat) => Ok(stat),
            None => fail(
                ProblemKind::Unfinished,
                *span,
                "a cost has two parts: write \"Energy cost\" or \"Power cost\", or use symbols",
            ),
        };
        match kind {
            ValueKind::Price(ast::Price { energy, power, .. })
                if energy[..] == [Figure::Parameter]
                    && power.is_empty()
                    && stat.is_none_or(|it| it == Stat::Energy) =>
            {
                Ok((Stat::Energy, Amount::Parameter))
            }
            ValueKind::Price(price) => {
                let Resources { energy, power } = resources(price)?;
                let (part, count) = match (energy, power.len()) {
                    (energy, 0) => (Stat::Energy, i32::try_from(energy)),
                    (0, count) if power.iter().all(|power| *power == Power::Any) => (Stat::Power, i32::try_from(count)),
                    _ => return unsupported(*span),
                };
                if stat.is_none_or(|stat| stat == part) {
                    Ok((part, count.unwrap_or(i32::MAX).into()))
                } else {
                    unsupported(*span)
                }
            }
            ValueKind::Amount(amount) => Ok((need_stat(stat)?, self.amount(amount)?)),
            ValueKind::Offset { by, is_energy, degree, than } => {
                let stat = need_stat(stat.or(is_energy.then_some(Stat::Energy)))?;
                if *is_energy && stat != Stat::Energy {
                    return unsupported(*span);
                }
                let (by, base) = (figure(*by), self.value(Some(stat), than)?.1);
                Ok((stat, if *degree == Degree::Up { sum(vec![base, by]) } else { difference(base, by) }))
            }
            ValueKind::Former(noun) => {
                let (stat, amount) = self.value(stat, &Value { span: *span, kind: ValueKind::Noun(noun.clone()) })?;
                if !self.has_past(*span) {
                    return self.unknowable(*span);
                }
                self.require_untouched(*span, &Condition::some(amount.clone())).map(|()| (stat, amount))
            }
            ValueKind::Noun(noun) => {
                let stat = need_stat(stat)?;
                match self.quantified(noun, Need::bearer(Some(stat)))? {
                    Extent {
                        things,
                        quantifier: Quantifier::Definite | Quantifier::Bare,
                        number: Number::One | Number::Either,
                        ..
                    } => Ok((stat, stat_of(stat, things))),
                    _ => unsupported(*span),
                }
            }
        }
    }
}

/// The things that a stat is compared with one at a time: "each other unit", "an enemy unit's Might".
fn rivals_in(value: &Value, compared: StatName) -> Option<&Noun> {
    let rivals = match &value.kind {
        ValueKind::Noun(rivals) => rivals,
        ValueKind::Amount(ast::Amount { kind: AmountKind::Stat { bearer, is_total: false, stat }, .. })
            if stat.kind == compared.kind =>
        {
            bearer
        }
        _ => return None,
    };
    matches!(
        rivals.determiner(),
        Some(Determiner::Each | Determiner::All | Determiner::Any | Determiner::A | Determiner::Another)
    )
    .then_some(rivals)
}
