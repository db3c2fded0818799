//! Effects that play cards, and that make tokens (419.3, 438, 439).

use rift_ir::{Ability, Action, Arrival, CardType, Name, Selector, Terms, Zone};

use super::deed::about;
use crate::events::Cargo;
use crate::machine::Frame;
use crate::play::Order;
use crate::{End, Entry, Event, Events, Flags, Game, How, Location, ObjectId};

impl<'l> Game<'l> {
    /// Has the performer play cards. One that could not be finalized is left where it is (358.3.a).
    pub fn play(&mut self, cards: &Selector, arrival: &Arrival, terms: &'l Terms) -> bool {
        let scope = self.scope();
        let order = scope.order(arrival, scope.route(terms, None));
        let Some(player) = scope.performer().filter(|_| order.to.is_none_or(|to| !to.is_empty())) else { return false };
        let like = Event { how: How::QUEUED | How::BY_EFFECT, ..scope.event(Action::Play) };
        let cards = scope.select(cards).into_iter().filter_map(|seen| scope.actual(seen));
        // A spell may find a target in what is finalized before it, so only a permanent is judged now.
        let playable = cards.filter(|card| !card.is_permanent() || self.could_play(card, player, order));
        let events: Events = playable.map(|card| about(card, like)).collect();
        self.queue_all(events, order)
    }

    /// Has the performer play tokens.
    pub fn play_tokens(&mut self, count: usize, token: Name, gains: &'l [Ability], arrival: &Arrival) -> bool {
        let scope = self.scope();
        let mut order = Order { gains: self.library.leaves(gains), ..scope.order(arrival, Default::default()) };
        let like = Event { how: How::QUEUED | How::BY_EFFECT, amount: 1, ..scope.event(Action::Play) };
        let (Some(card), Some(player)) = (self.library.token(token), scope.performer()) else { return false };
        if order.to.is_some_and(|to| to.is_empty()) {
            return false;
        }
        if order
            .to
            .is_some_and(|to| to.iter().all(|to| matches!(to, Location::Battlefield(_)) && !self.may_be_at(player, to)))
        {
            // The token goes to base, which the effect's later "there" then means (462.2.a-b).
            let barred: Vec<_> = order.to.iter().flat_map(|to| to.iter()).map(|to| self.entity(to)).collect();
            let base = self.entity(Location::Base(player));
            self.update(|context| {
                let places = context.bindings.things.iter_mut().filter(|it| barred.contains(&it.thing.entity));
                places.for_each(|place| place.thing = base.into());
            });
            order.to = Some([Location::Base(player)].into_iter().collect());
        }
        self.stack.push(Frame::Sweep);
        let mut events = Events::new();
        while events.len() < count && self.fault.is_none() {
            events.push(Event { subject: Some(self.spawn(card, player, Zone::Chain).into()), ..like });
        }
        self.queue_all(events, order)
    }

    fn queue_all(&mut self, events: Events, mut order: Order<'l>) -> bool {
        if let Some((_, replaced)) = self.contexts.last().and_then(|context| context.heir_of.as_deref()) {
            (order.status, order.to) = (order.status.or(replaced.status), order.to.or(replaced.to));
            order.gains = if order.gains.is_empty() { replaced.gains } else { order.gains };
        }
        let is_unit = |event: &Event| event.object().is_some_and(|id| self.at(id.slot).is_unit());
        if let Some(at) = self.scope().head.hidden_at.map(Location::Battlefield)
            && order.to.is_none_or(|to| to.has(at))
            && events.iter().all(is_unit)
        {
            // 811.1.d.3
            order.to = Some([at].into_iter().collect());
        }
        let any = !events.is_empty();
        self.propose(events, self.cause(Some(Cargo::Queue(order))));
        any
    }

    /// Where a token may be created: where the effect says, or else where it could be played (439.2.b.1).
    pub fn places_to_create(&self, token: Name, at: Option<&Selector>) -> Vec<Location> {
        let (scope, player) = (self.scope(), self.scope().decider());
        let is_unit = self.library.token(token).is_some_and(|card| self.card(card).types.contains(&CardType::Unit));
        let is_usual = |to: Location| match to {
            Location::Base(owner) => owner == player,
            Location::Battlefield(index) => is_unit && self.battlefields[usize::from(index)].controller == Some(player),
        };
        let stated = at.map(|at| scope.locations(at));
        self.all_locations()
            .filter(|&to| stated.map_or(is_usual(to), |it| it.has(to)) && self.may_be_at(player, to))
            .collect()
    }

    /// Adds a token to the board without playing it (439.2.b).
    pub fn create(&mut self, token: Name, to: Location) -> bool {
        let scope = self.scope();
        let (player, like) = (scope.decider(), scope.event(Action::Enter));
        let Some(card) = self.library.token(token) else { return false };
        let types = &self.card(card).types;
        let id = if types.contains(&CardType::Battlefield) {
            let Some(index) = self.add_battlefield(card, player) else {
                self.fail_with_too_many("battlefields");
                return false;
            };
            self.battlefields[usize::from(index)].object
        } else if types.contains(&CardType::Legend) {
            self.spawn(card, player, Zone::Board)
        } else {
            let id = self.spawn(card, player, Zone::Chain);
            let exhausted = if self.at(id.slot).is_unit() { How::EXHAUSTED } else { How::empty() };
            self.stack.push(Frame::Sweep);
            let enter =
                Event { subject: Some(id.into()), to: End::At(to), at: Some(to), how: like.how | exhausted, ..like };
            return self.commit([enter].into_iter().collect());
        };
        let at = self.at(id.slot).location;
        let entered = Event { subject: Some(id.into()), to: at.map_or(End::None, End::At), at, ..like };
        self.record(&entered, &self.cause(None));
        self.announce(&[entered]);
        true
    }

    /// Replaces objects with a token, or swaps back what they replaced. They keep their ids and their state (438.1).
    pub fn replace_objects(&mut self, objects: &Selector, token: Option<Name>) -> bool {
        let things = self.scope().things(objects);
        let ids: Vec<_> = things.iter().filter_map(|thing| Some(self.on_board(thing.entity.object()?)?.id)).collect();
        let mut any = false;
        for id in ids {
            let replaced = match token.and_then(|token| self.library.token(token)) {
                Some(card) => Some(card).inspect(|_| self.set_aside(id)),
                None => self.take_back(id),
            };
            if let Some(card) = replaced {
                self.reprint(id, card);
                self.log(|| Entry::Became { object: id, card });
                self.record(&about(self.at(id.slot), self.scope().event(Action::Put)), &self.cause(None));
                any = true;
            }
        }
        self.witness_changes();
        any
    }

    /// The replaced card waits in banishment. A token just stops existing (438.5, 438.6).
    fn set_aside(&mut self, id: ObjectId) {
        let object = *self.at(id.slot);
        if !object.has(Flags::TOKEN) {
            let waiting = self.spawn(object.printed, object.owner, Zone::Banishment);
            self.replaced.push((id, waiting));
        }
    }

    fn take_back(&mut self, id: ObjectId) -> Option<crate::CardId> {
        let index = self.replaced.iter().position(|&(token, waiting)| token == id && self.object(waiting).is_some())?;
        let (_, waiting) = self.replaced.remove(index);
        let card = self.at(waiting.slot).printed;
        self.cease(waiting);
        Some(card)
    }
}
