//! Moving permanents by an effect. The standard move is in `turn`.

use rift_ir::{Action, Link, Selector, Zone};

use super::GameAction;
use super::game_action::about;
use crate::library::Reads;
use crate::query::Scope;
use crate::{End, Event, Events, Game, Location, Object, ObjectId};

impl Scope<'_, '_> {
    /// A unit that cannot be where it is sent is recalled instead (449.2.c).
    pub fn moves(&self, units: &Selector, to: &Selector, events: &mut Events) {
        let places = self.locations(to);
        for object in self.actuals(units) {
            let home = Location::Base(object.controller);
            let goes_home = places.has(home)
                || (object.is_unit() && matches!(to, Selector::Of { link: Link::Base, .. }) && !places.is_empty());
            let Some(to) = goes_home.then_some(home).or(places.iter().next()) else { continue };
            events.push(if object.is_unit() && !self.game.may_be_at(object.controller, to) {
                GameAction::new(Action::Recall).event(object, self.event(Action::Recall))
            } else {
                self.move_event(object, to)
            });
        }
    }

    pub(crate) fn move_event(&self, object: &Object, to: Location) -> Event {
        Event { to: End::At(to), at: Some(to), ..about(object, self.event(Action::Move)) }
    }
}

impl Object {
    /// What is attached goes only with its host (719.3.a).
    pub(crate) fn can_go_to(&self, to: End) -> bool {
        let is_elsewhere = matches!(to, End::At(to) if self.location != Some(to));
        self.zone == Zone::Board && !self.is_fixture() && self.host().is_none() && is_elsewhere
    }
}

impl Game<'_> {
    pub(crate) fn move_object(&mut self, id: ObjectId, to: End) -> Reads {
        if let End::At(to) = to {
            self.relocate(id, to);
        }
        Reads::POSITION
    }
}
