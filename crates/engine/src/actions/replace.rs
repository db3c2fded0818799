//! Replacing an object with a token, and swapping it back (439).

use rift_ir::{Action, Name, Selector, Zone};

use super::game_action::about;
use crate::{Entry, Flags, Game, ObjectId};

impl Game<'_> {
    /// Replaces objects with a token, or swaps back what they replaced. They keep their ids and their state (439.1).
    pub fn replace_objects(&mut self, objects: &Selector, token: Option<Name>) -> bool {
        let things = self.scope().things(objects);
        let ids: Vec<_> = things.iter().filter_map(|thing| Some(self.on_board(thing.entity.object()?)?.id)).collect();
        let mut any = false;
        for id in ids {
            let replaced = match token.and_then(|token| self.library.token(token)) {
                Some(card) => Some(card).inspect(|_| self.set_aside(id)),
                None => self.take_back(id),
            };
            if let Some(card) = replaced {
                self.reprint(id, card);
                self.log(|| Entry::Became { object: id, card });
                self.record(&about(self.at(id.slot), self.scope().event(Action::Put)), &self.cause(None));
                any = true;
            }
        }
        self.witness_changes();
        any
    }

    /// The replaced card waits in banishment. A token just stops existing (439.5, 439.6).
    fn set_aside(&mut self, id: ObjectId) {
        let object = *self.at(id.slot);
        if !object.has(Flags::TOKEN) {
            let waiting = self.spawn(object.printed, object.owner, Zone::Banishment);
            self.replaced.push((id, waiting));
        }
    }

    fn take_back(&mut self, id: ObjectId) -> Option<crate::CardId> {
        let index = self.replaced.iter().position(|&(token, waiting)| token == id && self.object(waiting).is_some())?;
        let (_, waiting) = self.replaced.remove(index);
        let card = self.at(waiting.slot).printed;
        self.cease(waiting);
        Some(card)
    }
}
