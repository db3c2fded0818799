//! The effect that is running: its choices, its costs and its variables.
//!
//! Everything here acts for the context on top, which is that of the effect being stepped.

mod choose;
pub(crate) mod cost;
mod tied;
mod variables;

pub(crate) use choose::Chooser;
pub(crate) use tied::Tie;

use rift_ir::Action;

use crate::context::{Context, Cursor};
use crate::events::{Cause, Details};
use crate::machine::Frame;
use crate::query::Scope;
use crate::{Entry, Event, Events, Game, How, ObjectId, PlayerId};

impl<'l> Game<'l> {
    /// The game as the running effect reads it.
    pub fn scope(&self) -> Scope<'_, 'l> {
        match self.contexts.last() {
            Some(context) => self.scope_with(context.head, &context.bindings.things),
            None => self.rules_scope(),
        }
    }

    /// Has a step of an effect taken before anything that is waiting now.
    pub fn push(&mut self, cursor: Cursor<'l>) {
        self.stack.push(Frame::Effect(cursor));
    }

    /// The spell, ability or object whose effect is running.
    pub fn running(&self) -> Option<ObjectId> {
        self.contexts.last()?.head.means()
    }

    pub(crate) fn update(&mut self, change: impl FnOnce(&mut Context<'l>)) {
        if let Some(context) = self.contexts.last_mut() {
            change(context);
        }
    }

    pub(crate) fn cause(&self, details: Option<Details<'l>>) -> Cause<'l> {
        Cause { context: self.contexts.len().checked_sub(1), details: details.map(Box::new) }
    }

    /// Proposes the running effect's simultaneous events. Returns whether any of them is possible.
    pub fn commit(&mut self, events: Events) -> bool {
        let any = events.iter().any(|event| self.is_possible(event));
        self.propose(events, self.cause(None));
        any
    }

    /// The performer gains or loses points or XP, or wins.
    pub fn affect_performer(&mut self, action: Action, amount: i32) -> bool {
        let scope = self.scope();
        let event = scope.performer().map(|_| Event { amount, ..scope.event(action) });
        self.commit(event.into_iter().collect())
    }

    /// Gives a player the next turn (735).
    pub fn add_turn(&mut self, player: PlayerId) {
        self.turn.extra.push(player);
        self.log(|| Entry::ExtraTurn { player });
    }
}

impl Scope<'_, '_> {
    /// An event that the running effect causes.
    pub(crate) fn event(&self, action: Action) -> Event {
        Event { with: self.head.means(), how: How::BY_EFFECT, ..Event::by(action, self.decider()) }
    }
}
