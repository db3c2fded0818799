//! Many games on many threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Error;

/// How many games to play, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// In [`crate::Mode::Match`], the number of matches.
    pub games: u64,
    /// The same seed gives the same games.
    pub seed: u64,
    /// `None` is one for each core. It makes no difference to the result.
    pub threads: Option<NonZeroUsize>,
}

/// What is kept of the games that one thread has played. Merging must not depend on who played which.
pub(crate) trait Merge: Send {
    fn merge(&mut self, other: Self);
}

impl Run {
    /// Calls `play` once with the index of each game.
    pub(crate) fn each_game<T: Merge>(
        &self,
        new: impl Fn() -> T + Sync,
        play: impl Fn(&mut T, u64) + Sync,
    ) -> Result<T, Error> {
        let next = AtomicU64::new(0);
        let work = || {
            let mut totals = new();
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            indices.take_while(|&index| index < self.games).for_each(|index| play(&mut totals, index));
            totals
        };
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let threads = threads.min(self.games.try_into().unwrap_or(usize::MAX));
        if threads <= 1 {
            return Ok(work());
        }
        let mut totals = new();
        let parts = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.broadcast(|_| work());
        parts.into_iter().for_each(|part| totals.merge(part));
        Ok(totals)
    }
}

/// The nth of the unrelated seeds that come from one: SplitMix64.
pub(crate) fn subseed(seed: u64, nth: u64) -> u64 {
    let mix = |mut bits: u64| {
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    };
    mix(mix(seed).wrapping_add(nth.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
}
