//! Locations and zones.

use rift_ir1::{Filter, Link, Range, Selector, Zone};
use rift_syntax::text::{Node, Rule};

use super::description::owner_need;
use super::{Lowered, Lowerer, part, sole, unsupported};
use crate::text::build::*;
use crate::text::discourse::{Number, Rank, Seeks};
use crate::text::sort::{Kinds, Need};
use crate::text::{Problem, ProblemKind};

pub(super) fn zone_of(zone: Node<'_>) -> Lowered<Zone> {
    Ok(match part(zone, Rule::zone_word)?.word() {
        "hand" => Zone::Hand,
        "trash" => Zone::Trash,
        "main" | "deck" => Zone::Deck,
        "rune" => Zone::RuneDeck,
        "champion" => Zone::ChampionZone,
        "banishment" => Zone::Banishment,
        "board" => Zone::Board,
        "chain" => Zone::Chain,
        _ => Zone::Facedown,
    })
}

/// Whether a zone is simply that of the card which goes to it: "its owner's hand", "their trash".
pub(super) fn is_owners(zone: Node<'_>) -> bool {
    zone.child(Rule::owner).is_none_or(|owner| {
        owner.mentions("owner") || matches!(owner.text().to_lowercase().as_str(), "its" | "their" | "my")
    })
}

