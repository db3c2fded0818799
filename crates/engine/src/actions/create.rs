//! Adding a token to the board without playing it (440).

use rift_ir::{Action, CardType, Name, Selector, Zone};

use crate::machine::Frame;
use crate::{End, Event, Game, How, Location};

use crate::library::Class;
use crate::play::Order;
use crate::{Object, ObjectId};

impl Game<'_> {
    /// Where a token may be created: where the effect says, or else where it could be played (440.2.b.1).
    pub fn places_to_create(&self, token: Name, at: Option<&Selector>) -> Vec<Location> {
        let (scope, player) = (self.scope(), self.scope().decider());
        let is_unit = self.library.token(token).is_some_and(|card| self.card(card).types.contains(&CardType::Unit));
        let is_usual = |to: Location| match to {
            Location::Base(owner) => owner == player,
            Location::Battlefield(index) => is_unit && self.battlefields[usize::from(index)].controller == Some(player),
        };
        let stated = at.map(|at| scope.locations(at));
        let Some(definition) = self.library.token(token).map(|card| self.library.definition(card)) else {
            return Vec::new();
        };
        let unborn = Object::new(ObjectId::UNBORN, definition, player, Zone::Chain);
        // What its own text says of where it is played holds of creating it too (830.1.b).
        if unborn.is_permanent() && definition.text.own.intersects(Class::PERMIT | Class::FORBID) {
            return self.places_to_play(&unborn, player, Order { to: stated, ..Order::default() });
        }
        self.all_locations()
            .filter(|&to| stated.map_or(is_usual(to), |it| it.has(to)) && self.has_room_for(&unborn, to))
            .collect()
    }

    /// Adds a token to the board without playing it (440.2.b).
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
}
