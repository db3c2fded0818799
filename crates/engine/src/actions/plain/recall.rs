//! Recalling returns a permanent to its base, and is not a move.

use super::PlainAction;
use crate::library::Reads;
use crate::{End, Event, Game, Location, Object, ObjectId};

pub(super) struct Recall;

impl PlainAction for Recall {
    fn describe(object: &Object, event: Event) -> Event {
        Event { to: End::At(Location::Base(object.controller)), ..event }
    }

    fn is_possible(_: &Game, event: &Event, object: &Object) -> bool {
        object.can_go_to(event.to)
    }

    fn apply(game: &mut Game, id: ObjectId, event: &mut Event) -> Reads {
        game.move_object(id, event.to)
    }
}
