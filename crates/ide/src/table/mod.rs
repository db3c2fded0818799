//! Games on the table. Each request plays its game again from the start, and then one step further.

pub(crate) mod duel;
mod prompt;
mod scene;
pub(crate) mod trial;

use std::hash::{DefaultHasher, Hash, Hasher};

use rift_engine::{Answer, Game, Library, PlayerId, Question};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Refusal;

/// The player at the near side of the table.
const YOU: PlayerId = PlayerId(0);

/// A game so far.
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
struct History {
    /// The index of each answer among its decision's options, and then the further ones.
    answers: Vec<usize>,
    /// A digest of the game's cards. With other cards the same answers would mean something else.
    cards: String,
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Step {
    Look,
    Answer {
        option: usize,
    },
    /// Passes for as long as that is possible.
    Resolve,
}

/// A game that takes answers, and keeps its history.
trait Playing<'l> {
    fn game(&self) -> &Game<'l>;

    fn give(&mut self, answer: Answer) -> Result<(), String>;

    fn history(&mut self) -> &mut History;

    fn choose(&mut self, option: usize) -> Result<(), Refusal> {
        let listed = self.game().decision().map_or(&[][..], |decision| &decision.options);
        let further = || self.game().further_options().get(option - listed.len()).copied();
        let answer = listed.get(option).copied().or_else(further);
        self.give(answer.ok_or_else(|| Refusal::malformed("that is not one of the options"))?)
            .map_err(Refusal::Impossible)?;
        self.history().answers.push(option);
        Ok(())
    }

    /// Gives the earlier answers again. Returns whether they still applied.
    fn replay(&mut self, earlier: Option<&History>) -> Result<Replay, Refusal> {
        let Some(earlier) = earlier.filter(|earlier| !earlier.answers.is_empty()) else { return Ok(Replay::Resumed) };
        if earlier.cards != self.history().cards {
            return Ok(Replay::Restarted);
        }
        earlier.answers.iter().try_for_each(|option| self.choose(*option))?;
        Ok(Replay::Resumed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Replay {
    Resumed,
    /// The cards have changed, so the game is at its start.
    Restarted,
}

impl History {
    /// `deal` is whatever else decides the game.
    fn new(library: &Library, deal: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        (serde_json::to_string(library.document()).unwrap_or_default(), deal).hash(&mut hasher);
        Self { answers: Vec::new(), cards: format!("{:x}", hasher.finish()) }
    }
}

/// The option of passing priority or focus, if there is one.
fn passing(game: &Game<'_>) -> Option<usize> {
    let decision = game.decision().filter(|decision| matches!(decision.question, Question::Priority))?;
    decision.options.iter().position(|option| *option == Answer::Pass)
}
