//! The running totals of a playtest. Their size does not depend on the number of games.

use std::collections::BTreeMap;

use rift_engine::{PlayerId, Players, Tally};
use rustc_hash::FxHashSet;

use super::Playtest;
use crate::Mode;
use crate::abilities::AbilityId;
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
    /// First games, and those that whoever went first won.
    pub first_player: Count,
    pub decks: Vec<DeckTotals>,
    /// The changed version of a deck. Only its cards are counted.
    pub variant: DeckTotals,
    pub fired: FxHashSet<AbilityId>,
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
    /// Like `going_first`, it counts only first games.
    pub going_later: Count,
    /// By card.
    pub cards: Vec<CardTotals>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CardTotals {
    /// The single games in which it was drawn.
    pub drawn: Count,
    /// The single games in which it was played.
    pub played: Count,
    /// The first games in which it was among the early cards of the deck.
    pub early: Count,
    /// The numbers of the latest games counted in those, so that a second copy adds nothing.
    counted: [u64; 3],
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
    pub(crate) fn new(playtest: &Playtest) -> Self {
        let (entrants, document) = (playtest.entrants.len(), playtest.library.document());
        let cards = vec![CardTotals::default(); document.cards.len() + document.tokens.len()];
        let deck = DeckTotals { against: vec![Count::default(); entrants], cards, ..DeckTotals::default() };
        Self { decks: vec![deck.clone(); entrants], variant: deck, ..Self::default() }
    }

    /// Counts a single game, unless it was abandoned.
    pub(crate) fn count_game(&mut self, seats: &[usize], played: &Played<'_>) {
        if played.result.is_err() {
            return;
        }
        self.turns += u64::from(played.turns);
        self.decisions += played.answers.len() as u64;
        *self.lengths.entry(played.turns).or_default() += 1;
        for (seat, &entrant) in (0..).map(PlayerId).zip(seats) {
            self.decks[entrant].count_game(seat, played);
        }
        for entry in &played.tally {
            if let Tally::Fired { ability, .. } = entry {
                self.fired.insert(AbilityId::of(ability));
            }
        }
    }

    /// Counts what is left to chance in a table's first game. In a later one, the result so far decides who goes first
    /// and which cards are in the decks.
    pub(crate) fn count_first_game(&mut self, seats: &[usize], played: &Played<'_>) {
        let Ok(winners) = played.result else { return };
        self.first_player += Count::one(winners, played.setup.first);
        for (seat, &entrant) in (0..).map(PlayerId).zip(seats) {
            let deck = &mut self.decks[entrant];
            let order = if seat == played.setup.first { &mut deck.going_first } else { &mut deck.going_later };
            *order += Count::one(winners, seat);
        }
        for &(player, card) in &played.early {
            let CardTotals { early, counted: [.., latest], .. } =
                &mut self.decks[seats[player.index()]].cards[card.index()];
            early.add_once(Count::one(winners, player), self.first_player.games, latest);
        }
    }

    /// Counts the end of a game or of a match.
    pub(crate) fn count_result(&mut self, mode: Mode, seats: &[usize], winners: Players) {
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
}

impl DeckTotals {
    /// Counts a single game that it played from this seat, unless the game was abandoned.
    pub(super) fn count_game(&mut self, seat: PlayerId, played: &Played<'_>) {
        let Ok(winners) = played.result else { return };
        let result = Count::one(winners, seat);
        self.single_games += result;
        for entry in &played.tally {
            match *entry {
                Tally::Drawn { player, card } if player == seat => {
                    let CardTotals { drawn, counted: [latest, ..], .. } = &mut self.cards[card.index()];
                    drawn.add_once(result, self.single_games.games, latest);
                }
                Tally::Played { player, card } if player == seat => {
                    let CardTotals { played, counted: [_, latest, _], .. } = &mut self.cards[card.index()];
                    played.add_once(result, self.single_games.games, latest);
                }
                _ => {}
            }
        }
    }
}

impl CardTotals {
    /// Whether it was played often enough for the results to say anything of it.
    pub(crate) fn is_measured(&self) -> bool {
        is_used(self.played.games, self.drawn.games)
    }
}

/// Whether a card was played in at least a quarter as many games as it was drawn in.
pub(crate) fn is_used(played: u64, drawn: u64) -> bool {
    played > 0 && 4 * played >= drawn
}

impl Merge for Totals {
    fn merge(&mut self, other: Self) {
        self.finished += other.finished;
        self.turns += other.turns;
        self.decisions += other.decisions;
        other.lengths.into_iter().for_each(|(turns, games)| *self.lengths.entry(turns).or_default() += games);
        self.first_player += other.first_player;
        self.decks.iter_mut().zip(other.decks).for_each(|(deck, other)| deck.merge(other));
        self.variant.merge(other.variant);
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
        self.going_later += other.going_later;
        self.against.iter_mut().zip(other.against).for_each(|(count, other)| *count += other);
        for (card, other) in self.cards.iter_mut().zip(other.cards) {
            card.drawn += other.drawn;
            card.played += other.played;
            card.early += other.early;
        }
    }
}

impl Paired {
    /// Takes whether the old version won, and whether the new one did.
    pub(crate) fn count(&mut self, [old, new]: [bool; 2]) {
        self.old += Count { games: 1, wins: old.into() };
        self.new += Count { games: 1, wins: new.into() };
        self.changed += u64::from(old != new);
    }
}

impl Count {
    fn one(winners: Players, player: PlayerId) -> Self {
        Self { games: 1, wins: winners.has(player).into() }
    }

    /// Adds the result of a game, unless that game is the latest that was added.
    fn add_once(&mut self, result: Self, game: u64, latest: &mut u64) {
        if std::mem::replace(latest, game) != game {
            *self += result;
        }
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
