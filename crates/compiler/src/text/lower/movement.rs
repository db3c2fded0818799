//! Moving units, and putting cards into zones.

use super::action::either;
use super::clause::Clause;
use super::place::{is_owners, landmark, zone_of};
use super::{Lowered, Lowerer, Stance, fail, unsupported};
use crate::text::ProblemKind;
use crate::text::build::*;
use crate::text::discourse::{Number, Rank, Seeks};
use crate::text::sort::{Holds, Kinds, Need};
use rift_ir1::{Choice, Comparison, Effect, Filter, Link, Order, Query, Range, Selector, Timing, Zone};
use rift_syntax::text::{Node, Rule};

impl Lowerer<'_> {
    pub(super) fn movement(&mut self, clause: &mut Clause<'_>) -> Lowered<Effect> {
        let object = clause.object.ok_or_else(|| clause.lacks("what"))?;
        if object.word() == "each"
            && object.is(Rule::pronoun)
            && clause.peek(Rule::to).is_some_and(|to| to.mentions("other") && to.last_token().word == "location")
        {
            (clause.object, _) = (None, clause.take(Rule::to));
            let pair = [self.referent(object, Seeks::OfPair(0))?, self.referent(object, Seeks::OfPair(1))?];
            let trade =
                |from: usize| Effect::Move { units: pair[from].clone(), to: location_of(pair[1 - from].clone()) };
            return Ok(Effect::Together { effects: vec![trade(0), trade(1)] });
        }
        if clause.take_where(|to| to.has(Rule::each_other) && to.mentions("location")).is_some() {
            let Selector::Union { of } = self.acted_on(clause)? else { return unsupported(object) };
            let [first, second] = &of[..] else { return unsupported(object) };
            let trade = |units: &Selector, other| Effect::Move { units: units.clone(), to: location_of(again(other)) };
            return Ok(Effect::Together { effects: vec![trade(first, second), trade(second, first)] });
        }
        // With no "to", a last "here" or "there" is the destination.
        let is_adverb = |node: Node<'_>| node.is(Rule::at) && matches!(node.word(), "here" | "there");
        let mut to = clause.take(Rule::to).or_else(|| clause.take_where(is_adverb));
        if to.is_none() && is_adverb(if object.is(Rule::partitive) { object.last().last() } else { object.last() }) {
            to = self.claim(object, Rule::at);
        }
        clause.rest.extend(to.and_then(|to| self.claim(landmark(to), Rule::from)));
        let units = self.acted_on(clause)?;
        self.move_to(clause, units, to)
    }

    /// Where units go. A destination that is left open is announced at finalization (355.4).
    pub(super) fn move_to(
        &mut self,
        clause: &mut Clause<'_>,
        units: Selector,
        to: Option<Node<'_>>,
    ) -> Lowered<Effect> {
        let moved = again(&units);
        let is_home = |place: Node<'_>| {
            let is_theirs = place.word() == "their" && self.performer.is_none();
            place.last_token().word == "base"
                && (place.tokens().len() == 1
                    || place.mentions("owner")
                    || place.tokens().len() == 2 && (place.word() == "its" || is_theirs))
        };
        let mut filters = match to.map(landmark) {
            Some(place) if to.is_some_and(|to| to.has(Rule::or_from)) && is_home(place) => {
                let var = self.var(place, Holds::Kinds(Kinds::LOCATION))?;
                let home = base_of(moved.clone());
                vec![any_filter(vec![
                    Filter::Is { one_of: home.clone() },
                    such_that(var, is(moved.clone(), vec![Link::Location.is(home)])),
                ])]
            }
            Some(place) if to.is_some_and(|to| to.has(Rule::or_from)) => return unsupported(place),
            Some(place) if is_home(place) => {
                self.mention(place.span(), base_of(moved.clone()), Number::One, Rank::Fresh);
                return Ok(Effect::Move { units, to: base_of(moved) });
            }
            Some(place) => match self.in_stance(Stance::Test, |this| this.place(place))? {
                Selector::All { query } if query.among == Range::Locations => query.filters,
                fixed => return Ok(Effect::Move { units, to: fixed }),
            },
            None if let Some(with) = clause.take(Rule::with) => {
                return Ok(Effect::Move { units, to: location_of(self.things(landmark(with), Need::MIGHT)?) });
            }
            None => Vec::new(),
        };
        filters.push(Filter::Destination { of: moved });
        let query = Query { among: Range::Locations, filters };
        let var = self.var_like(clause.node, &Selector::All { query: query.clone() })?;
        self.mention(to.map_or(clause.node.span(), Node::span), bound(var), Number::One, Rank::Fresh);
        let timing = if self.stance == Stance::Target { Timing::Announced } else { Timing::Plain };
        let choice = Choice { var, timing, quantity: Comparison::exactly(1), query, group: Vec::new() };
        Ok(Effect::Move { units, to: Selector::Chosen { choice: Box::new(choice) } })
    }

    /// "Return it to its owner's hand", "put them back", "put it on the top or bottom of your Main Deck".
    pub(super) fn put(&mut self, clause: &mut Clause<'_>) -> Lowered<Effect> {
        let is_zone = |node: Node<'_>| node.is(Rule::at) && node.has(Rule::zones);
        let stated =
            clause.take(Rule::to).or_else(|| clause.take(Rule::deck_end_at)).or_else(|| clause.take_where(is_zone));
        let is_back = clause.take_word("back").is_some();
        let to = stated.or_else(|| {
            clause
                .object
                .filter(|object| !is_back && is_zone(object.last()))
                .and_then(|object| self.claim(object, Rule::at))
        });
        clause.take(Rule::any_order);
        let cards = self.acted_on(clause)?;
        let Some(to) = to.map(landmark) else {
            return if is_back { Ok(into_deck(cards, Order::First)) } else { Err(clause.lacks("where to")) };
        };
        let Some(words) =
            to.find(Rule::zone).filter(|_| matches!(to.rule(), Rule::zone | Rule::zones | Rule::deck_end))
        else {
            return unsupported(to);
        };
        if !is_owners(words) && words.word() != "your" {
            return fail(ProblemKind::WrongObject, words, "a card can only go to its owner's zones");
        }
        let zone = zone_of(words)?;
        if words.word() == "your" {
            self.mention_in(
                words.span().end..clause.node.span().end,
                words.span(),
                all(in_zone(zone), vec![Link::Owner.is(Selector::You)]),
                Number::Many,
            );
            self.discourse.mentions.last_mut().into_iter().for_each(|mention| mention.item.rank = Rank::Pool);
        }
        Ok(match (zone, to.says("top"), to.says("bottom")) {
            (Zone::Deck, true, true) => {
                either(vec![into_deck(cards.clone(), Order::First), into_deck(again(&cards), Order::Last)])
            }
            (Zone::Deck, false, true) => into_deck(cards, Order::Last),
            (Zone::Deck, true, false) => into_deck(cards, Order::First),
            (Zone::Hand | Zone::Trash | Zone::ChampionZone, false, false) => Effect::Put { cards, zone, order: None },
            _ => return unsupported(to),
        })
    }
}

fn into_deck(cards: Selector, order: Order) -> Effect {
    Effect::Put { cards, zone: Zone::Deck, order: Some(order) }
}