/// The noun or adverb after a preposition.
pub(super) fn landmark(phrase: Node<'_>) -> Node<'_> {
    sole(phrase.last())
}

impl Lowerer<'_> {
    /// A location, in the current stance.
    pub(super) fn place(&mut self, node: Node<'_>) -> Lowered<Selector> {
        match node.rule() {
            Rule::here => self.here(node),
            Rule::there => self.referent(node, Seeks::Place(Kinds::LOCATION)),
            _ => self.things(node, Need::LOCATION),
        }
    }

    pub(super) fn here(&mut self, words: Node<'_>) -> Lowered<Selector> {
        if self.this().intersects(Kinds::PERMANENT | Kinds::BATTLEFIELD | Kinds::RUNE) || self.is_hidden {
            return Ok(location_of(Selector::This));
        }
        let message = format!("{} has no location, so \"{}\" is nowhere", self.this().describe(), words.text());
        let problem = Problem::new(ProblemKind::NoLocation, words.span(), message);
        Err(Box::new(problem.help("name a location instead, such as \"at a battlefield\" or \"in your base\"")))
    }

    /// "My battlefield", "its location", "this battlefield", "the location of that unit".
    pub(super) fn particular_place(
        &mut self,
        node: Node<'_>,
        head: Node<'_>,
        owner: Option<&Selector>,
    ) -> Lowered<Option<Selector>> {
        let of = match (owner, node.child(Rule::of)) {
            (Some(owner), _) => owner.clone(),
            (None, Some(of)) => {
                self.claimed.push(of.span().start);
                self.things(of.first(), owner_need(node))?
            }
            _ if node.word() == "this" => return self.this_place(node, head).map(Some),
            _ => return Ok(None),
        };
        if node.all(Rule::adjective).map(Node::word).eq(["previous"]) {
            return self.trigger.map_or_else(|| unsupported(node), |event| Ok(Some(bound(event.origin))));
        }
        let is_original = node.all(Rule::adjective).map(Node::word).eq(["original"]);
        let is_player = self.kinds(&of) == Kinds::PLAYER;
        if of == Selector::This && head.word() != "base" {
            self.here(node)?;
        }
        let place = match head.word() {
            _ if node.has(Rule::adjective) && !is_original => return Ok(None),
            "base" => base_of(of),
            _ if is_player => return Ok(None),
            _ if is_original
                && self.source[..node.span().start]
                    .rsplit(['.', '\n'])
                    .next()
                    .is_none_or(|sentence| !sentence.to_lowercase().contains("move")) =>
            {
                return unsupported(node);
            }
            "destination" => return self.referent(node, Seeks::Place(Kinds::LOCATION)).map(Some),
            "battlefield" => battlefield_of(of),
            _ => location_of(of),
        };
        self.mention(node.span(), again(&place), Number::One, Rank::Fresh);
        Ok(Some(place))
    }

    /// On a unit, "this battlefield" is the one that its trigger names, which a delayed effect has to remember.
    fn this_place(&mut self, node: Node<'_>, head: Node<'_>) -> Lowered<Selector> {
        let start = node.span().start;
        let is_place = |selector: &Selector| self.kinds(selector) == Kinds::BATTLEFIELD;
        let is_named = self
            .discourse
            .mentions
            .iter()
            .any(|mention| mention.reach.contains(&start) && is_place(&mention.item.selector));
        match head.word() {
            _ if self.this() == Kinds::BATTLEFIELD => self.here(node),
            "battlefield" if is_named && self.is_delayed => self.referent(node, Seeks::Place(Kinds::BATTLEFIELD)),
            "battlefield" => self.here(node).map(|_| battlefield_of(Selector::This)),
            "location" => self.here(node),
            _ => unsupported(node),
        }
    }

    /// The players whose zone it is, or `None` for anyone's.
    pub(super) fn zone_owner(&mut self, zone: Node<'_>) -> Lowered<Option<Selector>> {
        let is_bare = zone.children().count() == 1
            && zone.tokens().len() == zone.first().tokens().len()
            && !zone.last_token().inflected;
        match zone.child(Rule::owner) {
            Some(owner) => self.owner(owner, Need::new(Kinds::PLAYER, "have a zone")).map(Some),
            None if is_bare && matches!(zone_of(zone)?, Zone::Hand | Zone::Trash | Zone::Deck) => {
                Ok(Some(Selector::Performer))
            }
            None => Ok(None),
        }
    }

    /// The cards in one or more zones.
    pub(super) fn zones(&mut self, node: Node<'_>) -> Lowered<(Range, Vec<Filter>)> {
        let mut found = Vec::new();
        for zone in node.descendants().filter(|part| part.is(Rule::zone)) {
            let shared = found
                .last()
                .filter(|_| zone.tokens().len() == 1)
                .and_then(|(_, owner): &(Zone, Option<Filter>)| owner.clone());
            if shared.is_some() {
                found.push((zone_of(zone)?, shared));
                continue;
            }
            let owner = self.zone_owner(zone)?.filter(|owner| *owner != all(Range::Players, Vec::new()));
            found.push((zone_of(zone)?, owner.map(|player| Link::Owner.is(player))));
        }
        found.sort();
        let zones: Vec<_> = found.iter().map(|(zone, _)| *zone).collect();
        if node.has(Rule::outside) {
            return Ok((Range::Anywhere, zones.into_iter().map(|zone| not(Filter::In { zone })).collect()));
        }
        let filters = match &found[..] {
            [(_, first), others @ ..] if others.iter().all(|(_, owner)| owner == first) => {
                first.iter().cloned().collect()
            }
            _ => vec![any_filter(
                found
                    .into_iter()
                    .map(|(zone, owner)| every_filter([Filter::In { zone }].into_iter().chain(owner).collect()))
                    .collect(),
            )],
        };
        Ok((Range::Zones { zones }, filters))
    }

    /// A deck, and whose it is.
    pub(super) fn deck(&mut self, zone: Node<'_>) -> Lowered<(Zone, Selector)> {
        match (zone_of(zone)?, self.zone_owner(zone)?) {
            (deck @ (Zone::Deck | Zone::RuneDeck), Some(owner)) => Ok((deck, owner)),
            _ => unsupported(zone),
        }
    }

    /// One end of an event's move or change of zone, and whose zone it is, if the text says more than "its owner's".
    pub(super) fn event_place(&mut self, phrase: Node<'_>, host: Need) -> Lowered<(Option<Filter>, Option<Selector>)> {
        let landmark = landmark(phrase);
        let zone = match landmark.rule() {
            Rule::anywhere => return Ok((Some(Filter::Is { one_of: all(Range::Locations, Vec::new()) }), None)),
            Rule::zones if landmark.all(Rule::zone).count() > 1 => return unsupported(landmark),
            Rule::zones | Rule::deck_end => part(landmark, Rule::zone)?,
            Rule::zone => landmark,
            Rule::here | Rule::there => return Ok((Some(Filter::Is { one_of: self.place(landmark)? }), None)),
            _ => return Ok((Some(Filter::Is { one_of: self.tested(landmark, host)? }), None)),
        };
        if landmark.has(Rule::outside) {
            return Ok((Some(not(Filter::In { zone: zone_of(zone)? })), None));
        }
        let owner = if is_owners(zone) { None } else { self.zone_owner(zone)? };
        Ok((Some(Filter::In { zone: zone_of(zone)? }), owner))
    }
}
