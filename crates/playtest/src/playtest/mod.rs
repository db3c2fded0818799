//! Many games between given decks.

mod ongoing;
mod schedule;
mod swap;
mod totals;

use std::collections::BTreeSet;

pub use ongoing::Ongoing;
use rift_compiler::set::Set;
use rift_engine::{Library, PlayerId, Players};
use rift_ir::Name;
use rustc_hash::FxHashSet;
pub use swap::Swap;
pub(crate) use totals::{CardTotals, Count, DeckTotals, Paired, Totals, is_used};

use crate::abilities::{self, AbilityId};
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
pub struct Playtest {
    pub(crate) library: Library,
    pub(crate) mode: Mode,
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) kits: Vec<Kit>,
    pub(crate) variant: Option<Variant>,
    /// Those of the decks' cards that can fire, each with its card and its text.
    pub(crate) abilities: Vec<(Name, AbilityId, String)>,
}

/// Another version of one entrant's deck, which plays each of that entrant's games again.
#[derive(Debug)]
pub(crate) struct Variant {
    pub entrant: usize,
    pub kit: Kit,
    pub changes: Vec<String>,
}

impl Playtest {
    /// With `swaps`, the first deck that they apply to is also played with all of them made.
    pub fn new(set: &Set, entrants: Vec<Entrant>, mode: Mode, swaps: &[Swap]) -> Result<Self, Error> {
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
        let kits = entrants.iter().map(|entrant| Kit::new(&entrant.deck, &library)).collect::<Result<Vec<_>, _>>()?;
        let variant = changed.map(|changed| changed.into_variant(&library)).transpose()?;
        let in_play: BTreeSet<_> = kits.iter().flat_map(|kit| kit.in_play(mode)).collect();
        let cards = in_play.into_iter().map(|id| library.index().card(id));
        let abilities = cards.flat_map(|card| {
            let found = set.card(&card.name).map(|entry| abilities::that_fire(entry, card)).unwrap_or_default();
            found.into_iter().map(|(id, text)| (card.name, id, text))
        });
        let abilities = abilities.collect();
        Ok(Self { library, mode, entrants, kits, variant, abilities })
    }

    /// The names of two decks that could be teammates, and may not be as they have the same legend.
    pub fn teammates_alike(mode: Mode, entrants: &[Entrant]) -> Option<[&str; 2]> {
        if mode != Mode::Teams || entrants.len() < mode.players() {
            return None;
        }
        // With more than four decks, any two may be teammates.
        let mut groups = entrants.chunks(if entrants.len() == mode.players() { 2 } else { entrants.len() });
        groups.find_map(|group| {
            group.iter().enumerate().find_map(|(index, entrant)| {
                let other = group[..index].iter().find(|other| other.deck.legend == entrant.deck.legend)?;
                Some([other.name.as_str(), &entrant.name])
            })
        })
    }

    /// Calls `progress` after each game.
    pub fn run(&self, run: Run, progress: &(dyn Fn() + Sync)) -> Result<Report, Error> {
        let play = |totals: &mut Totals, index| {
            self.play_and_count(run.seed, index, totals);
            progress();
        };
        Ok(Report::new(self, run, &run.each_game(|| Totals::new(self), play)?))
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
        let mut games = 0;
        let count = |played: Played<'_>| {
            totals.count_game(&seats, &played);
            if games == 0 {
                totals.count_first_game(&seats, &played);
            }
            games += 1;
        };
        let winners = match self.play(&seats, None, subseed(seed, index), count) {
            Ok(winners) => winners,
            Err(fault) => return totals.findings.note(fault, seed, index),
        };
        totals.count_result(self.mode, &seats, winners);
        if let Some(variant) = &self.variant
            && let Some(seat) = seats.iter().position(|&entrant| entrant == variant.entrant)
        {
            let seat = PlayerId(seat as u8);
            match self.play(&seats, Some(variant), subseed(seed, index), |it| totals.variant.count_game(seat, &it)) {
                Ok(others) => totals.swap.count([winners, others].map(|it| it.has(seat))),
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
