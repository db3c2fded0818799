//! Effects that play cards and tokens (420.3).

use rift_ir::{Ability, Action, Arrival, EventPattern, Name, Role, Selector, Terms, Use, Zone};

use super::game_action::about;
use crate::events::{Cause, Details};
use crate::layers::Instance;
use crate::library::{Class, Kind, Reads};
use crate::machine::Frame;
use crate::play::Order;
use crate::{Answer, End, Event, Events, Flags, Game, How, Location, ObjectId, PlayerId, Question};

/// Tokens whose destinations are settled before they are played, since a replacement depends on that.
#[derive(Clone, Debug)]
pub(crate) struct Placing<'l> {
    events: Events,
    order: Order<'l>,
    cause: Cause<'l>,
    placed: usize,
}

fn reads_destination(replacement: &Instance) -> bool {
    let replaces = matches!(replacement.leaf.kind, Kind::Replacement(it) if matches!(it.outcome.use_(), Use::Instead | Use::Resize));
    let plays = replacement.leaf.events().iter().filter(|event| replaces && event.action == Action::Play);
    plays.flat_map(EventPattern::roles).any(|role| matches!(role, Role::Destination | Role::Location))
}

impl<'l> Game<'l> {
    /// Has the performer play cards. One that could not be finalized is left where it is (358.3.a).
    pub fn play(&mut self, cards: &Selector, arrival: &'l Arrival, terms: &'l Terms) -> bool {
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
    pub fn play_tokens(&mut self, count: usize, token: Name, gains: &'l [Ability], arrival: &'l Arrival) -> bool {
        let scope = self.scope();
        let mut order = Order { gains: self.library.leaves(gains), ..scope.order(arrival, Default::default()) };
        let like = Event { how: How::QUEUED | How::BY_EFFECT, amount: 1, ..scope.event(Action::Play) };
        let (Some(card), Some(player)) = (self.library.token(token), scope.performer()) else { return false };
        if order.to.is_some_and(|to| to.is_empty()) {
            return false;
        }
        if self.card(card).types.contains(&rift_ir::CardType::Unit)
            && order.to.is_some_and(|to| {
                to.iter().all(|to| matches!(to, Location::Battlefield(_)) && !self.may_be_at(player, to))
            })
        {
            // The token goes to base, which the effect's later "there" then means (464.2.a-b).
            let barred: Vec<_> = order.to.iter().flat_map(|to| to.iter()).map(|to| self.entity(to)).collect();
            let base = self.entity(Location::Base(player));
            self.update(|context| {
                let places = context.bindings.things.iter_mut().filter(|it| barred.contains(&it.thing.entity));
                places.for_each(|place| place.thing = base.into());
            });
            order.confine_to(Location::Base(player));
        }
        self.stack.push(Frame::Sweep);
        let mut events = Events::new();
        while events.len() < count && self.fault.is_none() {
            events.push(Event { subject: Some(self.spawn(card, player, Zone::Chain).into()), ..like });
        }
        self.queue_all(events, order)
    }

    fn queue_all(&mut self, events: Events, mut order: Order<'l>) -> bool {
        if let Some((_, replaced)) = self.contexts.last().and_then(|context| context.replaced_play.as_deref()) {
            (order.status, order.to) = (order.status.or(replaced.status), order.to.or(replaced.to));
            order.gains = if order.gains.is_empty() { replaced.gains } else { order.gains };
        }
        let is_unit = |event: &Event| event.object().is_some_and(|id| self.at(id.slot).is_unit());
        if let Some(at) = self.scope().head.hidden_at.map(Location::Battlefield)
            && order.to.is_none_or(|to| to.has(at))
            && events.iter().all(is_unit)
        {
            // 811.1.d.5
            order.confine_to(at);
        }
        let any = !events.is_empty();
        let cause = self.cause(Some(Details::Queue(order)));
        let is_token = |event: &Event| event.object().is_some_and(|id| self.at(id.slot).has(Flags::TOKEN));
        if self.layers.of(Class::REPLACEMENT).any(reads_destination) && events.iter().all(is_token) {
            self.continue_placing(Box::new(Placing { events, order, cause, placed: 0 }));
        } else if let Some(player) = self.orders_plays(&events) {
            self.begin_batch_order(player, events, cause);
        } else {
            self.propose(events, cause);
        }
        any
    }

    /// Cards go on the chain one at a time, so their player orders those that differ (303.2).
    fn orders_plays(&self, events: &[Event]) -> Option<PlayerId> {
        let card = |event: &Event| event.object().map(|id| self.at(id.slot).printed);
        let (first, others) = events.split_first()?;
        first.by.filter(|_| others.iter().any(|other| card(other) != card(first)))
    }

    pub(crate) fn apply_play(&mut self, id: ObjectId, event: &mut Event, cause: &Cause<'l>) -> Reads {
        if let Some(Details::Queue(order)) = cause.details.as_deref() {
            self.queue(id, event, order, cause);
        } else if let Some(location) = self.on_board(id).map(|permanent| permanent.location) {
            // A replacement may have had it enter somewhere else.
            (event.to, event.at) = (location.map_or(End::None, End::At), location);
        }
        Reads::empty()
    }

    pub(crate) fn continue_placing(&mut self, mut placing: Box<Placing<'l>>) {
        let mut answer = self.reply();
        while let Some(event) = placing.events.get_mut(placing.placed) {
            let Some((token, player)) = event.object().and_then(|id| self.object(id)).zip(event.by) else { break };
            let (source, places) = (token.id, self.places_to_play(token, player, placing.order));
            event.at = match answer.take() {
                Some(Answer::Place(to)) => Some(to),
                _ if places.len() > 1 => {
                    self.stack.push(Frame::Place(placing));
                    return self.ask_among(
                        player,
                        Question::Location,
                        Some(source),
                        places.into_iter().map(Answer::Place),
                    );
                }
                _ => places.first().copied(),
            };
            event.to = event.at.map_or(End::None, End::At);
            placing.placed += 1;
        }
        self.propose(placing.events, placing.cause);
    }
}
