//! Searching a zone, and shuffling a deck.

use rift_ir::{Action, Link, Query, Range, Selector, Var, Zone};

use crate::context::Bound;
use crate::events::{Cause, Details};
use crate::library::Reads;
use crate::query::Scope;
use crate::{End, Event, Events, Game, PlayerId, Players};

impl<'l> Game<'l> {
    /// The performer searches cards, with one event for each player's zone. Those that they get to see are bound.
    pub fn search(&mut self, among: &Selector, var: Var) {
        self.bind(var, [], 0);
        let scope = self.scope();
        let events =
            scope.piles_of(among).into_iter().map(|(owner, zone)| scope.pile_event(Action::Search, owner, zone));
        let (events, cards) = (events.collect(), scope.things(among));
        self.propose(events, self.cause(Some(Details::Search { cards, var })));
    }

    pub fn shuffle(&mut self, deck: Zone, of: &Selector) -> bool {
        let scope = self.scope();
        let events: Events = scope.players(of).iter().map(|it| scope.pile_event(Action::Shuffle, it, deck)).collect();
        self.commit(events)
    }

    #[cold]
    pub(crate) fn show_searched(&mut self, searcher: PlayerId, event: &Event, cause: &Cause<'l>) {
        let (Some(Details::Search { cards, var }), Some(context)) = (cause.details.as_deref(), cause.context) else {
            return;
        };
        let is_in_pile = |card: &&crate::Object| pile_in(event) == Some((card.owner, card.zone));
        let present = cards.iter().filter_map(|card| self.object(card.entity.object()?));
        for id in present.filter(is_in_pile).map(|card| card.id).collect::<Vec<_>>() {
            self.at_mut(id.slot).shown_to.add(searcher);
            self.contexts[context].bindings.things.push(Bound::new(*var, id.into()));
        }
        self.showing = true;
    }

    /// Nobody knows any longer where a card that they were shown lies.
    #[cold]
    pub(crate) fn shuffle_deck(&mut self, event: &Event) {
        let Some((owner, zone)) = pile_in(event) else { return };
        let player = &mut self.players[owner.index()];
        let deck = if zone == Zone::RuneDeck { &mut player.rune_deck } else { &mut player.deck };
        self.rng.shuffle(&mut deck[..]);
        deck.iter().for_each(|slot| self.objects[slot.index()].shown_to = Players::default());
        self.touch(Reads::CARDS);
    }
}

fn pile_in(event: &Event) -> Option<(PlayerId, Zone)> {
    if let End::Zone(zone) = event.from { Some((event.entity()?.player()?, zone)) } else { None }
}

impl Scope<'_, '_> {
    fn pile_event(&self, action: Action, owner: PlayerId, zone: Zone) -> Event {
        Event { subject: Some(owner.into()), from: End::Zone(zone), ..self.event(action) }
    }

    /// The zones that cards are in. A whole zone is searched even if it is empty.
    fn piles_of(&self, cards: &Selector) -> Vec<(PlayerId, Zone)> {
        let mut piles: Vec<_> =
            self.select(cards).iter().filter_map(|it| it.object).map(|it| (it.owner, it.zone)).collect();
        if let Selector::All { query: Query { among: Range::Zones { zones }, filters } } = cards
            && let [rift_ir::Filter::Has { link: Link::Owner, one_of }] = &filters[..]
        {
            piles.extend(self.players(one_of).iter().flat_map(|owner| zones.iter().map(move |&zone| (owner, zone))));
        }
        piles.sort_unstable();
        piles.dedup();
        piles
    }
}
