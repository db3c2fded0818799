//! The objects of instructions, and where they come from.

use crate::prelude::*;

impl Lowerer<'_> {
    /// The object of a transitive verb.
    pub fn acted_on(&mut self, clause: &mut Clause) -> Lowered<Selector> {
        let action = clause.main_verb().action();
        let need = action.map_or(Need::OBJECT, Need::of);
        if let Some(zones) = take_object!(clause, TermKind::Zones(zones) => zones) {
            // "All units from your hand and trash" is not all of the trash.
            if clause.shape == Shape::Gapped
                && zones.zones.iter().all(|it| it.owner.is_none() && it.determiner.is_none())
            {
                return unsupported(clause.span);
            }
            let cards = self.contents(&zones)?;
            self.demand(clause.span, &cards, need)?;
            return self.own_cards(clause, cards);
        }
        // "That unit from its owner's trash" is found first, and then has to be there.
        let is_known =
            matches!(clause.object_noun().and_then(Noun::determiner), Some(Determiner::That | Determiner::Those(_)));
        let origin = clause.claim(|it| {
            matches!(it, RestrictionKind::From(place) if action == Some(Action::Detach) || is_known && place.is_zones())
        });
        clause.adjuncts.extend(origin);
        let mut object = clause.need_noun()?;
        if let Some(until) = take!(clause, AdjunctKind::Duration(ast::Duration { kind: DurationKind::Until(fact), .. }) if from_deck_end(&object).is_some() => fact)
        {
            return self.top_until(clause.main_verb(), &object, *until);
        }
        clause.take_adverb(Adverb::Now);
        if let Some(said) = take!(clause, AdjunctKind::Describing(said) => said)
            && !restrict_noun(&mut object.kind, said.span, said.kind)
        {
            return unsupported(said.span);
        }
        // A "from" may stand apart from its noun: "put a unit into your hand from your trash".
        let from = take!(clause, AdjunctKind::From(_) | AdjunctKind::FromAmong(_));
        let from = from.filter(|Adjunct { span, kind }| match kind {
            AdjunctKind::From(place) if place.is_zones() && !is_known => {
                !restrict_noun(&mut object.kind, *span, RestrictionKind::From(place.clone()))
            }
            AdjunctKind::FromAmong(group) => {
                !restrict_noun(&mut object.kind, *span, RestrictionKind::FromAmong(group.clone()))
            }
            _ => true,
        });
        let is_elsewhere = matches!(&from, Some(Adjunct { kind: AdjunctKind::From(place), .. }) if place.is_zones());
        let mut things = self.counted_object(clause, &object, if is_elsewhere { need.anywhere() } else { need })?;
        // A tie recalls the units of that combat alone (740.3.a).
        if let (Some(tie), Selector::All { .. }) = (
            self.context.replaced.filter(|it| it.action == Some(Action::Tie) && action == Some(Action::Recall)),
            &things,
        ) {
            things = restrict(things, vec![Link::Location.is(bound(tie.location))]);
        }
        require_end_of_deck(object.span, &things)?;
        match from {
            Some(Adjunct { kind: AdjunctKind::From(place), .. }) => self.coming_from(things, &place),
            Some(from) => unsupported(from.span),
            None => self.own_cards(clause, things),
        }
    }

    /// A player discards from their own hand (423.1).
    fn own_cards(&self, clause: &Clause, mut things: Selector) -> Lowered<Selector> {
        let is_yours = |filter: &Filter| *filter == Link::Owner.is(Selector::You);
        if clause.main_verb() != Verb::Discard
            || !query_of(&things).is_some_and(|query| query.filters.iter().any(is_yours))
        {
            return Ok(things);
        }
        if matches!(self.context.performer, Performer::Subject | Performer::Each) {
            return fail(ProblemKind::WrongObject, clause.span, "a player can discard only from their own hand");
        }
        if let Selector::Chosen { choice } = &mut things {
            choice
                .query
                .filters
                .iter_mut()
                .filter(|it| is_yours(it))
                .for_each(|it| *it = Link::Owner.is(Selector::Performer));
        }
        Ok(things)
    }

    /// An object whose number a later phrase gives: "units equal to ...", "a gear for each ...".
    pub(super) fn counted_object(&mut self, clause: &mut Clause, object: &Noun, need: Need) -> Lowered<Selector> {
        if let NounKind::Random(plain) = &object.kind {
            return self.at_random(object.span, |this| this.counted_object(clause, plain, need));
        }
        let is_scaled = matches!(object.kind, NounKind::Portion { .. })
            || matches!(object.determiner(), Some(Determiner::A | Determiner::Another | Determiner::Quantity(_)))
            || matches!(object.kind, NounKind::Partitive { share: Determiner::Quantity(_), .. });
        if !(has!(clause, AdjunctKind::EqualTo(_)) || is_scaled && has!(clause, AdjunctKind::ForEach(_))) {
            return self.things(object, need);
        }
        let mut extent = self.extent(&without_number_of(object), need)?;
        extent.quantifier = match extent.quantifier {
            Quantifier::Bare => Quantifier::Counted(None, self.scaled(None, clause)?),
            Quantifier::Some => Quantifier::Counted(None, self.scaled(Some(1.into()), clause)?),
            Quantifier::Counted(relation, each) => Quantifier::Counted(relation, self.scaled(Some(each), clause)?),
            _ => return unsupported(clause.span),
        };
        let stance = if matches!(object.kind, NounKind::Portion { .. }) { Stance::Plain } else { self.context.stance };
        let things = self.in_stance(stance, |this| this.select(object.span, extent))?;
        self.demand(object.span, &things, need).map(|()| things)
    }

    /// "Return me from your trash", "move a unit from a battlefield", "detach a gear from it".
    fn coming_from(&mut self, things: Selector, from: &Term) -> Lowered<Selector> {
        match &from.kind {
            TermKind::Zones(ast::Zones { is_outside: false, zones })
                if things == Selector::This
                    && zones.len() == 1
                    && zones[0]
                        .owner
                        .as_ref()
                        .is_none_or(|it| it.kind == NounKind::You || crate::noun::is_owners(&zones[0])) =>
            {
                self.discourse.own_zone = Some(zones[0].zone).filter(|zone| *zone != Zone::Board);
                Ok(things)
            }
            TermKind::Zones(ast::Zones { is_outside: false, zones }) if !chooses(&things) => {
                // A filter would see such a card as it last was, in the zone that it has left.
                let sent_to = self.sent_to(from.span, &things).filter(|_| self.context.replaced.is_none());
                let mut places = Vec::new();
                for zone in zones {
                    let owner = if crate::noun::is_owners(zone) { None } else { self.zone_owner(zone)? };
                    places.push(every_filter(
                        Some(Filter::In { zone: zone.zone })
                            .filter(|_| sent_to != Some(zone.zone))
                            .into_iter()
                            .chain(owner.map(|it| Link::Owner.is(it)))
                            .collect(),
                    ));
                }
                Ok(restrict(things, vec![any_filter(places)]))
            }
            TermKind::Noun(place) if from.is_adverb() || place.place_word().is_some() => {
                let stance = if matches!(things, Selector::All { .. }) { self.context.stance } else { Stance::Test };
                Ok(restrict(things, vec![Link::Location.is(self.in_stance(stance, |this| this.place(from))?)]))
            }
            TermKind::Noun(host) => Ok(restrict(
                things,
                vec![Link::Host.is(self.things(host, Need::new(Kinds::UNIT, "have a card attached"))?)],
            )),
            _ => unsupported(from.span),
        }
    }

    /// "Cards from the top of your Main Deck until you reveal a unit".
    fn top_until(&mut self, verb: Verb, cards: &Noun, mut until: Clause) -> Lowered<Selector> {
        let mut bare = cards.clone();
        bare.take_restriction(|it| matches!(it, RestrictionKind::From(_)));
        let (Some(ast::DeckEnd { top: true, bottom: false, deck }), Some([Kind::Card]), None) =
            (from_deck_end(cards), bare.bare_kinds(), bare.determiner())
        else {
            return unsupported(cards.span);
        };
        let (deck, of) = self.deck(deck)?;
        let found = if until.is_passive() {
            until.subject_noun().cloned().map_or_else(|| unsupported(until.span), Ok)?
        } else {
            until.need_noun()?
        };
        let is_plain = deck == Zone::Deck && !until.mood.is_negated && until.main_verb() == verb;
        match self.tested(&found, Need::new(Kinds::CARD, "be in a deck"))? {
            Selector::All { query } if is_plain => until
                .finish()
                .and_then(|()| Ok(Selector::TopUntil { filters: query.filters, of: Box::new(of.sorted()?) })),
            _ => unsupported(until.span),
        }
    }

    /// How many cards or runes an object states: "2", "a card", "that many cards", "runes equal to ...".
    pub fn how_many(&mut self, clause: &mut Clause, kind: Kind) -> Lowered<Amount> {
        let Some(mut noun) = take_object!(clause, TermKind::Noun(noun) if noun.phrase().is_some() => noun) else {
            return self.stated_amount(clause);
        };
        if let NounKind::Phrase(phrase) = &mut noun.kind {
            phrase.adjectives.retain(|it| it.kind != AdjectiveKind::Contrast(Contrast::Additional));
        }
        let stated = match noun.determiner() {
            _ if noun.bare_kinds() != Some(&[kind]) => return unsupported(noun.span),
            Some(Determiner::Quantity(quantity)) => Some(self.exact(quantity)?),
            Some(Determiner::A | Determiner::Another) => Some(1.into()),
            Some(Determiner::ANumberOf) | None => None,
            Some(_) => return unsupported(noun.span),
        };
        self.scaled(stated, clause).map(|amount| crate::amount::bounded(amount, clause))
    }

    /// What is drawn or burned: a number of cards from the top, or some of the cards that the text has shown.
    pub(super) fn off_the_top(&mut self, clause: &mut Clause) -> Lowered<Selector> {
        if self.context.performer == Performer::You && self.pool(clause.span).is_none() {
            drop_own_deck(clause);
        }
        let Some(Term { span, kind }) = &clause.object else { return Err(clause.lacks("how many")) };
        // With "the rest" still to come, a number can only be of the cards that were shown.
        let is_picked = self.pool(*span).is_some()
            && self.context.remainder.is_some_and(|rest| rest.start > span.start)
            || has!(clause, AdjunctKind::FromAmong(_));
        let is_number = match kind {
            TermKind::Noun(Noun { kind: NounKind::Portion { from: None, is_one, .. }, .. }) => {
                !(is_picked || *is_one && self.pool(*span).is_some())
            }
            TermKind::Noun(noun) if let Some(phrase) = noun.phrase() => {
                let is_cards = matches!(&phrase.head, Head::Things { kinds, .. } if *kinds == [Kind::Card])
                    && phrase.restrictions.is_empty();
                is_cards
                    && !is_picked
                    && !matches!(
                        phrase.determiner,
                        Some(
                            Determiner::The
                                | Determiner::That
                                | Determiner::Those(_)
                                | Determiner::All
                                | Determiner::Each
                        )
                    )
            }
            kind => matches!(kind, TermKind::Amount(_)),
        };
        if is_number { Ok(top(self.how_many(clause, Kind::Card)?)) } else { self.acted_on(clause) }
    }

    /// The size of hand in "draw until you have 3 cards in hand". `beyond` is the relation that may stand with the number.
    pub(super) fn hand_size(&mut self, clause: &mut Clause, mut until: Clause, beyond: Relation) -> Lowered<Amount> {
        take_object!(clause, TermKind::Noun(cards) if cards.bare_kinds() == Some(&[Kind::Card]) && cards.determiner().is_none() => ());
        let is_drawer = until.subject_noun().is_some_and(|it| {
            it.kind == NounKind::You && self.context.performer == Performer::You || it.pronoun() == Some(Pronoun::They)
        });
        match self.quantified(&until.need_noun()?, Need::OBJECT)? {
            Extent { things: Selector::All { query }, quantifier: Quantifier::Counted(relation, goal), .. }
                if is_drawer
                    && relation.is_none_or(|it| it == beyond)
                    && until.main_verb() == Verb::Have
                    && until.mood == Mood::default()
                    && query.among == in_zone(Zone::Hand)
                    && query.filters.len() == 1 =>
            {
                until.finish().map(|()| goal)
            }
            _ => unsupported(until.span),
        }
    }
}

