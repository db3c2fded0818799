//! Tests of a stat against a number, a price or another thing.

use super::amount::bearer;
use super::amount::figure;
use super::amount::is_upward;
use super::amount::one_stat;
use super::amount::relation_of;
use super::amount::stat_named;
use super::amount::stated_relation;
use super::noun::Quantifier;
use super::{Lowered, Lowerer, Stance, fail, part, sole, unsupported};
use crate::text::ProblemKind;
use crate::text::build::*;
use crate::text::discourse::{Number, Seeks};
use crate::text::sort::Holds;
use rift_ir1::{Amount, Comparison, Condition, Filter, Power, Relation, Selector, Stat};
use rift_syntax::text::{Node, Rule};

impl Lowerer<'_> {
    pub(super) fn stat_filters(&mut self, property: Node<'_>) -> Lowered<Vec<Filter>> {
        if property.has(Rule::total) || property.has(Rule::best) {
            return unsupported(property);
        }
        if let Some(versus) = property.child(Rule::versus).filter(|versus| {
            versus.last().is(Rule::phrase)
                && matches!(versus.last().word(), "each" | "every" | "all" | "any" | "a" | "another")
        }) {
            return self.outdoes(versus).map(|filter| vec![filter]);
        }
        Ok(self.property(property)?.into_iter().map(|(stat, is)| Filter::Stat { stat, is }).collect())
    }

    /// "More Might than each other unit there", "less Might than an enemy unit here".
    fn outdoes(&mut self, versus: Node<'_>) -> Lowered<Filter> {
        let (contrast, noun) = (part(versus, Rule::contrasted)?, versus.last());
        if versus.children().count() != 2 {
            return unsupported(versus);
        }
        let (stat, relation) = (one_stat(contrast)?, relation_of(contrast));
        let var = self.var(versus, Holds::Kinds(bearer(Some(stat)).kinds))?;
        let rival = self.var_like(versus, &bound(var))?;
        self.mention_in(noun.span(), versus.span(), location_of(bound(var)), Number::One);
        let outer = self.rival_of.replace(var);
        let rivals = self.tested(noun, bearer(Some(stat)));
        self.rival_of = outer;
        let beats = Condition::Compare {
            amount: stat_of(stat, bound(var)),
            is: comparison(relation, stat_of(stat, bound(rival))),
        };
        Ok(such_that(
            var,
            match noun.word() {
                "a" | "another" => exists(restrict(rivals?, vec![such_that(rival, beats)])),
                _ => negate(exists(restrict(rivals?, vec![such_that(rival, negate(beats))]))),
            },
        ))
    }

    /// What stands after "costs".
    pub(super) fn cost_test(&mut self, node: Node<'_>) -> Lowered<Vec<Filter>> {
        if node.is(Rule::property) {
            return self.stat_filters(node);
        }
        Ok(self.limits(None, node)?.into_iter().map(|(stat, is)| Filter::Stat { stat, is }).collect())
    }

    /// "3 [M] or less", "cost no more than [3] and no more than [A]", "less Might than me".
    pub(super) fn property(&mut self, node: Node<'_>) -> Lowered<Vec<(Stat, Comparison)>> {
        let Some(versus) = node.child(Rule::versus) else {
            let stat = node.child(Rule::stat).map_or(Ok(Some(Stat::Might)), stat_named)?;
            return self.limits(stat, node.last());
        };
        let contrasts: Vec<_> = match versus.child(Rule::stat) {
            Some(stat) => vec![(one_stat(stat)?, Relation::Exactly)],
            None => versus
                .all(Rule::contrasted)
                .map(|contrast| Ok((one_stat(contrast)?, relation_of(contrast))))
                .collect::<Lowered<_>>()?,
        };
        let mut tests = Vec::new();
        for (stat, relation) in contrasts {
            let rival = match versus.last() {
                last if last.is(Rule::contrasted) => {
                    stat_of(stat, self.referent(versus, Seeks::It(bearer(Some(stat))))?)
                }
                last => self.value(Some(stat), last)?.1,
            };
            tests.push((stat, comparison(relation, rival)));
        }
        Ok(tests)
    }

    /// The comparisons in a bound or a bare value. For a cost, the symbols say which part of it they test.
    pub(super) fn limits(&mut self, stat: Option<Stat>, node: Node<'_>) -> Lowered<Vec<(Stat, Comparison)>> {
        let limits: Vec<_> = if node.is(Rule::bound) { node.children().collect() } else { vec![node] };
        let mut tests = Vec::new();
        for limit in limits {
            let limit = if limit.is(Rule::portion) { limit.first() } else { limit };
            let relation = stated_relation(limit)?.unwrap_or(Relation::Exactly);
            let value = match limit.rule() {
                Rule::limit_value | Rule::quantity => limit
                    .children()
                    .find(|part| !matches!(part.rule(), Rule::relation | Rule::or_beyond))
                    .unwrap_or(limit),
                _ => limit,
            };
            let (stat, amount) = self.value(stat, value)?;
            tests.push((stat, comparison(relation, amount)));
        }
        Ok(tests)
    }

    /// What a stat is compared with. A noun there stands for its own value of the stat.
    fn value(&mut self, stat: Option<Stat>, node: Node<'_>) -> Lowered<(Stat, Amount)> {
        let inner = if node.is(Rule::value) { node.first() } else { node };
        if inner.is(Rule::price) {
            let resources = super::cost::resources(inner)?;
            let part = match (resources.energy, resources.power.len()) {
                (energy, 0) => (Stat::Energy, i32::try_from(energy).unwrap_or(i32::MAX).into()),
                (0, power) => (Stat::Power, i32::try_from(power).unwrap_or(i32::MAX).into()),
                _ => return unsupported(inner),
            };
            let is_any_power = resources.power.iter().all(|power| *power == Power::Any);
            return if stat.is_none_or(|stat| stat == part.0) && is_any_power { Ok(part) } else { unsupported(inner) };
        }
        let is_energy = inner.first().is(Rule::energy);
        let Some(stat) = stat.or(is_energy.then_some(Stat::Energy)) else {
            return fail(
                ProblemKind::Unfinished,
                node,
                "a cost has two parts: write \"Energy cost\" or \"Power cost\", or use symbols",
            );
        };
        let amount = match inner.rule() {
            Rule::offset => {
                let (by, base) = (figure(inner)?, self.value(Some(stat), inner.last())?.1);
                if is_upward(part(inner, Rule::degree)?) {
                    Amount::Sum { terms: vec![base, by] }
                } else {
                    difference(base, by)
                }
            }
            Rule::amount | Rule::count | Rule::number | Rule::stat_of => self.amount(inner)?,
            Rule::value => stat_of(stat, Selector::This),
            _ => match self.in_stance(Stance::Test, |this| this.extent(inner, bearer(Some(stat))))? {
                extent
                    if extent.quantifier == Quantifier::Definite
                        || extent.quantifier == Quantifier::Bare && extent.number == Number::One =>
                {
                    stat_of(stat, extent.selector)
                }
                _ => return unsupported(sole(inner)),
            },
        };
        Ok((stat, amount))
    }
}
