//! The events that instructions make of the objects they act on.

use rift_ir::{Action, CardType, Effect, Link, Order, Selector, Zone};

use crate::query::{Scope, Seen};
use crate::{End, Entity, Event, Events, Flags, How, Location, Object};

/// A game action that needs nothing but its object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deed {
    pub(crate) action: Action,
    /// Where the object goes.
    zone: Option<Zone>,
    how: How,
}

impl Deed {
    pub(crate) const DRAW: Self = Self::to(Action::Draw, Zone::Hand);
    pub(crate) const KILL: Self = Self::to(Action::Kill, Zone::Trash);
    pub(crate) const TRASH: Self = Self::to(Action::Put, Zone::Trash);
    pub(crate) const RECYCLE: Self = Self { how: How::BOTTOM, ..Self::to(Action::Recycle, Zone::Deck) };

    pub(crate) const fn new(action: Action) -> Self {
        Self { action, zone: None, how: How::empty() }
    }

    const fn to(action: Action, zone: Zone) -> Self {
        Self { action, zone: Some(zone), how: How::empty() }
    }

    const fn plain(action: Action) -> Self {
        match action {
            Action::Draw => Self::DRAW,
            Action::Discard | Action::Burn | Action::Kill => Self::to(action, Zone::Trash),
            Action::Recycle => Self::RECYCLE,
            Action::Banish => Self::to(action, Zone::Banishment),
            _ => Self::new(action),
        }
    }

