//! That there are things, or that a player has them.

use crate::amount::how_many;
use crate::noun::{in_fight, with_shared_ending};
use crate::prelude::*;

impl Lowerer<'_> {
    /// That there are as many of these as each noun says, among those that pass the filters for it.
    pub fn presence(&mut self, noun: &Noun, filters: &dyn Fn(&Selector) -> Vec<Filter>) -> Lowered<Condition> {
        if let Some((junction, items)) = conjuncts(noun) {
            return Ok(joined(
                junction,
                items.iter().map(|item| self.presence(item, filters)).collect::<Lowered<_>>()?,
            ));
        }
        let Extent { mut things, quantifier, number, mut group, for_each, var: _ } =
            self.in_stance(Stance::Test, |this| this.extent(noun, Need::ANY))?;
        self.demand(noun.span, &things, Need::ANY)?;
        // "Two or more units at a battlefield" are at the same one.
        let is_at_one = |it: &Restriction| matches!(&it.kind, RestrictionKind::At(place) if place.as_noun().is_some_and(|it| it.determiner() == Some(&Determiner::A)));
        let is_several = matches!(&quantifier, Quantifier::Counted(None | Some(Relation::AtLeast | Relation::Exactly), count) if *count != 1.into() && *count != 0.into());
        if is_several && group.is_empty() && noun.phrase().is_some_and(|it| it.restrictions.iter().any(is_at_one)) {
            group.push(Group::Same { aspect: Aspect::Location });
        }
        let mut filters = filters(&things);
        // In "an opponent has 3 cards in hand", the hand is theirs.
        if let (Selector::All { query }, [Filter::Has { link: Link::Owner, .. }]) = (&mut things, &filters[..]) {
            query.filters.retain(|filter| *filter != Link::Owner.is(Selector::Performer));
        }
        match (quantifier.threshold(), &quantifier, for_each) {
            (Some(enough), _, Some((link, over))) if group.is_empty() => {
                let var = self.var_like(noun.span, &over)?;
                filters.push(link.is(bound(var)));
                let is_short =
                    self.such_that(var, negate(Condition::compare(count(restrict(things, filters)), enough)));
                Ok(negate(exists(restrict(over, vec![is_short]))))
            }
            (.., Some(_)) => unsupported(noun.span),
            _ if !group.is_empty() => self.grouped(noun.span, restrict(things, filters), &quantifier, &group),
            (_, Quantifier::Definite, _)
                if things == location_of(Selector::This) && self.this() == Kinds::BATTLEFIELD =>
            {
                Ok(is(Selector::This, filters))
            }
            (_, Quantifier::Definite, _) => Ok(is(things, filters)),
            (_, Quantifier::Every, _) => Ok(negate(exists(restrict(things, vec![not(every_filter(filters))])))),
            (Some(enough), ..) => {
                let found = restrict(things, filters);
                let is_alone =
                    found.contains_node(|node| matches!(node, Node::Filter(Filter::Status { status: Status::Alone })));
                if is_alone
                    || matches!(quantifier, Quantifier::Counted(relation, _) if number == Number::Many || relation == Some(Relation::Exactly))
                {
                    self.mention(noun.span, found.clone(), number, Salience::Fresh);
                }
                Ok(Condition::compare(how_many(found, self.setting.vocabulary), enough))
            }
            (None, ..) => unsupported(noun.span),
        }
    }

    /// That the things make a group like this: "three units with different names", "units with total Might 10 or more".
    fn grouped(
        &mut self,
        span: Span,
        things: Selector,
        quantifier: &Quantifier,
        group: &[Group],
    ) -> Lowered<Condition> {
        let is_gathered = group == [Group::Same { aspect: Aspect::Location }];
        match (
            group,
            quantifier
                .threshold()
                .filter(|test| test.relation == Relation::AtLeast || is_gathered && test.relation == Relation::Exactly),
            things,
        ) {
            ([Group::Total { stat, is }], _, things) if *quantifier == Quantifier::Bare => {
                Ok(Condition::compare(stat_of(*stat, things), is.clone()))
            }
            ([Group::Different { aspect: aspect @ (Aspect::Name | Aspect::Location) }], Some(enough), things) => {
                Ok(Condition::compare(
                    Amount::Variety { aspect: *aspect, among: Box::new(things), only: Vec::new() },
                    enough,
                ))
            }
            ([Group::Same { aspect: Aspect::Location }], Some(enough), Selector::All { mut query }) => {
                let places = match query
                    .filters
                    .extract_if(.., |it| matches!(it, Filter::Has { link: Link::Location, .. }))
                    .next()
                {
                    Some(Filter::Has { one_of, .. }) => one_of,
                    _ => all(Range::Locations, Vec::new()),
                };
                let var = self.var_like(span, &places)?;
                query.filters.push(Link::Location.is(bound(var)));
                let gathered = self.such_that(var, Condition::compare(count(Selector::All { query }), enough));
                Ok(exists(restrict(places, vec![gathered])))
            }
            _ => unsupported(span),
        }
    }

    /// "There is an enemy unit here", "there's a showdown here".
    pub fn existence(&mut self, mut clause: Clause, filters: Vec<Filter>) -> Lowered<Condition> {
        if clause.is_past() {
            return self.unknowable(clause.span);
        }
        let what = clause.need_object()?;
        let condition = match &what.kind {
            TermKind::Noun(noun) => self.presence(noun, &|_| filters.clone())?,
            TermKind::Counters(counters) if filters.is_empty() => self.counters_are_there(counters)?,
            _ if !filters.is_empty() => return unsupported(what.span),
            TermKind::Assortment { quantity, aspect, among } => {
                let enough = self.quantifier(quantity)?.threshold().map_or_else(|| unsupported(what.span), Ok)?;
                Condition::compare(self.variety(*aspect, among)?, enough)
            }
            TermKind::Stretch(stretch)
                if let ast::Stretch { time, is_your_attack: false, fighter: None, at } = &**stretch
                    && crate::event::is_fight(time.period) =>
            {
                match at {
                    None => Condition::During { time: self.time(time)? },
                    Some(at) => exists(restrict(self.place(at)?, vec![in_fight(time.period)])),
                }
            }
            _ => return unsupported(what.span),
        };
        Ok(negate_if(clause.mood.is_negated, condition))
    }

    /// A fact about a location: "where you have units", "where an enemy unit is alone".
    pub fn fact_at(&mut self, mut clause: Clause, place: Selector) -> Lowered<Condition> {
        let (mut party, here) = (self.party(&clause)?, Link::Location.is(place.clone()));
        let is_present = !clause.is_past() && clause.mood.modal.is_none();
        let condition = match (clause.object.take(), clause.main_verb()) {
            (Some(things), Verb::Have | Verb::Control)
                if party.is_player && is_present && party.quantifier != Quantifier::Every =>
            {
                let present =
                    self.presence(things.noun()?, &|_| vec![here.clone(), Link::Controller.is(party.things.clone())])?;
                negate_if(clause.mood.is_negated != (party.quantifier == Quantifier::No), present)
            }
            (None, _) if clause.is_dated() && party.quantifier != Quantifier::Every => {
                let (mut happened, at): (_, Locations) = (self.history(&mut clause, &party, None)?, place.sorted()?);
                happened.walk_mut(&mut |node| {
                    let NodeMut::EventPattern(event) = node else { return Next::Descend };
                    event.at = Some(at.clone());
                    Next::Skip
                });
                happened
            }
            (None, Verb::Be)
                if is_present && clause.verb.state.is_none() && party.quantifier == Quantifier::Definite =>
            {
                negate_if(clause.mood.is_negated, is(party.things, vec![here]))
            }
            (object, verb)
                if is_present
                    && (object.is_none() && clause.mood.voice == Voice::Is
                        || verb == Verb::Have && !party.is_player) =>
            {
                clause.object = object;
                party.things = restrict(party.things, vec![here]);
                self.of_party(&mut clause, &party)?
            }
            _ => return unsupported(clause.span),
        };
        clause.finish().map(|()| condition)
    }

    /// "Your hand is empty", "your trash has 7 or more cards".
    pub(super) fn zone_holds(&mut self, zones: &ast::Zones, clause: &mut Clause) -> Lowered<Condition> {
        let Selector::All { mut query } = self.contents(zones)? else { return unsupported(clause.span) };
        let is_anyones = query.filters.is_empty()
            || query.filters.iter().any(|it| matches!(it, Filter::Has { one_of: Selector::All { .. }, .. }));
        if is_anyones || clause.is_past() {
            return unsupported(clause.span);
        }
        if clause.verb.state == Some(State::Empty) {
            return Ok(negate(exists(Selector::All { query })));
        }
        let cards = self.quantified(&clause.need_noun()?, Need::OBJECT)?;
        let (Some(enough), Selector::All { query: cards }, Verb::Have) =
            (cards.quantifier.threshold(), cards.things, clause.main_verb())
        else {
            return unsupported(clause.span);
        };
        query.filters.extend(cards.filters.into_iter().filter(|filter| *filter != Filter::Card));
        Ok(Condition::compare(count(Selector::All { query }), enough))
    }

    /// The cards of the zone that "it" is in "if it's empty".
    pub(super) fn named_zone(&mut self, at: Span) -> Lowered<Selector> {
        self.group_to_pick_from(at)
    }

    /// That a player has or controls things, or more of them than others do.
    pub fn holds(&mut self, things: &Noun, than: Option<&Noun>, who: Selector, verb: Verb) -> Lowered<Condition> {
        if verb == Verb::Have && things.bare_kinds() == Some(&[Kind::Card]) {
            let cards = quote(things.span);
            return ambiguous(things.span, &[format!("{cards} in hand"), format!("{cards} on the board")]);
        }
        let Some(than) = than else {
            return self.presence(things, &|things| {
                vec![if verb == Verb::Own { Link::Owner.is(who.clone()) } else { held_by(things, who.clone()) }]
            });
        };
        let Extent { things: held, quantifier: Quantifier::Versus(relation), .. } =
            self.quantified(things, Need::ANY)?
        else {
            return unsupported(than.span);
        };
        self.versus(relation, than, &|who| count_held(&held, who), who)
    }

    /// "The most cards in hand": none of the rivals has more.
    pub fn has_most(&mut self, degree: Degree, things: &Noun, who: Selector, rivals: Selector) -> Lowered<Condition> {
        let held = self.quantified(things, Need::ANY)?.things;
        let relation = if degree == Degree::Up { Relation::Greater } else { Relation::Less };
        let var = self.var_like(things.span, &rivals)?;
        let beats = self.such_that(
            var,
            Condition::compare(count_held(&held, bound(var)), comparison(relation, count_held(&held, who))),
        );
        Ok(negate(exists(restrict(rivals, vec![beats]))))
    }

    /// "More points than an opponent": than some player, or than each.
    pub(super) fn versus(
        &mut self,
        relation: Relation,
        than: &Noun,
        amount: &dyn Fn(Selector) -> Amount,
        who: Selector,
    ) -> Lowered<Condition> {
        let rivals = self.quantified(than, Need::PLAYER)?;
        let beats = |rival| Condition::compare(amount(who.clone()), comparison(relation, amount(rival)));
        let is_some = match rivals.quantifier {
            Quantifier::Definite => return Ok(beats(rivals.things)),
            Quantifier::Some => than.determiner() != Some(&Determiner::Any) && than.kind != NounKind::Anyone,
            Quantifier::Every | Quantifier::Bare => false,
            _ => return unsupported(than.span),
        };
        let var = self.var_like(than.span, &rivals.things)?;
        let test = self.such_that(var, negate_if(!is_some, beats(bound(var))));
        Ok(negate_if(!is_some, exists(restrict(rivals.things, vec![test]))))
    }
}

