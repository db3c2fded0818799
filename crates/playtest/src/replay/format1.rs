//! Converts replays of format 1, which have no log, and no answers to questions that the engine has learnt since.

use rift_engine::{Decision, Library, Question};

use super::{FORMAT, Playback, Replay};
use crate::Error;

/// Plays each game, to fill in what it lacks.
pub(super) fn convert(mut replay: Replay) -> Result<Replay, Error> {
    let library = Library::new(replay.cards.clone())?;
    for game in &mut replay.games {
        let Playback { told, answers, divergence } = game.play(&library, replay.mode, unasked)?;
        game.answers = answers;
        match divergence {
            None => game.log = Some(told),
            Some(divergence) => game.fault = Some(divergence),
        }
    }
    Ok(Replay { replay: FORMAT, ..replay })
}

/// The first option of a newer question is what the engine used to do without asking.
fn unasked(decision: &Decision<'_>) -> Option<u32> {
    let was_asked = matches!(
        decision.question,
        Question::Mulligan
            | Question::Priority
            | Question::Movers { .. }
            | Question::Way
            | Question::OptionalCost { .. }
            | Question::Location
            | Question::Choose { .. }
            | Question::Mode { .. }
            | Question::May
            | Question::AddedCost
            | Question::Number
            | Question::Word
            | Question::TriggerOrder
            | Question::EventOrder
            | Question::ReplacementOrder
            | Question::CardOrder
            | Question::Predict
            | Question::Facedown
            | Question::Assign { .. }
            | Question::Showdown
            | Question::BurnOut
    );
    (!was_asked).then_some(0)
}
