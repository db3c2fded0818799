//! Showing off (832). It is picked with a play's optional costs, and kept as it was when the play was finalized.

use rift_ir::{Action, Cost, Selector, Zone};

use super::picks::{Picks, Planner};
use crate::actions::GameAction;
use crate::context::Bound;
use crate::layers::Instance;
use crate::query::{Scope, Seen};
use crate::{Event, Flags, Game, Object, ObjectId, Thing};

/// What showing off costs.
pub(super) static FREE: Cost = Cost { steps: Vec::new() };

/// One instance of Show Off on a card that was played.
#[derive(Clone, Debug)]
pub(crate) struct Showing {
    card: ObjectId,
    /// What gave the card this instance, which links abilities to it (832.2.a).
    grantor: Option<ObjectId>,
    /// What was shown, as it was then. It is empty if the player declined.
    shown: Vec<Object>,
}

fn picked_for<'a>(instance: &Instance, picks: &'a [Bound]) -> impl Iterator<Item = Thing> + use<'a> {
    let tag = instance.tag;
    picks.iter().filter(move |it| it.tag == tag).map(|it| it.thing)
}

impl<'l> Planner<'_, 'l> {
    pub(super) fn shown_off(&self, picks: &Picks<'l>) -> Vec<Showing> {
        let showing = |instance: &Instance| {
            let shown =
                picked_for(instance, &picks.bindings.things).filter_map(|it| self.game.object(it.entity.object()?));
            Showing { card: self.play.object.id, grantor: instance.grantor, shown: shown.copied().collect() }
        };
        self.play.extras.iter().take_while(|it| it.leaf.shows_off()).map(showing).collect()
    }
}

impl Game<'_> {
    /// Only what is in a hand is revealed.
    pub(super) fn show_off(&mut self, card: &Object, showings: Vec<Showing>) {
        if showings.iter().all(|it| it.shown.is_empty()) {
            return;
        }
        let events = |action, is_meant: fn(&&Object) -> bool| -> crate::Events {
            let like = Event { with: Some(card.id), ..Event::by(action, card.controller) };
            let shown = showings.iter().flat_map(|it| &it.shown).filter(is_meant);
            shown.map(|object| GameAction::new(action).event(object, like)).collect()
        };
        let (shown, revealed) = (events(Action::ShowOff, |_| true), events(Action::Reveal, |it| it.zone == Zone::Hand));
        self.showings.extend(showings);
        self.announce(&shown);
        self.happen_all(revealed);
    }
}

impl<'a> Scope<'a, '_> {
    pub(super) fn can_show(&self, seen: Seen<'_>) -> bool {
        seen.object.is_some_and(|it| {
            !it.has(Flags::ABILITY) && (it.zone != Zone::Hand || self.can_do(GameAction::new(Action::Reveal), seen))
        })
    }

    /// Visits what was shown off with some cards, or what is picked so far for the one that is being played.
    #[cold]
    pub(crate) fn any_shown_off(&self, with: &Selector, visit: &mut dyn FnMut(Seen<'a>) -> bool) -> bool {
        let is_own = *with == Selector::This;
        let cards = if is_own { [self.head.source].into_iter().collect() } else { self.each_of(with) };
        let grantor = self.head.grantor.and_then(Thing::seen);
        cards.into_iter().filter_map(Thing::seen).any(|card| {
            if let Some(play) = self.play.filter(|play| play.object.id == card) {
                let offers = || play.extras.iter().filter(|it| it.leaf.shows_off());
                let is_linked = is_own && offers().any(|it| it.grantor == grantor);
                let meant = offers().filter(|it| !is_linked || it.grantor == grantor);
                return meant.flat_map(|it| picked_for(it, play.picks)).filter_map(|it| self.see(it)).any(&mut *visit);
            }
            let showings = || self.game.showings.iter().filter(move |it| it.card == card);
            let is_linked = is_own && showings().any(|it| it.grantor == grantor);
            let meant = showings().filter(|it| !is_linked || it.grantor == grantor);
            meant.flat_map(|it| &it.shown).map(Seen::from).any(&mut *visit)
        })
    }
}
