//! What has happened. Only the actions that some card in the game looks back at are kept.

use rift_ir::Action;

use crate::library::{Actions, Definition, Reads};
use crate::query::{Moment, Seen};
use crate::{Event, Game, How, Object};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub event: Event,
    /// The subject as it then was.
    pub subject: Option<Object>,
    pub moment: Moment,
    /// The same for simultaneous events.
    pub batch: u32,
}

/// The history that outlasts its turn, in a game where some card counts over the whole game.
#[derive(Clone, Debug, Default)]
pub(crate) struct EarlierTurns {
    actions: Actions,
    pub history: Vec<Record>,
    /// What left the board or the chain, which those events may have been done with.
    pub past: Vec<Object>,
}

impl EarlierTurns {
    pub fn of(actions: Actions) -> Option<Box<Self>> {
        (actions != Actions::default()).then(|| Box::new(Self { actions, ..Self::default() }))
    }
}

impl Record {
    pub fn seen(&self) -> Option<Seen<'_>> {
        self.event.subject.map(|thing| Seen { thing, object: self.subject.as_ref() })
    }
}

impl Game<'_> {
    /// Keeps, from now on, the history that a card reads.
    #[inline(always)]
    pub(crate) fn keep_history_for(&mut self, card: &Definition) {
        self.remembered |= card.history;
        self.keeps_targets |= card.reads_targets;
        if card.copies_items {
            self.house();
        }
        if card.history_of_game != Actions::default() {
            self.earlier_turns.get_or_insert_default().actions |= card.history_of_game;
        }
    }

    #[inline(always)]
    pub(crate) fn record_of(&self, event: Event, batch: u32) -> Record {
        let present = event.subject.filter(|it| it.was.is_none()).and_then(|it| self.object(it.entity.object()?));
        let subject = present.or_else(|| self.rules_scope().see(event.subject?)?.object).copied();
        Record { event, subject, moment: self.moment(), batch }
    }

    pub(crate) fn remember(&mut self, simultaneous: &[Event]) {
        let batch = self.next_serial();
        // That a play has resolved, and not only been finalized, matters to "the Nth time" alone.
        let is_resolved_play = |it: &Event| it.action == Action::Play && !it.how.contains(How::FINALIZED);
        let (remembered, counts_plays) = (self.remembered, self.library.counts_plays);
        let is_read = |it: &&Event| remembered.meets(it.actions()) && (counts_plays || !is_resolved_play(it));
        for &event in simultaneous.iter().filter(is_read) {
            self.history.push(self.record_of(event, batch));
        }
        self.touch(Reads::HISTORY);
    }

    /// Notes an event of a position that is set up by hand.
    pub(crate) fn remember_earlier(&mut self, event: Event) {
        let finalized = (event.action == Action::Play).then_some(Event { how: How::FINALIZED, ..event });
        for event in finalized.into_iter().chain([event]) {
            let batch = self.next_serial();
            self.history.push(self.record_of(event, batch));
        }
        self.touch(Reads::HISTORY);
    }

    /// Forgets what is only known for the turn.
    pub(crate) fn forget_turn(&mut self) {
        match &mut self.earlier_turns {
            Some(earlier) => {
                earlier.history.extend(self.history.iter().filter(|it| earlier.actions.meets(it.event.actions())));
                earlier.past.extend(&self.past);
            }
            None => self.fighters.clear(),
        }
        self.history.clear();
        // A delayed ability goes on reading what it saw leave the board as that last was (359.3.f.3.a).
        let looked_back_at = |object: &Object| {
            let mut things =
                self.delayed.iter().flat_map(|it| it.bindings.things.iter().map(|it| it.thing).chain([it.head.source]));
            things.any(|thing| thing.was.is_some() && thing.seen() == Some(object.id))
        };
        if self.delayed.is_empty() {
            self.past.clear();
        } else {
            self.past.retain(looked_back_at);
        }
        if self.earlier_turns.is_none() {
            self.past_targets.clear();
        }
        self.house.iter_mut().for_each(|house| house.forget_turn());
        self.left_behind.clear();
        self.uses.clear();
    }
}