/// "A card from your deck" could be the top one, or any that the player looks for.
fn require_end_of_deck(words: Span, cards: &Selector) -> Lowered<()> {
    let is_blind = matches!(cards, Selector::Chosen { choice }
        if !choice.is_random
            && [Zone::Deck, Zone::RuneDeck].map(in_zone).contains(&choice.query.among)
            && choice.query.filters.iter().all(|it| matches!(it, Filter::Has { link: Link::Owner, .. })));
    if !is_blind {
        return Ok(());
    }
    let problem = Problem::new(ProblemKind::Ambiguous, words, format!("\"{}\" does not say which cards", quote(words)));
    Err(Box::new(problem.help("write \"the top card of your Main Deck\", or \"search your Main Deck for a card\"")))
}

/// Takes "from your deck" off the cards that you draw or burn, which come from there anyway.
fn drop_own_deck(clause: &mut Clause) {
    let is_own_deck = |place: &Term| {
        matches!(&place.kind, TermKind::Zones(ast::Zones { is_outside: false, zones })
            if matches!(&zones[..], [deck] if deck.zone == Zone::Deck && deck.owner.as_ref().is_none_or(|it| it.kind == NounKind::You)))
    };
    let is_origin = |it: &RestrictionKind| matches!(it, RestrictionKind::From(place) if is_own_deck(place));
    let Some(Term { kind: TermKind::Noun(cards), .. }) = &mut clause.object else { return };
    match &mut cards.kind {
        NounKind::Portion { from, .. } => _ = from.take_if(|it| is_origin(&it.kind)),
        NounKind::Phrase(phrase)
            if phrase.adjectives.is_empty()
                && matches!(phrase.determiner, Some(Determiner::A | Determiner::Quantity(_)))
                && matches!(&phrase.head, Head::Things { kinds, alternatives, .. } if *kinds == [Kind::Card] && alternatives.is_empty())
                && phrase.restrictions.iter().all(|it| is_origin(&it.kind)) =>
        {
            phrase.restrictions.clear()
        }
        _ => {}
    }
}

