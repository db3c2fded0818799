//! Plays a card with any meaning put in place of its own.

use std::hash::BuildHasher;

use fastrand::Rng;
use rift_engine::{Answer, Library, Question};
use rift_ir::CardType;
use rift_scenario::{CardOutcome, Catalog, Script, Session, Suite};
use rustc_hash::FxBuildHasher;

use crate::sample::{Meaning, Sample};

/// A game, in the lines of a test.
pub type Lines = Vec<String>;

/// How many answers a random game takes at most.
const ANSWERS: usize = 150;
const BUSY_BOARDS: u64 = 8;

/// What comes of probing the card, as if it had no tests.
pub fn probed(sample: &Sample) -> CardOutcome {
    Suite::new(&sample.set).run_cards(&[], |name| name == sample.name.as_str()).remove(0)
}

/// The written tests that name the card.
pub fn tests(sample: &Sample) -> Vec<Lines> {
    let name = format!("\"{}\"", sample.name);
    let tests = sample.set.tests().iter().filter(|test| test.lines.iter().any(|line| line.text().contains(&name)));
    tests.map(|test| test.lines.iter().map(|line| line.text().to_owned()).collect()).collect()
}

/// Where random games start, each with its seed: after each probe, on the board of each, and on busy boards.
pub fn starts(sample: &Sample, probes: &[Lines]) -> Vec<(Lines, u64)> {
    let near_probes = probes.iter().flat_map(|probe| [(probe.clone(), 0), (board(probe), 1), (board(probe), 2)]);
    near_probes.chain((0..BUSY_BOARDS).map(|seed| (busy_board(sample, seed), seed))).collect()
}

/// The lines that set a game up.
fn board(game: &[String]) -> Lines {
    game.iter().filter(|line| line.starts_with("given")).cloned().collect()
}

/// A duel with the card in it, units in many states, and spells that do to them what cards watch for.
fn busy_board(sample: &Sample, seed: u64) -> Lines {
    const STATES: [&str; 6] = ["", "", ", exhausted", ", stunned", ", buffed", ", with 1 damage"];
    const VERBS: [&str; 8] = ["Kill", "Stun", "Buff", "Ready", "Exhaust", "Banish", "Heal", "Move"];
    let (rng, name) = (&mut Rng::with_seed(seed), sample.name);
    let mut lines = vec![match sample.entry().text().types[0] {
        CardType::Battlefield => format!("given left is \"{name}\""),
        CardType::Legend => format!("given you have \"{name}\" as legend"),
        CardType::Unit | CardType::Gear if rng.bool() => format!("given you have \"{name}\" at base"),
        _ => format!("given you have \"{name}\" in hand"),
    }];
    for (has, battlefield) in [("you have", "left"), ("opponent has", "right")] {
        for _ in 0..rng.usize(..4) {
            let (place, state) = (if rng.bool() { "base" } else { battlefield }, rng.choice(STATES).unwrap());
            lines.push(format!("given {has} a {} [M] unit as u{} at {place}{state}", rng.u8(2..7), lines.len()));
        }
        for verb in rng.choose_multiple(VERBS, 4) {
            let alias = format!("{}{}", verb.to_lowercase(), lines.len());
            lines.push(format!("given {has} a spell with \"{verb} a unit.\" costing [2] as {alias} in hand"));
        }
        let extras = ["a gear at base", "a 2 [M] unit in hand", "a 2 [M] unit in trash", "3 XP", "3 points"];
        lines.extend(extras.iter().filter(|_| rng.bool()).map(|extra| format!("given {has} {extra}")));
    }
    lines
}

/// The cards of a game, in which the sample has another meaning.
pub fn library(sample: &Sample, meaning: &Meaning, game: &[String]) -> Library {
    let script = Script::parse(game).unwrap();
    let mut document = Catalog::new(&sample.set).library(&script).unwrap().document().clone();
    for card in document.cards.iter_mut().filter(|card| card.name == sample.name) {
        [card.abilities, card.effect] = meaning.clone();
    }
    Library::new(document).unwrap()
}

/// The game after its lines, if they can all be played.
pub fn play<'l>(library: &'l Library, game: &[String]) -> Option<Session<'l>> {
    Session::start(library, &Script::parse(game).ok()?).ok()
}

/// What a game came to: all that happened, but for how it was asked for, which a wording may change.
pub fn happenings(session: &Session<'_>) -> Vec<String> {
    let is_answer = |line: &String| {
        let verb = line.split(' ').nth(1).unwrap_or_default();
        ["choose", "accept", "decline"].contains(&verb.trim_end_matches('s'))
    };
    session.trace().into_iter().filter(|line| !is_answer(line)).collect()
}

/// Plays on at random. An answer depends on the seed, the moment and the option itself, not on the order of questions
/// or options, so two games that offer the same things go the same way.
pub fn play_on(session: &mut Session<'_>, seed: u64) {
    let mut moment = 0;
    for _ in 0..ANSWERS {
        let Some(decision) = session.game().decision() else { return };
        moment += u32::from(matches!(decision.question, Question::Priority));
        let rank = |option: &&Answer| Rng::with_seed(FxBuildHasher.hash_one((seed, moment, option))).u64(..);
        let answer = *decision.options.iter().min_by_key(rank).unwrap();
        if session.answer(answer).is_err() {
            return;
        }
    }
}
