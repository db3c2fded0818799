//! The events that instructions make of the objects they act on.

use rift_ir::{Action, Effect, Order, Selector, Zone};

use super::plain;
use crate::query::{Scope, Seen};
use crate::{End, Entity, Event, Events, Flags, How, Object};

/// A game action that needs nothing but its object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameAction {
    pub(crate) action: Action,
    /// Where the object goes.
    zone: Option<Zone>,
    how: How,
}

impl GameAction {
    pub(crate) const DRAW: Self = Self::new(Action::Draw);
    pub(crate) const KILL: Self = Self::new(Action::Kill);
    pub(crate) const RECYCLE: Self = Self::new(Action::Recycle);
    pub(crate) const TRASH: Self = Self::to(Action::Put, Zone::Trash);

    pub(crate) const fn new(action: Action) -> Self {
        let (zone, how) = plain::destination(action);
        Self { action, zone, how }
    }

    const fn to(action: Action, zone: Zone) -> Self {
        Self { action, zone: Some(zone), how: How::empty() }
    }

    /// The action that an instruction is, with what it is done to.
    pub fn of(effect: &Effect) -> Option<(Self, &Selector)> {
        Some(match effect {
            Effect::Perform { action, objects } => (Self::new(*action), objects),
            Effect::Act { verb, objects: Some(objects), .. } => (Self::new(verb.action()), objects),
            Effect::Put { cards, zone: Zone::Deck, order: Some(Order::Last) } => {
                (Self { action: Action::Put, ..Self::RECYCLE }, cards)
            }
            Effect::Put { cards, zone, .. } => (Self::to(Action::Put, *zone), cards),
            Effect::Bury { card, under } => {
                (Self { how: How::under(*under), ..Self::to(Action::Put, Zone::Deck) }, card)
            }
            Effect::Counter { items, to } => (Self::to(Action::Counter, to.unwrap_or(Zone::Trash)), items),
            _ => return None,
        })
    }

    /// Like [`Self::of`], through a `Record`.
    pub(crate) fn within(effect: &Effect) -> Option<(Self, &Selector)> {
        if let Effect::Record { effect, .. } = effect { Self::within(effect) } else { Self::of(effect) }
    }

    pub(crate) fn changes_zone(self) -> bool {
        self.zone.is_some()
    }

    /// Whether it puts cards into a Main Deck, other than on its bottom.
    pub(crate) fn is_into_deck(self) -> bool {
        self.zone == Some(Zone::Deck) && !self.how.contains(How::BOTTOM)
    }

    /// Whether it puts cards on top of a deck, where their order matters.
    pub(crate) fn stacks(self) -> bool {
        self.is_into_deck() && !self.how.intersects(How::DEPTH)
    }

    /// The event of doing it to an object, with the rest taken from `like`.
    #[inline(always)]
    pub(crate) fn event(self, object: &Object, like: Event) -> Event {
        let to = self.zone.map_or(like.to, End::Zone);
        let event = about(object, Event { action: self.action, how: like.how | self.how, to, ..like });
        if self.action == Action::Put && to == End::Zone(Zone::Trash) && object.zone == Zone::Deck {
            return Event { action: Action::Burn, ..event };
        }
        plain::describe(object, event)
    }
}

/// An event with an object as its subject.
#[inline]
pub(crate) fn about(object: &Object, like: Event) -> Event {
    let from = object.location.filter(|_| object.zone == Zone::Board).map_or(End::Zone(object.zone), End::At);
    let is_fighting = object.has(Flags::ATTACKING | Flags::DEFENDING) && like.action != Action::Deal;
    let how = like.how | if is_fighting { How::IN_COMBAT } else { How::empty() };
    Event { subject: Some(object.id.into()), from, at: object.location, how, amount: like.amount.max(1), ..like }
}

impl<'a> Scope<'a, '_> {
    /// The present object that an instruction would act on. For a buff, its unit.
    pub(crate) fn actual(&self, seen: Seen<'_>) -> Option<&'a Object> {
        let (Entity::Object(id) | Entity::Buff(id, _)) = seen.thing.entity else { return None };
        self.game.object(id)
    }

    pub(super) fn actuals(&self, selector: &Selector) -> impl Iterator<Item = &'a Object> {
        self.select(selector).into_iter().filter_map(|seen| self.actual(seen))
    }

    pub(crate) fn action_event(&self, game_action: GameAction, seen: Seen<'_>) -> Option<Event> {
        if let (Action::Own { .. }, Entity::Player(_)) = (game_action.action, seen.thing.entity) {
            return Some(Event { subject: Some(seen.thing), ..self.event(game_action.action) });
        }
        let object = self.actual(seen)?;
        let event = game_action.event(object, self.event(game_action.action));
        let is_made_to_leave =
            object.zone == Zone::Chain && game_action.changes_zone() && Some(object.id) != self.head.item;
        Some(if is_made_to_leave { self.game.leaving_chain(event) } else { event })
    }

    /// Whether an action could be done to a thing, as a cost needs (203.3).
    pub(crate) fn can_do(&self, game_action: GameAction, seen: Seen<'_>) -> bool {
        self.action_event(game_action, seen)
            .is_some_and(|event| self.game.is_possible(&event) && !self.forbids(&event, &[]))
    }

    pub fn action_events(&self, game_action: GameAction, objects: &Selector, events: &mut Events) {
        events.extend(self.select(objects).into_iter().filter_map(|seen| self.action_event(game_action, seen)));
    }

    /// Reads once for each of some things, with a variable bound to it.
    pub fn for_each(&self, things: &Selector, var: rift_ir::Var, mut read: impl FnMut(&Scope<'_, '_>)) {
        self.select(things).into_iter().for_each(|seen| self.with(Some(var), seen, |scope| read(scope)));
    }
}
