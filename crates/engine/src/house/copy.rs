//! Copying a spell or an ability. The copy has the same choices, is not played, and ceases to exist when it leaves the
//! chain, as a token does.

use rift_ir::Zone;

use crate::context::Head;
use crate::play::Item;
use crate::{Flags, Game, Object, ObjectId, PlayerId};

impl<'l> Game<'l> {
    /// What a copy of an object would be made from. "When you play a spell" triggers once the spell has resolved
    /// (420.4.a), so a card that has just left the chain is copied as it last was there.
    pub(crate) fn original(&self, object: &Object) -> Option<(&Object, &Item<'l>)> {
        let has_just_left = |item: &&Item<'l>| item.id.next_life() == object.id;
        let item = self.item(object.id).or_else(|| self.house.as_ref()?.past_items.iter().rfind(has_just_left))?;
        let original = self.last_known(item.id)?;
        (item.is_finalized() && !original.is_permanent()).then_some((original, item))
    }

    /// Puts a copy on the chain, finalized and under a player's control.
    pub(crate) fn copy_item(&mut self, id: ObjectId, player: PlayerId) -> Option<ObjectId> {
        let (original, item) = self.original(self.object(id)?)?;
        let (original, item) = (*original, item.clone());
        let is_ability = original.has(Flags::ABILITY);
        let copy = if is_ability {
            self.allocate(Object { owner: player, controller: player, keeper: player, ..original })
        } else {
            let copy = self.spawn(original.card, player, Zone::Chain);
            let object = self.at_mut(copy.slot);
            object.flags |= Flags::TOKEN | (original.flags & (Flags::PAID | Flags::PAID_KEYWORD));
            (object.paid, object.location) = (original.paid, original.location);
            copy
        };
        let source = if is_ability { item.head.source } else { copy.into() };
        let head = Head { source, ..item.head.controlled_by(player) };
        let mut made = Item::new(copy, head, item.leaf);
        (made.bindings, made.runs, made.at, made.pending) = (item.bindings, item.runs, item.at, None);
        self.push_item(made, false);
        self.house().copies.push(copy);
        Some(copy)
    }

    #[inline]
    pub(crate) fn is_copy(&self, id: ObjectId) -> bool {
        self.house.as_ref().is_some_and(|house| house.copies.contains(&id))
    }

    /// Keeps the choices of an item that is leaving the chain.
    #[cold]
    pub(crate) fn keep_item(&mut self, id: ObjectId) {
        let item = self.item(id).cloned();
        self.house().past_items.extend(item);
    }
}
