//! Locations and zones.

use ast::{ZoneName, Zones};

use super::phrase::owner_need;
use crate::prelude::*;

const ZONE_OWNER: Need = Need::new(Kinds::PLAYER, "have a zone");

/// Whether a zone is simply that of the card which goes to it: "its owner's hand", "their trash".
pub fn is_owners(zone: &ZoneName) -> bool {
    zone.owner.as_ref().is_none_or(|owner| match &owner.kind {
        NounKind::Me | NounKind::Pronoun(Pronoun::Its | Pronoun::Their) => true,
        NounKind::Phrase(phrase) => {
            phrase.head == Head::Player(PlayerWord::Owner) && !phrase.owner.as_ref().is_some_and(Noun::names_players)
        }
        _ => false,
    })
}

impl Lowerer<'_> {
    /// A location, in the current stance.
    pub fn place(&mut self, place: &Term) -> Lowered<Selector> {
        self.things(place.noun()?, Need::LOCATION)
    }

    pub fn tested_place(&mut self, place: &Term) -> Lowered<Selector> {
        self.tested(place.noun()?, Need::LOCATION)
    }

    pub fn here(&mut self, span: Span) -> Lowered<Selector> {
        if self.this().intersects(Kinds::PERMANENT | Kinds::BATTLEFIELD | Kinds::RUNE) || self.discourse.is_hidden {
            return Ok(location_of(Selector::This));
        }
        let message = format!("{} has no location, so \"{}\" is nowhere", self.this().describe(), quote(span));
        let problem = Problem::new(ProblemKind::NoLocation, span, message);
        Err(Box::new(problem.help("name a location instead, such as \"at a battlefield\" or \"in your base\"")))
    }

    /// "My battlefield", "its location", "this battlefield", "the location of that unit".
    pub(super) fn particular_place(
        &mut self,
        span: Span,
        phrase: &NounPhrase,
        word: PlaceWord,
        of: Option<&Noun>,
    ) -> Lowered<Option<Selector>> {
        let adjectives: Vec<_> = phrase.adjectives.iter().map(|adjective| &adjective.kind).collect();
        let Some(of) = of else {
            return (phrase.determiner == Some(Determiner::This) && adjectives.is_empty())
                .then(|| self.this_place(span, word))
                .transpose();
        };
        let is_original = matches!(adjectives[..], [AdjectiveKind::Contrast(Contrast::Original)]);
        let is_previous = matches!(adjectives[..], [AdjectiveKind::Contrast(Contrast::Previous)]);
        // A player's battlefields are those that they control, and "each player's base" is many.
        let is_quantified = matches!(of.determiner(), Some(Determiner::Each));
        if !adjectives.is_empty() && !is_original && !is_previous
            || of.names_players() && (word != PlaceWord::Base || is_quantified)
        {
            return Ok(None);
        }
        let owner = self.things(of, owner_need(phrase))?;
        if owner == Selector::This && word != PlaceWord::Base {
            self.here(span)?;
        }
        let moved = self.context.event.filter(|event| event.action == Some(Action::Move));
        let place = match word {
            _ if is_previous => return moved.map_or_else(|| unsupported(span), |event| Ok(Some(bound(event.origin)))),
            PlaceWord::Base => base_of(owner),
            _ if self.kinds(&owner) == Kinds::PLAYER => return Ok(None),
            // Moves that share a verb find all their places first, so there the original location is the present one.
            _ if is_original && !self.is_moving(span) => {
                return moved.map_or_else(|| unsupported(span), |event| Ok(Some(bound(event.origin))));
            }
            PlaceWord::Destination => return self.there(span, Kinds::LOCATION).map(Some),
            PlaceWord::Battlefield => battlefield_of(owner),
            PlaceWord::Location => location_of(owner),
        };
        self.mention(span, again(&place), Number::One, Salience::Fresh);
        Ok(Some(place))
    }

    fn is_moving(&self, at: Span) -> bool {
        self.discourse.deeds.last().is_some_and(|deed| {
            deed.item.verb == Verb::Move && deed.words.start >= self.context.clause && deed.words.end <= at.start
        })
    }

    /// On a unit, "this battlefield" is the one that its trigger names, which a delayed effect has to remember.
    fn this_place(&mut self, span: Span, word: PlaceWord) -> Lowered<Selector> {
        let is_named = self
            .discourse
            .referents
            .iter()
            .any(|it| it.reach.contains(span.start) && self.kinds(&it.item.things) == Kinds::BATTLEFIELD);
        match word {
            PlaceWord::Battlefield if self.this() == Kinds::BATTLEFIELD => self.here(span),
            PlaceWord::Battlefield if is_named && self.context.delayed.is_some() => {
                self.there(span, Kinds::BATTLEFIELD)
            }
            PlaceWord::Battlefield => self.here(span).map(|_| battlefield_of(Selector::This)),
            PlaceWord::Location => self.here(span),
            PlaceWord::Base | PlaceWord::Destination => unsupported(span),
        }
    }

    /// The players whose zone it is, or `None` for anyone's.
    pub fn zone_owner(&mut self, zone: &ZoneName) -> Lowered<Option<Selector>> {
        let is_personal = matches!(zone.zone, Zone::Hand | Zone::Trash | Zone::Deck);
        match (&zone.owner, &zone.determiner) {
            (Some(owner), _) => self.things(owner, ZONE_OWNER).map(Some),
            (None, None) if is_personal && zone.number == Number::One => Ok(Some(Selector::Performer)),
            (None, Some(Determiner::The)) if is_personal && zone.number == Number::One => whose_zone(zone),
            (None, Some(Determiner::That)) => self.them(zone.span, ZONE_OWNER).map(|(player, _)| Some(player)),
            (None, _) => Ok(None),
        }
    }

    /// The cards in one or more zones, as part of a description.
    pub fn zones(
        &mut self,
        Zones { is_outside, zones }: &Zones,
        outer: &mut Description,
    ) -> Lowered<(Range, Vec<Filter>)> {
        let mut found: Vec<(Zone, Option<Filter>)> = Vec::new();
        for zone in zones {
            let is_bare = zone.owner.is_none() && zone.determiner.is_none();
            let owner = match (found.last().and_then(|(_, owner)| owner.clone()).filter(|_| is_bare), owner_noun(zone))
            {
                (Some(shared), _) => Some(shared),
                (None, Some(owner)) => self
                    .inner_noun(&owner, ZONE_OWNER, Link::Owner, outer)?
                    .filter(|it| *it != everyone())
                    .map(|it| Link::Owner.is(it)),
                (None, None) => self.zone_owner(zone)?.map(|player| Link::Owner.is(player)),
            };
            found.push((zone.zone, owner));
        }
        found.sort();
        let zones: Vec<_> = found.iter().map(|(zone, _)| *zone).collect();
        if *is_outside {
            return Ok((Range::Anywhere, zones.into_iter().map(|zone| not(Filter::In { zone })).collect()));
        }
        let owned =
            |(zone, owner)| every_filter([Filter::In { zone }].into_iter().chain::<Option<Filter>>(owner).collect());
        let filters = match &found[..] {
            [(_, first), others @ ..] if others.iter().all(|(_, owner)| owner == first) => {
                first.iter().cloned().collect()
            }
            _ => vec![any_filter(found.into_iter().map(owned).collect())],
        };
        Ok((Range::Zones { zones }, filters))
    }

    /// All the cards in zones that stand as a noun: "discard your hand".
    pub fn contents(&mut self, zones: &Zones) -> Lowered<Selector> {
        let mut whole = Description {
            stance: self.context.stance,
            ..Description::new(Kinds::CARD, Quantifier::Every, Number::Many)
        };
        self.zones(zones, &mut whole).map(|(among, filters)| all(among, filters))
    }

    /// A deck, and whose it is.
    pub fn deck(&mut self, zone: &ZoneName) -> Lowered<(Zone, Selector)> {
        match (zone.zone, self.zone_owner(zone)?) {
            (deck @ (Zone::Deck | Zone::RuneDeck), Some(owner)) => Ok((deck, owner)),
            _ => unsupported(zone.span),
        }
    }
}

/// Each player has a hand, a trash and a deck.
fn whose_zone<T>(zone: &ZoneName) -> Lowered<T> {
    let name = quote(Span { start: zone.span.start + "the ".len(), end: zone.span.end });
    ambiguous(zone.span, &[format!("your {name}"), format!("an opponent's {name}"), format!("a {name}")])
}

/// Whose zone it is, as a noun: "a trash" is "a player's trash".
fn owner_noun(zone: &ZoneName) -> Option<Noun> {
    let is_personal = !matches!(zone.zone, Zone::Board | Zone::Chain | Zone::Facedown);
    let determiner = zone.determiner.clone().filter(|it| is_personal && matches!(it, Determiner::A | Determiner::Each));
    let player = |determiner| NounPhrase {
        owner: None,
        determiner: Some(determiner),
        adjectives: Vec::new(),
        head: Head::Player(PlayerWord::Player),
        number: Number::One,
        restrictions: Vec::new(),
    };
    zone.owner.clone().or(determiner.map(|it| Noun { span: zone.span, kind: NounKind::Phrase(Box::new(player(it))) }))
}