    /// The deed that an instruction is, with what it is done to.
    pub fn of(effect: &Effect) -> Option<(Self, &Selector)> {
        Some(match effect {
            Effect::Perform { action, objects } => (Self::plain(*action), objects),
            Effect::Put { cards, zone: Zone::Deck, order: Some(Order::Last) } => {
                (Self { action: Action::Put, ..Self::RECYCLE }, cards)
            }
            Effect::Put { cards, zone, .. } => (Self::to(Action::Put, *zone), cards),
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

    /// Whether it puts cards on top of a deck, where their order matters.
    pub(crate) fn stacks(self) -> bool {
        self.zone == Some(Zone::Deck) && !self.how.contains(How::BOTTOM)
    }

    /// The event of doing it to an object, with the rest taken from `like`.
    #[inline]
    pub(crate) fn event(self, object: &Object, like: Event) -> Event {
        let event = about(object, Event { action: self.action, how: like.how | self.how, ..like });
        match (self.action, self.zone) {
            (Action::Recycle, _) if object.is(CardType::Rune) => Event { to: End::Zone(Zone::RuneDeck), ..event },
            (Action::Put, Some(Zone::Trash)) if object.zone == Zone::Deck => {
                Event { action: Action::Burn, to: End::Zone(Zone::Trash), ..event }
            }
            (_, Some(zone)) => Event { to: End::Zone(zone), ..event },
            (Action::Recall, _) => Event { to: End::At(Location::Base(object.controller)), ..event },
            (Action::Detach, _) => Event { from: object.host().map_or(End::None, End::Host), ..event },
            _ => event,
        }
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

    fn actuals(&self, selector: &Selector) -> impl Iterator<Item = &'a Object> {
        self.select(selector).into_iter().filter_map(|seen| self.actual(seen))
    }

    pub(crate) fn deed_event(&self, deed: Deed, seen: Seen<'_>) -> Option<Event> {
        let object = self.actual(seen)?;
        let event = deed.event(object, self.event(deed.action));
        let is_made_to_leave = object.zone == Zone::Chain && deed.changes_zone() && Some(object.id) != self.head.item;
        Some(if is_made_to_leave { self.game.leaving_chain(event) } else { event })
    }

    /// Whether a deed could be done to a thing, as a cost needs (203.3).
    pub(crate) fn can_do(&self, deed: Deed, seen: Seen<'_>) -> bool {
        self.deed_event(deed, seen).is_some_and(|event| self.game.is_possible(&event) && !self.forbids(&event, &[]))
    }

    pub fn deeds(&self, deed: Deed, objects: &Selector, events: &mut Events) {
        events.extend(self.select(objects).into_iter().filter_map(|seen| self.deed_event(deed, seen)));
    }

    /// The event of dealing damage, with its Bonus Damage (715). A unit that is the source must still be there, and
    /// its controller is responsible (417.6.b).
    pub(crate) fn damage(&self, source: Option<&Selector>, amount: i32, unit: Seen<'_>) -> Option<Event> {
        let source = match source {
            Some(source) => self.first(source)?.object.filter(|object| object.is_unit()),
            None => None,
        };
        self.damage_from(source, amount, unit)
    }

    fn damage_from(&self, source: Option<&Object>, amount: i32, unit: Seen<'_>) -> Option<Event> {
        let mut event = Event { amount, ..about(self.actual(unit).filter(|_| amount > 0)?, self.event(Action::Deal)) };
        if let Some(source) = source {
            event.through = event.with;
            (event.with, event.by, event.how) = (Some(source.id), Some(source.controller), event.how - How::BY_EFFECT);
        }
        Some(Event { amount: amount.saturating_add(self.bonus(&event)), ..event })
    }

    pub fn deals(&self, source: Option<&Selector>, amount: &rift_ir::Amount, to: &Selector, events: &mut Events) {
        let amount = self.amount(amount).unwrap_or(0);
        events.extend(self.select(to).into_iter().filter_map(|unit| self.damage(source, amount, unit)));
    }

    /// The damage that the running replacement replaces, dealt to other units. Its Bonus Damage is in it already.
    pub fn redirections(&self, to: &Selector, events: &mut Events) {
        let damage = self.game.contexts.last().map_or(&[][..], |context| &context.damage);
        events.extend(self.actuals(to).flat_map(|unit| damage.iter().map(move |&event| about(unit, event))));
    }

    /// Reads once for each of some things, with a variable bound to it.
    pub fn for_each(&self, things: &Selector, var: rift_ir::Var, mut read: impl FnMut(&Scope<'_, '_>)) {
        self.select(things).into_iter().for_each(|seen| self.with(Some(var), seen, |scope| read(scope)));
    }

    /// A unit that cannot be where it is sent is recalled instead (447.2.c).
    pub fn moves(&self, units: &Selector, to: &Selector, events: &mut Events) {
        let places = self.locations(to);
        for object in self.actuals(units) {
            let home = Location::Base(object.controller);
            let goes_home = places.has(home)
                || (object.is_unit() && matches!(to, Selector::Of { link: Link::Base, .. }) && !places.is_empty());
            let Some(to) = goes_home.then_some(home).or(places.iter().next()) else { continue };
            events.push(if object.is_unit() && !self.game.may_be_at(object.controller, to) {
                Deed::new(Action::Recall).event(object, self.event(Action::Recall))
            } else {
                Event { to: End::At(to), at: Some(to), ..about(object, self.event(Action::Move)) }
            });
        }
    }

    pub fn attachings(&self, cards: &Selector, to: &Selector, events: &mut Events) {
        let Some(host) = self.actuals(to).next() else { return };
        let attach =
            |card| Event { to: End::Host(host.id), at: host.location, ..about(card, self.event(Action::Attach)) };
        events.extend(self.actuals(cards).map(attach));
    }

    /// Hides as many of the cards as there is room for, at a battlefield that the performer controls (107.3).
    pub fn hidings(&self, cards: &Selector, at: &Selector, events: &mut Events) {
        let Some(at @ Location::Battlefield(index)) = self.locations(at).iter().next() else { return };
        let game = self.game;
        let is_controlled = game.battlefields[usize::from(index)].controller == Some(self.decider());
        let room =
            if is_controlled { game.facedown_limit(index).saturating_sub(game.facedown_at(index).count()) } else { 0 };
        let hide =
            |card| Event { to: End::Zone(Zone::Facedown), at: Some(at), ..about(card, self.event(Action::Hide)) };
        events.extend(self.actuals(cards).take(room).map(hide));
    }
}
