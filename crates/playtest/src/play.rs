//! One game, from set-up to its end.

use rift_engine::{CardId, Decision, Deck, Game, Library, PlayerId, Players, Tally};
use rift_ir::{Name, Zone};

use crate::{Fault, FaultKind};

/// Decks run out long before this, so a game that takes more decisions is a loop that the players keep up.
const MOST_DECISIONS: usize = 10_000;
/// How many of the last cards to act are named in a fault.
const RECENT_CARDS: usize = 3;
/// How many cards from the top of a shuffled deck are early: the opening hand, and the draws of half a game or more.
pub(crate) const EARLY: usize = 10;

/// All that decides a game but the players' answers.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub mode: rift_engine::Mode,
    pub decks: Vec<Deck>,
    pub first: PlayerId,
    pub seed: u64,
}

/// A game that has ended or has been abandoned.
#[derive(Debug)]
pub(crate) struct Played<'l> {
    pub setup: Setup,
    /// The index of the option that was taken at each decision.
    pub answers: Vec<u32>,
    pub turns: u32,
    pub tally: Vec<Tally<'l>>,
    /// The [`EARLY`] cards of each deck, which the shuffle alone decides.
    pub early: Vec<(PlayerId, CardId)>,
    /// The winners.
    pub result: Result<Players, Fault>,
}

/// Takes all the decisions of a game.
pub(crate) trait Driver<'l> {
    /// Is shown a game before it starts.
    fn begin(&mut self, game: &Game<'l>) -> Result<(), Fault>;

    /// The index of an option.
    fn choose(&mut self, game: &Game<'l>, decision: &Decision<'l>) -> usize;

    /// Is shown the game after each answer.
    fn follow(&mut self, _game: &Game<'l>, _option: usize) -> Result<(), Fault> {
        Ok(())
    }
}

impl Setup {
    pub(crate) fn game<'l>(&self, library: &'l Library) -> Result<Game<'l>, Fault> {
        Ok(Game::new(library, self.mode, &self.decks, Some(self.first), self.seed)?)
    }

    pub(crate) fn play<'l>(self, library: &'l Library, driver: &mut impl Driver<'l>) -> Played<'l> {
        let mut answers = Vec::with_capacity(256);
        match Fault::catching(|| self.game(library)) {
            Ok(mut game) => {
                let early = early_cards(&game);
                let result = play_out(&mut game, driver, &mut answers);
                Played { setup: self, answers, turns: game.turn_number(), tally: game.take_tally(), early, result }
            }
            Err(fault) => {
                Played { setup: self, answers, turns: 0, tally: Vec::new(), early: Vec::new(), result: Err(fault) }
            }
        }
    }
}

fn early_cards(game: &Game<'_>) -> Vec<(PlayerId, CardId)> {
    let mut early = Vec::with_capacity(2 * EARLY);
    for player in game.players() {
        let cards = game.zone(player, Zone::Hand).chain(game.zone(player, Zone::Deck).rev());
        early.extend(cards.take(EARLY).map(|object| (player, object.card)));
    }
    early
}

/// Plays a game that has not started to its end, with a tally, and returns the winners.
pub(crate) fn play_out<'l>(
    game: &mut Game<'l>,
    driver: &mut impl Driver<'l>,
    answers: &mut Vec<u32>,
) -> Result<Players, Fault> {
    Fault::catching(|| drive(game, driver, answers)).map_err(|mut fault| {
        if fault.cards.is_empty() {
            fault.cards = Fault::catching(|| Ok(involved(game))).unwrap_or_default();
        }
        fault
    })
}

fn drive<'l>(game: &mut Game<'l>, driver: &mut impl Driver<'l>, answers: &mut Vec<u32>) -> Result<Players, Fault> {
    driver.begin(game)?;
    game.start_tally();
    rift_interpreter::start(game)?;
    while let Some(decision) = game.decision() {
        if answers.len() == MOST_DECISIONS {
            let message = format!("the game has not ended after {MOST_DECISIONS} decisions");
            return Err(Fault::new(FaultKind::EndlessLoop, message));
        }
        let option = driver.choose(game, decision);
        answers.push(option as u32);
        rift_interpreter::answer(game, decision.options[option])?;
        driver.follow(game, option)?;
    }
    Ok(game.winners())
}

/// The cards on the chain, and those that acted last.
fn involved(game: &Game<'_>) -> Vec<Name> {
    let acted = game.tally().iter().rev().filter_map(|entry| match *entry {
        Tally::Played { card, .. } | Tally::Fired { card, .. } => Some(card),
        Tally::Drawn { .. } => None,
    });
    let on_chain = game.chain().into_iter().map(|item| game.at(item.id.slot).card);
    let mut names: Vec<_> = acted.take(RECENT_CARDS).chain(on_chain).map(|card| game.card(card).name).collect();
    names.sort();
    names.dedup();
    names
}
