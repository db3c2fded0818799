//! Nouns as selectors.

mod comparison;
mod determiner;
mod extent;
mod feature;
mod head;
mod itself;
mod ordered;
mod phrase;
mod place;
mod relative;
mod restriction;

pub use extent::{Extent, Quantifier, one_for_each};
pub use head::{names_fighters, state_filter};
pub use phrase::{Description, cause_of};
pub use place::is_owners;
pub use relative::played_from;
pub use restriction::in_fight;

use crate::prelude::*;

impl Lowerer<'_> {
    /// A noun, read in the current stance.
    pub fn things(&mut self, noun: &Noun, need: Need) -> Lowered<Selector> {
        self.counted_things(noun, need).map(|(things, _)| things)
    }

    /// Like [`Self::things`], with whether they are one or many.
    pub fn counted_things(&mut self, noun: &Noun, need: Need) -> Lowered<(Selector, Number)> {
        if let NounKind::Random(plain) = &noun.kind {
            let things = self.at_random(noun.span, |this| this.things(plain, need))?;
            let is_one = matches!(&things, Selector::Chosen { choice } if choice.is_single());
            return Ok((things, if is_one { Number::One } else { Number::Many }));
        }
        let mut extent = self.extent(noun, need)?;
        // "Your legend" is whichever of them you pick on resolution (355.10.g).
        let is_own_legend = self.context.stance != Stance::Test && need.action.is_some() && is_own_legend(noun);
        if is_own_legend && extent.quantifier == Quantifier::Bare {
            extent.quantifier = Quantifier::Some;
        }
        // "Gear" with no "a" before it may have lost its "a", or its "all".
        if self.context.stance != Stance::Test
            && need.action.is_some()
            && extent.quantifier == Quantifier::Bare
            && noun.phrase().is_some_and(|it| {
                it.owner.is_none() && it.determiner.is_none() && matches!(it.head, Head::Things { .. })
            })
            && extent.number != Number::Many
        {
            return ambiguous(noun.span, &[format!("a {}", quote(noun.span)), format!("all {}", quote(noun.span))]);
        }
        let number = extent.meant_number();
        // "Recycle 3 from your trash" takes as many as it can, so they are no targets (417.6).
        let is_portion = matches!(noun.kind, NounKind::Portion { .. }) && self.context.stance == Stance::Target;
        let things = self
            .in_stance(if is_portion || is_own_legend { Stance::Plain } else { self.context.stance }, |this| {
                this.select(noun.span, extent)
            })?;
        self.demand(noun.span, &things, need)?;
        Ok((things, number))
    }

    /// A noun as a description to test things against.
    pub fn tested(&mut self, noun: &Noun, need: Need) -> Lowered<Selector> {
        self.in_stance(Stance::Test, |this| this.things(noun, need))
    }

    /// Like [`Self::tested`], for a caller that makes its own sense of how many are meant.
    pub fn quantified(&mut self, noun: &Noun, need: Need) -> Lowered<Extent> {
        let extent = self.in_stance(Stance::Test, |this| this.extent(noun, need))?;
        if !extent.group.is_empty() || extent.for_each.is_some() {
            return unsupported(noun.span);
        }
        self.demand(noun.span, &extent.things, need)?;
        Ok(extent)
    }

    /// The things that a noun describes, and how many of them it means.
    pub fn extent(&mut self, noun: &Noun, need: Need) -> Lowered<Extent> {
        let span = noun.span;
        let one = |things| Ok(Extent::definite(things, Number::One));
        match &noun.kind {
            NounKind::You => one(Selector::You),
            NounKind::Me => one(Selector::This),
            NounKind::This => one(self.this_card(span)),
            NounKind::Here => one(self.here(span)?),
            NounKind::There => one(self.there(span, Kinds::LOCATION)?),
            NounKind::Anyone => Ok(Extent::new(everyone(), Quantifier::Some, Number::One)),
            NounKind::NoOne => Ok(Extent::new(everyone(), Quantifier::No, Number::One)),
            NounKind::Pronoun(pronoun) => self.pronoun(span, *pronoun, need),
            NounKind::Subset { whole, relatives } => {
                let (whole, _) = self.them(*whole, need)?;
                let mut description = Description::new(self.kinds(&whole), Quantifier::Definite, Number::Many);
                self.in_stance(Stance::Test, |this| this.relatives(relatives, &mut description))?;
                let recalled = description.among.map(|among| Filter::Is { one_of: all(among, Vec::new()) });
                Ok(Extent::definite(
                    restrict(whole, description.filters.into_iter().chain(recalled).collect()),
                    Number::Many,
                ))
            }
            NounKind::Partitive { share, whole } => self.partitive(span, share, whole, need),
            NounKind::Portion { quantity, from, is_one: _ } => self.portion(span, quantity, from.as_deref(), need),
            NounKind::Top { count, of_runes, deck } => {
                let count = count.as_ref().map_or(Ok(1.into()), |count| self.amount(count))?;
                let usual = if *of_runes { Zone::RuneDeck } else { Zone::Deck };
                let (deck, of) = match deck {
                    Some(deck) => self.deck(deck)?,
                    None => (
                        usual,
                        self.context.replaced.map_or(Selector::Performer, |event| Link::Owner.of(bound(event.subject))),
                    ),
                };
                if *of_runes && deck != usual {
                    return unsupported(span);
                }
                let number = if count == 1.into() { Number::One } else { Number::Many };
                Ok(Extent::definite(Selector::Top { count: Box::new(count), deck, of: Box::new(of.sorted()?) }, number))
            }
            NounKind::Rest { count: Some(Figure::Literal(1)) } if self.pool(span).is_none() => {
                // It may also be what a pick has left of a group.
                let other = self.partner(span).or_else(|problem| match self.rest(span) {
                    Ok(rest) if matches!(query_of(&rest), Some(Query { among: Range::Within { .. }, .. })) => Ok(rest),
                    _ => Err(problem),
                });
                Ok(Extent::definite(other?, Number::One))
            }
            NounKind::Rest { count } => {
                let rest = self.rest(span)?;
                match count.zip(self.size_of(&rest)) {
                    Some((Figure::Literal(said), size)) if said != size => {
                        fail(ProblemKind::NoReferent, span, format!("there are {size} others"))
                    }
                    _ => Ok(Extent::definite(rest, Number::Many)),
                }
            }
            NounKind::PassedOver { verb } => {
                verb.map(|verb| self.done_to(span, verb, Number::Many)).transpose()?;
                Ok(Extent::definite(self.rest(span)?, Number::Many))
            }
            NounKind::TheOne(restrictions) => {
                let group = self.group_to_pick_from(span)?;
                self.the_one(span, restrictions, group)
            }
            NounKind::Phrase(phrase) => self.phrase(span, phrase, need, None),
            NounKind::List(list) => self.list(list, need),
            NounKind::TheCopy(number) => self.the_copy(span, *number, need),
            NounKind::Random(_) if self.context.stance == Stance::Test => {
                fail(ProblemKind::Unsupported, span, "nothing can be picked at random here")
            }
            NounKind::Random(_) => {
                self.counted_things(noun, need).map(|(things, number)| Extent::definite(things, number))
            }
        }
    }

    /// How many things there are, if the text fixes that.
    fn size_of(&self, things: &Selector) -> Option<i32> {
        let literal = |amount: &Amount| if let Amount::Number { value } = amount { Some(*value) } else { None };
        match things {
            Selector::Top { count, .. } => literal(count),
            Selector::Chosen { choice } if choice.quantity.relation == Relation::Exactly => {
                literal(&choice.quantity.amount)
            }
            Selector::Bound { var } if let Holds::Like(source) = &self.discourse.sorts.ranges[usize::from(var.0)] => {
                self.size_of(source)
            }
            Selector::All { query: Query { among: Range::Within { of }, filters } } => {
                filters.iter().try_fold(self.size_of(of)?, |size, filter| {
                    let Filter::Not { filter } = filter else { return None };
                    if let Filter::Is { one_of } = &**filter { Some(size - self.size_of(one_of)?) } else { None }
                })
            }
            _ => None,
        }
    }

    /// In effect text "I" is the wearer and "this" is the card (136.2.d).
    pub fn this_card(&mut self, span: Span) -> Selector {
        let card = if self.setting.host == Host::Wearer { Selector::Grantor } else { Selector::This };
        self.mention(span, card.clone(), Number::One, Salience::Weak);
        card
    }

    fn pronoun(&mut self, span: Span, pronoun: Pronoun, need: Need) -> Lowered<Extent> {
        let (things, number) = match pronoun {
            Pronoun::It => (self.bare_it(span, need)?, Number::One),
            Pronoun::Its | Pronoun::Itself => (self.it(span, need)?, Number::One),
            Pronoun::They | Pronoun::Their | Pronoun::Each => self.them(span, need)?,
            Pronoun::We => (union(vec![Selector::This, self.it(span, need)?]), Number::Many),
            Pronoun::Mine if need.kinds == Kinds::LOCATION => (self.here(span)?, Number::One),
            Pronoun::Mine if need.purpose == Need::bearer(None).purpose || need.purpose == Need::MIGHT.purpose => {
                (Selector::This, Number::One)
            }
            Pronoun::Mine => return unsupported(span),
            Pronoun::Either | Pronoun::Neither => {
                let pair = all(within(self.them(span, need)?.0), Vec::new());
                return Ok(Extent::new(
                    pair,
                    if pronoun == Pronoun::Either { Quantifier::Some } else { Quantifier::No },
                    Number::One,
                ));
            }
        };
        Ok(Extent::definite(things, number))
    }

    /// "One of your units", "each of them".
    fn partitive(&mut self, span: Span, share: &Determiner, whole: &Noun, need: Need) -> Lowered<Extent> {
        let quantifier = match share {
            Determiner::Quantity(quantity) => self.quantifier(quantity)?,
            Determiner::Any if self.context.stance != Stance::Test => {
                let whole = quote(whole.span);
                return ambiguous(span, &[format!("one of {whole}"), format!("any number of {whole}")]);
            }
            Determiner::Any => Quantifier::Some,
            Determiner::No => Quantifier::No,
            _ => Quantifier::Every,
        };
        let mut extent = match whole.phrase() {
            Some(phrase) => self.phrase(whole.span, phrase, need, Some(quantifier.clone()))?,
            None => self.extent(whole, need)?,
        };
        match (&extent.quantifier, &quantifier) {
            // "Each of up to two units" is just those units.
            (Quantifier::Counted(..) | Quantifier::AnyNumber, Quantifier::Every) => {}
            (Quantifier::Definite, _) => {
                (extent.things, extent.quantifier) = (all(within(extent.things), Vec::new()), quantifier)
            }
            (inner, _) if *inner == quantifier => {}
            _ => return unsupported(span),
        }
        Ok(extent)
    }

    /// A bare number of cards: from the zone that is named, else the verb's own zone, else the cards just shown.
    fn portion(&mut self, span: Span, quantity: &Quantity, from: Option<&Restriction>, need: Need) -> Lowered<Extent> {
        let quantifier = self.quantifier(quantity)?;
        let mut description = Description::new(Kinds::CARD, quantifier.clone(), Number::Either);
        match (from, need.default_zone.filter(|_| need.zone.is_some())) {
            (Some(from), _) => self.restriction(from, &mut description)?,
            (None, Some(zone)) => description.own_zone(zone),
            (None, None) => {
                self.require_shown(span)?;
                description.among = Some(within(self.group_to_pick_from(span)?))
            }
        }
        let Some(among) = description.among.filter(|_| description.for_each.is_none()) else {
            return unsupported(span);
        };
        Ok(Extent::new(all(among, description.filters), quantifier, Number::Many))
    }

    fn list(&mut self, list: &List<Noun>, need: Need) -> Lowered<Extent> {
        let (items, is_test) = (with_shared_ending(list), self.context.stance == Stance::Test);
        if !is_test && list.junction == Junction::Or {
            return self.one_of(&items, need);
        }
        let both = union(items.iter().map(|item| self.things(item, need)).collect::<Lowered<_>>()?);
        if !is_test && !items.iter().all(Noun::names_players) {
            self.mention(list.span, again(&both), Number::Many, Salience::Fresh);
        }
        Ok(Extent::new(
            both,
            if list.junction == Junction::Or { Quantifier::Some } else { Quantifier::Definite },
            Number::Many,
        ))
    }

    /// "A unit at a battlefield or a gear" is one choice.
    fn one_of(&mut self, items: &[Noun], need: Need) -> Lowered<Extent> {
        let mut options = Vec::new();
        for item in items {
            let Extent { things, quantifier, .. } = self.quantified(item, Need { zone: None, ..need })?;
            options.push(match (things, quantifier, need.default_zone) {
                (
                    Selector::All { query: Query { among: Range::Zones { zones }, mut filters } },
                    Quantifier::Some,
                    Some(usual),
                ) if zones == [Zone::Board] || zones == [Zone::Chain] => {
                    filters.push(Link::Owner.is(Selector::Performer));
                    (vec![usual], filters)
                }
                (Selector::All { query: Query { among: Range::Zones { zones }, filters } }, Quantifier::Some, _) => {
                    (zones, filters)
                }
                (one_of, Quantifier::Definite, _) if !self.kinds(&one_of).contains(Kinds::PLAYER) => {
                    (vec![Zone::Board], vec![Filter::Is { one_of }])
                }
                _ => return unsupported(item.span),
            });
        }
        let mut zones: Vec<_> = options.iter().flat_map(|(zones, _)| zones.iter().copied()).collect();
        zones.sort();
        zones.dedup();
        // An owner, a controller or a place that they all have is said once.
        let mut filters = options.first().map(|(_, filters)| filters.clone()).unwrap_or_default();
        let is_link = |filter: &Filter| matches!(filter, Filter::Has { .. });
        filters.retain(|it| is_link(it) && options.iter().all(|(_, own)| own.contains(it) && !own.iter().all(is_link)));
        options.iter_mut().for_each(|(_, own)| own.retain(|filter| !filters.contains(filter)));
        let placed = |(own, mut filters): (Vec<Zone>, Vec<Filter>)| {
            if own != zones {
                filters.push(any_filter(own.into_iter().map(|zone| Filter::In { zone }).collect()));
            }
            every_filter(filters)
        };
        filters.push(any_filter(options.into_iter().map(placed).collect()));
        Ok(Extent::new(all(Range::Zones { zones }, filters), Quantifier::Some, Number::One))
    }
}

