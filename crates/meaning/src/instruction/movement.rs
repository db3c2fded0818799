//! Moving units, and putting cards into zones.

use super::action::either;
use crate::noun::is_owners;
use crate::prelude::*;

impl Lowerer<'_> {
    pub(super) fn movement(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        let is_others = |to: &Term| {
            to.as_noun().and_then(Noun::phrase).is_some_and(|it| {
                it.head == Head::Place(PlaceWord::Location)
                    && it
                        .owner
                        .as_ref()
                        .is_some_and(|owner| owner.kind == NounKind::Rest { count: Some(Figure::Literal(1)) })
            })
        };
        if take!(clause, AdjunctKind::To(to) if is_others(to) || to.kind == TermKind::EachOther { is_location: true })
            .is_some()
        {
            return self.trade_places(clause);
        }
        if let Some(exchange) = self.exchange_between(clause)? {
            return Ok(exchange);
        }
        // With no "to", a last "here" or "there" is the destination.
        let to = take!(clause, AdjunctKind::To(_) | AdjunctKind::ToOrFrom(_))
            .or_else(|| take!(clause, AdjunctKind::At(place) if place.is_adverb()));
        let mut to = to.or_else(|| clause.claim(|it| matches!(it, RestrictionKind::At(place) if place.is_adverb())));
        if let Some(Adjunct { kind: AdjunctKind::To(place), .. }) = &mut to {
            clause.adjuncts.extend(place.claim(|it| matches!(it, RestrictionKind::From(_))));
        }
        let units = self.acted_on(clause)?;
        // Nothing is moved to where it is, so in "from your base there" the place is an earlier one.
        if let Some(Adjunct { span, kind: AdjunctKind::At(place) | AdjunctKind::To(place) }) = &to
            && place.is_adverb()
        {
            self.forget_places(Span { start: clause.verb.span.end.max(clause.span.start), end: span.start });
        }
        self.move_to(clause, units, to)
    }

    /// "Move your units at each of them to the other", of two locations.
    fn exchange_between(&mut self, clause: &mut Clause) -> Lowered<Option<Effect>> {
        let is_the_other =
            |to: &Term| to.as_noun().is_some_and(|it| it.kind == NounKind::Rest { count: Some(Figure::Literal(1)) });
        let is_each = |place: &Term| matches!(&place.kind, TermKind::Noun(Noun { kind: NounKind::Partitive { share: Determiner::Each, whole }, .. }) if whole.pronoun() == Some(Pronoun::They));
        let [first, second] = &self.discourse.ordered.clone()[..] else { return Ok(None) };
        if !Kinds::LOCATION.contains(self.kinds(first))
            || !has!(clause, AdjunctKind::To(to) if is_the_other(to))
            || clause.claim(|it| matches!(it, RestrictionKind::At(place) if is_each(place))).is_none()
        {
            return Ok(None);
        }
        take!(clause, AdjunctKind::To(_));
        take!(clause, AdjunctKind::AtOnce);
        let units @ Selector::All { .. } = self.acted_on(clause)? else { return unsupported(clause.span) };
        let go = |from: &Selector, to: &Selector| {
            let units = restrict(again(&units), vec![Link::Location.is(from.clone())]);
            Lowered::Ok(Effect::Move { units: units.sorted()?, to: to.clone().sorted()? })
        };
        if chooses(&units) {
            return unsupported(clause.span);
        }
        Ok(Some(Effect::Together { effects: vec![go(first, second)?, go(second, first)?] }))
    }

    /// "Swap the locations of two units".
    pub(super) fn swap_places(&mut self, clause: &mut Clause) -> Lowered<Option<Effect>> {
        let Some(NounPhrase {
            owner: None,
            determiner: Some(Determiner::The),
            adjectives,
            head: Head::Place(PlaceWord::Location),
            number: Number::Many,
            restrictions,
        }) = clause.object_noun().and_then(Noun::phrase)
        else {
            return Ok(None);
        };
        let ([], [Restriction { kind: RestrictionKind::Of(units), .. }]) = (&adjectives[..], &restrictions[..]) else {
            return Ok(None);
        };
        let pair = self.two(units, Need::of(Action::Move))?;
        clause.object = None;
        let (exchange, both) = (trade(&pair.each_ref().map(again))?, union(pair.into()));
        Ok(Some(if chooses(&both) { sequence(vec![Effect::Choose { what: both }, exchange]) } else { exchange }))
    }

    /// "Move each to the other's location", "move me and it to each other's location".
    fn trade_places(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        let pair = match take_object!(clause, TermKind::Noun(each) if each.pronoun() == Some(Pronoun::Each) => each) {
            Some(each) => self.pair(each.span)?,
            None => match self.acted_on(clause)? {
                Selector::Union { of } => of.try_into().or_else(|_| unsupported(clause.span))?,
                _ => return unsupported(clause.span),
            },
        };
        trade(&pair)
    }

    /// Where units go. A destination that is left open is announced at finalization (355.4).
    pub(super) fn move_to(&mut self, clause: &mut Clause, units: Selector, to: Option<Adjunct>) -> Lowered<Effect> {
        let moved = again(&units);
        let move_there = |to: Selector| Ok(Effect::Move { units: units.clone().sorted()?, to: to.sorted()? });
        if let Some(Adjunct {
            span,
            kind: AdjunctKind::To(Term { kind: TermKind::Noun(Noun { kind: NounKind::Random(plain), .. }), .. }),
        }) = &to
        {
            let to = Adjunct { span: *span, kind: AdjunctKind::To(crate::clause::term_of((**plain).clone())) };
            let place = self.at_random(*span, |this| match this.move_to(clause, moved, Some(to))? {
                Effect::Move { to, .. } => Ok(to.selector().clone()),
                _ => unsupported(*span),
            });
            return move_there(place?);
        }
        let mut filters = match to.as_ref().map(|to| &to.kind) {
            Some(AdjunctKind::ToOrFrom(place)) if self.is_home(place) => {
                let (var, home) = (self.var(place.span, Kinds::LOCATION)?, base_of(moved.clone()));
                let is_at_home = self.such_that(var, is(moved.clone(), vec![Link::Location.is(home.clone())]));
                vec![any_filter(vec![Filter::Is { one_of: home }, is_at_home])]
            }
            Some(AdjunctKind::To(place) | AdjunctKind::At(place)) if self.is_home(place) => {
                self.mention(place.span, base_of(moved.clone()), Number::One, Salience::Fresh);
                return move_there(base_of(moved));
            }
            Some(AdjunctKind::To(place) | AdjunctKind::At(place)) => {
                match self.quantified(place.noun()?, Need::LOCATION)? {
                    // One move has one destination.
                    Extent { number: Number::Many, quantifier: Quantifier::Bare, .. }
                        if place.noun()?.phrase().is_some_and(|it| !it.adjectives.is_empty()) =>
                    {
                        return unsupported(place.span);
                    }
                    Extent { quantifier: Quantifier::Every, .. } => return unsupported(place.span),
                    Extent {
                        things: Selector::All { query }, quantifier: Quantifier::Some | Quantifier::Bare, ..
                    } if query.among == Range::Locations => query.filters,
                    extent => return move_there(self.in_stance(Stance::Test, |this| this.select(place.span, extent))?),
                }
            }
            Some(_) => return unsupported(clause.span),
            None if let Some(with) = take!(clause, AdjunctKind::With(with) => with) => {
                match self.quantified(with.noun()?, Need::MIGHT)? {
                    Extent { things, quantifier: Quantifier::Definite, .. } if clause.subject.is_some() => {
                        return move_there(location_of(things));
                    }
                    _ => return unsupported(with.span),
                }
            }
            None => Vec::new(),
        };
        filters.push(Filter::Destination { of: moved.sorted()? });
        let query = Query { among: Range::Locations, filters };
        let var = self.var_like(clause.span, &Selector::All { query: query.clone() })?;
        self.mention(to.map_or(clause.span, |to| to.span), bound(var), Number::One, Salience::Fresh);
        let timing = if self.context.stance == Stance::Target { Timing::Announced } else { Timing::Plain };
        move_there(Selector::Chosen {
            choice: Box::new(Choice {
                var,
                timing,
                quantity: Comparison::exactly(1),
                query,
                group: Vec::new(),
                is_random: false,
            }),
        })
    }

    /// "Base", "its base", "their owners' bases": each unit's own.
    fn is_home(&self, place: &Term) -> bool {
        let Some(NounPhrase {
            owner,
            determiner: None,
            adjectives,
            head: Head::Place(PlaceWord::Base),
            number: _,
            restrictions,
        }) = place.as_noun().and_then(Noun::phrase)
        else {
            return false;
        };
        let is_own = owner.as_ref().is_none_or(|owner| match &owner.kind {
            NounKind::Pronoun(pronoun) => {
                *pronoun == Pronoun::Its || *pronoun == Pronoun::Their && self.context.performer == Performer::You
            }
            NounKind::Phrase(phrase) => phrase.head == Head::Player(PlayerWord::Owner),
            _ => false,
        });
        is_own && adjectives.is_empty() && restrictions.is_empty()
    }

    /// "Exchange your hand and your trash".
    pub(super) fn swap_zones(&mut self, span: Span, zones: &ast::Zones) -> Lowered<Effect> {
        let [first, second] = &zones.zones[..] else { return unsupported(span) };
        let owner = self.zone_owner(first)?;
        let is_same_owner = second.owner.is_none() || self.zone_owner(second)? == owner;
        let (Some(owner), true, [Zone::Hand, Zone::Trash] | [Zone::Trash, Zone::Hand]) =
            (owner, is_same_owner, [first.zone, second.zone])
        else {
            return unsupported(span);
        };
        let put = |from, zone, owner| {
            Lowered::Ok(Effect::Put {
                cards: all(in_zone(from), vec![Link::Owner.is(owner)]).sorted()?,
                zone,
                order: None,
            })
        };
        Ok(Effect::Together {
            effects: vec![put(first.zone, second.zone, owner.clone())?, put(second.zone, first.zone, again(&owner))?],
        })
    }

    /// "Return it to its owner's hand", "put them back", "put it on the top or bottom of your Main Deck".
    pub fn put(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        self.name_searched_deck(clause)?;
        let is_back = clause.take_adverb(Adverb::Back).is_some();
        let depth = take!(clause, AdjunctKind::Depth(nth, deck) => (nth, deck)).map(|(nth, deck)| {
            clause.adjuncts.extend(deck.map(|deck| Adjunct { span: deck.span, kind: AdjunctKind::To(deck) }));
            nth
        });
        if !is_back && !has!(clause, AdjunctKind::To(_) | AdjunctKind::At(_)) {
            let hung = clause.claim(|it| matches!(it, RestrictionKind::At(place) if place.is_zones()));
            clause.adjuncts.extend(hung);
        }
        let to = take!(clause, AdjunctKind::To(to) => to)
            .or_else(|| take!(clause, AdjunctKind::At(to) if to.is_zones() => to));
        clause.take_adverb(Adverb::AnyOrder);
        let is_singular = clause.object_noun().is_some_and(|it| {
            it.names_card()
                || it.pronoun() == Some(Pronoun::It)
                || matches!(it.kind, NounKind::Top { count: None, .. })
                || it.determiner() == Some(&Determiner::That)
        });
        let cards = self.acted_on(clause)?;
        let put = |cards: Selector, zone, order| Lowered::Ok(Effect::Put { cards: cards.sorted()?, zone, order });
        let (name, ends) = match to.as_ref().map(|to| &to.kind) {
            Some(TermKind::Zones(ast::Zones { is_outside: false, zones })) if let [zone] = &zones[..] => {
                (zone, (false, false))
            }
            Some(TermKind::DeckEnd(ast::DeckEnd { top, bottom, deck })) => (&**deck, (*top, *bottom)),
            Some(_) => return unsupported(to.map_or(clause.span, |to| to.span)),
            None if is_back
                && depth.is_none()
                && self.discourse.zones_of(&cards).is_none_or(|zones| zones == [Zone::Deck]) =>
            {
                return put(cards, Zone::Deck, Some(Order::First));
            }
            None => return Err(clause.lacks("where to")),
        };
        let is_yours = name.owner.as_ref().is_some_and(|owner| owner.kind == NounKind::You);
        if !(is_owners(name) || is_yours && !self.discourse.is_opponents_card(&cards)) {
            return fail(ProblemKind::WrongObject, name.span, "a card can only go to its owner's zones");
        }
        if name.zone == Zone::Deck && self.discourse.sorts.of(&cards).kinds == Kinds::RUNE {
            return fail(ProblemKind::WrongObject, name.span, "a rune is kept in the Rune Deck: recycle it");
        }
        if is_yours {
            self.mention(
                name.span,
                all(in_zone(name.zone), vec![Link::Owner.is(Selector::You)]),
                Number::Many,
                Salience::Pool,
            );
            self.discourse.close_referents(name.span.to(clause.span));
        }
        if name.owner.as_ref().is_some_and(Noun::names_players) && !is_yours {
            self.mention(name.span, Link::Owner.of(again(&cards)), Number::One, Salience::Weak);
        }
        let is_one = match &cards {
            Selector::Chosen { choice } => choice.is_single(),
            _ => is_singular,
        };
        if let Some(nth) = depth {
            let under = crate::amount::literal(name.span, nth)?.checked_sub(1);
            return match (name.zone, ends, is_one, under) {
                (Zone::Deck, (false, false), true, Some(0)) => put(cards, Zone::Deck, Some(Order::First)),
                (Zone::Deck, (false, false), true, Some(under)) => Ok(Effect::Bury { card: cards.sorted()?, under }),
                _ => unsupported(clause.span),
            };
        }
        match (name.zone, ends) {
            (Zone::RuneDeck, (true, false)) if is_one && self.kinds(&cards) == Kinds::RUNE => {
                put(cards, Zone::RuneDeck, Some(Order::First))
            }
            (Zone::Deck, (true, true)) => Ok(either(vec![
                put(cards.clone(), Zone::Deck, Some(Order::First))?,
                put(again(&cards), Zone::Deck, Some(Order::Last))?,
            ])),
            (Zone::Deck, (true, false)) => put(cards, Zone::Deck, Some(Order::First)),
            (Zone::Deck, (false, true)) => put(cards, Zone::Deck, Some(Order::Last)),
            (zone @ (Zone::Hand | Zone::Trash | Zone::ChampionZone), (false, false)) => put(cards, zone, None),
            _ => unsupported(name.span),
        }
    }
}

/// Each goes to where the other is.
fn trade([first, second]: &[Selector; 2]) -> Lowered<Effect> {
    let go = |units: &Selector, other| {
        Lowered::Ok(Effect::Move { units: units.clone().sorted()?, to: location_of(again(other)).sorted()? })
    };
    Ok(Effect::Together { effects: vec![go(first, second)?, go(second, first)?] })
}
