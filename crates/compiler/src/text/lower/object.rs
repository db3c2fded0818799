//! The objects of instructions, and where they come from.

use super::clause::Clause;
use super::event::transitive;
use super::noun::Quantifier;
use super::place::landmark;
use super::{Lowered, Lowerer, Stance, Verb, unsupported};
use crate::text::build::*;
use crate::text::discourse::Rank;
use crate::text::sort::{Kinds, Need};
use rift_ir1::{Amount, Effect, Filter, Link, Range, Selector, Timing, Zone};
use rift_syntax::text::{Node, Rule};

impl Lowerer<'_> {
    /// The object of a transitive verb.
    pub(super) fn acted_on(&mut self, clause: &mut Clause<'_>) -> Lowered<Selector> {
        let need = transitive(clause.verb).map_or(Need::OBJECT, |(_, need)| need);
        let object = clause.need_object()?;
        if object.is(Rule::zone) || object.is(Rule::zone_pair) {
            let (among, filters) = self.zones(object)?;
            return Ok(all(among, filters));
        }
        if clause.verb == Verb::Detach {
            clause.rest.extend(self.claim(object, Rule::from));
        }
        if let Some(until) = clause.take_where(|node| clause_is_until(node) && object.find(Rule::deck_end).is_some()) {
            return self.top_until(object, until.first());
        }
        if let (Rule::phrase, Some(equal_to)) = (object.rule(), clause.peek(Rule::equal_to)) {
            clause.take(Rule::equal_to);
            let mut extent = self.extent(object, need)?;
            if extent.quantifier != Quantifier::Bare {
                return unsupported(equal_to);
            }
            extent.quantifier = Quantifier::Counted(None, self.amount(equal_to)?);
            return self.select(object, extent);
        }
        if object.is(Rule::portion) && clause.has(Rule::for_each) {
            let mut extent = self.extent(object, need)?;
            if let Quantifier::Counted(_, count) = &mut extent.quantifier {
                *count = self.scaled(Some(count.clone()), clause)?;
            }
            return self.in_stance(Stance::Plain, |this| this.select(object, extent));
        }
        let mut things = self.things(object, need)?;
        if let (Verb::Discard, Selector::Chosen { choice }) = (clause.verb, &mut things) {
            choice
                .query
                .filters
                .iter_mut()
                .filter(|filter| **filter == Link::Owner.is(Selector::You))
                .for_each(|filter| *filter = Link::Owner.is(Selector::Performer));
        }
        // A tie recalls the units of that combat alone (740.3.a).
        if let (Verb::Recall, Some(tie), Selector::All { .. }) = (
            clause.verb,
            self.occasion.filter(|_| self.source[..clause.node.span().start].trim_end().ends_with("tie,")),
            &things,
        ) {
            things = restrict(things, vec![Link::Location.is(bound(tie.location))]);
        }
        clause.take_word("now");
        match clause.take(Rule::from) {
            Some(from) => self.coming_from(things, from),
            None => Ok(things),
        }
    }

    /// A "from" that stands apart from its noun: "return me from your trash", "put a unit into your hand from ...".
    pub(super) fn coming_from(&mut self, things: Selector, from: Node<'_>) -> Lowered<Selector> {
        let source = landmark(from);
        let zones = match source.rule() {
            Rule::zones => source,
            _ if source.has(Rule::place_word) || matches!(source.rule(), Rule::here | Rule::there) => {
                return Ok(restrict(
                    things,
                    vec![Link::Location.is(self.in_stance(Stance::Test, |this| this.place(source))?)],
                ));
            }
            _ => {
                return Ok(restrict(
                    things,
                    vec![Link::Host.is(self.things(source, Need::new(Kinds::UNIT, "have a card attached"))?)],
                ));
            }
        };
        let (among, filters) = self.in_stance(Stance::Test, |this| this.zones(zones))?;
        Ok(match (things, among) {
            (Selector::This, Range::Zones { zones }) if zones.len() == 1 => {
                self.zone = Some(zones[0]).filter(|zone| *zone != Zone::Board);
                Selector::This
            }
            (Selector::Chosen { mut choice }, Range::Zones { zones }) => {
                if zones.iter().any(|zone| !zone.is_public()) {
                    choice.timing = Timing::Plain;
                }
                choice.query.filters.retain(|filter| *filter != Link::Owner.is(Selector::Performer));
                choice.query.filters.extend(filters);
                choice.query.among = Range::Zones { zones };
                Selector::Chosen { choice }
            }
            (Selector::All { query }, among) => all(among, query.filters.into_iter().chain(filters).collect()),
            (things, Range::Zones { zones }) => {
                restrict(things, vec![any_filter(zones.into_iter().map(|zone| Filter::In { zone }).collect())])
            }
            _ => return unsupported(from),
        })
    }

    /// "Cards from the top of your Main Deck until you reveal a unit".
    fn top_until(&mut self, cards: Node<'_>, fact: Node<'_>) -> Lowered<Selector> {
        let end = cards
            .find(Rule::deck_end)
            .filter(|end| !end.says("bottom") && cards.children().count() == 2 && cards.word() == "card");
        let (_, of) = self.deck(end.map_or_else(|| unsupported(cards), Ok)?.first())?;
        let mut until = Clause::new(fact)?;
        let found = if until.is_passive() {
            until.subject.map_or_else(|| unsupported(fact), Ok)?
        } else {
            until.need_object()?
        };
        let Selector::All { query } = self.tested(found, Need::new(Kinds::CARD, "be in a deck"))? else {
            return unsupported(found);
        };
        until.finish().map(|()| Selector::TopUntil { filters: query.filters, of: Box::new(of) })
    }

    /// How many cards or runes an object states: "2", "a card", "that many cards", "runes equal to ...".
    pub(super) fn how_many(&mut self, clause: &mut Clause<'_>, noun: &str) -> Lowered<Amount> {
        let Some(phrase) = clause.take_object(Rule::phrase) else { return self.stated_amount(clause) };
        let is_plain = phrase.last().tokens().len() == 1
            && phrase.last().word() == noun
            && phrase.all(Rule::adjective).all(|adjective| adjective.word() == "additional");
        let stated = match phrase.child(Rule::determiner) {
            _ if !is_plain => return unsupported(phrase),
            Some(determiner) if determiner.has(Rule::quantity) => Some(self.amount(determiner.first())?),
            Some(determiner) if determiner.says("number") => None,
            Some(determiner) if matches!(determiner.word(), "a" | "another") => Some(1.into()),
            Some(determiner) => return unsupported(determiner),
            None => None,
        };
        self.scaled(stated, clause)
    }

    /// What is drawn or burned: a number of cards from the top, or cards that the text has shown.
    pub(super) fn off_the_top(&mut self, clause: &mut Clause<'_>) -> Lowered<Selector> {
        let Some(object) = clause.object else { return Err(clause.lacks("how many")) };
        let has_pool = self
            .discourse
            .mentions
            .iter()
            .any(|mention| mention.item.rank == Rank::Pool && mention.reach.contains(&object.span().start));
        let is_number = match object.rule() {
            Rule::portion => object.children().count() == 1 && !(object.word() == "one" && has_pool),
            Rule::phrase => {
                object.last().is(Rule::kind)
                    && object.last().word() == "card"
                    && !matches!(object.word(), "the" | "those")
                    && (object.word() != "that" || object.mentions("many"))
            }
            rule => rule == Rule::amount,
        };
        if is_number { Ok(top(self.how_many(clause, "card")?, Selector::Performer)) } else { self.acted_on(clause) }
    }

    /// "Draw until you have 3 cards in hand".
    pub(super) fn draw_up_to(&mut self, clause: &mut Clause<'_>, fact: Node<'_>) -> Lowered<Effect> {
        clause.object.take_if(|cards| cards.tokens().len() == 1 && cards.word() == "card");
        let mut until = Clause::new(fact)?;
        let extent = self.counted(until.need_object()?, Need::OBJECT)?;
        let is_hand = matches!(&extent.selector, Selector::All { query } if query.among == in_zone(Zone::Hand) && query.filters.len() == 1);
        match extent.quantifier {
            Quantifier::Counted(None, goal)
                if is_hand && until.verb == Verb::Have && matches!(fact.word(), "you" | "they") =>
            {
                until
                    .finish()
                    .map(|()| Effect::Draw { cards: top(difference(goal, count(own_hand())), Selector::Performer) })
            }
            _ => unsupported(fact),
        }
    }
}

pub(super) fn clause_is_until(node: Node<'_>) -> bool {
    node.is(Rule::duration) && node.has(Rule::fact)
}

pub(super) fn own_hand() -> Selector {
    all(in_zone(Zone::Hand), vec![Link::Owner.is(Selector::Performer)])
}
