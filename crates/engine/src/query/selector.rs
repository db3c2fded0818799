use rift_ir::{CardType, Filter, Link, Range, Selector, Var, Zone};
use smallvec::SmallVec;

use super::{Scope, Seen};
use crate::{Entity, Flags, Location, Locations, Object, PlayerId, Players, Thing, Things};

pub(crate) type Found<'a> = SmallVec<[Seen<'a>; 4]>;

/// Is shown each thing found, and returns true to stop the search.
pub(super) type Visitor<'v, 'a> = &'v mut dyn FnMut(Seen<'a>) -> bool;

impl<'a, 'l> Scope<'a, 'l> {
    /// What a selector yields, each thing once.
    pub fn select(&self, selector: &Selector) -> Found<'a> {
        let mut found = Found::new();
        let distinct = matches!(selector, Selector::All { query } if !matches!(query.among, Range::Within { .. }));
        self.any(selector, &mut |seen| {
            if distinct || found.iter().all(|other| other.thing.entity != seen.thing.entity) {
                found.push(seen);
            }
            false
        });
        found
    }

    /// How many things a selector yields.
    pub(crate) fn count_of(&self, selector: &Selector) -> usize {
        match selector {
            Selector::All { query } if !matches!(query.among, Range::Within { .. }) => {
                let mut count = 0;
                self.search(query, &mut |_| {
                    count += 1;
                    false
                });
                count
            }
            _ => self.select(selector).len(),
        }
    }

    pub fn things(&self, selector: &Selector) -> Things {
        self.select(selector).iter().map(|seen| seen.thing).collect()
    }

    /// What a loop goes through. What a variable holds counts even if it was spent or has ceased to exist.
    pub fn each_of(&self, selector: &Selector) -> Things {
        self.held(selector).map_or_else(|| self.things(selector), |held| held.map(|bound| bound.thing).collect())
    }

    pub fn first(&self, selector: &Selector) -> Option<Seen<'a>> {
        let mut first = None;
        self.any(selector, &mut |seen| first.replace(seen).is_none());
        first
    }

    pub fn players(&self, selector: &Selector) -> Players {
        let mut players = Players::default();
        self.any(selector, &mut |seen| {
            seen.thing.entity.player().into_iter().for_each(|player| players.add(player));
            false
        });
        players
    }

    pub(crate) fn locations(&self, selector: &Selector) -> Locations {
        self.select(selector).iter().filter_map(Seen::location).collect()
    }

    /// Whether a selector yields this thing. Unlike a search, this can test an object that is gone or is yet to be.
    #[inline]
    pub(crate) fn has(&self, selector: &Selector, seen: Seen<'_>) -> bool {
        match selector {
            Selector::This => seen.is(self.head.source),
            Selector::You => self.head.you.is_some() && seen.thing.entity.player() == self.head.you,
            Selector::All { query } => self.in_range(&query.among, seen) && self.passes_all(&query.filters, seen),
            Selector::Union { of } => of.iter().any(|selector| self.has(selector, seen)),
            Selector::Bound { var } if self.local(*var).is_none() => self.entries(*var).any(|it| seen.is(it.thing)),
            _ => self.any(selector, &mut |other| seen.is(other.thing)),
        }
    }

    /// Like [`Self::has`], for a card in whatever zone.
    pub(crate) fn has_anywhere(&self, selector: &Selector, seen: Seen<'_>) -> bool {
        match selector {
            Selector::All { query } | Selector::Next { query, .. } if matches!(query.among, Range::Zones { .. }) => {
                seen.object.is_some() && self.passes_all(&query.filters, seen)
            }
            Selector::Next { query, .. } => self.passes_all(&query.filters, seen),
            Selector::Union { of } => of.iter().any(|selector| self.has_anywhere(selector, seen)),
            _ => self.has(selector, seen),
        }
    }

    #[inline]
    pub(crate) fn in_range(&self, range: &Range, seen: Seen<'_>) -> bool {
        match (range, seen.thing.entity, seen.object) {
            (Range::Zones { zones }, Entity::Object(_), Some(object)) => zones.contains(&object.zone),
            (Range::Locations, Entity::Object(_), Some(object)) => {
                object.is(CardType::Battlefield) && object.zone == Zone::Board
            }
            (Range::Within { of }, ..) => self.has(of, seen),
            (Range::Anywhere, Entity::Object(_), _)
            | (Range::Players, Entity::Player(_), _)
            | (Range::Locations, Entity::Base(_), _)
            | (Range::Buffs, Entity::Buff(..), _) => true,
            _ => false,
        }
    }

    pub(crate) fn any(&self, selector: &Selector, visit: Visitor<'_, 'a>) -> bool {
        let mut thing = |thing: Option<Thing>| thing.and_then(|thing| self.see(thing)).is_some_and(&mut *visit);
        match selector {
            Selector::This => thing(Some(self.head.source)),
            Selector::Grantor => thing(self.head.grantor),
            Selector::You => thing(self.head.you.map(Thing::from)),
            Selector::Performer => thing(self.head.performer.map(Thing::from)),
            Selector::Bound { var } => self.any_bound(*var, visit),
            Selector::Share { var } => self.share(*var).any(|bound| thing(Some(bound.thing))),
            Selector::Chosen { choice } => self.any_bound(choice.var, visit),
            Selector::Linked { var } => {
                let keepers = [self.head.source.seen(), self.head.grantor.and_then(Thing::seen)];
                let mut stored =
                    self.game.memory.iter().filter(|(on, bound)| bound.var == *var && keepers.contains(&Some(*on)));
                stored.any(|(_, bound)| thing(Some(bound.thing)))
            }
            Selector::ShownOff { with } => self.any_shown_off(with, visit),
            Selector::All { query } => self.search(query, visit),
            Selector::Next { .. } => false,
            Selector::Union { of } => of.iter().any(|selector| self.any(selector, visit)),
            Selector::Top { count, deck, of } => {
                let count = self.count(count);
                self.players(of).iter().any(|player| self.top_down(player, *deck).take(count).any(&mut *visit))
            }
            Selector::TopUntil { filters, of } => {
                self.players(of).iter().any(|player| self.any_down_to(player, filters, visit))
            }
            Selector::Of { link: Link::Target, of } => {
                self.any(of, &mut |seen| seen.object.is_some_and(|item| self.targets_of(item).any(&mut *visit)))
            }
            // A delayed ability keeps the player that it was made for, when their object has gone (359.3.f.3.a).
            Selector::Of { link: link @ (Link::Controller | Link::Owner), of }
                if self.head.item.is_none() && matches!(**of, Selector::Bound { var } if self.local(var).is_none()) =>
            {
                let Selector::Bound { var } = **of else { return false };
                let last = |it: &crate::context::Bound| self.see(it.thing).or_else(|| self.recall(it.thing.seen()?));
                self.entries(var).filter_map(last).filter_map(|seen| self.follow(*link, seen)).any(visit)
            }
            Selector::Of { link, of } => self.any(of, &mut |seen| self.follow(*link, seen).is_some_and(&mut *visit)),
        }
    }

    /// Where a link leads, unless it can lead to several things.
    #[inline]
    fn follow(&self, link: Link, seen: Seen<'_>) -> Option<Seen<'a>> {
        match link {
            Link::Source => self.recall(seen.object?.source()?),
            Link::Controller => self.controller(seen).map(Seen::from),
            Link::Owner => match seen.thing.entity {
                Entity::Player(player) | Entity::Base(player) => Some(player.into()),
                _ => Some(seen.object?.owner.into()),
            },
            Link::Location => Some(self.see_location(seen.location()?)),
            Link::Battlefield => {
                seen.location().filter(|at| matches!(at, Location::Battlefield(_))).map(|at| self.see_location(at))
            }
            Link::Base => Some(self.see_location(Location::Base(self.controller(seen)?))),
            Link::Host => match seen.thing.entity {
                Entity::Buff(unit, _) => self.recall(unit),
                _ => self.recall(seen.object?.host()?),
            },
            Link::Target => None,
        }
    }

    /// A mistargeted choice is still a target, but one that changed zones is not (359.3.e.9.a).
    pub(super) fn targets_of(&self, item: &Object) -> impl Iterator<Item = Seen<'a>> {
        let picks = match self.play {
            Some(play) if play.object.id == item.id => play.picks,
            _ => self.game.item(item.id).map_or(&[][..], |item| &item.bindings.things),
        };
        // One that has left the chain is read as it last was, and so are its targets.
        let id = item.id;
        let past = self.game.past_targets.iter().filter(move |(chooser, _)| *chooser == id);
        let past = past
            .filter_map(|&(_, target)| target.object().map_or_else(|| self.see(target.into()), |id| self.recall(id)));
        picks.iter().filter(|bound| bound.target.is_some()).filter_map(|bound| self.see(bound.thing)).chain(past)
    }

    fn any_bound(&self, var: Var, visit: Visitor<'_, 'a>) -> bool {
        match self.local(var) {
            Some(seen) => visit(seen),
            None => self.entries(var).filter_map(|bound| self.see(bound.thing)).any(visit),
        }
    }

    fn top_down(&self, player: PlayerId, deck: Zone) -> impl Iterator<Item = Seen<'a>> + use<'a, 'l> {
        let game = self.game;
        game.players[player.index()].pile(deck).iter().rev().map(move |&slot| game.at(slot).into())
    }

    fn any_down_to(&self, player: PlayerId, filters: &[Filter], visit: Visitor<'_, 'a>) -> bool {
        for card in self.top_down(player, Zone::Deck) {
            if visit(card) {
                return true;
            }
            if self.passes_all(filters, card) {
                break;
            }
        }
        false
    }

    /// Who controls a thing. A player stands for themselves, and a base for its player.
    #[inline]
    pub(crate) fn controller(&self, seen: Seen<'_>) -> Option<PlayerId> {
        match (seen.thing.entity, seen.object) {
            (_, Some(object)) if object.has(Flags::ABILITY) => Some(object.controller),
            (_, Some(object)) => self.game.controller_of(object),
            (Entity::Player(player) | Entity::Base(player), _) => Some(player),
            _ => None,
        }
    }
}

impl crate::Game<'_> {
    pub(crate) fn all_locations(&self) -> impl Iterator<Item = Location> + use<> {
        self.players().map(Location::Base).chain((0..self.battlefields.len() as u8).map(Location::Battlefield))
    }
}
