//! The games that decide who wins at one table: one game, or the two or three of a match (488).

use fastrand::Rng;
use rift_engine::{CardId, Deck, Library, PlayerId, Players, Tally};
use rift_ir::{CardType, Name, Supertype};

use crate::construction::SIGNATURE_CARDS;
use crate::play::{Driver, Played, Setup};
use crate::run::subseed;
use crate::{Error, Fault, Mode};

const WINS_IN_A_MATCH: u8 = 2;
/// A match in which this many games have had no winner is drawn.
const MOST_GAMES_IN_A_MATCH: u64 = 5;

/// What a player brings to a table.
#[derive(Clone, Debug, Default)]
pub struct Kit {
    pub deck: Deck,
    pub sideboard: Vec<CardId>,
}

/// Plays a table to its end, with the first seat going first, and returns the winners. Each game is handed to `record`.
pub(crate) fn play<'l>(
    library: &'l Library,
    mode: Mode,
    kits: &[&Kit],
    seed: u64,
    driver: &mut impl Driver<'l>,
    mut record: impl FnMut(Played<'l>),
) -> Result<Players, Fault> {
    let mut rng = Rng::with_seed(seed);
    if mode == Mode::Match {
        return play_match(library, kits.iter().map(|&kit| kit.clone()).collect(), &mut rng, driver, record);
    }
    let setup =
        Setup { mode: mode.rules(), decks: present(mode, kits, &mut rng), first: PlayerId(0), seed: rng.u64(..) };
    let played = setup.play(library, driver);
    let result = played.result.clone();
    record(played);
    result
}

fn play_match<'l>(
    library: &'l Library,
    mut kits: Vec<Kit>,
    rng: &mut Rng,
    driver: &mut impl Driver<'l>,
    mut record: impl FnMut(Played<'l>),
) -> Result<Players, Fault> {
    let (seed, mut first, mut wins) = (rng.u64(..), PlayerId(0), [0; 2]);
    for nth in 0..MOST_GAMES_IN_A_MATCH {
        let decks = present(Mode::Match, &kits.iter().collect::<Vec<_>>(), rng);
        let played = Setup { mode: Mode::Match.rules(), decks, first, seed: subseed(seed, nth) }.play(library, driver);
        let result = played.result.clone();
        if let Some(winner) = result.iter().flat_map(|winners| winners.iter()).next() {
            wins[winner.index()] += 1;
            first = PlayerId(1 - winner.0);
            for (seat, kit) in (0..).map(PlayerId).zip(&mut kits) {
                kit.retire(&played.setup.decks[seat.index()].battlefields);
                kit.sideboard(library, &stranded(&played.tally, seat), rng);
            }
        }
        record(played);
        if result.is_err() || wins.contains(&WINS_IN_A_MATCH) {
            return result;
        }
    }
    Ok(Players::default())
}

/// The decks with one battlefield each, picked at random. Teammates pick different ones if they can (491.8.i).
fn present(mode: Mode, kits: &[&Kit], rng: &mut Rng) -> Vec<Deck> {
    let mut decks: Vec<Deck> = Vec::with_capacity(kits.len());
    for (seat, kit) in kits.iter().enumerate() {
        let mut deck = kit.deck.clone();
        let teammate = seat.checked_sub(2).filter(|_| mode == Mode::Teams).map(|seat| &decks[seat]);
        rng.shuffle(&mut deck.battlefields);
        deck.battlefields.sort_by_key(|card| teammate.is_some_and(|it| it.battlefields.contains(card)));
        deck.battlefields.truncate(1);
        decks.push(deck);
    }
    decks
}

