//! Steps card effects on the engine, and drives the game from one decision to the next.
//!
//! This is the only place that steps an effect, and it holds no rule: it walks the structure of the IR, and asks the
//! engine for each game action. All of its state is in the engine's [`Cursor`]s, so a game can be cloned at any point.

mod action;
mod control;
mod question;
mod unless;

use rift_engine::{Answer, Cursor, Entry, Fault, Game, Halt, Part};
use rift_ir::Effect;

/// Runs a new game up to its first decision.
pub fn start(game: &mut Game<'_>) -> Result<(), Fault> {
    while let Halt::Effect(cursor) = game.advance()? {
        step(game, cursor);
    }
    Ok(())
}

/// Answers the pending decision, and runs the game up to the next one or to its end.
pub fn answer(game: &mut Game<'_>, answer: Answer) -> Result<(), Fault> {
    game.submit(answer)?;
    start(game)
}

/// The stages that all effects share. Later ones are each effect's own.
mod stage {
    /// Its choices have not been made.
    pub const NEW: u32 = 0;
    pub const READY: u32 = 1;
    /// It has begun, and was waiting for an answer or for the effects inside it.
    pub const RESUMED: u32 = 2;
}

fn step<'l>(game: &mut Game<'l>, cursor: Cursor<'l>) {
    let effect = cursor.effect;
    if cursor.stage == stage::NEW {
        let parts = match effect {
            Effect::Together { effects } => &effects[..],
            Effect::Sequence { .. } | Effect::Record { .. } | Effect::Reflexive { .. } => &[],
            // The choices in these costs are made as they are paid.
            Effect::Costed { .. } | Effect::May { .. } | Effect::Modes { .. } => &[],
            _ => std::slice::from_ref(effect),
        };
        let mut ready = Some(Cursor { stage: stage::READY, ..cursor });
        for part in parts.iter().rev() {
            let choices = game.choices_of(part);
            if !choices.is_empty() {
                ready.take().into_iter().for_each(|cursor| game.push(cursor));
                game.settle_choices(part, &choices);
            }
        }
        return ready.into_iter().for_each(|cursor| step(game, cursor));
    }
    if control::step(game, cursor) {
        game.log(|| Entry::Used(Part::Effect(effect)));
    }
}

/// Has an effect run before anything that is waiting.
fn run<'l>(game: &mut Game<'l>, effect: &'l Effect) {
    game.push(Cursor::new(effect));
}

/// Has an effect resumed after whatever is pushed next.
fn resume<'l>(game: &mut Game<'l>, cursor: Cursor<'l>) {
    game.push(Cursor { stage: cursor.stage + 1, ..cursor });
}