/// The nouns of a list, each of which is tested by itself. "Units and gear" is such a list, unless it is counted.
fn conjuncts(noun: &Noun) -> Option<(Junction, Vec<Noun>)> {
    if let NounKind::List(list) = &noun.kind {
        return Some((list.junction, with_shared_ending(list)));
    }
    let phrase =
        noun.phrase().filter(|phrase| matches!(phrase.determiner, None | Some(Determiner::A | Determiner::Both)))?;
    let Head::Things { kinds, junction: Junction::And, alternatives } = &phrase.head else { return None };
    let one = |kinds: &[Kind], adjectives: &[Adjective]| {
        let head = Head::Things { kinds: kinds.to_vec(), junction: Junction::And, alternatives: Vec::new() };
        let adjectives = if adjectives.is_empty() { &phrase.adjectives } else { adjectives }.to_vec();
        Noun {
            span: noun.span,
            kind: NounKind::Phrase(Box::new(NounPhrase { head, adjectives, determiner: None, ..phrase.clone() })),
        }
    };
    let others = alternatives.iter().map(|it| one(&it.kinds, &it.adjectives));
    (!alternatives.is_empty()).then(|| (Junction::And, std::iter::once(one(kinds, &[])).chain(others).collect()))
}

/// A player controls what is in play, and owns what is not.
fn held_by(things: &Selector, player: Selector) -> Filter {
    let is_put_away = |zone: &Zone| !matches!(zone, Zone::Board | Zone::Chain | Zone::Facedown);
    match things {
        Selector::All { query } if matches!(&query.among, Range::Zones { zones } if zones.iter().all(is_put_away)) => {
            Link::Owner.is(player)
        }
        _ => Link::Controller.is(player),
    }
}

/// How many of these things a player has, whoever's hand or trash the words seemed to name.
fn count_held(things: &Selector, player: Selector) -> Amount {
    let mut anyones = things.clone();
    if let Selector::All { query } = &mut anyones {
        query.filters.retain(|filter| !matches!(filter, Filter::Has { link: Link::Owner, .. }));
    }
    count(restrict(anyones, vec![held_by(things, player)]))
}