/// The cards that a player drew and did not play, once for each copy.
fn stranded(tally: &[Tally<'_>], seat: PlayerId) -> Vec<CardId> {
    let mut cards = Vec::new();
    for entry in tally {
        match *entry {
            Tally::Drawn { player, card } if player == seat => cards.push(card),
            Tally::Played { player, card } if player == seat => {
                cards.iter().position(|&it| it == card).map(|index| cards.remove(index));
            }
            _ => {}
        }
    }
    cards
}

impl Kit {
    pub fn new(deck: &rift_deck::Deck, library: &Library) -> Result<Self, Error> {
        let find = |name: &Name| library.find(name).ok_or(Error::BrokenCard(*name));
        let all = |names: &[Name]| names.iter().map(find).collect::<Result<Vec<_>, _>>();
        Ok(Self {
            deck: Deck {
                legends: all(&deck.additional_legends)?,
                legend: deck.legend.as_ref().map(find).transpose()?,
                champion: deck.champion.as_ref().map(find).transpose()?,
                main: all(&deck.main)?,
                runes: all(&deck.runes)?,
                battlefields: all(&deck.battlefields)?,
            },
            sideboard: all(&deck.sideboard)?,
        })
    }

    /// Every copy that it can have in a game of this mode.
    pub(crate) fn in_play(&self, mode: Mode) -> impl Iterator<Item = CardId> {
        cards_of(&self.deck).chain(self.sideboard.iter().copied().filter(move |_| mode == Mode::Match))
    }

    /// Takes a used battlefield out for the rest of a match (488.5). An unfinished deck keeps its last one.
    fn retire(&mut self, used: &[CardId]) {
        if self.deck.battlefields.iter().any(|card| !used.contains(card)) {
            self.deck.battlefields.retain(|card| !used.contains(card));
        }
    }

    /// Exchanges cards of the Main Deck for random ones of the sideboard, one for one, keeping the deck legal.
    fn sideboard(&mut self, library: &Library, unwanted: &[CardId], rng: &mut Rng) {
        let is_signature = |card: &&CardId| library.index().card(**card).supertype == Some(Supertype::Signature);
        rng.shuffle(&mut self.sideboard);
        for (spare, old) in self.sideboard.iter_mut().zip(unwanted) {
            let Some(index) = self.deck.main.iter().position(|card| card == old) else { continue };
            let signatures = self.deck.main.iter().filter(is_signature).count();
            let fits = !is_signature(&&*spare) || is_signature(&old) || signatures < SIGNATURE_CARDS;
            if fits && Part::of(&library.index().card(*spare).types) == Part::Main {
                std::mem::swap(spare, &mut self.deck.main[index]);
            }
        }
    }
}

/// The part of a deck that a card goes in (103).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Legend,
    Main,
    Runes,
    Battlefields,
}

impl Part {
    pub(crate) fn of(types: &[CardType]) -> Self {
        let part = |card_type: &CardType| match card_type {
            CardType::Legend => Some(Self::Legend),
            CardType::Rune => Some(Self::Runes),
            CardType::Battlefield => Some(Self::Battlefields),
            CardType::Unit | CardType::Spell | CardType::Gear => None,
        };
        types.iter().find_map(part).unwrap_or(Self::Main)
    }
}

/// Every copy in a deck.
pub(crate) fn cards_of(deck: &Deck) -> impl Iterator<Item = CardId> {
    let piles = deck.main.iter().chain(&deck.runes).chain(&deck.battlefields).chain(&deck.legends);
    deck.legend.into_iter().chain(deck.champion).chain(piles.copied())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Bot;
    use crate::bot::Bots;
    use crate::example::{LIBRARY, kits};

    fn games(mode: Mode, kits: &[&Kit], seed: u64) -> (Players, Vec<Played<'static>>) {
        let (mut bots, mut games) = (Bots::new(kits.iter().map(|_| Bot::Random)), Vec::new());
        (play(&LIBRARY, mode, kits, seed, &mut bots, |game| games.push(game)).unwrap(), games)
    }

    #[test]
    fn a_match_goes_to_two_wins_on_new_battlefields_with_the_loser_first() {
        let [a, b] = kits();
        for seed in 0..4 {
            let (winners, games) = games(Mode::Match, &[&a, &b], seed);
            assert_eq!(games.iter().filter(|game| game.result == Ok(winners)).count(), 2);
            assert_eq!(games.last().unwrap().result, Ok(winners));
            for (index, later) in games.iter().enumerate().skip(1) {
                assert!(!games[index - 1].result.clone().unwrap().has(later.setup.first));
                let mut decks = games[..index].iter().flat_map(|it| it.setup.decks.iter().zip(&later.setup.decks));
                assert!(decks.all(|(earlier, later)| earlier.battlefields != later.battlefields));
            }
        }
    }

    #[test]
    fn sideboard_cards_come_in_one_for_one_after_the_first_game() {
        let [mut a, b] = kits();
        let spare = LIBRARY.find("Drift Otter").unwrap();
        a.sideboard = vec![spare; 2];
        let (_, games) = games(Mode::Match, &[&a, &b], 1);
        let [first, second] = [0, 1].map(|nth| &games[nth].setup.decks[0].main);
        assert!(!first.contains(&spare) && second.contains(&spare));
        assert_eq!(first.len(), second.len());
    }

    #[test]
    fn teammates_with_the_same_battlefields_present_different_ones() {
        let [a, b] = kits();
        for seed in 0..20 {
            let decks = present(Mode::Teams, &[&a, &b, &a, &b], &mut Rng::with_seed(seed));
            assert_ne!(decks[1].battlefields, decks[3].battlefields);
        }
    }
}
