//! Finding what a query describes.

use rift_ir::{Filter, Link, Name, Query, Range, Selector, Zone};

use super::selector::Visitor;
use super::{Scope, Seen};
use crate::library::{is_about_played_cards, may_be_rune};
use crate::object::{tag_bit, type_bit};
use crate::{Entity, Object, Players, Slot};

const ZONES: [Zone; 9] = [
    Zone::Board,
    Zone::Facedown,
    Zone::Chain,
    Zone::Hand,
    Zone::Trash,
    Zone::ChampionZone,
    Zone::Banishment,
    Zone::Deck,
    Zone::RuneDeck,
];

/// A query's filters, with the commonest worked out once for all the objects that are tested.
#[derive(Clone, Copy)]
struct Sieve<'f> {
    types: u8,
    tag: Option<Name>,
    controllers: Option<Players>,
    owners: Players,
    rest: &'f [Filter],
    all: &'f [Filter],
}

impl<'a> Scope<'a, '_> {
    /// Visits what a query finds.
    pub(crate) fn search(&self, query: &Query, visit: Visitor<'_, 'a>) -> bool {
        match self.game.board_query(query) {
            Some(on_board) => self.sift(on_board, &self.game.board, |object| visit(object.into())),
            None => self.search_range(query, visit),
        }
    }

    /// Whether an object will still be there when the play that is being read is finalized, and is not that play.
    #[inline]
    pub(crate) fn is_there(&self, object: &Object) -> bool {
        self.play.is_none_or(|play| play.object.id != object.id && play.absent.iter().all(|&id| id != object.id))
    }

    pub(super) fn search_range(&self, query: &Query, visit: Visitor<'_, 'a>) -> bool {
        let zones = match &query.among {
            Range::Zones { zones } => zones,
            Range::Anywhere if is_about_played_cards(&query.filters) => &[Zone::Board, Zone::Chain][..],
            Range::Anywhere => &ZONES,
            _ => return self.search_others(query, visit),
        };
        let sieve = self.sieve(&query.filters);
        zones.iter().any(|&zone| self.search_zone(zone, &sieve, visit))
    }

    /// Searches a range that is not made of zones.
    fn search_others(&self, query: &Query, visit: Visitor<'_, 'a>) -> bool {
        let game = self.game;
        let mut test = |seen: Seen<'a>| self.passes_all(&query.filters, seen) && visit(seen);
        match &query.among {
            Range::Players => game.players().any(|player| test(player.into())),
            Range::Locations => game.all_locations().any(|location| test(self.see_location(location))),
            Range::Buffs => game.board().any(|unit| {
                (0..unit.buffs).any(|nth| test(Seen { thing: Entity::Buff(unit.id, nth).into(), object: Some(unit) }))
            }),
            Range::Within { of } => self.any(of, &mut test),
            Range::Zones { .. } | Range::Anywhere => false,
        }
    }

    #[inline]
    fn sieve<'f>(&self, all: &'f [Filter]) -> Sieve<'f> {
        let mut sieve = Sieve { types: 0, tag: None, controllers: None, owners: Players::ALL, rest: all, all };
        let (you, mode) = (self.head.you, self.game.mode);
        let of_you = |players: &dyn Fn(crate::PlayerId) -> Players| you.map(players).unwrap_or_default();
        while let Some((filter, rest)) = sieve.rest.split_first() {
            match filter {
                Filter::Type { is } => sieve.types |= type_bit(*is),
                Filter::Tag { tag } if sieve.tag.is_none() => sieve.tag = Some(*tag),
                Filter::Has { link: Link::Owner, one_of: Selector::You } => sieve.owners = of_you(&Players::only),
                _ if sieve.controllers.is_some() => break,
                Filter::Has { link: Link::Controller, one_of: Selector::You } => {
                    sieve.controllers = Some(of_you(&Players::only))
                }
                Filter::Friendly => sieve.controllers = Some(of_you(&|you| mode.team_of(you))),
                Filter::Enemy => sieve.controllers = Some(of_you(&|you| Players(!mode.team_of(you).0))),
                _ => break,
            }
            sieve.rest = rest;
        }
        sieve
    }

    #[inline]
    fn search_zone(&self, zone: Zone, sieve: &Sieve, visit: Visitor<'_, 'a>) -> bool {
        let game = self.game;
        let may_find_runes = || game.has_unusual_runes() || may_be_rune(sieve.all);
        match zone {
            Zone::Board => {
                self.scan(&game.board, sieve, visit)
                    || (may_find_runes() && game.players.iter().any(|player| self.scan(&player.runes, sieve, visit)))
            }
            Zone::Facedown => self.scan(&game.facedown, sieve, visit),
            // A pending item is not yet a spell or ability that others can refer to.
            Zone::Chain => game.chain.iter().any(|it| it.is_finalized() && self.scan(&[it.id.slot], sieve, visit)),
            Zone::RuneDeck if !may_find_runes() => false,
            _ => {
                let mut owners = sieve.owners.iter().map_while(|owner| game.players.get(owner.index()));
                owners.any(|player| self.scan(player.pile(zone), sieve, visit))
            }
        }
    }

    #[inline(never)]
    fn scan(&self, slots: &[Slot], sieve: &Sieve, visit: Visitor<'_, 'a>) -> bool {
        let game = self.game;
        let (objects, Sieve { types, tag, .. }) = (&game.objects[..], *sieve);
        let tags = tag.map_or(0, tag_bit);
        for slot in slots {
            let object = &objects[slot.index()];
            if object.types & types == types
                && object.tags & tags == tags
                && tag.is_none_or(|tag| game.has_tag(object, tag))
                && sieve.controllers.is_none_or(|players| game.controller_of(object).is_some_and(|it| players.has(it)))
                && sieve.owners.has(object.owner)
                && self.is_there(object)
                && (sieve.rest.is_empty() || self.passes_all(sieve.rest, object.into()))
                && visit(object.into())
            {
                return true;
            }
        }
        false
    }
}
