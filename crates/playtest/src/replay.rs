//! Games saved with their compiled cards and their log, so that they can be read on any machine, and after the cards
//! or the rules have changed.

mod format1;

use rift_engine::{CardId, Decision, DefaultPayment, Library, PlayerId};
use rift_ir::{Document, Effect, Name, Node, Walk};
use rift_scenario::Narrator;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::play::{Played, Setup};
use crate::series::{Kit, cards_of};
use crate::{Error, Fault, FaultKind, Mode};

pub(crate) const FORMAT: u32 = 2;

/// One game, or the games of one match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    /// The version of this format.
    replay: u32,
    /// The version of the Core Rules that the games were played under.
    #[serde(default = "rift_ir::unnamed_rules")]
    rules: Name,
    mode: Mode,
    games: Vec<Recorded>,
    #[serde(deserialize_with = "Document::read")]
    cards: Document,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Recorded {
    seed: u64,
    first: u8,
    seats: Vec<Seat>,
    /// Payments are not among the answers, so a game has to be played again with the default that it was played with.
    #[serde(default = "runes_first", with = "Paying")]
    paying: DefaultPayment,
    /// The index of the option that was taken at each decision.
    answers: Vec<u32>,
    turns: u32,
    winners: Vec<u8>,
    fault: Option<Fault>,
    /// Lacking only for a game of format 1 that no longer goes as it was saved.
    log: Option<Told>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "DefaultPayment", rename_all = "snake_case")]
enum Paying {
    Sparing,
    RunesFirst,
}

/// What a game that does not say was played with.
fn runes_first() -> DefaultPayment {
    DefaultPayment::RunesFirst
}

/// A game in words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Told {
    lines: Vec<String>,
    board: String,
}

/// A recorded game, played under today's rules.
struct Playback {
    told: Told,
    /// The index of each option that was taken.
    answers: Vec<u32>,
    /// Why it is not the game that was saved, if it is not.
    divergence: Option<Fault>,
}

/// Gives the option to take at a decision that a recording has no answer for, and `None` at the others.
type Unrecorded = fn(&Decision<'_>) -> Option<u32>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Seat {
    name: String,
    legend: Option<Name>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    additional_legends: Vec<Name>,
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
    /// Whether this is only the log that was saved, since the game no longer goes that way.
    pub outdated: bool,
}

impl Replay {
    /// `names` has the name of each seat's deck.
    pub(crate) fn new(library: &Library, mode: Mode, names: &[&str], games: Vec<Played<'_>>) -> Self {
        let decks = games.iter().flat_map(|played| &played.setup.decks);
        let used: FxHashSet<_> = decks.flat_map(cards_of).map(|card| library.index().card(card).name).collect();
        let whole = library.document();
        let cards = whole.cards.iter().filter(|card| used.contains(&card.name)).cloned().collect();
        let needed = Document {
            cards,
            tokens: whole.tokens.clone(),
            keywords: whole.keywords.clone(),
            actions: whole.actions.clone(),
            marks: whole.marks.clone(),
            ..*whole
        };
        // Whoever names a card or a tag chooses among those of the whole library.
        let names_words = needed.contains_node(|node| matches!(node, Node::Effect(Effect::Name { .. })));
        let games = games.into_iter().map(|played| Recorded::new(library, mode, names, played)).collect();
        Self {
            replay: FORMAT,
            rules: rift_ir::RULES_VERSION.into(),
            mode,
            games,
            cards: if names_words { whole.clone() } else { needed },
        }
    }

    /// Reads what [`Self::to_json`] wrote, in this version or an earlier one.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Version {
            replay: u32,
        }
        match serde_json::from_str::<Version>(text)?.replay {
            1 => format1::convert(serde_json::from_str(text)?),
            FORMAT => Ok(serde_json::from_str(text)?),
            other => Err(Error::ReplayFormat(other)),
        }
    }

    /// The version of the Core Rules that the games were played under.
    pub fn rules(&self) -> &str {
        &self.rules
    }

    /// The contents of a replay file.
    pub fn to_json(&self) -> Result<String, Error> {
        Ok(serde_json::to_string(self)? + "\n")
    }

    /// Each game's log. The games are played again, to see whether they still go that way.
    pub fn logs(&self) -> Result<Vec<Log>, Error> {
        match Library::new(self.cards.clone()) {
            Ok(library) => self.games.iter().map(|game| game.log(&library, self.mode)).collect(),
            Err(error) => {
                let saved = self.games.iter().map(|game| Some(Log { outdated: true, ..game.saved_log()? }));
                saved.collect::<Option<_>>().ok_or(error.into())
            }
        }
    }
}

