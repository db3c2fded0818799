//! What a player's runes come to. It is kept up to date as they come, go, and are exhausted or readied, and is counted
//! anew whenever the layers are applied from nothing, which is when a rune can change its domain or its controller.

use rift_ir::{CardType, Zone};

use super::Funds;
use super::resources::power_of;
use crate::object::type_bit;
use crate::{Flags, Game, Object, PlayerId, Slot};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuneCount {
    ready: i16,
    /// By the kind of Power that they add.
    kinds: [i16; 8],
}

impl RuneCount {
    /// Counts a rune that has come, or with -1 one that goes.
    #[inline]
    pub fn add(&mut self, rune: &Object, times: i16) {
        self.ready += if rune.has(Flags::EXHAUSTED) { 0 } else { times };
        self.kinds[power_of(rune)] += times;
    }

    /// A ready rune gives both its Energy and its Power (164.2).
    #[inline]
    pub fn funds(&self) -> Funds {
        Funds { energy: self.ready.into(), power: self.kinds.map(|count| count.clamp(0, u8::MAX.into()) as u8) }
    }
}

impl Game<'_> {
    /// What a player's pool and runes come to.
    #[inline(never)]
    pub(crate) fn means(&self, player: PlayerId) -> Funds {
        let own = &self.players[player.index()];
        if own.pool.bottomless {
            return Funds { energy: i32::MAX, power: [u8::MAX; 8] };
        }
        let mut funds = own.pool.funds;
        funds.add(own.rune_count.funds());
        funds
    }

    /// Whether an object is listed among its controller's runes.
    #[inline(always)]
    pub(crate) fn is_rune_in_play(&self, object: &Object) -> bool {
        object.zone == Zone::Board && self.library.definition(object.printed).types == type_bit(CardType::Rune)
    }

    /// Exhausts or readies an object that may be a rune.
    #[inline]
    pub(crate) fn set_exhausted(&mut self, slot: Slot, is_exhausted: bool) {
        let object = self.at(slot);
        if object.has(Flags::EXHAUSTED) != is_exhausted {
            if self.is_rune_in_play(object) {
                let player = object.controller.index();
                self.players[player].rune_count.ready += if is_exhausted { -1 } else { 1 };
            }
            self.at_mut(slot).flags.toggle(Flags::EXHAUSTED);
        }
    }

    /// Exhausts some of a player's ready runes.
    pub(super) fn exhaust_runes(&mut self, player: PlayerId, runes: &[Slot]) {
        runes.iter().for_each(|&slot| self.at_mut(slot).flags |= Flags::EXHAUSTED);
        self.players[player.index()].rune_count.ready -= runes.len() as i16;
    }

    pub(crate) fn ready_runes(&mut self, player: PlayerId) {
        let own = &mut self.players[player.index()];
        own.runes.iter().for_each(|slot| self.objects[slot.index()].flags.remove(Flags::EXHAUSTED));
        own.rune_count.ready = own.runes.len() as i16;
    }

    pub(crate) fn recount_runes(&mut self) {
        for index in 0..self.players.len() {
            self.players[index].rune_count = self.count_runes(&self.players[index].runes);
        }
    }

    pub(crate) fn has_stale_rune_count(&self) -> bool {
        self.players.iter().any(|player| player.rune_count != self.count_runes(&player.runes))
    }

    fn count_runes(&self, runes: &[Slot]) -> RuneCount {
        let mut count = RuneCount::default();
        runes.iter().for_each(|&slot| count.add(self.at(slot), 1));
        count
    }
}
