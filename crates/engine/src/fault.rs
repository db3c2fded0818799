//! What can go wrong with a game.

use rift_ir::Name;
use thiserror::Error;

/// A game that cannot go on, or an answer that it cannot take.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Fault {
    /// The game is unchanged, and still waits on the same decision.
    #[error("that answer is not one of the options")]
    IllegalAnswer,
    #[error("the game is over")]
    Over,
    #[error("the game loops without end (seed {seed}); the cards involved are {}", list(cards))]
    EndlessLoop { cards: Vec<Name>, seed: u64 },
    #[error("the game has made more {what} than it can hold (seed {seed}); the cards involved are {}", list(cards))]
    TooMany { what: &'static str, cards: Vec<Name>, seed: u64 },
    #[error("this mode needs {needed} decks, and {given} were given")]
    WrongNumberOfDecks { needed: usize, given: usize },
}

fn list(cards: &[Name]) -> String {
    if cards.is_empty() {
        return "unknown".to_owned();
    }
    cards.iter().map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(", ")
}
