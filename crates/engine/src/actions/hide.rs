//! Hiding a card by an effect (422). Hiding one for its cost is in `play`.

use rift_ir::{Action, Selector, Zone};

use super::game_action::about;
use crate::query::Scope;
use crate::{End, Event, Events, Location};

impl Scope<'_, '_> {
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
