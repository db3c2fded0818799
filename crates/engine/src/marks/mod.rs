//! The counters (741) and statuses that sets define. A game in which none can matter has no [`Marks`].

mod counting;
mod event;
mod instruction;

pub(crate) use counting::Counting;
use rift_ir::{CounterKind, Name, Zone};
use smallvec::SmallVec;

use crate::context::Head;
use crate::layers::Expiry;
use crate::library::{Index, Reads};
use crate::query::Seen;
use crate::{Entity, Game, MarkId};

/// What one holder has, as a place in [`Marks::sets`]. A copy of an object therefore keeps what it then had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MarkSet(u32);

#[derive(Clone, Debug, Default)]
pub(crate) struct Marks<'l> {
    /// Every set but the empty one that a holder has had, each in the order of its marks. A status counts as one.
    sets: Vec<SmallVec<[(MarkId, i32); 2]>>,
    /// The marks that can matter in this game, and those of them that are statuses or have text.
    awake: Vec<MarkId>,
    pub statuses: Vec<MarkId>,
    pub with_text: Vec<MarkId>,
    /// How many of the statuses the layers have already looked for.
    pub known: usize,
    pub has_derived: bool,
    pub given: Vec<Given<'l>>,
    /// The statuses that passives give.
    pub granted: Vec<(Entity, MarkId)>,
}

/// One giving of a status. Its holder has the status until the last of these ends.
#[derive(Clone, Debug)]
pub(crate) struct Given<'l> {
    pub holder: Entity,
    pub status: MarkId,
    pub expiry: Expiry<'l>,
}

/// Some counters of one kind, or a status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Held {
    Counters(Name, i32),
    Status(Name),
}

impl std::fmt::Display for Held {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Counters(name, 1) => write!(f, "1 {name} counter"),
            Self::Counters(name, count) => write!(f, "{count} {name} counters"),
            Self::Status(name) => name.fmt(f),
        }
    }
}

impl<'l> Game<'l> {
    /// Wakes the statuses whose text applies in any game with this library.
    pub(crate) fn wake_ever_present(&mut self) {
        let library: &Index = self.library;
        library.ever_present_marks().iter().for_each(|&mark| self.wake(mark));
    }

    /// Prepares the game for a mark, and for all that it can lead to.
    #[cold]
    pub(crate) fn wake(&mut self, mark: MarkId) {
        let (library, mut waiting) = (self.library, vec![mark]);
        while let Some(id) = waiting.pop() {
            let (marks, mark) = (self.marks.get_or_insert_default(), library.mark(id));
            if marks.awake.contains(&id) {
                continue;
            }
            marks.awake.push(id);
            marks.statuses.extend((!mark.definition.is_counter()).then_some(id));
            if mark.has_text() {
                marks.with_text.insert(marks.with_text.partition_point(|other| *other < id), id);
            }
            marks.has_derived |= mark.is_derived();
            self.unusual_runes |= library.is_on_runes(id);
            for text in [mark.object_card, mark.player_card].map(|card| library.definition(card)) {
                self.keep_history_for(text);
                self.names_mights |= text.names_mights;
                self.opens_zones |= text.opens_zones;
            }
            waiting.extend(&mark.brings);
            self.touch(Reads::STRUCTURE);
        }
    }

    /// The library that it is played with.
    pub fn index(&self) -> &'l Index<'l> {
        self.library
    }

    /// Everything that could hold a mark.
    pub(crate) fn holders(&self) -> Vec<Entity> {
        let runes = self.players.iter().filter(|_| self.unusual_runes).flat_map(|player| &player.runes);
        let objects = self.board.iter().chain(runes).map(|&slot| Entity::Object(self.at(slot).id));
        objects.chain(self.players().map(Entity::Player)).collect()
    }

