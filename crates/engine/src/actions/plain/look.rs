//! Looking shows a card to one player.

use super::PlainAction;
use crate::library::Reads;
use crate::{Event, Game, ObjectId};

pub(super) struct Look;

impl PlainAction for Look {
    fn apply(game: &mut Game, id: ObjectId, event: &mut Event) -> Reads {
        event.by.into_iter().for_each(|player| game.at_mut(id.slot).shown_to.add(player));
        game.showing = true;
        Reads::empty()
    }
}
