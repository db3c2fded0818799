//! Prices, and the costs that are made of them.

use super::stat_named;
use crate::prelude::*;

pub fn resources(ast::Price { span, energy, power }: &ast::Price) -> Lowered<Resources> {
    let mut power = power.clone();
    power.sort();
    Ok(Resources { energy: energy.iter().map(|part| super::literal(*span, *part)).sum::<Lowered<_>>()?, power })
}

fn one(currency: Currency) -> Resources {
    match currency {
        Currency::Energy => Resources { energy: 1, power: Vec::new() },
        Currency::Power => Resources { energy: 0, power: vec![Power::Any] },
    }
}

pub fn multiplied(resources: Resources, times: Amount) -> Price {
    let Amount::Number { value } = times else { return Price::Times { resources, times } };
    let mut power = resources.power.repeat(value.unsigned_abs() as usize);
    power.sort();
    Price::fixed(Resources { energy: resources.energy * value.unsigned_abs(), power })
}

/// Symbols. `[X]` in a definition is that much Energy.
pub fn symbols(price: &ast::Price) -> Lowered<Price> {
    symbols_times(price, 1.into())
}

pub fn symbols_times(price: &ast::Price, times: Amount) -> Lowered<Price> {
    match (&price.energy[..], &price.power[..]) {
        ([Figure::Parameter], []) => Ok(multiplied(one(Currency::Energy), product(Amount::Parameter, times))),
        _ => Ok(multiplied(resources(price)?, times)),
    }
}

pub fn paying(price: Price) -> Cost {
    Cost { steps: vec![Effect::Pay { price }] }
}

/// Puts the steps of a cost in one form: symbols that stand together are one payment, and "or" makes options.
pub fn cost_of(junction: Junction, effects: Vec<Effect>) -> Cost {
    if junction == Junction::Or {
        return Cost { steps: vec![Effect::Either { options: effects }] };
    }
    let mut merged: Vec<Effect> = Vec::new();
    for step in effects.into_iter().flat_map(steps) {
        match (merged.last_mut(), step) {
            (
                Some(Effect::Pay { price: Price::Times { resources: sum, times: Amount::Number { value: 1 } } }),
                Effect::Pay { price: Price::Times { resources, times: Amount::Number { value: 1 } } },
            ) => {
                sum.energy += resources.energy;
                sum.power.extend(resources.power);
                sum.power.sort();
            }
            (_, step) => merged.push(step),
        }
    }
    Cost { steps: merged }
}

impl Lowerer<'_> {
    /// The cost before a colon or after a keyword.
    pub fn cost(&mut self, cost: &ast::Cost) -> Lowered<Cost> {
        // In "[E], discard 1 or spend a buff", the [E] may be one of the options or be due with either.
        let is_symbols = |step: &ast::CostStep| !matches!(step, ast::CostStep::Action(_));
        if let (Junction::Or, [first, second, _, ..]) = (cost.junction, &cost.items[..])
            && is_symbols(first)
            && (matches!(first, ast::CostStep::Exhaust) || !is_symbols(second))
        {
            let problem =
                Problem::new(ProblemKind::Ambiguous, cost.span, "this does not say how far the \"or\" reaches");
            return Err(Box::new(problem.help("write an ability for each way to pay")));
        }
        let steps = cost.items.iter().map(|step| match step {
            ast::CostStep::Exhaust => perform(Action::Exhaust, Selector::This),
            ast::CostStep::Price(price) => Ok(Effect::Pay { price: symbols(price)? }),
            ast::CostStep::Parameter => Ok(Effect::Parameter),
            ast::CostStep::Action(clause) => self.cost_step((**clause).clone()),
        });
        Ok(cost_of(cost.junction, steps.collect::<Lowered<_>>()?))
    }

    /// An instruction as part of a cost, in which nothing is a target (355.10.c).
    pub fn cost_step(&mut self, mut clause: Clause) -> Lowered<Effect> {
        let is_deed = clause.mood.voice == Voice::Active || matches!(clause.verb.state, Some(State::Named(_)));
        if clause.mood.is_negated || clause.is_past() || !is_deed {
            return unsupported(clause.span);
        }
        self.discourse.costs.push(clause.span);
        let effect = self.in_stance(Stance::Plain, |this| this.action(&mut clause))?;
        clause.finish().map(|()| effect)
    }

    /// The resources that the object of "pay" or "add" states.
    pub fn stated_price(&mut self, clause: &mut Clause) -> Lowered<Price> {
        if let Some(cost) = take_object!(clause, TermKind::Amount(cost) => cost) {
            return self.cost_as_price(&cost);
        }
        if let Some(price) = take_object!(clause, TermKind::Price(price) => price) {
            if !has!(clause, AdjunctKind::ForEach(_) | AdjunctKind::EqualTo(_)) {
                return symbols(&price);
            }
            let once = (!has!(clause, AdjunctKind::EqualTo(_))).then(|| 1.into());
            return symbols_times(&price, self.scaled(once, clause)?);
        }
        let each = match clause.measure() {
            Some(Measure { symbols: Some(price), .. }) => resources(price)?,
            Some(Measure { unit: Unit::Energy, .. }) => one(Currency::Energy),
            Some(Measure { unit: Unit::Power, .. }) => one(Currency::Power),
            _ => return unsupported(clause.need_object()?.span),
        };
        Ok(multiplied(each, self.stated_amount(clause)?))
    }

    /// "Its cost", "its Energy cost".
    pub fn cost_as_price(&mut self, cost: &ast::Amount) -> Lowered<Price> {
        let AmountKind::Stat { bearer, is_total: _, stat: stat @ StatName { kind: StatKind::Cost(part), .. } } =
            &cost.kind
        else {
            return unsupported(cost.span);
        };
        let of = self.things(bearer, Need::bearer(None))?;
        Ok(match part.zip(stat_named(*stat)?) {
            None => Price::CostOf { of: of.sorted()? },
            Some((currency, stat)) => multiplied(one(currency), stat_of(stat, of)),
        })
    }

    /// What a cost is reduced or increased by. A plain amount counts in the part of the cost that is named.
    pub fn price_change(&mut self, part: CostPart, by: &Term, each: Option<&[Countable]>) -> Lowered<Price> {
        let (unit, times) = match (&by.kind, part) {
            (TermKind::Price(price), CostPart::Energy) if !price.power.is_empty() => return unsupported(by.span),
            (TermKind::Price(price), CostPart::Power) if !price.energy.is_empty() => return unsupported(by.span),
            (TermKind::Price(price), _) => {
                return symbols_times(price, each.map_or(Ok(1.into()), |each| self.count_all(each))?);
            }
            (
                TermKind::Amount(
                    cost @ ast::Amount {
                        kind: AmountKind::Stat { stat: StatName { kind: StatKind::Cost(_), .. }, .. },
                        ..
                    },
                ),
                CostPart::Base,
            ) => {
                return if each.is_none() { self.cost_as_price(cost) } else { unsupported(by.span) };
            }
            (TermKind::Amount(amount), CostPart::Power) => (one(Currency::Power), self.amount(amount)?),
            (TermKind::Amount(_), _)
            | (TermKind::Noun(Noun { kind: NounKind::Portion { .. }, .. }), CostPart::Energy) => {
                (one(Currency::Energy), self.term_amount(by)?)
            }
            _ => return fail(ProblemKind::UnknownSymbol, by.span, "an amount of Energy is written in brackets: [2]"),
        };
        let each = each.map_or(Ok(1.into()), |each| self.count_all(each))?;
        Ok(multiplied(unit, product(times, each)))
    }
}
