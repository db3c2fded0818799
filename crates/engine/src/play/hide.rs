//! Hiding a card (422, 811).

use rift_ir::{Action, Limit, Rule, Zone};
use smallvec::SmallVec;

use super::route::Route;
use super::{Payment, ResourceCost};
use crate::context::Context;
use crate::library::{Class, keyword};
use crate::machine::Frame;
use crate::{Answer, End, Event, Game, Location, Object, ObjectId, PlayerId, Question, Way};

/// A card being hidden.
#[derive(Clone, Debug)]
pub(crate) struct Hiding<'l> {
    event: Event,
    /// The ways to pay, until one has been taken.
    ways: Ways<'l>,
}

type Ways<'l> = SmallVec<[(Way, ResourceCost, Route<'l>); 1]>;

impl<'l> Game<'l> {
    pub(super) fn list_hidings(&self, player: PlayerId, options: &mut Vec<Answer>) {
        let own = &self.players[player.index()];
        for (at, battlefield) in (0..).zip(&self.battlefields) {
            if battlefield.controller != Some(player) {
                continue;
            }
            for card in own.hand.iter().chain(&own.champion_zone).map(|&slot| self.at(slot)) {
                if card.has_keyword(keyword::HIDDEN)
                    && self.has_room_to_hide(at)
                    && !self.ways_to_hide(&hiding(player, card, at)).is_empty()
                {
                    options.push(Answer::Hide { card: card.id, at });
                }
            }
        }
    }

    /// How many cards a facedown zone holds (107.3.b).
    pub(crate) fn facedown_limit(&self, at: u8) -> usize {
        let battlefield = self.rules_scope().see_location(Location::Battlefield(at));
        self.limit(Limit::Facedown, 1, Some(battlefield)).max(0) as usize
    }

    pub(crate) fn facedown_at(&self, at: u8) -> impl Iterator<Item = &Object> {
        self.facedown.iter().map(|&slot| self.at(slot)).filter(move |card| card.battlefield() == Some(at))
    }

    pub(crate) fn has_room_to_hide(&self, at: u8) -> bool {
        self.facedown_at(at).count() < self.facedown_limit(at)
    }

    /// The affordable ways to pay. One that is free makes the others pointless.
    fn ways_to_hide(&self, event: &Event) -> Ways<'l> {
        let (scope, usual) = (self.rules_scope(), ResourceCost::generic(0, 1));
        let mut ways = Ways::new();
        let Some((player, card)) = event.by.zip(event.object()) else { return ways };
        let mut own = Vec::new();
        scope.gather(&self.definition(self.at(card.slot)).text.leaves, card, &mut own);
        if scope.forbids(event, &own) {
            return ways;
        }
        ways.push((Way::Usual, usual, Route::default()));
        for ((permit, its), nth) in scope.find(Class::PERMIT, event, &own).zip(0..) {
            let Some(Rule::Permit { terms, .. }) = permit.leaf.rule() else { continue };
            let route = Route { permit: Some(*permit), ..its.route(terms, Some(&permit.leaf.cost)) };
            let mut due = route.ignoring.into_iter().fold(route.base.unwrap_or(usual), ResourceCost::ignoring);
            due.discount(route.less, ResourceCost::default());
            if permit.leaf.cost.steps.iter().all(|step| its.performed_by(player).can_complete(step)) {
                ways.push((Way::Alternative { source: permit.source, nth }, due, route));
            }
        }
        let is_free = |(_, due, route): &(Way, ResourceCost, Route)| {
            due.is_free() && route.cost.is_none_or(|it| it.steps.is_empty())
        };
        if let Some(free) = ways.iter().position(is_free) {
            return [ways.swap_remove(free)].into();
        }
        ways.retain(|&mut (_, due, _)| {
            self.affords(&Payment { player, due, purpose: None, context: None }, self.means(player), &[])
        });
        ways
    }

    pub(super) fn begin_hiding(&mut self, player: PlayerId, card: ObjectId, at: u8) {
        let event = hiding(player, self.at(card.slot), at);
        let ways = self.ways_to_hide(&event);
        let options: SmallVec<[Answer; 2]> = ways.iter().map(|&(way, ..)| Answer::Way(way)).collect();
        self.used_keyword(self.at(card.slot), keyword::HIDDEN);
        self.stack.push(Frame::Hide(Box::new(Hiding { event, ways })));
        self.ask_among(player, Question::Way, Some(card), options);
    }

    pub(crate) fn continue_hiding(&mut self, mut hiding: Box<Hiding<'l>>) {
        let (answer, ways) = (self.reply(), std::mem::take(&mut hiding.ways));
        let chosen = ways.into_iter().find(|&(way, ..)| answer == Some(Answer::Way(way)));
        let Some(((_, due, route), player)) = chosen.zip(hiding.event.by) else { return self.happen([hiding.event]) };
        self.stack.push(Frame::Hide(hiding));
        if let Some(permit) = route.permit {
            let head = self.scope_of(&permit).performed_by(player).head;
            self.run(
                Context { paying: true, ..Context::new(head, Default::default()) },
                permit.leaf.cost.steps.iter().copied(),
            );
            self.used(permit.leaf);
            self.use_up_delayed(&permit);
        }
        self.begin_payment(Payment { player, due, purpose: None, context: None }, &[]);
    }
}

fn hiding(player: PlayerId, card: &Object, at: u8) -> Event {
    Event {
        subject: Some(card.id.into()),
        from: End::Zone(card.zone),
        to: End::Zone(Zone::Facedown),
        at: Some(Location::Battlefield(at)),
        ..Event::by(Action::Hide, player)
    }
}
