//! Prices, costs, and what changes them.

use rift_ir1::{
    Ability, Action, Amount, Aspect, Component, Condition, Cost, CostChange, CostPart, Effect, Filter, Link, Power,
    Price, Query, Range, Relation, Resources, Selector, Stat, Zone,
};
use rift_syntax::text::{Figure, Node, Rule, Value};

use super::amount::stat_named;
use super::clause::Clause;
use super::description::name_of;
use super::event::Party;
use super::noun::Quantifier;
use super::place::landmark;
use super::{Junction, Lowered, Lowerer, Stance, Verb, fail, items, junction, part, unsupported};
use crate::text::ProblemKind;
use crate::text::build::*;
use crate::text::discourse::Number;
use crate::text::sort::{Kinds, Need};

pub(super) fn resources(price: Node<'_>) -> Lowered<Resources> {
    let mut resources = Resources::default();
    for token in price.tokens() {
        match token.value {
            Value::Energy(Figure::Literal(energy)) => resources.energy += energy.unsigned_abs(),
            Value::Power(power) => resources.power.push(power),
            _ => return unsupported(price),
        }
    }
    resources.power.sort();
    Ok(resources)
}

fn energy(energy: u32) -> Resources {
    Resources { energy, power: Vec::new() }
}

fn multiplied(resources: Resources, times: Amount) -> Price {
    match times {
        Amount::Number { value } => {
            let times = value.unsigned_abs();
            let mut power = resources.power.repeat(times as usize);
            power.sort();
            Price::fixed(Resources { energy: resources.energy * times, power })
        }
        times => Price::Times { resources, times },
    }
}

/// Symbols. `[X]` in a keyword's text is that much Energy.
pub(super) fn symbols(price: Node<'_>) -> Lowered<Price> {
    match price.tokens() {
        [only] if only.value == Value::Energy(Figure::Parameter) => Ok(multiplied(energy(1), Amount::Parameter)),
        _ => Ok(Price::fixed(resources(price)?)),
    }
}

pub(super) fn paying(price: Price) -> Cost {
    Cost { steps: vec![Effect::Pay { price }] }
}

pub(super) fn cost_part(words: Node<'_>) -> CostPart {
    match () {
        () if words.has(Rule::all_costs) => CostPart::Total,
        () if words.mentions("energy") => CostPart::Energy,
        () if words.mentions("power") => CostPart::Power,
        () => CostPart::Base,
    }
}

