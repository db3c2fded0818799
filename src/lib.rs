//! Compiles Riftbound cards from their printed text, and plays them under the Core Rules.
//!
//! [`Cards::compile`] takes files in any format that the `rift` program reads. The library itself touches no file.
//!
//! ```
//! let text = "
//! card Hot Rivet
//!   type: Spell
//!   cost: [2]
//!   text: Deal 2 to a unit.
//!
//! card Cold Rivet
//!   type: Spell
//!   cost: [2]
//!   text: Deal 2 to a gizmo.
//! ";
//! let cards = rift::Cards::compile([("rivets.rift", text)])?;
//! assert_eq!(cards.names().collect::<Vec<_>>(), ["Hot Rivet"]);
//! assert_eq!(cards.diagnostics()[0].underlined(), "gizmo");
//! # Ok::<(), rift::Error>(())
//! ```
//!
//! A [`Game`] asks questions: read the pending [`Decision`], and answer with one of its [`Choice`]s. Clone the game to
//! try a choice without making it.
//!
//! ```no_run
//! use rift::{Cards, Game, Mode};
//!
//! let cards = Cards::compile([("my-set.rift", std::fs::read("my-set.rift")?)])?;
//! let deck = cards.deck(&std::fs::read_to_string("my-deck.txt")?)?;
//! let mut game = Game::new(Mode::Duel, &[deck.clone(), deck], 1)?;
//! while let Some(decision) = game.decision() {
//!     game.answer(&decision.choices()[0])?;
//! }
//! println!("seat {} wins", game.winners()[0].seat());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `cargo run --example embed` plays a whole game with a bot that looks ahead.

pub use rift_api::{
    Bot, Cards, Choice, ChoiceKind, Deciding, Decision, Deck, Diagnostic, Error, Game, Mode, Object, Player, Severity,
    TestResult, Zone,
};
