//! Counters and statuses in the layers: the text that they give, and who has which status.

use std::num::NonZeroU16;

use rift_ir::{Action, Zone};

use super::{Expiry, Instance};
use crate::library::Reads;
use crate::{CardId, End, Entity, Event, Flags, Game, MarkId, Object, ObjectId, PlayerId, Slot};

/// With more counters than this that each give text to one holder, the game stops with a fault.
const MAX_TEXTS: i32 = 5000;

impl Instance<'_> {
    /// Whether two are the same ability, which one holder has from two of its counters.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        let is_own = |it: &Self| it.delayed.is_none() && it.grantor.is_none_or(|by| by.slot == it.source.slot);
        self.leaf.id == other.leaf.id && self.source == other.source && is_own(self) && is_own(other)
    }
}

impl<'l> Game<'l> {
    /// Gives each holder the text of its counters and given statuses, and that of each derived status under its gate.
    #[inline(never)]
    pub(super) fn collect_marks(&mut self) {
        let Some(marks) = &mut self.marks else { return };
        marks.granted.clear();
        let with_text = marks.with_text.clone();
        if with_text.is_empty() {
            return;
        }
        for holder in self.holders() {
            for &id in &with_text {
                let Some(seen) = self.holder(holder).filter(|&seen| self.can_hold(seen, id)) else { continue };
                let times = match self.library.mark(id) {
                    mark if mark.is_derived() => 1,
                    mark if mark.definition.is_counter() => self.held(seen, id),
                    _ => self.was_given(holder, id).into(),
                };
                self.gain_text(holder, id, times);
            }
        }
    }

    /// A passive gives an object a status.
    pub(super) fn grant_status(&mut self, object: ObjectId, id: MarkId) {
        let holder = Entity::Object(object);
        let is_new = self.holder(holder).is_some_and(|seen| self.can_hold(seen, id) && !self.is_marked(seen, id));
        if let Some(marks) = self.marks.as_mut().filter(|_| is_new) {
            marks.granted.push((holder, id));
            self.gain_text(holder, id, 1);
        }
    }

    fn gain_text(&mut self, holder: Entity, id: MarkId, times: i32) {
        let mark = self.library.mark(id);
        let card = if holder.player().is_some() { mark.player_card } else { mark.object_card };
        let leaves = &self.library.definition(card).text.leaves;
        if leaves.is_empty() || times == 0 {
            return;
        }
        if times > MAX_TEXTS {
            return self.fail_with_too_many("counters");
        }
        let source = match holder {
            Entity::Object(object) => object,
            Entity::Player(player) => self.stand_in(player, card),
            _ => return,
        };
        self.note_touched(source.slot);
        for nth in 0..times as u16 {
            // Each counter's abilities are its own. What tells them apart is a life that their holder never has.
            let grantor = NonZeroU16::new(nth.wrapping_neg()).map(|life| ObjectId { life, ..source });
            leaves.iter().for_each(|leaf| self.gain(Instance { grantor, ..Instance::new(leaf, source) }, Zone::Board));
        }
    }

    /// Every ability has an object as its source. For a player's it is one that is in no zone, and bears the mark's name.
    fn stand_in(&mut self, player: PlayerId, card: CardId) -> ObjectId {
        let is_it = |object: &&Object| (object.printed, object.owner) == (card, player) && !object.has(Flags::ABILITY);
        self.objects.iter().find(is_it).map(|object| object.id).unwrap_or_else(|| {
            let id = ObjectId { slot: Slot(self.objects.len() as u16), life: NonZeroU16::MIN };
            let object = Object::new(id, self.library.definition(card), player, Zone::Banishment);
            self.objects.push(Object { flags: Flags::TOKEN | Flags::GONE, ..object });
            id
        })
    }

    /// Notes who has each status now. A change that no event has made is one that triggers have yet to see (370.1.a).
    #[inline(never)]
    pub(super) fn find_statuses(&mut self) {
        let holders = self.holders();
        let Some(marks) = &mut self.marks else { return };
        marks.given.retain(|given| holders.contains(&given.holder));
        let (statuses, known) = (marks.statuses.clone(), std::mem::replace(&mut marks.known, marks.statuses.len()));
        for holder in holders {
            for (index, &id) in statuses.iter().enumerate() {
                let Some(seen) = self.holder(holder) else { continue };
                let has = self.is_marked(seen, id);
                if has == (self.held(seen, id) > 0) {
                    continue;
                }
                // What enters the board with a status does not come to have it, as with Mighty (709).
                if index < known && !seen.object.is_some_and(|object| object.has(Flags::ARRIVING)) {
                    let like = Event::of(if has { Action::Mark } else { Action::UNMARK });
                    let (subject, at) = (Some(holder.into()), seen.location());
                    self.changes.push(Event { subject, at, amount: 1, to: End::Mark(id), ..like });
                }
                self.set_held(holder, id, has.into());
            }
        }
    }

    /// Ends the givings of statuses whose time is up.
    #[inline(never)]
    pub(super) fn end_statuses(&mut self, ends: &dyn Fn(&Self, &Expiry<'l>) -> bool) -> Reads {
        let ended: Vec<_> = self.marks.iter().flat_map(|it| &it.given).map(|it| ends(self, &it.expiry)).collect();
        let mut each = ended.iter();
        self.marks.iter_mut().for_each(|marks| marks.given.retain(|_| each.next() != Some(&true)));
        if ended.contains(&true) { Reads::STRUCTURE } else { Reads::empty() }
    }
}
