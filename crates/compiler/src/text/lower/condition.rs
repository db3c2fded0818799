//! What is or is not so.

use rift_ir1::{
    Amount, Aspect, Condition, Filter, Group, Link, Next, NodeMut, Range, Relation, Selector, Stat, Walk, Zone,
};
use rift_syntax::text::{Node, Rule};

use super::amount::how_many;
use super::clause::Clause;
use super::description::{aspect_of, name_of, status_of};
use super::event::Party;
use super::history::is_dated;
use super::noun::{Extent, Quantifier, is_list};
use super::place::landmark;
use super::restriction::in_fight;
use super::{Junction, Lowered, Lowerer, Stance, Verb, items, junction, sole, unsupported};
use crate::text::build::*;
use crate::text::discourse::{Number, Rank, Seeks};
use crate::text::sort::{Kinds, Need, kinds_passing};

pub(super) fn joined(junction: Junction, conditions: Vec<Condition>) -> Condition {
    if junction == Junction::And { every(conditions) } else { any(conditions) }
}

impl Lowerer<'_> {
    /// The condition in an "if", "while" or "unless" clause, or in a list of facts.
    pub(super) fn condition(&mut self, node: Node<'_>) -> Lowered<Condition> {
        let facts = node.child(Rule::facts).unwrap_or(node);
        if node.is(Rule::fight_here) {
            return Ok(is(self.here(node.last())?, vec![in_fight(node)]));
        }
        if node.is(Rule::outside_of) {
            return Ok(negate(Condition::During { time: self.time(node.first())? }));
        }
        let mut conditions = Vec::new();
        for (fact, clause) in items(facts).zip(Clause::all(facts)?) {
            conditions.push(self.in_stance(Stance::Test, |this| match fact.child(Rule::existential) {
                Some(existential) => this.existence(existential, Vec::new()),
                None => this.fact(clause, node),
            })?);
        }
        let condition = joined(junction(facts)?, conditions);
        Ok(if node.is(Rule::unless_clause) { negate(condition) } else { condition })
    }

    fn fact(&mut self, mut clause: Clause<'_>, whole: Node<'_>) -> Lowered<Condition> {
        let Some(subject) = clause.subject else { return unsupported(clause.node) };
        clause.take_where(|node| node.is(Rule::moment) && self.claimed.contains(&node.span().start));
        let verb = clause.verb;
        let condition = match verb {
            _ if subject.is(Rule::zone) => self.contents(subject, &mut clause)?,
            Verb::Be
                if subject.word() == "it"
                    && let Some(time) = clause.take_object(Rule::time) =>
            {
                Condition::During { time: self.time(time)? }
            }
            Verb::Be if subject.word() == "it" && clause.word.word() == "empty" => {
                negate(exists(self.referent(subject, Seeks::Pool)?))
            }
            Verb::Be if matches!(subject.rule(), Rule::number_of | Rule::extreme) => {
                let amount = self.amount(subject)?;
                let limits = self.limits(Some(Stat::Might), clause.need_object()?)?;
                every(limits.into_iter().map(|(_, is)| Condition::Compare { amount: amount.clone(), is }).collect())
            }
            Verb::Do
                if clause.object.is_none()
                    && (matches!(subject.word(), "you" | "they" | "it" | "i" | "that" | "its")) =>
            {
                let words = whole.span().start..clause.node.span().end;
                let var = self.refer(clause.node, Seeks::Done(None))?;
                self.discourse.anaphors.last_mut().into_iter().for_each(|anaphor| anaphor.words = words.clone());
                did(var)
            }
            // What this card chooses as it is played can change what it costs.
            Verb::Choose if subject.is(Rule::you) && !clause.mood.past => {
                let mut target = self.tested(clause.need_object()?, Need::ANY)?;
                if let Selector::All { query } = &mut target
                    && query.among == in_zone(Zone::Board)
                    && query.filters.iter().all(|filter| kinds_passing(filter) != Kinds::UNIT)
                {
                    query.among = Range::Anywhere;
                }
                is(Selector::This, vec![Link::Target.is(target)])
            }
            _ => {
                let party = self.party(subject, &clause)?;
                let condition = self.quantified(&mut clause, &party)?;
                return clause.finish().map(|()| condition);
            }
        };
        clause.finish()?;
        Ok(if clause.mood.negated { negate(condition) } else { condition })
    }

    /// "Your hand is empty", "your trash has 7 or more cards".
    fn contents(&mut self, zone: Node<'_>, clause: &mut Clause<'_>) -> Lowered<Condition> {
        let (among, mut filters) = self.zones(zone)?;
        if filters.iter().any(|filter| matches!(filter, Filter::Has { one_of: Selector::All { .. }, .. }))
            || filters.is_empty()
        {
            return unsupported(zone);
        }
        if clause.word.word() == "empty" {
            return Ok(negate(exists(all(among, filters))));
        }
        let cards = clause.need_object()?;
        let extent = self.counted(cards, Need::OBJECT)?;
        let (Some(is), Selector::All { query }, Verb::Have) = (extent.threshold(), extent.selector, clause.verb) else {
            return unsupported(cards);
        };
        filters.extend(query.filters.into_iter().filter(|filter| *filter != Filter::Card));
        Ok(Condition::Compare { amount: count(all(among, filters)), is })
    }

    /// That the things make a group like this: "three units with different names", "units with total Might 10 or more".
    fn grouped(&mut self, nouns: Node<'_>, extent: Extent) -> Lowered<Condition> {
        let (enough, things) = (extent.threshold().filter(|test| test.relation == Relation::AtLeast), extent.selector);
        match (&extent.group[..], enough) {
            ([Group::Total { stat, is }], _) if extent.quantifier == Quantifier::Bare => {
                Ok(Condition::Compare { amount: stat_of(*stat, things), is: is.clone() })
            }
            ([Group::Different { aspect: aspect @ (Aspect::Name | Aspect::Location) }], Some(is)) => {
                Ok(Condition::Compare {
                    amount: Amount::Variety { aspect: *aspect, among: Box::new(things), only: Vec::new() },
                    is,
                })
            }
            ([Group::Same { aspect: Aspect::Location }], Some(is)) => {
                let Selector::All { mut query } = things else { return unsupported(nouns) };
                let places = match query
                    .filters
                    .extract_if(.., |filter| matches!(filter, Filter::Has { link: Link::Location, .. }))
                    .next()
                {
                    Some(Filter::Has { one_of, .. }) => one_of,
                    _ => all(Range::Locations, Vec::new()),
                };
                let var = self.var_like(nouns, &places)?;
                query.filters.push(Link::Location.is(bound(var)));
                let gathered = Condition::Compare { amount: count(Selector::All { query }), is };
                Ok(exists(restrict(places, vec![such_that(var, gathered)])))
            }
            _ => unsupported(nouns),
        }
    }

    /// A fact about the location that the filters name: "where you have units", "where an enemy unit is alone".
    pub(super) fn fact_at(&mut self, mut clause: Clause<'_>, here: Vec<Filter>) -> Lowered<Condition> {
        let mut party = self.party(clause.subject.map_or_else(|| unsupported(clause.node), Ok)?, &clause)?;
        let condition = match clause.object.take() {
            Some(objects) if party.is_player && matches!(clause.verb, Verb::Have | Verb::Control) => {
                let present =
                    self.presence(objects, here.into_iter().chain([Link::Controller.is(party.selector)]).collect())?;
                if clause.mood.negated { negate(present) } else { present }
            }
            None if is_dated(&clause)
                && let [Filter::Has { one_of: place, .. }] = &here[..] =>
            {
                let mut happened = self.history(&mut clause, &party, None)?;
                happened.walk_mut(&mut |node| {
                    let NodeMut::EventPattern(event) = node else { return Next::Descend };
                    event.at = Some(place.clone());
                    Next::Skip
                });
                happened
            }
            None if clause.verb == Verb::Be && clause.verbs.is_empty() && party.quantifier == Quantifier::Definite => {
                is(party.selector, here)
            }
            None if clause.verb == Verb::Be => {
                party.selector = restrict(party.selector, here);
                self.quantified(&mut clause, &party)?
            }
            _ => return unsupported(clause.node),
        };
        clause.finish().map(|()| condition)
    }

    /// A predicate of as many of the subject as its determiner says.
    fn quantified<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Condition> {
        let is_collective = clause.object_is(Rule::tag_set)
            || clause.object.is_some_and(|object| object.has(Rule::total))
            || clause.subject.is_some_and(|subject| subject.has(Rule::total));
        if party.quantifier == Quantifier::Definite
            || is_collective
            || is_past_event(clause)
                && (!party.is_player || !clause.mood.negated && party.quantifier != Quantifier::Every)
        {
            return self.predication(clause, party);
        }
        let var = self.var_like(clause.node, &party.selector)?;
        self.mention_in(party.words.end..clause.node.span().end, party.words.clone(), bound(var), Number::Either);
        let holds = self
            .predication(clause, &Party { selector: bound(var), quantifier: Quantifier::Definite, ..party.clone() })?;
        let passing = |condition| restrict(party.selector.clone(), vec![such_that(var, condition)]);
        let is_owned =
            clause.subject.is_some_and(|subject| subject.has(Rule::owner)) && !party.is_player && party.stat.is_none();
        if party.quantifier == Quantifier::Every || party.quantifier == Quantifier::Bare && is_owned {
            return Ok(negate(exists(passing(negate(holds)))));
        }
        // Only one player can control a thing, so "their" after this is that one's.
        if let (true, Condition::Is { subject, filters }) = (party.is_player, &holds)
            && filters[..] == [Link::Controller.is(bound(var))]
        {
            self.mention(clause.node.span(), Link::Controller.of(subject.clone()), Number::One, Rank::Topic);
        }
        // Words after the condition can speak of what it found, if there can be only one, or as a group.
        if clause.node.mentions("alone") || party.number == Number::Many && !party.is_player {
            self.mention(clause.node.span(), passing(holds.clone()), party.number, Rank::Topic);
        }
        let extent = Extent { quantifier: party.quantifier.clone(), ..Extent::definite(Selector::This, party.number) };
        Ok(Condition::Compare {
            amount: count(passing(holds)),
            is: extent.threshold().map_or_else(|| unsupported(clause.node), Ok)?,
        })
    }

    /// What a clause says of particular things.
    pub(super) fn predication<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Condition> {
        let who = party.selector.clone();
        clause.take_word("already");
        let verb = clause.verb;
        let condition = match verb {
            _ if party.stat.is_some() => self.stat_fact(clause, party)?,
            _ if is_past_event(clause) && is_dated(clause) => return self.history(clause, party, None),
            Verb::Do if clause.object.is_none() => {
                is(who, vec![Filter::Is { one_of: self.referent(clause.node, Seeks::Doers(None))? }])
            }
            Verb::Choose if let Some(ballot) = clause.take_object(Rule::ballot) => {
                let name = name_of(ballot)?;
                let Some((_, var)) = self.ballots.iter().find(|(word, _)| *word == name) else {
                    return unsupported(ballot);
                };
                is(who, vec![Filter::Is { one_of: bound(*var) }])
            }
            _ if is_past_event(clause) => self.just_now(clause, party)?,
            Verb::Have | Verb::Control | Verb::Own if !clause.is_passive() => self.possession(clause, party)?,
            Verb::Cost => is(who, self.cost_test(clause.need_object()?)?),
            Verb::Choose if !party.is_player && !clause.is_passive() => {
                let object = clause.need_object()?;
                let mut filters =
                    vec![Link::Target.is(
                        self.tested(if object.is(Rule::chosen_alone) { object.first() } else { object }, Need::ANY)?,
                    )];
                if object.is(Rule::chosen_alone) {
                    filters.push(not(Link::Target.is(self.counted(object.last(), Need::ANY)?.selector)));
                }
                is(who, filters)
            }
            Verb::Share => {
                let shared = clause.need_object()?;
                let aspect =
                    if shared.is(Rule::named_aspect) { aspect_of(shared) } else { return unsupported(shared) };
                is(
                    who,
                    vec![Filter::Same {
                        aspect,
                        with: self.tested(landmark(clause.need(Rule::with, "with what")?), Need::OBJECT)?,
                    }],
                )
            }
            _ => self.state(clause, party)?,
        };
        Ok(if std::mem::take(&mut clause.mood.negated) { negate(condition) } else { condition })
    }

    /// That there are as many of these as each noun says, among those that pass the filters for it.
    pub(super) fn presence_with(
        &mut self,
        nouns: Node<'_>,
        filters: &dyn Fn(&Selector) -> Vec<Filter>,
    ) -> Lowered<Condition> {
        let nouns = sole(nouns);
        if is_list(nouns) {
            return Ok(joined(
                junction(nouns)?,
                items(nouns).map(|noun| self.presence_with(noun, filters)).collect::<Lowered<_>>()?,
            ));
        }
        let mut extent = self.in_stance(Stance::Test, |this| this.extent(nouns, Need::ANY))?;
        self.demand(nouns, &extent.selector, Need::ANY);
        let filters = filters(&extent.selector);
        // In "an opponent has 3 cards in hand", the hand is theirs.
        if let (Selector::All { query }, [Filter::Has { link: Link::Owner, .. }]) = (&mut extent.selector, &filters[..])
        {
            query.filters.retain(|filter| *filter != Link::Owner.is(Selector::Performer));
        }
        if !extent.group.is_empty() {
            return self.grouped(nouns, Extent { selector: restrict(extent.selector, filters), ..extent });
        }
        match (extent.threshold(), &extent.quantifier) {
            (_, Quantifier::Definite)
                if extent.selector == location_of(Selector::This) && self.this() == Kinds::BATTLEFIELD =>
            {
                Ok(is(Selector::This, filters))
            }
            (_, Quantifier::Definite) => Ok(is(extent.selector, filters)),
            (_, Quantifier::Every) => Ok(negate(exists(restrict(extent.selector, vec![not(every_filter(filters))])))),
            (Some(test), _) => {
                let found = restrict(extent.selector, filters);
                if matches!(extent.quantifier, Quantifier::Counted(relation, _) if extent.number == Number::Many || relation == Some(Relation::Exactly))
                    || nouns.mentions("alone")
                {
                    self.mention(nouns.span(), found.clone(), extent.number, Rank::Fresh);
                }
                Ok(Condition::Compare { amount: how_many(found), is: test })
            }
            (None, _) => unsupported(nouns),
        }
    }

    /// "There is an enemy unit here", "there's a showdown here".
    pub(super) fn existence(&mut self, existential: Node<'_>, filters: Vec<Filter>) -> Lowered<Condition> {
        let what = existential.first();
        let condition = match (what.is(Rule::stretch), what.child(Rule::at)) {
            (false, _) if what.is(Rule::assortment) && filters.is_empty() => {
                let counted = Extent {
                    quantifier: self.quantifier(what.first())?,
                    ..Extent::definite(Selector::This, Number::Many)
                };
                Condition::Compare {
                    amount: self.countable(what.last())?,
                    is: counted.threshold().map_or_else(|| unsupported(what), Ok)?,
                }
            }
            (false, _) => self.presence(what, filters)?,
            (true, _) if !filters.is_empty() || !matches!(what.first().last_token().word, "combat" | "showdown") => {
                return unsupported(what);
            }
            (true, None) if what.children().count() == 1 => Condition::During { time: self.time(what.first())? },
            (true, Some(at)) => exists(restrict(self.place(landmark(at))?, vec![in_fight(what.first())])),
            _ => return unsupported(what),
        };
        Ok(if existential.says("not") { negate(condition) } else { condition })
    }
}

/// Whether a clause tells of something that was done, rather than of how things are or were.
fn is_past_event(clause: &Clause<'_>) -> bool {
    let is_state =
        clause.mood.is && status_of(clause.word.word()).is_some() && !is_dated(clause) && !clause.has(Rule::this_way);
    let is_stative = matches!(clause.verb, Verb::Be | Verb::Have | Verb::Control | Verb::Own | Verb::Cost | Verb::Do)
        && !clause.mood.becomes;
    (clause.mood.past || clause.has(Rule::this_way)) && !is_state && !is_stative
}
