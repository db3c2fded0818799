//! Games saved with their compiled cards, so that they can be read on any machine and after the cards have changed.

use rift_engine::{CardId, Library, PlayerId};
use rift_ir::{Document, Effect, Name, Node, Walk};
use rift_scenario::Narrator;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::play::{Played, Setup};
use crate::series::{Kit, cards_of};
use crate::{Error, Fault, FaultKind, Mode};

pub(crate) const FORMAT: u32 = 1;

/// One game, or the games of one match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    /// The version of this format.
    replay: u32,
    mode: Mode,
    games: Vec<Recorded>,
    cards: Document,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Recorded {
    seed: u64,
    first: u8,
    seats: Vec<Seat>,
    /// The index of the option that was taken at each decision.
    answers: Vec<u32>,
    turns: u32,
    winners: Vec<u8>,
    fault: Option<Fault>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Seat {
    name: String,
    legend: Option<Name>,
    champion: Option<Name>,
    main: Vec<Name>,
    runes: Vec<Name>,
    battlefields: Vec<Name>,
}

/// What happened in one game of a replay.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Log {
    /// Who sits where, then each turn.
    pub lines: Vec<String>,
    /// The board when the game stopped.
    pub board: String,
    /// Why it stopped early, if it did.
    pub fault: Option<Fault>,
}

impl Replay {
    /// `names` has the name of each seat's deck.
    pub(crate) fn new(library: &Library, mode: Mode, names: &[&str], games: Vec<Played<'_>>) -> Self {
        let decks = games.iter().flat_map(|played| &played.setup.decks);
        let used: FxHashSet<_> = decks.flat_map(cards_of).map(|card| library.index().card(card).name).collect();
        let whole = library.document();
        let cards = whole.cards.iter().filter(|card| used.contains(&card.name)).cloned().collect();
        let needed = Document { cards, tokens: whole.tokens.clone(), keywords: whole.keywords.clone(), ..*whole };
        // Whoever names a card or a tag chooses among those of the whole library.
        let names_words = needed.contains_node(|node| matches!(node, Node::Effect(Effect::Name { .. })));
        let games = games.into_iter().map(|played| Recorded::new(library, names, played)).collect();
        Self { replay: FORMAT, mode, games, cards: if names_words { whole.clone() } else { needed } }
    }

    /// Reads what [`Self::to_json`] wrote.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Version {
            replay: u32,
        }
        match serde_json::from_str::<Version>(text)?.replay {
            FORMAT => Ok(serde_json::from_str(text)?),
            other => Err(Error::ReplayFormat(other)),
        }
    }

    /// The contents of a replay file.
    pub fn to_json(&self) -> Result<String, Error> {
        Ok(serde_json::to_string(self)? + "\n")
    }

    /// Plays each game again.
    pub fn logs(&self) -> Result<Vec<Log>, Error> {
        let library = Library::new(self.cards.clone())?;
        self.games.iter().map(|game| game.log(&library, self.mode)).collect()
    }
}

impl Recorded {
    fn new(library: &Library, names: &[&str], played: Played<'_>) -> Self {
        let name = |card: &CardId| library.index().card(*card).name;
        let all = |cards: &[CardId]| cards.iter().map(name).collect();
        let seats = played.setup.decks.iter().zip(names).map(|(deck, label)| Seat {
            name: (*label).to_owned(),
            legend: deck.legend.as_ref().map(name),
            champion: deck.champion.as_ref().map(name),
            main: all(&deck.main),
            runes: all(&deck.runes),
            battlefields: all(&deck.battlefields),
        });
        Self {
            seed: played.setup.seed,
            first: played.setup.first.0,
            seats: seats.collect(),
            answers: played.answers,
            turns: played.turns,
            winners: played.result.iter().flat_map(|winners| winners.iter()).map(|player| player.0).collect(),
            fault: played.result.err(),
        }
    }

    fn log(&self, library: &Library, mode: Mode) -> Result<Log, Error> {
        if self.seats.len() < mode.players() {
            return Err(Error::TooFewDecks { mode, given: self.seats.len() });
        }
        let decks = self.seats.iter().map(|seat| seat.deck(library)).collect::<Result<_, _>>()?;
        let setup = Setup { mode: mode.rules(), decks, first: PlayerId(self.first), seed: self.seed };
        let mut narrator = None;
        let outcome = Fault::catching(|| {
            let started = Narrator::start(setup.game(library)?).map_err(stopped)?;
            self.play_back(narrator.insert(started))
        });
        let fault = self.fault.clone().or(outcome.err());
        let Some(narrator) = narrator else { return Ok(Log { fault, ..Log::default() }) };
        let seats = narrator.seats().zip(&self.seats).map(|(word, seat)| format!("{word}: {}", seat.name));
        let tell = || Ok((seats.chain(narrator.lines()).collect(), narrator.board()));
        Ok(match Fault::catching(tell) {
            Ok((lines, board)) => Log { lines, board, fault },
            Err(panic) => Log { fault: fault.or(Some(panic)), ..Log::default() },
        })
    }

    fn play_back(&self, narrator: &mut Narrator<'_>) -> Result<(), Fault> {
        let differs = || {
            let message = "the game no longer goes as it was saved: the file was changed, or rift's rules have been";
            Fault::new(FaultKind::Divergence, message)
        };
        for &option in &self.answers {
            let answer = narrator.game().decision().and_then(|decision| decision.options.get(option as usize));
            narrator.give(*answer.ok_or_else(differs)?).map_err(stopped)?;
        }
        let game = narrator.game();
        let has_same_winners = game.winners().iter().map(|player| player.0).eq(self.winners.iter().copied());
        if game.is_over() && game.turn_number() == self.turns && has_same_winners { Ok(()) } else { Err(differs()) }
    }
}

impl Seat {
    fn deck(&self, library: &Library) -> Result<rift_engine::Deck, Error> {
        let Self { legend, champion, main, runes, battlefields, .. } = self.clone();
        let named = rift_deck::Deck { legend, champion, main, runes, battlefields, sideboard: Vec::new() };
        match named.cards().find(|name| library.find(name).is_none()) {
            Some(missing) => Err(Error::unknown_card(&missing, [])),
            None => Ok(Kit::new(&named, library)?.deck),
        }
    }
}

/// A game that was saved without a fault has met one.
fn stopped(message: String) -> Fault {
    Fault::new(FaultKind::Divergence, message)
}
