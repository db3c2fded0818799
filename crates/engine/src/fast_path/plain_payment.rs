//! Paying Energy, and Power of one domain, when runes are all that a player has for that Power.

use super::FastPaths;
use crate::play::{Payment, Runes, power_of};
use crate::{Flags, Game};

impl Game<'_> {
    /// Lists the runes to exhaust and to recycle and settles the pool, if the payment is such a one.
    pub(crate) fn spend_plainly(&mut self, payment: &Payment, exhausted: &mut Runes, recycled: &mut Runes) -> bool {
        let own = &self.players[payment.player.index()];
        let Some((domain, power)) = payment.due.in_one_domain() else { return false };
        let (pooled, in_runes) = (own.pool.funds, own.rune_count.funds());
        let short = payment.due.energy.saturating_sub(pooled.energy);
        if self.fast_paths == FastPaths::Avoided
            || !self.reserves.is_empty()
            || (power > 0 && pooled.power != [0; _])
            || in_runes.energy < short
            || in_runes.power[domain] < power
            || self.served_by(payment.player).is_some()
        {
            return false;
        }
        let runes = || own.runes.iter().map(|&slot| self.at(slot));
        // The latest are recycled, and a ready one only for want of an exhausted one. It is exhausted first.
        for is_exhausted in [true, false].into_iter().filter(|_| power > 0) {
            let fitting = runes().rev().filter(|it| power_of(it) == domain && it.has(Flags::EXHAUSTED) == is_exhausted);
            for rune in fitting.take(usize::from(power) - recycled.len()) {
                recycled.push(rune.id.slot);
                exhausted.extend((!is_exhausted).then_some(rune.id.slot));
            }
        }
        recycled.reverse();
        exhausted.reverse();
        // The ready ones come first among those.
        let (mut missing, taken) = (short - exhausted.len() as i32, &recycled[..exhausted.len()]);
        for rune in runes() {
            if missing <= 0 {
                break;
            }
            if !rune.has(Flags::EXHAUSTED) && taken.iter().all(|&slot| slot != rune.id.slot) {
                exhausted.push(rune.id.slot);
                missing -= 1;
            }
        }
        self.players[payment.player.index()].pool.funds.energy += exhausted.len() as i32 - payment.due.energy;
        true
    }
}
