//! Random games with decks of the sample cards.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use rift_compiler::set::Set;
use rift_compiler::text::Field;
use rift_engine::{Answer, Deck, Game, Library, Mode};
use rift_english::render::render_text;
use rift_ir::{Card, CardType, Document, MarkDefinition};

/// How many decisions a game is played for, if it has not ended by then.
const DECISIONS: usize = 120;
/// How many copies of the sample each deck has, and how many other cards.
const COPIES: usize = 12;

/// Plays one game for each sample, among cards drawn from `company`.
pub fn faults(samples: &[Card], company: &[Card], marks: &[MarkDefinition], seed: u64) -> Vec<String> {
    let prelude = Set::new(&[]);
    let blank = |name: &str, card_type| Card {
        name: name.into(),
        types: vec![card_type],
        cost: None,
        might: None,
        abilities: Vec::new(),
        ..company[0].clone()
    };
    let basics = [blank("Rune", CardType::Rune), blank("Field", CardType::Battlefield)];
    let (cards, marks) = ([samples, company, &basics].concat(), marks.to_vec());
    let library = Library::new(Document { cards, marks, ..prelude.library() }).expect("the cards are whole");
    let id = |card: &Card| library.find(&card.name).expect("the card is in the library");
    let mut rng = Rng::with_seed(seed);
    let fault = |sample: &Card| {
        let others: Vec<_> = (0..COPIES).map(|_| &company[rng.usize(..company.len())]).collect();
        let deck = Deck {
            legends: Vec::new(),
            legend: None,
            champion: None,
            main: others.iter().flat_map(|other| [id(sample), id(other)]).collect(),
            runes: vec![id(&basics[0]); 12],
            battlefields: vec![id(&basics[1])],
        };
        let seed = rng.u64(..);
        let outcome = catch_unwind(AssertUnwindSafe(|| play(&library, deck, seed)));
        let fault = outcome.unwrap_or_else(|_| Err("the engine panicked".to_owned())).err()?;
        let text = |card: &Card| render_text(card, Field::Text, prelude.vocabulary()).text;
        let named = others.iter().filter(|other| fault.contains(&format!("\"{}\"", other.name)));
        let named: String = named.map(|other| format!("\n    {}: {}", other.name, text(other))).collect();
        Some(format!("{}\n    meets a fault as {}: {fault}{named}", text(sample), sample.name))
    };
    samples.iter().filter_map(fault).collect()
}

fn play(library: &Library, deck: Deck, seed: u64) -> Result<(), String> {
    let mut game =
        Game::new(library, Mode::Duel, &[deck.clone(), deck], None, seed).map_err(|fault| fault.to_string())?;
    rift_interpreter::start(&mut game).map_err(|fault| fault.to_string())?;
    let mut rng = Rng::with_seed(seed);
    for _ in 0..DECISIONS {
        let Some(decision) = game.decision() else { break };
        // A player who ends the turn as readily as anything else builds no board.
        let mut draw = || rng.choice(&decision.options).copied().ok_or("a decision has no options");
        let answer = Some(draw()?).filter(|answer| *answer != Answer::EndTurn).map_or_else(draw, Ok)?;
        rift_interpreter::answer(&mut game, answer).map_err(|fault| fault.to_string())?;
        game.broken_invariant().map_or(Ok(()), Err)?;
    }
    Ok(())
}
