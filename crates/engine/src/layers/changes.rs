//! What applying the layers has changed, for triggers and for the trace.

use rift_ir::{Action, MIGHTY};

use crate::{Entry, Event, Flags, Game, Object};

/// The largest number that card text can state.
const HIGHEST_NAMED: i32 = 999;

impl Game<'_> {
    /// Finds the values that units' Might has just risen to (709). A damaged unit may now have lethal damage.
    /// The first so many on the board are known to be `unchanged`.
    pub(super) fn find_rises(&mut self, unchanged: usize) {
        let is_watched = self.watches(Action::Reach);
        for slot in &self.board[unchanged..] {
            let object = &mut self.objects[slot.index()];
            self.cleanup_due |= object.damage > 0;
            if object.might == object.last_might && !object.has(Flags::ARRIVING) {
                continue;
            }
            let risen = std::mem::replace(&mut object.last_might, object.might).clamp(0, HIGHEST_NAMED) + 1
                ..=object.might.min(HIGHEST_NAMED);
            if is_watched && object.is_unit() && !object.has(Flags::ARRIVING) {
                let reach = Event { subject: Some(object.id.into()), at: object.location, ..Event::of(Action::Reach) };
                let named = risen.filter(|&amount| amount == MIGHTY || self.names_mights);
                self.changes.extend(named.map(|amount| Event { amount, ..reach }));
            }
            object.flags.remove(Flags::ARRIVING);
        }
    }

    pub(super) fn log_changes(&self, old: &Object) {
        let Some(new) = self.object(old.id) else { return };
        if new.card != old.card {
            self.log(|| Entry::Became { object: new.id, card: new.card });
        }
        if new.might != old.might && new.is_unit() {
            self.log(|| Entry::Might { unit: new.id, from: old.might, to: new.might });
        }
        for (id, keyword) in self.library.keywords() {
            match (old.has_keyword(id), new.has_keyword(id)) {
                (false, true) => self.log(|| Entry::Gained { object: new.id, keyword }),
                (true, false) => self.log(|| Entry::Lost { object: new.id, keyword }),
                _ => {}
            }
        }
    }
}