    /// A player, or an object that is on the board (742).
    pub(crate) fn holder(&self, entity: Entity) -> Option<Seen<'_>> {
        match entity {
            Entity::Object(id) => self.on_board(id).map(Seen::from),
            Entity::Player(player) => Some(player.into()),
            _ => None,
        }
    }

    pub(crate) fn can_hold(&self, seen: Seen<'_>, id: MarkId) -> bool {
        match (seen.thing.entity, seen.object) {
            (Entity::Object(_), Some(object)) if id == MarkId::BUFF => object.is_unit(),
            (Entity::Object(_), Some(object)) => {
                object.zone == Zone::Board && object.types & self.library.mark(id).types != 0
            }
            (Entity::Player(_), _) => self.library.mark_definition(id).is_some_and(|it| it.players.is_some()),
            _ => false,
        }
    }

    fn marks_in(&self, seen: Seen<'_>) -> &[(MarkId, i32)] {
        let MarkSet(place) = match (seen.thing.entity, seen.object) {
            (Entity::Object(_), Some(object)) => object.marks,
            (Entity::Player(player), _) => self.players[player.index()].marks,
            _ => MarkSet::default(),
        };
        self.marks.as_ref().zip(place.checked_sub(1)).map_or(&[], |(marks, place)| &marks.sets[place as usize])
    }

    /// How many of a mark a thing has, or last had. Of a status, it is what the layers last found.
    pub(crate) fn held(&self, seen: Seen<'_>, id: MarkId) -> i32 {
        if id == MarkId::BUFF {
            return seen.object.map_or(0, |object| object.buffs.into());
        }
        self.marks_in(seen).iter().find(|(mark, _)| *mark == id).map_or(0, |(_, count)| *count)
    }

    pub(crate) fn set_held(&mut self, holder: Entity, id: MarkId, count: i32) {
        if let (MarkId::BUFF, Some(unit)) = (id, holder.object()) {
            return self.at_mut(unit.slot).buffs = count.try_into().unwrap_or(u8::MAX);
        }
        let Some(seen) = self.holder(holder) else { return };
        let others = self.marks_in(seen).iter().copied().filter(|(mark, _)| *mark != id);
        let mut held: SmallVec<_> = others.chain((count > 0).then_some((id, count))).collect();
        held.sort_unstable();
        let sets = &mut self.marks.get_or_insert_default().sets;
        let set = MarkSet(if held.is_empty() { 0 } else { sets.len() as u32 + 1 });
        sets.extend((!held.is_empty()).then_some(held));
        match holder {
            Entity::Object(object) => self.at_mut(object.slot).marks = set,
            Entity::Player(player) => self.players[player.index()].marks = set,
            _ => {}
        }
    }

    /// Each kind of these counters that a thing has, and how many.
    fn stacks(&self, seen: Seen<'_>, kind: CounterKind) -> impl Iterator<Item = (MarkId, i32)> {
        let buffs = Some((MarkId::BUFF, self.held(seen, MarkId::BUFF))).filter(|(_, count)| *count > 0);
        self.marks_in(seen).iter().copied().chain(buffs).filter(move |&(id, _)| self.is_of_kind(id, kind))
    }

    fn is_of_kind(&self, id: MarkId, kind: CounterKind) -> bool {
        match kind {
            CounterKind::Any => self.library.is_counter(id),
            CounterKind::Buff => id == MarkId::BUFF,
            CounterKind::Named { name } => self.library.mark_id(name) == Some(id),
        }
    }

    pub(crate) fn counters_of(&self, seen: Seen<'_>, kind: CounterKind) -> i32 {
        self.stacks(seen, kind).fold(0, |sum, (_, count)| sum.saturating_add(count))
    }

    pub(crate) fn was_given(&self, holder: Entity, status: MarkId) -> bool {
        self.marks.iter().flat_map(|marks| &marks.given).any(|it| (it.holder, it.status) == (holder, status))
    }

    /// Whether a thing has a status. Of a present holder that is worked out now, so that the layers can depend on it.
    pub(crate) fn is_marked(&self, seen: Seen<'_>, id: MarkId) -> bool {
        let is_present = |object: &crate::Object| self.object(object.id).is_some_and(|it| std::ptr::eq(it, object));
        if seen.object.is_some_and(|object| !is_present(object)) {
            return self.held(seen, id) > 0;
        }
        let (holder, mark) = (seen.thing.entity, self.library.mark(id));
        if !mark.is_derived() {
            return self.was_given(holder, id) || self.marks.iter().any(|it| it.granted.contains(&(holder, id)));
        }
        let text =
            if seen.object.is_some() { Some(&mark.definition.objects) } else { mark.definition.players.as_ref() };
        let you = self.rules_scope().controller(seen);
        let head = Head { you, performer: you, ..Head::new(holder.into(), you.unwrap_or(self.turn.player)) };
        let condition = text.and_then(|text| text.condition.as_ref()).filter(|_| self.can_hold(seen, id));
        condition.is_some_and(|condition| self.scope_with(head, &[]).holds(condition))
    }

    /// The named counters and the statuses of a player or of an object on the board, in the order of their definitions.
    pub fn marks(&self, holder: Entity) -> Vec<Held> {
        let Some(seen) = self.holder(holder) else { return Vec::new() };
        let held = |id| match (self.library.mark_name(id), self.library.is_counter(id)) {
            (name, true) => Some(self.held(seen, id)).filter(|count| *count > 0).map(|it| Held::Counters(name, it)),
            (name, false) => self.is_marked(seen, id).then_some(Held::Status(name)),
        };
        self.library.mark_ids().filter_map(held).collect()
    }

    /// How many of a holder's counters and given statuses are likely good for it, less those likely bad. Those are
    /// bad that the library's cards mostly give to enemies. No kind counts for more than `most`.
    #[inline]
    pub fn boons(&self, holder: Entity, most: i32) -> i32 {
        let Some(seen) = self.marks.as_ref().and_then(|_| self.holder(holder)) else { return 0 };
        let worth = |&(id, count): &(MarkId, i32)| match self.library.mark(id) {
            mark if mark.is_derived() => 0,
            mark => count.min(most) * if mark.favour < 0 { -1 } else { 1 },
        };
        self.marks_in(seen).iter().map(worth).sum()
    }

    /// A digest of what a holder has, which is 0 for nothing. It is quicker than [`Self::marks`].
    pub fn marks_digest(&self, holder: Entity) -> u64 {
        let held = self.marks.as_ref().and_then(|_| self.holder(holder)).map_or(&[][..], |seen| self.marks_in(seen));
        held.iter()
            .fold(0, |digest, &(id, count)| digest.wrapping_mul(0x1_0000_01b3) ^ (u64::from(id.0) << 32 | count as u64))
    }
}
