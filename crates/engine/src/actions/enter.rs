//! A permanent or a rune entering the board.

use rift_ir::{Action, Zone};

use crate::library::Reads;
use crate::{Event, Flags, Game, How, Location, ObjectId};

impl Game<'_> {
    pub(crate) fn enter(&mut self, id: ObjectId, to: Location, event: &mut Event) -> Reads {
        if event.action == Action::Channel {
            event.subject = Some(self.change_zone(id, Zone::Board));
            self.at_mut(id.slot).location = Some(to);
        } else {
            self.land(id, to);
        }
        self.at_mut(id.slot).flags.set(Flags::EXHAUSTED, event.how.contains(How::EXHAUSTED));
        Reads::empty()
    }
}