/// Adds a restriction to a noun that describes its things, or to each of a list of those.
fn restrict_noun(noun: &mut NounKind, span: Span, kind: RestrictionKind) -> bool {
    match noun {
        NounKind::Phrase(phrase)
            if !matches!(
                phrase.determiner,
                Some(Determiner::The | Determiner::This | Determiner::That | Determiner::Those(_))
            ) =>
        {
            phrase.restrictions.push(Restriction { span, kind })
        }
        NounKind::Portion { from: from @ None, .. } => *from = Some(Box::new(Restriction { span, kind })),
        NounKind::Top { deck: deck @ None, .. } => match kind {
            RestrictionKind::From(Term {
                kind: TermKind::Zones(ast::Zones { is_outside: false, mut zones }), ..
            }) if zones.len() == 1 => *deck = zones.pop().map(Box::new),
            _ => return false,
        },
        NounKind::Random(plain) => return restrict_noun(&mut plain.kind, span, kind),
        NounKind::List(list) => {
            return list.items.iter_mut().all(|item| restrict_noun(&mut item.kind, span, kind.clone()));
        }
        _ => return false,
    }
    true
}

/// "A number of units", whose number an "equal to" gives, is just "units".
fn without_number_of(noun: &Noun) -> Noun {
    let mut noun = noun.clone();
    if let NounKind::Phrase(phrase) = &mut noun.kind {
        phrase.determiner.take_if(|it| *it == Determiner::ANumberOf);
    }
    noun
}

fn from_deck_end(noun: &Noun) -> Option<&ast::DeckEnd> {
    noun.phrase()?.restrictions.iter().find_map(|it| {
        if let RestrictionKind::From(Term { kind: TermKind::DeckEnd(end), .. }) = &it.kind { Some(end) } else { None }
    })
}
