//! What must be true of a game whenever it waits for a decision.

use std::hash::{BuildHasher, Hash, Hasher};

use rift_ir::Zone;
use rustc_hash::FxBuildHasher;

use crate::{Flags, Game};

impl Game<'_> {
    /// A digest of what two games that are in step agree on. A traced game numbers its tokens differently, so it has
    /// no ids.
    pub fn outline(&self) -> u64 {
        let looks = |it: &crate::Object| {
            let state = (it.flags.bits(), it.might, it.damage, it.buffs, it.empowered, it.types, it.domains);
            let state = (state, self.marks_digest(crate::Entity::Object(it.id)));
            // The square keeps a change to one object from making up for the opposite change to another.
            FxBuildHasher.hash_one((it.card, it.controller, it.zone, it.location, state)).wrapping_pow(2)
        };
        let mut digest = FxBuildHasher.build_hasher();
        self.objects.iter().filter(|it| !it.has(Flags::GONE)).map(looks).fold(0, u64::wrapping_add).hash(&mut digest);
        for it in &self.players {
            (it.points, it.xp, it.pool.funds.energy, it.pool.funds.power).hash(&mut digest);
        }
        self.players().for_each(|player| self.marks_digest(crate::Entity::Player(player)).hash(&mut digest));
        self.battlefields.iter().for_each(|it| (it.controller, it.contested, it.scored.0).hash(&mut digest));
        if let Some(decision) = self.decision() {
            (decision.player, decision.settled).hash(&mut digest);
            decision.options.iter().for_each(|option| std::mem::discriminant(option).hash(&mut digest));
        }
        (self.turn_number(), self.winners().0).hash(&mut digest);
        digest.finish()
    }

    /// Describes the first invariant that does not hold. This is slow, and is meant for soak tests.
    pub fn broken_invariant(&self) -> Option<String> {
        let name = |object: &crate::Object| self.card(object.card).name;
        let mut listings = vec![0u16; self.objects.len()];
        let shared = [(&self.board[..], Zone::Board), (&self.facedown, Zone::Facedown), (&self.on_chain, Zone::Chain)];
        let piles = [Zone::Hand, Zone::Deck, Zone::RuneDeck, Zone::Trash, Zone::Banishment, Zone::ChampionZone];
        let runes = self.players.iter().map(|player| (&player.runes[..], Zone::Board));
        let own = self.players.iter().flat_map(|player| piles.map(|zone| (player.pile(zone), zone)));
        for (slots, zone) in shared.into_iter().chain(runes).chain(own) {
            for object in slots.iter().map(|&slot| self.at(slot)) {
                if object.zone != zone {
                    return Some(format!("\"{}\" is in {:?} and is listed in {zone:?}", name(object), object.zone));
                }
                listings[object.id.slot.index()] += 1;
            }
        }
        for (object, &times) in self.objects.iter().zip(&listings) {
            if times != u16::from(!object.has(Flags::GONE)) {
                return Some(format!("\"{}\" is in {:?} and is listed {times} times", name(object), object.zone));
            }
            if object.has(Flags::TOKEN)
                && !object.has(Flags::GONE)
                && !matches!(object.zone, Zone::Board | Zone::Chain | Zone::Facedown)
            {
                return Some(format!("the token \"{}\" exists in {:?}", name(object), object.zone));
            }
            if object.host().is_some_and(|host| self.on_board(host).is_none_or(|host| host.location != object.location))
            {
                return Some(format!("\"{}\" is not with what it is attached to", name(object)));
            }
        }
        if self.chain.iter().any(|item| self.object(item.id).is_none_or(|object| object.zone != Zone::Chain)) {
            return Some("an item of the chain is not on the chain".to_owned());
        }
        if self.players.iter().any(|player| player.points < 0 || player.xp < 0 || player.pool.funds.energy < 0) {
            return Some("a player has negative points, XP or Energy".to_owned());
        }
        if self.was_underpaid {
            return Some("a cost was not paid in full".to_owned());
        }
        if self.decision().is_some_and(|decision| decision.options.is_empty()) {
            return Some("a decision has no options".to_owned());
        }
        if !self.over && self.has_stale_survey() {
            return Some("the cached survey of the board differs from a new one".to_owned());
        }
        if !self.over && self.has_stale_rune_count() {
            return Some("the count of a player's runes differs from a new one".to_owned());
        }
        if !self.layers.instances.are_shelved() {
            return Some("an ability is on the wrong shelf".to_owned());
        }
        let stale = self.at(self.stale_object().filter(|_| !self.over)?);
        Some(format!("the cached layers of \"{}\" differ from recomputed ones", name(stale)))
    }
}
