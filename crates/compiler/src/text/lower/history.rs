//! Conditions in the past tense: what has happened this turn, and what this ability has just done.

use rift_ir1::{
    Action, Amount, CardType, Condition, EventPattern, Filter, Link, Occurrence, Relation, Selector, Stat, Zone,
};
use rift_syntax::text::{Node, Rule};

use super::clause::{Clause, Mood};
use super::event::{Party, transitive};
use super::noun::{Extent, Quantifier};
use super::place::landmark;
use super::{Junction, Lowered, Lowerer, Stance, Verb, items, unsupported};
use crate::text::build::*;
use crate::text::discourse::{Placed, Seeks};
use crate::text::sort::{Kinds, Need};

fn is_this_turn(node: Node<'_>) -> bool {
    node.is(Rule::past_turn) || node.is(Rule::duration) && node.word() == "this" && node.last_token().word == "turn"
}

/// Whether a clause says "this turn".
pub(super) fn is_dated(clause: &Clause<'_>) -> bool {
    clause.rest.iter().any(|node| is_this_turn(*node) || node.is(Rule::purpose) && node.children().any(is_this_turn))
}

impl Lowerer<'_> {
    /// That an event has happened this turn, as often as the clause says.
    pub(super) fn history<'t>(
        &mut self,
        clause: &mut Clause<'t>,
        party: &Party<'t>,
        gap: Option<Party<'t>>,
    ) -> Lowered<Condition> {
        // "A unit, a gear, and a spell": each has to have been.
        if let Some(list) = clause
            .object
            .filter(|list| list.is(Rule::objects) && !list.all(Rule::conjunction).any(|word| word.word() != "and"))
        {
            let whole = clause.clone();
            let mut facts = Vec::new();
            for item in items(list) {
                *clause = Clause { object: Some(item), mood: Mood { negated: false, ..whole.mood }, ..whole.clone() };
                facts.push(self.history(clause, party, None)?);
            }
            return Ok(if whole.mood.negated { negate(every(facts)) } else { every(facts) });
        }
        let mut party = party.clone();
        let mut times = clause.take(Rule::repetition).map(|repetition| self.repetition(repetition)).transpose()?;
        // "Two or more units died" and "you've drawn 2 cards" count the events.
        let mut count_of = |quantifier: &mut Quantifier| match std::mem::replace(quantifier, Quantifier::Bare) {
            Quantifier::Counted(relation, amount) => times = Some((relation, amount)),
            Quantifier::No => times = Some((Some(Relation::AtMost), 0.into())),
            other => *quantifier = other,
        };
        count_of(&mut party.quantifier);
        let counted = clause.object.filter(|object| {
            object.is(Rule::phrase)
                && (object.word() == "no" || object.first().has(Rule::quantity))
                && !object.has(Rule::place_word)
        });
        let mut gap = gap;
        if let (Some(object), Some((_, need))) = (counted, transitive(clause.verb)) {
            clause.object = None;
            clause.rest.extend(self.claim(object, Rule::from));
            let mut extent = self.counted(object, Need { zone: None, default_zone: None, ..need })?;
            count_of(&mut extent.quantifier);
            gap = Some(Party::known(extent.selector, need.kinds));
        } else if let Some(object) = clause.object.filter(|object| object.is(Rule::portion)) {
            clause.object = None;
            count_of(&mut self.quantifier(object.first())?);
            gap = Some(Party::known(all(rift_ir1::Range::Anywhere, vec![Filter::Card]), Kinds::CARD));
        } else if let Some(places) = clause
            .object
            .and_then(|object| object.has(Rule::place_word).then(|| object.first().child(Rule::quantity))?)
        {
            clause.object = clause.object.filter(|object| object.children().count() > 2);
            count_of(&mut self.quantifier(places)?);
        }
        let events = self.patterns(clause, &party, gap.as_ref(), None)?;
        if clause.take_where(is_this_turn).is_none() && !clause.mood.past {
            return unsupported(clause.node);
        }
        clause.take_word("already");
        let facts = events.into_iter().map(|event| how_often(event, times.clone())).collect();
        let fact = if clause.junction == Junction::And && clause.verbs.len() > 1 { every(facts) } else { any(facts) };
        Ok(if std::mem::take(&mut clause.mood.negated) { negate(fact) } else { fact })
    }

    /// "For each time ... this turn".
    pub(super) fn times_this_turn(&mut self, fact: Node<'_>) -> Lowered<Amount> {
        let mut clause = Clause::new(fact)?;
        let party = self.party(clause.subject.map_or_else(|| unsupported(fact), Ok)?, &clause)?;
        if clause.verb == Verb::Empower && clause.mood.is && !clause.mood.past {
            return clause.finish().map(|()| stat_of(Stat::Empowered, party.selector));
        }
        if !is_dated(&clause) {
            return Err(clause.lacks("since when, such as \"this turn\""));
        }
        match self.history(&mut clause, &party, None)? {
            ref happened if let Some(times @ Amount::Times { .. }) = happened.as_some() => {
                clause.finish().map(|()| times.clone())
            }
            _ => unsupported(fact),
        }
    }

    /// The past tense with no "this turn" speaks of this ability's own instructions, or of what set it off.
    pub(super) fn just_now<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Condition> {
        let who = party.selector.clone();
        let verb = clause.verb;
        match verb {
            Verb::Pay if let Some(cost) = clause.take_object(Rule::cost_part) => {
                let names_own_keyword = cost.has(Rule::keyword) && cost.text().to_lowercase().contains("accelerate");
                if !cost.says("additional") && !names_own_keyword {
                    return unsupported(cost);
                }
                self.discourse.paid.push(clause.node.span());
                Ok(Condition::Paid)
            }
            Verb::Assign if clause.object.is_some_and(|object| object.mentions("excess")) => {
                self.excess_damage(clause, who)
            }
            Verb::Spend | Verb::Pay
                if clause
                    .object
                    .is_some_and(|object| object.find(Rule::energy).is_some() && object.is(Rule::bound)) =>
            {
                let price = clause.need_object()?;
                let card = match clause.take(Rule::purpose) {
                    Some(purpose) => self.things(purpose.first(), Need::OBJECT)?,
                    None => self.referent(price, Seeks::Objects(Verb::Play))?,
                };
                Ok(is(
                    card,
                    self.threshold(price)?.map(|is| Filter::Stat { stat: Stat::EnergySpent, is }).into_iter().collect(),
                ))
            }
            Verb::Play if clause.has(Rule::from) || clause.has(Rule::to) => {
                let card = if clause.is_passive() { who } else { self.things(clause.need_object()?, Need::OBJECT)? };
                let mut filters: Vec<_> =
                    clause.take(Rule::from).map(|from| self.played_from(from)).transpose()?.into_iter().collect();
                filters.extend(
                    clause
                        .take(Rule::to)
                        .map(|to| self.in_stance(Stance::Test, |this| this.place(landmark(to))))
                        .transpose()?
                        .map(|location| Link::Location.is(location)),
                );
                Ok(is(card, filters))
            }
            // "If you moved it to a battlefield": the move was made, and that is where it is.
            Verb::Move if let Some(to) = clause.take(Rule::to) => {
                let unit = match clause.object.take() {
                    Some(object) if party.is_player => self.things(object, Need::MIGHT)?,
                    None if !party.is_player => who,
                    _ => return unsupported(to),
                };
                clause.take(Rule::this_way);
                let there = Link::Location.is(self.in_stance(Stance::Test, |this| this.place(landmark(to)))?);
                Ok(is(
                    unit,
                    vec![Filter::Is { one_of: self.referent(clause.node, Seeks::Objects(Verb::Move))? }, there],
                ))
            }
            // "I died alone": how it last was.
            Verb::Die | Verb::Conquer | Verb::Hold | Verb::Attack | Verb::Defend
                if !party.is_player && !clause.rest.is_empty() && !clause.has(Rule::this_way) =>
            {
                let filters = self.states(clause)?;
                self.mention_place(clause.node, &who, &filters);
                Ok(is(who, filters))
            }
            _ => self.deed_done(clause, party),
        }
    }

    fn excess_damage(&mut self, clause: &mut Clause<'_>, who: Selector) -> Lowered<Condition> {
        let measure = clause.need_object()?;
        if let Some(to) = clause.take(Rule::to)
            && self.tested(landmark(to), Need::MIGHT)?
                != all(in_zone(Zone::Board), vec![Filter::Enemy, of_type(CardType::Unit)])
        {
            return unsupported(to);
        }
        self.discourse.amounts.push(Placed::after(measure.span(), stat_of(Stat::ExcessDamage, who.clone())));
        let test = self.threshold(measure)?.unwrap_or(comparison(Relation::AtLeast, 1));
        Ok(is(who, vec![Filter::Stat { stat: Stat::ExcessDamage, is: test }]))
    }

    /// "You revealed a Bird", "you couldn't channel 2 runes this way", "a unit died this way".
    fn deed_done<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Condition> {
        clause.take(Rule::this_way);
        let extent = match clause.object.take() {
            None if party.is_player => {
                return Ok(did(self.refer(clause.node, Seeks::Done(Some(clause.verb)))?));
            }
            Some(object) if matches!(object.rule(), Rule::price | Rule::measure) => return unsupported(object),
            Some(object) if object.is(Rule::portion) => Extent {
                quantifier: self.quantifier(object.first())?,
                ..Extent::definite(all(rift_ir1::Range::Anywhere, Vec::new()), party.number)
            },
            Some(object) => self.counted(object, Need::ANY)?,
            None => Extent {
                quantifier: party.quantifier.clone(),
                ..Extent::definite(party.selector.clone(), party.number)
            },
        };
        let done = self.referent(clause.node, Seeks::Objects(clause.verb))?;
        let Some(test) = extent.threshold() else { return unsupported(clause.node) };
        let mut filters = match extent.selector {
            Selector::All { query } => query.filters,
            one_of => vec![Filter::Is { one_of }],
        };
        filters.retain(|filter| *filter != Filter::Card);
        let enough = Condition::Compare { amount: count(all(within(done), filters)), is: test };
        if !party.is_player || party.selector == Selector::You {
            return Ok(enough);
        }
        let doers = self.referent(clause.node, Seeks::Doers(Some(clause.verb)))?;
        Ok(every(vec![is(party.selector.clone(), vec![Filter::Is { one_of: doers }]), enough]))
    }
}

/// That an event has happened, so many times. Amounts add up over the turn, unless one payment is meant.
fn how_often(mut event: EventPattern, times: Option<(Option<Relation>, Amount)>) -> Condition {
    if event.occurrence == Some(Occurrence::OneOrMore) {
        event.occurrence = None;
    }
    let adds_up = event.with.is_none() || event.action == Action::Deal;
    match (times, event.amount.take_if(|_| adds_up)) {
        (Some((relation, times)), amount) => {
            event.amount = event.amount.or(amount);
            Condition::Compare {
                amount: Amount::Times { event: Box::new(event) },
                is: comparison(relation.unwrap_or(Relation::AtLeast), times),
            }
        }
        (None, Some(is)) => Condition::Compare { amount: Amount::Tally { event: Box::new(event) }, is },
        (None, None) => happened(event),
    }
}
