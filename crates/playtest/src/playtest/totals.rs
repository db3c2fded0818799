//! The running totals of a playtest. Their size does not depend on the number of games.

use std::collections::BTreeMap;

use rift_engine::{CardId, PlayerId, Players, Tally};
use rift_ir::Ability;
use rustc_hash::FxHashSet;

use super::Playtest;
use crate::Mode;
use crate::fault::Findings;
use crate::play::Played;
use crate::run::Merge;

#[derive(Debug, Default)]
pub(crate) struct Totals {
    /// A match counts once.
    pub finished: u64,
    pub turns: u64,
    pub decisions: u64,
    /// How many single games took each number of turns.
    pub lengths: BTreeMap<u32, u64>,
    /// Single games, and those that whoever went first won.
    pub first_player: Count,
    pub decks: Vec<DeckTotals>,
    /// The addresses of the abilities that fired.
    fired: FxHashSet<usize>,
    pub swap: Paired,
    pub findings: Findings,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct DeckTotals {
    /// A match counts once.
    pub results: Count,
    /// By entrant: the results with that one as an opponent.
    pub against: Vec<Count>,
    pub single_games: Count,
    pub going_first: Count,
    /// By card.
    pub cards: Vec<CardTotals>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CardTotals {
    /// The single games in which it was drawn.
    pub drawn: Count,
    /// The single games in which it was played.
    pub played: Count,
    /// The numbers of the latest games counted in those, so that a second copy adds nothing.
    counted: [u64; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Count {
    pub games: u64,
    pub wins: u64,
}

/// The games that were played with both versions of a deck.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Paired {
    pub old: Count,
    pub new: Count,
    /// The games that just one version won.
    pub changed: u64,
}

impl Totals {
    pub(super) fn new(playtest: &Playtest<'_>) -> Self {
        let (entrants, document) = (playtest.entrants.len(), playtest.library.document());
        let cards = vec![CardTotals::default(); document.cards.len() + document.tokens.len()];
        let deck = DeckTotals { against: vec![Count::default(); entrants], cards, ..DeckTotals::default() };
        Self { decks: vec![deck; entrants], ..Self::default() }
    }

    /// Counts a single game, unless it was abandoned.
    pub(super) fn count_game(&mut self, seats: &[usize], played: &Played<'_>) {
        let Ok(winners) = played.result else { return };
        let first = played.setup.first;
        self.turns += u64::from(played.turns);
        self.decisions += played.answers.len() as u64;
        *self.lengths.entry(played.turns).or_default() += 1;
        self.first_player += Count::one(winners, first);
        self.decks[seats[first.index()]].going_first += Count::one(winners, first);
        for (seat, &entrant) in (0..).map(PlayerId).zip(seats) {
            self.decks[entrant].single_games += Count::one(winners, seat);
        }
        let game = self.first_player.games;
        for entry in &played.tally {
            match *entry {
                Tally::Drawn { player, card } => {
                    let CardTotals { drawn, counted: [latest, _], .. } = self.card(seats[player.index()], card);
                    if std::mem::replace(latest, game) != game {
                        *drawn += Count::one(winners, player);
                    }
                }
                Tally::Played { player, card } => {
                    let CardTotals { played, counted: [_, latest], .. } = self.card(seats[player.index()], card);
                    if std::mem::replace(latest, game) != game {
                        *played += Count::one(winners, player);
                    }
                }
                Tally::Fired { ability, .. } => drop(self.fired.insert(address(ability))),
            }
        }
    }

    /// Counts the end of a game or of a match.
    pub(super) fn count_result(&mut self, mode: Mode, seats: &[usize], winners: Players) {
        self.finished += 1;
        let seated = || (0..).map(PlayerId).zip(seats);
        for (seat, &entrant) in seated() {
            let deck = &mut self.decks[entrant];
            deck.results += Count::one(winners, seat);
            for (_, &opponent) in seated().filter(|&(other, _)| !mode.rules().allied(seat, other)) {
                deck.against[opponent] += Count::one(winners, seat);
            }
        }
    }

    pub(crate) fn has_fired(&self, ability: &Ability) -> bool {
        self.fired.contains(&address(ability))
    }

    fn card(&mut self, entrant: usize, card: CardId) -> &mut CardTotals {
        &mut self.decks[entrant].cards[card.index()]
    }
}

fn address(ability: &Ability) -> usize {
    std::ptr::from_ref(ability).addr()
}

impl Merge for Totals {
    fn merge(&mut self, other: Self) {
        self.finished += other.finished;
        self.turns += other.turns;
        self.decisions += other.decisions;
        other.lengths.into_iter().for_each(|(turns, games)| *self.lengths.entry(turns).or_default() += games);
        self.first_player += other.first_player;
        self.decks.iter_mut().zip(other.decks).for_each(|(deck, other)| deck.merge(other));
        self.fired.extend(other.fired);
        self.swap.old += other.swap.old;
        self.swap.new += other.swap.new;
        self.swap.changed += other.swap.changed;
        self.findings.merge(other.findings);
    }
}

impl Merge for DeckTotals {
    fn merge(&mut self, other: Self) {
        self.results += other.results;
        self.single_games += other.single_games;
        self.going_first += other.going_first;
        self.against.iter_mut().zip(other.against).for_each(|(count, other)| *count += other);
        for (card, other) in self.cards.iter_mut().zip(other.cards) {
            card.drawn += other.drawn;
            card.played += other.played;
        }
    }
}

impl Paired {
    /// Takes whether the old version won, and whether the new one did.
    pub(super) fn count(&mut self, [old, new]: [bool; 2]) {
        self.old += Count { games: 1, wins: old.into() };
        self.new += Count { games: 1, wins: new.into() };
        self.changed += u64::from(old != new);
    }
}

impl Count {
    fn one(winners: Players, player: PlayerId) -> Self {
        Self { games: 1, wins: winners.has(player).into() }
    }
}

impl std::ops::AddAssign for Count {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
    }
}

impl std::ops::Sub for Count {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { games: self.games - other.games, wins: self.wins - other.wins }
    }
}
