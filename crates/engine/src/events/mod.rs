//! The one path for everything that happens. A game action proposes a batch of simultaneous events; prohibitions,
//! applied costs and replacements apply (367-375); the rest happens; and then triggers are looked for (383.2.c).

mod applied_cost;
mod candidate;
mod event;
mod history;
mod instance;
mod order;
mod perform;
mod prohibition;
mod replace;
mod trigger;

use smallvec::SmallVec;

pub use event::{End, Event, How};
pub(crate) use history::{EarlierTurns, Record};
pub(crate) use order::BatchOrder;
pub(crate) use prohibition::Capping;
pub(crate) use replace::Batch;
pub(crate) use trigger::{Triggered, Triggers};

use crate::context::Bindings;
use crate::layers::{Expiry, Instance};
use crate::library::Actions;
use crate::play::{Funds, Order};
use crate::{Game, ObjectId, PlayerId};

pub type Events = SmallVec<[Event; 2]>;

/// What a batch of events needs besides the events.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cause<'l> {
    /// The running effect that proposed it, as an index into the contexts.
    pub context: Option<usize>,
    pub details: Option<Box<Details<'l>>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Details<'l> {
    /// How the cards that are put on the chain are to be played.
    Queue(Order<'l>),
    /// The card being played: its own abilities, and what its play effects inherit.
    Play {
        own: Vec<Instance<'l>>,
        bindings: Bindings<'l>,
        /// What the cost of each of its keywords bound, for that keyword's own play effects.
        by_keyword: Vec<(crate::KeywordId, Bindings<'l>)>,
        hidden_at: Option<u8>,
    },
    /// How long the Might that is given lasts, and the limits that a replacement of it inherits (375).
    Might(Expiry<'l>, std::ops::RangeInclusive<i32>),
    /// How long a status is given for, if not for as long as its definition says.
    Status(Expiry<'l>),
    /// What an action of the set's does.
    Text(&'l rift_ir::ActionText),
    Resources(Funds, Option<&'l rift_ir::Spending>),
    /// The cards that are to be searched, and the variable for those that are.
    Search {
        cards: crate::Things,
        var: rift_ir::Var,
    },
}

/// The latest damage to a unit since the last cleanup, which its death is attributed to (429.5.c).
#[derive(Clone, Copy, Debug)]
pub(crate) struct RecentDamage {
    pub unit: ObjectId,
    pub by: Option<PlayerId>,
    pub with: Option<ObjectId>,
    pub through: Option<ObjectId>,
    pub how: How,
}

impl<'l> Cause<'l> {
    pub fn own(&self) -> &[Instance<'l>] {
        if let Some(Details::Play { own, .. }) = self.details.as_deref() { own } else { &[] }
    }
}

impl<'l> Game<'l> {
    /// Proposes events that the rules cause.
    #[inline]
    pub(crate) fn happen(&mut self, events: impl IntoIterator<Item = Event>) {
        self.happen_all(events.into_iter().collect());
    }

    #[inline(always)]
    pub(crate) fn happen_all(&mut self, events: Events) {
        self.propose(events, Cause::default());
    }

    /// Whether an event's subject has an ability about that happening to itself.
    #[inline]
    fn is_self_watched(&self, event: &Event) -> bool {
        event.object().is_some_and(|id| self.definition(self.at(id.slot)).text.watches_self.meets(event.actions()))
    }

    /// Proposes simultaneous events. They happen at once if nothing can step in, and otherwise from a frame.
    #[inline(always)]
    pub(crate) fn propose(&mut self, events: Events, cause: Cause<'l>) {
        if !events.is_empty() {
            self.propose_some(events, cause);
        }
    }

    #[inline(always)]
    fn propose_some(&mut self, events: Events, cause: Cause<'l>) {
        match if self.by_hand.is_empty() { None } else { self.orderer(&events) } {
            Some(player) => self.begin_batch_order(player, events, cause),
            None => self.propose_in_order(events, cause),
        }
    }

    fn propose_in_order(&mut self, mut events: Events, cause: Cause<'l>) {
        let mut actions = Actions::default();
        if !events.iter().inspect(|event| actions |= event.actions()).all(|event| self.is_possible(event)) {
            events.retain(|event| self.is_possible(event));
            if events.is_empty() {
                return;
            }
            actions = actions_of(&events);
        }
        let replaces_self = |event: &Event| {
            event.object().is_some_and(|id| self.definition(self.at(id.slot)).text.replaces_self)
                && self.is_self_watched(event)
        };
        let is_intercepted = self.layers.summary.intercepts.meets(actions)
            || (self.self_watched.meets(actions) && events.iter().any(replaces_self));
        if is_intercepted || !cause.own().is_empty() {
            self.drop_forbidden(events, cause);
        } else {
            self.perform(&mut events, &cause);
        }
    }
}

#[inline]
pub(crate) fn actions_of(events: &[Event]) -> Actions {
    events.iter().fold(Actions::default(), |actions, event| actions | event.actions())
}
