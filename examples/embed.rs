//! Embeds rift: compiles the example set, and plays a bot that looks ahead against one that picks at random.
#![allow(clippy::disallowed_methods, reason = "the program that embeds the library reads the files")]

use std::error::Error;
use std::fs;
use std::path::Path;

use fastrand::Rng;
use rift::{Cards, Choice, ChoiceKind, Decision, Game, Mode};

/// How many games the bot plays out for each of its choices.
const PLAYOUTS: usize = 2;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("cards");
    let mut files = Vec::new();
    for entry in fs::read_dir(&folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "rift") {
            files.push((path.display().to_string(), fs::read(path)?));
        }
    }
    files.sort();
    let cards = Cards::compile(files)?;
    cards.diagnostics().iter().for_each(|diagnostic| eprintln!("{diagnostic}"));

    let list = |name| fs::read_to_string(folder.join("decks").join(name));
    let decks = [cards.deck(&list("oriel.txt")?)?, cards.deck(&list("marrow.txt")?)?];
    let mut game = Game::new(Mode::Duel, &decks, 1)?;
    let mut rng = Rng::with_seed(1);
    while let Some(decision) = game.decision() {
        let choice = match decision.player().seat() {
            0 => most_promising(&game, &decision, &mut rng)?,
            _ => any(&decision, &mut rng),
        };
        if choice.kind() == ChoiceKind::Play {
            println!("turn {}, seat {}: {choice}", game.turn(), decision.player().seat());
        }
        game.answer(choice)?;
    }
    for winner in game.winners() {
        println!("seat {} wins with {} points", winner.seat(), game.points(winner));
    }
    Ok(())
}

fn any<'d>(decision: &'d Decision, rng: &mut Rng) -> &'d Choice {
    &decision.choices()[rng.usize(..decision.choices().len())]
}

/// The choice after which random play scores most in the next turns. A clone knows the hidden cards, so this bot cheats.
fn most_promising<'d>(game: &Game<'_>, decision: &'d Decision, rng: &mut Rng) -> Result<&'d Choice, rift::Error> {
    let mut best = (i32::MIN, any(decision, rng));
    for choice in decision.choices() {
        let mut points = 0;
        for _ in 0..PLAYOUTS {
            let mut trial = game.clone();
            trial.answer(choice)?;
            while let Some(next) = trial.decision().filter(|_| trial.turn() < game.turn() + 3) {
                trial.answer(any(&next, rng))?;
            }
            points += trial.points(decision.player());
        }
        if points > best.0 {
            best = (points, choice);
        }
    }
    Ok(best.1)
}
