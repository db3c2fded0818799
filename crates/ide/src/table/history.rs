//! A game so far, in a form that the page can keep and cannot read.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use rift_engine::{Answer, Game};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A digest of each answer and of what it was given to. So the same game can be played with cards that have been
/// edited, for as long as they ask the same questions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize, TS)]
pub(super) struct History(Vec<u32>);

/// A history as it is made.
pub(super) struct Recorder {
    pub history: History,
    /// Stands for whatever else decides the game.
    deal: u64,
}

impl Recorder {
    pub fn new(deal: impl Hash) -> Self {
        Self { history: History::default(), deal: digest(deal) }
    }

    pub fn len(&self) -> usize {
        self.history.0.len()
    }

    /// Notes an answer that is about to be given.
    pub fn note(&mut self, game: &Game<'_>, answer: Answer) {
        self.history.0.push(self.digest(game, answer));
    }

    pub fn leads_to(&self, later: &History) -> bool {
        later.0.starts_with(&self.history.0)
    }

    /// The answer that comes next in a history, unless it has ended or the game no longer offers that.
    pub fn next_in(&self, later: &History, game: &Game<'_>) -> Option<Answer> {
        let (wanted, listed) = (*later.0.get(self.len())?, &game.decision()?.options);
        let is_wanted = |answer: &Answer| self.digest(game, *answer) == wanted;
        listed.iter().copied().find(is_wanted).or_else(|| game.further_options().into_iter().find(is_wanted))
    }

    fn digest(&self, game: &Game<'_>, answer: Answer) -> u32 {
        let asked = game.decision().map(|it| (it.player, discriminant(&it.question)));
        digest((self.deal, self.len(), asked, answer)) as u32
    }
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
