//! Detaching a card from its host. It stays where it is until the next cleanup (323.6).

use super::PlainAction;
use crate::library::Reads;
use crate::{End, Event, Game, Object, ObjectId};

pub(super) struct Detach;

impl PlainAction for Detach {
    fn describe(object: &Object, event: Event) -> Event {
        Event { from: object.host().map_or(End::None, End::Host), ..event }
    }

    fn is_possible(_: &Game, _: &Event, object: &Object) -> bool {
        object.host().is_some()
    }

    fn apply(game: &mut Game, id: ObjectId, _: &mut Event) -> Reads {
        game.at_mut(id.slot).link = None;
        game.cleanup_due = true;
        Reads::STRUCTURE
    }
}
