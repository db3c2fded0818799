//! Many games between given decks.

mod schedule;
mod swap;
mod totals;

use rift_compiler::set::Set;
use rift_engine::{Library, PlayerId, Players};
use rift_ir::Name;
use rustc_hash::FxHashSet;
pub use swap::Swap;
pub(crate) use totals::{Count, DeckTotals, Paired, Totals};

use crate::bot::Bots;
use crate::play::Played;
use crate::run::subseed;
use crate::series::{self, Kit};
use crate::{Bot, Error, Fault, Mode, Replay, Report, Run};

/// A deck, and the bot that plays it. It is played as it is, legal or not.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// What the report calls it.
    pub name: String,
    /// Its cards.
    pub deck: rift_deck::Deck,
    /// Who plays it.
    pub bot: Bot,
}

/// Decks that are ready to be played against each other.
#[derive(Debug)]
pub struct Playtest<'a> {
    pub(crate) set: &'a Set,
    pub(crate) library: Library,
    pub(crate) mode: Mode,
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) kits: Vec<Kit>,
    pub(crate) variant: Option<Variant>,
}

/// Another version of one entrant's deck, which plays each of that entrant's games again.
#[derive(Debug)]
pub(crate) struct Variant {
    pub entrant: usize,
    pub kit: Kit,
    pub changes: Vec<String>,
}

impl<'a> Playtest<'a> {
    /// With `swaps`, the first deck that they apply to is also played with all of them made.
    pub fn new(set: &'a Set, entrants: Vec<Entrant>, mode: Mode, swaps: &[Swap]) -> Result<Self, Error> {
        if entrants.len() < mode.players() {
            return Err(Error::TooFewDecks { mode, given: entrants.len() });
        }
        let changed = swap::apply(set, &entrants, swaps)?;
        let mut names: Vec<Name> = entrants.iter().flat_map(|entrant| entrant.deck.cards()).collect();
        if let Some(changed) = &changed {
            changed.list_new_cards(&mut names);
        }
        let mut seen = FxHashSet::default();
        let entries = names.iter().filter(|name| seen.insert(**name)).filter_map(|name| set.card(name));
        let library = Library::new(set.document_of(entries))?;
        let kits = entrants.iter().map(|entrant| Kit::new(&entrant.deck, &library)).collect::<Result<_, _>>()?;
        let variant = changed.map(|changed| changed.into_variant(&library)).transpose()?;
        Ok(Self { set, library, mode, entrants, kits, variant })
    }

    /// Calls `progress` after each game.
    pub fn run(&self, run: Run, progress: &(dyn Fn() + Sync)) -> Result<Report, Error> {
        let play = |totals: &mut Totals, index| {
            self.play_and_count(run.seed, index, totals);
            progress();
        };
        Ok(Report::new(self, run, run.each_game(|| Totals::new(self), play)?))
    }

    /// One game of the run with this seed, counted from 1. If it only has a fault with the swaps made, it has them.
    pub fn replay(&self, seed: u64, game: u64) -> Replay {
        let (index, mut games) = (game.saturating_sub(1), Vec::new());
        let seats = schedule::seats(self.mode, self.entrants.len(), seed, index);
        if self.play(&seats, None, subseed(seed, index), |played| games.push(played)).is_ok() {
            let mut swapped = Vec::new();
            if self.play(&seats, self.variant.as_ref(), subseed(seed, index), |it| swapped.push(it)).is_err() {
                games = swapped;
            }
        }
        let names: Vec<_> = seats.iter().map(|&entrant| self.entrants[entrant].name.as_str()).collect();
        Replay::new(&self.library, self.mode, &names, games)
    }

    fn play_and_count(&self, seed: u64, index: u64, totals: &mut Totals) {
        let seats = schedule::seats(self.mode, self.entrants.len(), seed, index);
        let winners = match self.play(&seats, None, subseed(seed, index), |played| totals.count_game(&seats, &played)) {
            Ok(winners) => winners,
            Err(fault) => return totals.findings.note(fault, seed, index),
        };
        totals.count_result(self.mode, &seats, winners);
        if let Some(variant) = &self.variant
            && let Some(seat) = seats.iter().position(|&entrant| entrant == variant.entrant)
        {
            match self.play(&seats, Some(variant), subseed(seed, index), drop) {
                Ok(others) => totals.swap.count([winners, others].map(|it| it.has(PlayerId(seat as u8)))),
                Err(fault) => totals.findings.note(fault, seed, index),
            }
        }
    }

    /// `seats` has the index of the entrant in each.
    fn play<'l>(
        &'l self,
        seats: &[usize],
        variant: Option<&Variant>,
        seed: u64,
        record: impl FnMut(Played<'l>),
    ) -> Result<Players, Fault> {
        let kit =
            |&entrant: &usize| variant.filter(|it| it.entrant == entrant).map_or(&self.kits[entrant], |it| &it.kit);
        let mut bots = Bots::new(seats.iter().map(|&entrant| self.entrants[entrant].bot));
        series::play(&self.library, self.mode, &seats.iter().map(kit).collect::<Vec<_>>(), seed, &mut bots, record)
    }
}
