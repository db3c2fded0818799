//! Games that are played a few at each request. To cancel, the page stops asking.

use std::collections::VecDeque;

use rift_playtest::{Ongoing, Study};
use serde::Deserialize;
use ts_rs::TS;

use crate::Refusal;

/// How many jobs of a kind are kept, as several tabs may each have one.
const KEPT: usize = 4;
const MOST_GAMES_IN_A_STEP: u64 = 1000;

#[derive(Default)]
pub(crate) struct Jobs {
    pub(super) playtests: Latest<Ongoing>,
    pub(super) studies: Latest<Study>,
}

/// The jobs that were started last, by the names that the page gave them.
pub(super) struct Latest<T>(VecDeque<(String, T)>);

#[derive(Deserialize, TS)]
pub(crate) struct JobStep {
    pub job: String,
    games: u64,
}

impl JobStep {
    pub(super) fn games(&self) -> u64 {
        self.games.min(MOST_GAMES_IN_A_STEP)
    }
}

impl<T> Default for Latest<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Latest<T> {
    pub(super) fn add(&mut self, name: String, job: T) {
        self.0.push_front((name, job));
        self.0.truncate(KEPT);
    }

    pub(super) fn get(&mut self, name: &str) -> Result<&mut T, Refusal> {
        let gone = || Refusal::impossible("these games are no longer kept, so play them again");
        self.0.iter_mut().find(|(other, _)| other == name).map(|(_, job)| job).ok_or_else(gone)
    }
}
