//! Copy effects (446, 479.1).

use super::{Fixed, Instance, Modification};
use crate::library::Leaf;
use crate::{CardId, Game, ObjectId, Slot};

impl<'l> Fixed<'l> {
    /// Whether it is text that a token was created with (184.3), or a copy of such text. Nothing else lacks a grantor.
    fn is_copyable(self) -> bool {
        matches!(self, Self::Gain { grantor: None, .. })
    }

    pub(super) fn granted_by(self, grantor: Option<ObjectId>) -> Self {
        if let Self::Gain { leaf, value, .. } = self { Self::Gain { leaf, value, grantor } } else { self }
    }
}

impl<'l> Game<'l> {
    /// The copyable text that an object has besides that of its card (479.1.b.1).
    pub(super) fn created_with(&self, id: ObjectId) -> impl Iterator<Item = Fixed<'l>> {
        let own = self.modifications.iter().enumerate().filter(move |(_, it)| it.to == id && it.change.is_copyable());
        own.filter(|&(index, _)| !self.is_copied_over(index)).map(|(_, it)| it.change)
    }

    /// Whether a modification is copyable text that a later copy effect has replaced.
    #[inline]
    pub(super) fn is_copied_over(&self, index: usize) -> bool {
        let Modification { to, change, .. } = self.modifications[index];
        let is_copy = |later: &Modification| later.to == to && matches!(later.change, Fixed::Copy(_));
        change.is_copyable() && self.modifications[index..].iter().any(is_copy)
    }

    /// Applies a passive's copy effect, once the object's own text has been gathered.
    pub(super) fn become_copy(&mut self, slot: Slot, card: CardId) {
        let object = *self.at(slot);
        self.lose(slot, |it| it.grantor.is_none());
        let definition = self.library.definition(card);
        self.at_mut(slot).take_traits(definition);
        self.at_mut(slot).tags |= object.tags;
        let kept = self.layers.instances.iter().filter(|it| it.source == object.id);
        let kept = kept.filter_map(Instance::as_keyword).collect();
        self.at_mut(slot).keywords |= kept;
        self.gain_all(&definition.text.leaves, slot);
        self.layers.has_new_types = true;
    }

    /// Each time that an ability is copied or given it is a new one, which has not been used and has chosen no mode.
    pub(super) fn forget_uses(&mut self, to: ObjectId, change: Fixed<'l>) {
        let (leaves, grantor): (&[Leaf], _) = match change {
            Fixed::Copy(card) => (&self.library.definition(card).text.leaves, None),
            Fixed::Gain { leaf, grantor, .. } => (std::slice::from_ref(leaf), grantor),
            _ => return,
        };
        if self.uses.is_empty() && self.spent_modes.is_empty() {
            return;
        }
        for outer in leaves {
            outer.each(&mut |leaf| {
                let key = Instance { grantor, ..Instance::new(leaf, to) }.key();
                self.uses.retain(|&used| used != key);
                self.spent_modes.retain(|&(chooser, ..)| chooser != key);
            });
        }
    }
}