/// Puts the steps of a cost in one form: symbols that stand together are one payment.
pub(super) fn cost_of(effects: Vec<Effect>) -> Cost {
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
    pub(super) fn cost(&mut self, node: Node<'_>) -> Lowered<Cost> {
        let lower = |this: &mut Self, step: Node<'_>| match step.rule() {
            Rule::exhaust_symbol => Ok(Effect::Exhaust { objects: Selector::This }),
            Rule::price => Ok(Effect::Pay { price: symbols(step)? }),
            Rule::cost_parameter => Ok(Effect::Parameter),
            _ => this.cost_step(Clause::new(step)?),
        };
        let steps = items(node).map(|step| lower(self, step)).collect::<Lowered<Vec<_>>>()?;
        Ok(if junction(node)? == Junction::Or {
            Cost { steps: vec![Effect::Either { options: steps }] }
        } else {
            cost_of(steps)
        })
    }

    /// An instruction as part of a cost, in which nothing is a target (355.10.c).
    pub(super) fn cost_step(&mut self, mut clause: Clause<'_>) -> Lowered<Effect> {
        let effect = self.in_stance(Stance::Plain, |this| this.action(&mut clause))?;
        clause.finish().map(|()| effect)
    }

    /// The resources that the object of "pay" or "add" states.
    pub(super) fn stated_price(&mut self, clause: &mut Clause<'_>) -> Lowered<Price> {
        let Some(object) = clause.object else { return Err(clause.lacks("what")) };
        if let Some(cost) =
            object.child(Rule::stat_of).filter(|stat| stat.mentions("cost") && object.children().count() == 1)
        {
            clause.object = None;
            return self.cost_as_price(cost);
        }
        let (unit, times) = match (object.rule(), object.child(Rule::price), clause.unit()) {
            (Rule::price, ..) if !clause.has(Rule::for_each) && !clause.has(Rule::equal_to) => {
                return symbols(clause.need_object()?);
            }
            (Rule::price, ..) => {
                clause.object = None;
                let once = (!clause.has(Rule::equal_to)).then(|| 1.into());
                (resources(object)?, self.scaled(once, clause)?)
            }
            (Rule::measure, Some(price), _) => (resources(price)?, self.stated_amount(clause)?),
            (_, _, Some("energy")) => (energy(1), self.stated_amount(clause)?),
            (_, _, Some("power")) => (Resources { energy: 0, power: vec![Power::Any] }, self.stated_amount(clause)?),
            _ => return unsupported(object),
        };
        Ok(multiplied(unit, times))
    }

    /// "Its cost", "its Energy cost".
    pub(super) fn cost_as_price(&mut self, node: Node<'_>) -> Lowered<Price> {
        let of = self.stat_bearer(node)?;
        Ok(match stat_named(part(node, Rule::stat)?)? {
            None => Price::CostOf { of },
            Some(Stat::Power) => multiplied(Resources { energy: 0, power: vec![Power::Any] }, stat_of(Stat::Power, of)),
            Some(stat) => multiplied(energy(1), stat_of(stat, of)),
        })
    }

    /// What a cost is reduced or increased `by`. A plain amount counts in the part of the cost that is named.
    pub(super) fn price_change(&mut self, cost: Node<'_>, by: Node<'_>, each: Option<Node<'_>>) -> Lowered<Price> {
        let stated = landmark(by);
        let (unit, times) = match (stated.rule(), cost_part(cost)) {
            (Rule::price, _) if each.is_none() => (symbols(stated)?, None),
            (Rule::price, _) => (symbols(stated)?, Some(1.into())),
            (Rule::amount, CostPart::Base) if stated.first().is(Rule::stat_of) && stated.mentions("cost") => {
                (self.cost_as_price(stated.first())?, None)
            }
            (Rule::amount, CostPart::Power) => {
                (Price::fixed(Resources { energy: 0, power: vec![Power::Any] }), Some(self.amount(stated)?))
            }
            (Rule::amount, _) | (Rule::portion, CostPart::Energy) => {
                (Price::fixed(energy(1)), Some(self.amount(stated)?))
            }
            _ => return fail(ProblemKind::UnknownSymbol, stated, "an amount of Energy is written in brackets: [2]"),
        };
        match (&unit, cost_part(cost)) {
            (Price::Times { resources, times: Amount::Number { value: 1 } }, CostPart::Energy)
                if !resources.power.is_empty() =>
            {
                return unsupported(stated);
            }
            (Price::Times { resources, times: Amount::Number { value: 1 } }, CostPart::Power)
                if resources.energy > 0 =>
            {
                return unsupported(stated);
            }
            _ => {}
        }
        let each = each.map(|each| self.amount(each)).transpose()?;
        match (unit, times, each) {
            (unit, None, None) => Ok(unit),
            (Price::Times { resources, times: Amount::Number { value: 1 } }, Some(times), each) => {
                Ok(multiplied(resources, product(times, each.unwrap_or(1.into()))))
            }
            _ => unsupported(by),
        }
    }

    /// "Costs [1] less", "cost is reduced by ...", "ignore its cost".
    pub(super) fn cost_rule(&mut self, clause: &mut Clause<'_>, party: &Party<'_>) -> Lowered<Ability> {
        let mut of = as_played(party.selector.clone());
        let each = self.var_like(clause.node, &of)?;
        if party.quantifier != Quantifier::Definite {
            self.mention_in(party.words.end..clause.node.span().end, party.words.clone(), bound(each), Number::Either);
        }
        let change = self.cost_change(clause, party)?;
        if let Some(from) = clause.take(Rule::from) {
            let played = self.played_from(from)?;
            if of == Selector::This {
                let rule =
                    rift_ir1::Rule::Cost { of, each: None, component: party.component, change: Box::new(change) };
                return Ok(provided_that(is(Selector::This, vec![played]), vec![passive(rule)]));
            }
            of = restrict(of, vec![played]);
        }
        Ok(passive(rift_ir1::Rule::Cost { of, each: Some(each), component: party.component, change: Box::new(change) }))
    }

    fn cost_change(&mut self, clause: &mut Clause<'_>, party: &Party<'_>) -> Lowered<CostChange> {
        let each = clause.take(Rule::for_each);
        let (price, is_discount) = match (clause.verb, party.stat) {
            (Verb::Ignore, Some(cost)) if each.is_none() => return Ok(CostChange::Ignoring { part: cost_part(cost) }),
            (Verb::Reduce | Verb::Increase, cost) => {
                let by = clause.need(Rule::by, "by how much")?;
                (self.price_change(cost.unwrap_or(clause.word), by, each)?, clause.verb == Verb::Reduce)
            }
            _ => {
                let stated = clause.need_object()?;
                let is_free = stated.is(Rule::price) && resources(stated)? == Resources::default()
                    || stated.tokens().len() == 2
                        && stated.word() == "no"
                        && matches!(stated.last_token().word, "energy" | "power");
                if is_free && each.is_none() {
                    return Ok(CostChange::Ignoring { part: cost_part(stated) });
                }
                if !stated.is(Rule::cost_change) {
                    return unsupported(stated);
                }
                let price = match (stated.children().nth(1), each) {
                    (None, None) => symbols(stated.first())?,
                    (None, Some(each)) => multiplied(resources(stated.first())?, self.amount(each)?),
                    (Some(_), None) if stated.says("less") => {
                        Price::Either { options: stated.children().map(resources).collect::<Lowered<_>>()? }
                    }
                    _ => return unsupported(stated),
                };
                (price, stated.says("less"))
            }
        };
        if !is_discount {
            return Ok(CostChange::Increase { price });
        }
        let minimum = clause.take_where(|node| node.is(Rule::minimum) && node.says("minimum"));
        Ok(CostChange::Decrease {
            price,
            minimum: minimum.map(|minimum| resources(part(minimum, Rule::price)?)).transpose()?,
        })
    }

    /// "Friendly [Repeat] costs": the cards whose costs they are, and which part.
    pub(super) fn cost_component(&mut self, node: Node<'_>) -> Lowered<(Selector, Component)> {
        let keyword = node.child(Rule::cost_keyword).or_else(|| node.child(Rule::keyword));
        let component = match keyword {
            Some(keyword) => Component::Keyword { name: name_of(keyword)? },
            None if node.says("optional") => Component::OptionalCosts,
            None => return unsupported(node),
        };
        let mut filters: Vec<_> = node
            .child(Rule::side)
            .map(|side| if side.word() == "enemy" { Filter::Enemy } else { Filter::Friendly })
            .into_iter()
            .collect();
        filters.extend(node.says("you").then_some(Link::Controller.is(Selector::You)));
        let need = Need::new(Kinds::OBJECT | Kinds::PLAYER, "have a cost");
        let owner = match (node.child(Rule::owner), node.says("of") || node.says("for")) {
            (Some(owner), _) => Some(self.owner(owner, need)?),
            (None, true) => Some(self.tested(node.last(), need)?),
            (None, false) => None,
        };
        match owner {
            Some(player) if self.kinds(&player) == Kinds::PLAYER => filters.push(Link::Controller.is(player)),
            Some(source) => {
                filters.push(any_filter(vec![Filter::Is { one_of: source.clone() }, Link::Source.is(source)]))
            }
            None => {}
        }
        Ok((all(Range::Anywhere, filters), component))
    }

    /// "The second card you play each turn": as many have been played so far as come before it.
    pub(super) fn nth_played(&self, party: &Party<'_>, rule: &Ability) -> Option<Condition> {
        let Quantifier::Nth(n) = party.quantifier else { return None };
        let mut earlier = as_played(party.selector.clone());
        // "Each player's first spell" is counted for the player of this one.
        if let (Selector::All { query }, Ability::Passive { rule: rift_ir1::Rule::Cost { each: Some(each), .. } }) =
            (&mut earlier, rule)
        {
            for filter in query
                .filters
                .iter_mut()
                .filter(|filter| matches!(filter, Filter::Has { link: Link::Controller, one_of: Selector::All { .. } }))
            {
                *filter = Filter::Same { aspect: Aspect::Controller, with: bound(*each) };
            }
        }
        let events = self.with_uses(event_on(Action::Play, earlier));
        let mut terms: Vec<_> = events.into_iter().map(|event| Amount::Times { event: Box::new(event) }).collect();
        let played = if terms.len() == 1 { terms.pop()? } else { Amount::Sum { terms } };
        Some(Condition::Compare { amount: played, is: comparison(Relation::Exactly, i32::try_from(n).ok()? - 1) })
    }
}

/// A card that is being paid for is on the chain, so the zone that describes it is where it is played from.
pub(super) fn as_played(cards: Selector) -> Selector {
    use Zone;
    match cards {
        Selector::All { query: Query { among: Range::Zones { zones }, mut filters } }
            if !zones.iter().any(|zone| matches!(zone, Zone::Board | Zone::Chain)) =>
        {
            filters.push(any_filter(zones.into_iter().map(|zone| Filter::PlayedFrom { zone }).collect()));
            all(Range::Anywhere, filters)
        }
        Selector::All { query } if !matches!(query.among, Range::Within { .. }) => all(Range::Anywhere, query.filters),
        other => other,
    }
}
