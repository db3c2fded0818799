//! A playtest in steps.

use super::{Playtest, Totals};
use crate::{Report, Run};

/// A playtest that is played a few games at a time, on the caller's thread. They are the games of [`Playtest::run`].
#[derive(Debug)]
pub struct Ongoing {
    playtest: Playtest,
    seed: u64,
    played: u64,
    totals: Totals,
}

impl Ongoing {
    pub fn new(playtest: Playtest, seed: u64) -> Self {
        Self { totals: Totals::new(&playtest), playtest, seed, played: 0 }
    }

    pub fn play(&mut self, games: u64) {
        for index in self.played..self.played + games {
            self.playtest.play_and_count(self.seed, index, &mut self.totals);
        }
        self.played += games;
    }

    pub fn played(&self) -> u64 {
        self.played
    }

    /// Of the games so far.
    pub fn report(&self) -> Report {
        Report::new(&self.playtest, Run { games: self.played, seed: self.seed, threads: None }, &self.totals)
    }
}
