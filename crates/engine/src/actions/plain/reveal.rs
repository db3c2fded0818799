//! Revealing shows a card to every player until the end of the resolution (425.1.a.3).

use super::PlainAction;
use crate::library::Reads;
use crate::{Event, Game, ObjectId};

pub(super) struct Reveal;

impl PlainAction for Reveal {
    fn apply(game: &mut Game, id: ObjectId, _: &mut Event) -> Reads {
        game.at_mut(id.slot).shown_to.0 |= game.seated.0;
        game.showing = true;
        Reads::empty()
    }
}
