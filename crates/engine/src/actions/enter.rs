//! A permanent or a rune entering the board.

use rift_ir::{Action, Zone};

use crate::library::Reads;
use crate::{Event, Game, How, Location, ObjectId};

impl Game<'_> {
    pub(crate) fn enter(&mut self, id: ObjectId, to: Location, event: &mut Event) -> Reads {
        if event.action == Action::Channel {
            event.subject = Some(self.change_zone(id, Zone::Board));
            self.at_mut(id.slot).location = Some(to);
        } else if self.at(id.slot).zone == Zone::Banishment {
            self.come_back(id, to, event);
        } else {
            self.land(id, to);
        }
        self.set_exhausted(id.slot, event.how.contains(How::EXHAUSTED));
        if event.how.contains(How::TRANSFORMED) { self.turn_over(self.at(id.slot).id) } else { Reads::empty() }
    }
}
