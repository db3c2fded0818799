//! Random decks and random play, watched for faults.

mod decks;
mod watch;

use decks::Builder;
use fastrand::Rng;
use rift_compiler::set::Set;
use rift_engine::{CardId, Library, Players, Tally};
use rift_ir::Name;
use serde::Serialize;
use watch::Watcher;

use crate::fault::Findings;
use crate::play::Played;
use crate::run::{Merge, subseed};
use crate::series::{self, Kit};
use crate::{Error, Fault, Finding, Mode, Replay, Run};

/// A search for faults in the checked cards of a set, and in rift.
#[derive(Debug)]
pub struct Soak {
    library: Library,
    builder: Builder,
    /// The cards that are to be played. Decks are built around each in turn.
    subjects: Vec<CardId>,
    modes: Vec<Mode>,
}

/// What a soak found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SoakReport {
    /// A match counts as one.
    pub games: u64,
    /// The games that had no fault.
    pub finished: u64,
    /// The run's seed.
    pub seed: u64,
    /// In all games.
    pub turns: u64,
    /// In all games.
    pub decisions: u64,
    /// The most frequent first.
    pub faults: Vec<Finding>,
    /// How many cards were to be played.
    pub cards: usize,
    /// A legend, battlefield or rune counts as played when a game has it.
    pub cards_never_played: Vec<Name>,
    /// The decks for which there were too few cards to follow the rules of deck construction.
    pub improvised_decks: u64,
}

#[derive(Default)]
struct Totals {
    finished: u64,
    turns: u64,
    decisions: u64,
    improvised_decks: u64,
    /// By card.
    played: Vec<bool>,
    findings: Findings,
}

impl Soak {
    /// The set's other cards fill out the decks. Games take each of `modes` in turn, or of all if there is none.
    pub fn new(set: &Set, modes: &[Mode]) -> Result<Self, Error> {
        let library = Library::new(set.library())?;
        let compiled = set.checked().filter_map(|entry| entry.card());
        let subjects: Vec<_> = compiled.filter_map(|card| library.find(&card.name)).collect();
        if subjects.is_empty() {
            return Err(Error::NoCards);
        }
        let builder = Builder::new(&library, &subjects);
        Ok(Self { library, builder, subjects, modes: if modes.is_empty() { &Mode::ALL } else { modes }.to_vec() })
    }

    /// Calls `progress` after each game.
    pub fn run(&self, run: Run, progress: &(dyn Fn() + Sync)) -> Result<SoakReport, Error> {
        let document = self.library.document();
        let new = || Totals { played: vec![false; document.cards.len() + document.tokens.len()], ..Totals::default() };
        let totals = run.each_game(new, |totals, index| {
            let (mode, kits) = self.table(run.seed, index);
            totals.improvised_decks += kits.iter().filter(|kit| !decks::is_whole(kit)).count() as u64;
            match self.play(mode, &kits, subseed(run.seed, index), |played| totals.count(&played)) {
                Ok(_) => totals.finished += 1,
                Err(fault) => totals.findings.note(fault, run.seed, index),
            }
            progress();
        })?;
        let unplayed = self.subjects.iter().filter(|card| !totals.played[card.index()]);
        Ok(SoakReport {
            games: run.games,
            finished: totals.finished,
            seed: run.seed,
            turns: totals.turns,
            decisions: totals.decisions,
            cards: self.subjects.len(),
            cards_never_played: unplayed.map(|&card| self.library.index().card(card).name).collect(),
            improvised_decks: totals.improvised_decks,
            faults: totals.findings.into_list(),
        })
    }

    /// One game of the run with this seed, counted from 1.
    pub fn replay(&self, seed: u64, game: u64) -> Replay {
        let (index, mut games) = (game.saturating_sub(1), Vec::new());
        let (mode, kits) = self.table(seed, index);
        // The games hold the result.
        let _ = self.play(mode, &kits, subseed(seed, index), |played| games.push(played));
        let legend =
            |kit: &Kit| kit.deck.legend.map_or("no legend", |card| self.library.index().card(card).name.as_str());
        Replay::new(&self.library, mode, &kits.iter().map(legend).collect::<Vec<_>>(), games)
    }

    fn table(&self, seed: u64, index: u64) -> (Mode, Vec<Kit>) {
        let mode = self.modes[(index % self.modes.len() as u64) as usize];
        let mut rng = Rng::with_seed(subseed(!seed, index));
        let mut kits: Vec<Kit> = Vec::new();
        for seat in 0..mode.players() {
            // The second seat, since with four players the first brings no battlefield (490.4.b).
            let turn = if seat == 1 { index } else { rng.u64(..) };
            let featured = self.subjects[(turn % self.subjects.len() as u64) as usize];
            let teammate = seat.checked_sub(2).filter(|_| mode == Mode::Teams).map(|seat| &kits[seat]);
            kits.push(self.builder.kit(featured, teammate.and_then(|kit| kit.deck.legend), &mut rng));
        }
        (mode, kits)
    }

    fn play<'l>(
        &'l self,
        mode: Mode,
        kits: &[Kit],
        seed: u64,
        record: impl FnMut(Played<'l>),
    ) -> Result<Players, Fault> {
        series::play(&self.library, mode, &kits.iter().collect::<Vec<_>>(), seed, &mut Watcher::default(), record)
    }
}

impl Totals {
    fn count(&mut self, played: &Played<'_>) {
        self.turns += u64::from(played.turns);
        self.decisions += played.answers.len() as u64;
        let setup = &played.setup;
        for (seat, deck) in setup.decks.iter().enumerate() {
            let is_left_out = seat == setup.first.index() && setup.mode.battlefields() < setup.mode.players();
            let battlefields = deck.battlefields.iter().filter(|_| !is_left_out);
            deck.legend.iter().chain(&deck.runes).chain(battlefields).for_each(|card| self.played[card.index()] = true);
        }
        for entry in &played.tally {
            if let Tally::Played { card, .. } = entry {
                self.played[card.index()] = true;
            }
        }
    }
}

impl Merge for Totals {
    fn merge(&mut self, other: Self) {
        self.finished += other.finished;
        self.turns += other.turns;
        self.decisions += other.decisions;
        self.improvised_decks += other.improvised_decks;
        self.played.iter_mut().zip(other.played).for_each(|(played, too)| *played |= too);
        self.findings.merge(other.findings);
    }
}
