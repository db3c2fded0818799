//! What has happened this turn. Only the actions that some card in the game looks back at are kept.

use rift_ir::Action;

use crate::library::Reads;
use crate::query::Moment;
use crate::{Event, Game, How, Object};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub event: Event,
    /// The subject as it then was.
    pub subject: Option<Object>,
    pub moment: Moment,
}

impl Game<'_> {
    pub(crate) fn remember(&mut self, event: Event) {
        let subject = event.subject.and_then(|thing| self.rules_scope().see(thing)?.object.copied());
        self.history.push(Record { event, subject, moment: self.moment() });
        self.touch(Reads::HISTORY);
    }

    /// Notes an event of a position that is set up by hand.
    pub(crate) fn remember_earlier(&mut self, event: Event) {
        if event.action == Action::Play {
            self.remember(Event { how: How::FINALIZED, ..event });
        }
        self.remember(event);
    }
}