impl Recorded {
    fn new(library: &Library, mode: Mode, names: &[&str], played: Played<'_>) -> Self {
        let name = |card: &CardId| library.index().card(*card).name;
        let all = |cards: &[CardId]| cards.iter().map(name).collect();
        let seats = played.setup.decks.iter().zip(names).map(|(deck, label)| Seat {
            name: (*label).to_owned(),
            legend: deck.legend.as_ref().map(name),
            additional_legends: all(&deck.legends),
            champion: deck.champion.as_ref().map(name),
            main: all(&deck.main),
            runes: all(&deck.runes),
            battlefields: all(&deck.battlefields),
        });
        let recorded = Self {
            seed: played.setup.seed,
            first: played.setup.first.0,
            seats: seats.collect(),
            paying: DefaultPayment::default(),
            answers: played.answers,
            turns: played.turns,
            winners: played.result.iter().flat_map(|winners| winners.iter()).map(|player| player.0).collect(),
            fault: played.result.err(),
            log: None,
        };
        Self { log: recorded.play(library, mode, |_| None).ok().map(|playback| playback.told), ..recorded }
    }

    fn saved_log(&self) -> Option<Log> {
        let Told { lines, board } = self.log.clone()?;
        Some(Log { lines, board, fault: self.fault.clone(), outdated: false })
    }

    fn log(&self, library: &Library, mode: Mode) -> Result<Log, Error> {
        let Playback { told: Told { lines, board }, divergence, .. } = self.play(library, mode, |_| None)?;
        Ok(match self.saved_log() {
            Some(saved) => Log { outdated: divergence.is_some(), ..saved },
            None => Log { lines, board, fault: self.fault.clone().or(divergence), outdated: false },
        })
    }

    fn play(&self, library: &Library, mode: Mode, unrecorded: Unrecorded) -> Result<Playback, Error> {
        if self.seats.len() < mode.players() {
            return Err(Error::TooFewDecks { mode, given: self.seats.len() });
        }
        let decks = self.seats.iter().map(|seat| seat.deck(library)).collect::<Result<_, _>>()?;
        let setup = Setup { mode: mode.rules(), decks, first: PlayerId(self.first), seed: self.seed };
        let (mut narrator, mut answers, mut left) = (None, Vec::new(), self.answers.iter().copied());
        let outcome = Fault::catching(|| {
            let mut game = setup.game(library)?;
            game.set_default_payment(self.paying);
            let narrator = narrator.insert(Narrator::start(game).map_err(stopped)?);
            while let Some(decision) = narrator.game().decision() {
                let Some(option) = unrecorded(decision).or_else(|| left.next()) else { break };
                answers.push(option);
                let answer = *decision.options.get(option as usize).ok_or_else(goes_otherwise)?;
                narrator.give(answer).map_err(stopped)?;
            }
            if left.len() == 0 && self.ends_as(narrator) { Ok(()) } else { Err(goes_otherwise()) }
        });
        // A game that was abandoned has no end to compare, and its last answer may meet its fault again.
        let has_reached_its_fault = self.fault.is_some() && left.len() == 0;
        let divergence = outcome.err().filter(|_| !has_reached_its_fault);
        Ok(match Fault::catching(|| Ok(narrator.map(|narrator| self.tell(&narrator)).unwrap_or_default())) {
            Ok(told) => Playback { told, answers, divergence },
            Err(panic) => Playback { told: Told::default(), answers, divergence: divergence.or(Some(panic)) },
        })
    }

    fn ends_as(&self, narrator: &Narrator<'_>) -> bool {
        let game = narrator.game();
        let has_same_winners = game.winners().iter().map(|player| player.0).eq(self.winners.iter().copied());
        game.is_over() && game.turn_number() == self.turns && has_same_winners
    }

    fn tell(&self, narrator: &Narrator<'_>) -> Told {
        let seats = narrator.seats().zip(&self.seats).map(|(word, seat)| format!("{word}: {}", seat.name));
        Told { lines: seats.chain(narrator.lines()).collect(), board: narrator.board() }
    }
}

impl Seat {
    fn deck(&self, library: &Library) -> Result<rift_engine::Deck, Error> {
        let Self { legend, additional_legends, champion, main, runes, battlefields, .. } = self.clone();
        let named =
            rift_deck::Deck { legend, additional_legends, champion, main, runes, battlefields, sideboard: Vec::new() };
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

fn goes_otherwise() -> Fault {
    let message = "the game no longer goes as it was saved: the file was changed, or rift's rules have been";
    Fault::new(FaultKind::Divergence, message)
}
