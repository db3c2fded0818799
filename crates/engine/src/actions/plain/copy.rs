//! Copying puts a copy of a spell or an ability on the chain.

use super::PlainAction;
use crate::library::Reads;
use crate::{End, Event, Game, Object, ObjectId};

pub(super) struct Copy;

impl PlainAction for Copy {
    fn is_possible(game: &Game, _: &Event, object: &Object) -> bool {
        game.original(object).is_some()
    }

    fn apply(game: &mut Game, id: ObjectId, event: &mut Event) -> Reads {
        event.to = event.by.and_then(|player| game.copy_item(id, player)).map_or(End::None, End::Host);
        Reads::empty()
    }
}
