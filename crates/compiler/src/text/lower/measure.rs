//! Events whose object is an amount: damage, points, XP and resources.

use super::clause::Clause;
use super::event::Builder;
use super::event::DAMAGED;
use super::event::Party;
use super::noun::Quantifier;
use super::place::landmark;
use super::{Lowered, Lowerer, Verb, part, unsupported};
use crate::text::build::*;
use crate::text::discourse::Demand;
use crate::text::sort::Need;
use rift_ir1::{Action, CardType, Comparison, EventPattern, Filter, Manner, Relation, Selector, Zone};
use rift_syntax::text::{Node, Rule};

impl Lowerer<'_> {
    /// An event whose object is an amount: damage, points, XP, resources.
    pub(super) fn measured<'t>(
        &mut self,
        builder: &mut Builder<'t>,
        clause: &mut Clause<'t>,
        party: &Party<'t>,
    ) -> Lowered<()> {
        let measure = clause.need_object()?;
        let unit = match measure.find(Rule::price) {
            Some(price) if price.has(Rule::energy) => "energy",
            Some(_) => "power",
            None => part(measure, Rule::unit_of_measure)?.word(),
        };
        builder.event.action = match (clause.verb, unit) {
            (Verb::Deal | Verb::Take, "damage") => Action::Deal,
            (Verb::Prevent, "damage") => Action::Prevent,
            (Verb::Gain | Verb::Score, "point") => Action::GAIN_POINTS,
            (Verb::Lose, "point") => Action::LOSE_POINTS,
            (Verb::Gain, "xp") => Action::GAIN_XP,
            (Verb::Spend | Verb::Pay, "xp") => Action::SPEND_XP,
            (Verb::Spend | Verb::Pay, "energy") => Action::PAY_ENERGY,
            (Verb::Spend | Verb::Pay, "power") => Action::PAY_POWER,
            (Verb::Add, "resource") if measure.tokens().len() == 1 && measure.is(Rule::measure) => Action::Add,
            _ => return unsupported(measure),
        };
        builder.event.amount = self.threshold(measure)?;
        if let Some(scoring) = clause.take_where(|node| node.has(Rule::scoring) && unit == "point") {
            builder.event.manner = Some(if scoring.mentions("holding") { Manner::Hold } else { Manner::Conquer });
        }
        if let Some(purpose) = clause.take_where(|node| node.is(Rule::purpose) && matches!(unit, "energy" | "power")) {
            builder.event.with = Some(self.tested(purpose.first(), Need::OBJECT)?);
            clause.rest.extend(purpose.child(Rule::duration));
        }
        if unit != "damage" {
            self.agent(builder, party);
            return self
                .damage_kind(&mut EventPattern::of(Action::Add), measure)
                .and_then(|()| measure.child(Rule::qualifier).map_or(Ok(()), unsupported));
        }
        self.damage_kind(&mut builder.event, measure)?;
        if clause.verb == Verb::Take || clause.is_passive() {
            self.discourse.demands.push(Demand {
                selector: party.selector.clone(),
                words: party.words.clone(),
                need: DAMAGED,
            });
            if let Some(from) = clause.take(Rule::from) {
                builder.event.with = Some(self.tested(landmark(from), Need::OBJECT)?);
            }
            return builder.set_subject(party.clone());
        }
        self.agent(builder, party);
        builder.agent = (!party.is_player).then(|| party.clone());
        match clause.take(Rule::to) {
            Some(to) => builder.set_subject(self.noun_party(landmark(to), DAMAGED)?),
            None => Ok(()),
        }
    }

    /// An event with the damage as its subject: "damage would be dealt to me", "your damage is prevented".
    pub(super) fn harm<'t>(
        &mut self,
        builder: &mut Builder<'t>,
        clause: &mut Clause<'t>,
        harm: Node<'t>,
    ) -> Lowered<()> {
        builder.event.action = match clause.verb {
            Verb::Deal if !harm.first().has(Rule::pending) => Action::Deal,
            Verb::Prevent if !harm.first().has(Rule::pending) => Action::Prevent,
            _ => return unsupported(clause.node),
        };
        builder.event.by = harm.says("your").then_some(Selector::You);
        builder.event.amount = self.threshold(harm.first())?;
        self.damage_kind(&mut builder.event, harm.first())?;
        match harm.child(Rule::to).or_else(|| clause.take(Rule::to)) {
            Some(to) => builder.set_subject(self.noun_party(landmark(to), DAMAGED)?),
            None => Ok(()),
        }
    }

    /// "Combat damage", "spell and ability damage".
    pub(super) fn damage_kind(&mut self, event: &mut EventPattern, measure: Node<'_>) -> Lowered<()> {
        let kinds: Vec<_> = measure.all(Rule::qualifier).map(Node::word).collect();
        match kinds[..] {
            [] => {}
            ["combat"] => event.manner = Some(Manner::InCombat),
            ["non"] => event.manner = Some(Manner::ByEffect),
            ["spell", "ability"] => {
                event.with =
                    Some(all(in_zone(Zone::Chain), vec![any_filter(vec![of_type(CardType::Spell), Filter::Ability])]))
            }
            ["spell"] => event.with = Some(all(in_zone(Zone::Chain), vec![of_type(CardType::Spell)])),
            ["ability"] => event.with = Some(all(in_zone(Zone::Chain), vec![Filter::Ability])),
            _ => return unsupported(measure),
        }
        Ok(())
    }

    /// What the amount in a measure or a price has to be.
    pub(super) fn threshold(&mut self, measure: Node<'_>) -> Lowered<Option<Comparison>> {
        let test = match (measure.rule(), measure.child(Rule::quantity)) {
            (Rule::bound | Rule::price, _) => match <[_; 1]>::try_from(self.limits(None, measure)?) {
                Ok([(_, is)]) if measure.is(Rule::price) => Some(comparison(Relation::AtLeast, is.amount)),
                Ok([(_, is)]) => Some(is),
                Err(_) => return unsupported(measure),
            },
            (_, Some(quantity)) => match self.quantifier(quantity)? {
                Quantifier::Counted(relation, amount) => {
                    Some(comparison(relation.unwrap_or(Relation::AtLeast), amount))
                }
                _ => None,
            },
            _ if matches!(measure.word(), "no" | "more" | "less" | "fewer") || measure.has(Rule::next) => {
                return unsupported(measure);
            }
            _ => None,
        };
        Ok(test.filter(|test| *test != comparison(Relation::AtLeast, 1) || measure.find(Rule::price).is_some()))
    }
}