fn is_own_legend(noun: &Noun) -> bool {
    noun.phrase().is_some_and(|it| {
        it.owner.as_ref().is_some_and(|owner| owner.kind == NounKind::You)
            && it.number == Number::One
            && phrase::last_kind(it) == Some(Kind::Legend)
    })
}

/// The items of a list, each with the words at its end that go with all: "a unit and a gear from your trash".
pub fn with_shared_ending(list: &List<Noun>) -> Vec<Noun> {
    let mut items = list.items.clone();
    let Some(last) = list.items.last().and_then(Noun::phrase) else { return items };
    let is_shared = |restriction: &&Restriction| match &restriction.kind {
        RestrictionKind::At(place) | RestrictionKind::From(place) => place.is_zones(),
        RestrictionKind::Gap(clause) => clause.main_verb() == Verb::Control,
        _ => false,
    };
    let is_card = matches!(&last.head, Head::Things { kinds, .. } if kinds[0] == Kind::Card);
    let Some(ending) = last.restrictions.iter().find(is_shared).filter(|_| !is_card) else { return items };
    for item in &mut items {
        if let NounKind::Phrase(phrase) = &mut item.kind
            && matches!(phrase.head, Head::Things { .. })
            && (phrase.head != last.head
                || phrase.adjectives.len() + last.adjectives.len() > 0 && head::side_of(last).is_none())
            && phrase.restrictions.is_empty()
            && phrase.owner.is_none()
            && head::side_of(phrase).is_none()
            && !matches!(
                phrase.determiner,
                Some(Determiner::The | Determiner::That | Determiner::This | Determiner::Those(_))
            )
        {
            phrase.restrictions.push(ending.clone());
        }
    }
    items
}
