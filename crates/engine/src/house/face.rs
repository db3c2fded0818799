//! Cards with two faces. A card shows its front everywhere but on the board, and is the same object when it turns over.

use crate::library::{Definition, Reads};
use crate::{Event, Game, How, Object, ObjectId};

impl<'l> Game<'l> {
    /// The back of the card that an object is, whatever it has become a copy of.
    pub(crate) fn back_of(&self, object: &Object) -> Option<&'l Definition<'l>> {
        self.library.definition(object.printed).back.map(|back| self.library.definition(back))
    }

    /// Turns an object to its other face, if it has one.
    #[cold]
    pub(crate) fn turn_over(&mut self, id: ObjectId) -> Reads {
        let Some(back) = self.back_of(self.at(id.slot)) else { return Reads::empty() };
        self.self_watched |= back.text.watches_self;
        let object = &mut self.objects[id.slot.index()];
        object.is_transformed ^= true;
        // What has become a unit contests where it stands.
        object.types = self.library.face_up(object).types;
        self.layers.note_new_types();
        self.contest(id);
        Reads::STRUCTURE
    }

    /// The entering of an object, changed so that it shows its back. A unit enters exhausted, and a gear ready.
    pub(crate) fn entering_transformed(&self, mut event: Event) -> Event {
        let object = event.object().and_then(|id| self.object(id)).filter(|_| !event.how.contains(How::TRANSFORMED));
        if let Some((front, back)) = object.and_then(|it| Some((it, self.back_of(it)?))) {
            event.how |= How::TRANSFORMED;
            let is_unit = back.card.types.contains(&rift_ir::CardType::Unit);
            if is_unit != front.is_unit() {
                event.how.set(How::EXHAUSTED, is_unit);
            }
        }
        event
    }
}
