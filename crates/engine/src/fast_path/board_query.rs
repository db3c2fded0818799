//! Queries of the board, taken apart once in the library so that most objects are ruled out by a few bits.

use rift_ir::{CardType, Filter, Link, Name, Query, Range, Selector, Status, Zone};

use super::FastPaths;
use crate::library::may_be_rune;
use crate::object::{tag_bit, type_bit};
use crate::query::Scope;
use crate::{Flags, Game, Object, Players, Slot};

/// A query of the board that no basic rune passes. The order of its filters makes no difference.
#[derive(Debug, Default)]
pub(crate) struct BoardQuery<'l> {
    types: u8,
    tag_bits: u16,
    flags: Flags,
    side: Option<Side>,
    tag: Option<Name>,
    is_at_battlefield: bool,
    rest: Vec<&'l Filter>,
}

#[derive(Clone, Copy, Debug)]
enum Side {
    Yours,
    Friendly,
    Enemy,
}

impl<'l> BoardQuery<'l> {
    pub fn of(query: &'l Query) -> Option<Self> {
        if !matches!(&query.among, Range::Zones { zones } if zones == &[Zone::Board]) || may_be_rune(&query.filters) {
            return None;
        }
        let mut own = Self::default();
        for filter in &query.filters {
            match filter {
                Filter::Type { is } => own.types |= type_bit(*is),
                Filter::Tag { tag } if own.tag.is_none() => (own.tag, own.tag_bits) = (Some(*tag), tag_bit(*tag)),
                Filter::Token => own.flags |= Flags::TOKEN,
                Filter::Status { status: Status::Equipped } => own.flags |= Flags::EQUIPPED,
                Filter::Has { link: Link::Location, one_of } if is_any_battlefield(one_of) => {
                    own.is_at_battlefield = true
                }
                _ if own.side.is_some() => own.rest.push(filter),
                Filter::Has { link: Link::Controller, one_of: Selector::You } => own.side = Some(Side::Yours),
                Filter::Friendly => own.side = Some(Side::Friendly),
                Filter::Enemy => own.side = Some(Side::Enemy),
                _ => own.rest.push(filter),
            }
        }
        Some(own)
    }

    pub fn of_selector(selector: &'l Selector) -> Option<Self> {
        if let Selector::All { query } = selector { Self::of(query) } else { None }
    }
}

fn is_any_battlefield(selector: &Selector) -> bool {
    matches!(selector, Selector::All { query: Query { among: Range::Locations, filters } }
        if matches!(filters[..], [Filter::Type { is: CardType::Battlefield }]))
}

impl<'l> Game<'l> {
    /// Whether a [`BoardQuery`] finds all that its query does.
    #[inline]
    pub(crate) fn can_skip_runes(&self) -> bool {
        self.fast_paths == FastPaths::Taken && !self.has_unusual_runes()
    }

    #[inline]
    pub(crate) fn board_query(&self, query: &Query) -> Option<&'l BoardQuery<'l>> {
        self.library.board_query(query).filter(|_| self.can_skip_runes())
    }
}

impl<'a> Scope<'a, '_> {
    /// Visits what a query finds in a stretch of the board, until `visit` returns true.
    #[inline(always)]
    pub(crate) fn sift(&self, query: &BoardQuery, slots: &[Slot], mut visit: impl FnMut(&'a Object) -> bool) -> bool {
        let (game, &BoardQuery { types, tag_bits, flags, .. }) = (self.game, query);
        let controllers = query.side.map(|side| match (side, self.head.you) {
            (_, None) => Players::default(),
            (Side::Yours, Some(you)) => Players::only(you),
            (Side::Friendly, Some(you)) => game.mode.team_of(you),
            (Side::Enemy, Some(you)) => Players(!game.mode.team_of(you).0),
        });
        let is_at_battlefield = |object: &Object| {
            let place = object.battlefield().map(|it| game.at(game.battlefields[usize::from(it)].object.slot));
            place.is_some_and(|place| place.is(CardType::Battlefield) && place.zone == Zone::Board)
        };
        let objects = &game.objects[..];
        slots.iter().map(|slot| &objects[slot.index()]).any(|object| {
            object.types & types == types
                && object.tags & tag_bits == tag_bits
                && object.flags.contains(flags)
                && controllers.is_none_or(|players| game.controller_of(object).is_some_and(|it| players.has(it)))
                && query.tag.is_none_or(|tag| game.has_tag(object, tag))
                && (!query.is_at_battlefield || is_at_battlefield(object))
                && self.is_there(object)
                && query.rest.iter().all(|filter| self.passes(filter, object.into()))
                && visit(object)
        })
    }
}
