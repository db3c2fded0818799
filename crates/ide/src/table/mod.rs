//! Games on the table. The page keeps each game's [`History`], from which any request can play it again.
//!
//! An [`Onlooker`] follows a game with one viewer's eyes. Its memory is the only source of a card's name, for the
//! pieces of a scene, for its prompt and for its log.

pub(crate) mod decks;
pub(crate) mod duel;
mod history;
mod log;
mod memory;
mod onlooker;
mod prompt;
mod quotes;
pub(crate) mod reading;
mod scene;
mod seating;
mod text;
pub(crate) mod trial;

use history::History;
pub use onlooker::Onlooker;
use rift_engine::{Answer, Game, Question};
use scene::Scene;
pub use seating::{Seating, Viewer};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Refusal;

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[ts(rename = "TableStep")]
enum Step {
    Look,
    /// One of the prompt's options.
    Answer {
        option: usize,
    },
    /// Passes. In a trial, everyone does for as long as they can.
    Pass,
    /// Lets the bot, or a player who has no choice, go on until there is something to tell.
    Next,
}

/// A game after a step.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TableState {
    scene: Scene,
    history: History,
    /// The cards or the decks have changed, so only the start of the game could be played again. The step was not taken.
    is_cut_short: bool,
    waiting: Waiting,
    /// The statements of a test that plays the same.
    played: Vec<String>,
}

/// What the game needs next.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
#[ts(rename = "TableWaiting")]
enum Waiting {
    /// An answer to the prompt, if there is one.
    Answer {
        can_resolve: bool,
    },
    Next,
    /// A player who is not at the screen. They may pass without looking at their cards.
    Curtain {
        seat: u8,
        name: String,
        can_pass: bool,
    },
}

fn can_pass(game: &Game<'_>) -> bool {
    game.decision().is_some_and(|it| matches!(it.question, Question::Priority) && it.options.contains(&Answer::Pass))
}

/// The answer that an option of the viewer's prompt stands for.
fn offered<'l>(onlooker: &Onlooker<'l>, game: &Game<'l>, option: usize) -> Result<Answer, Refusal> {
    let answer = onlooker.scene(game).prompt.and_then(|prompt| prompt.answer(option));
    answer.ok_or_else(|| Refusal::malformed("that is not one of the options"))
}
