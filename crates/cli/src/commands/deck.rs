use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use rift_deck::Catalog;
use rift_ir::Name;
use rift_playtest::{CardPool, Mode};
use rift_syntax::codes;
use serde::Serialize;

use crate::decks::{self, Decks};
use crate::games::one_of;
use crate::inputs::Inputs;
use crate::report::{DiagnosticJson, counted};
use crate::{Context, Format, Outcome, Status};

/// Check deck lists against the rules of deck construction, or build a deck around a card
#[derive(Args)]
pub struct Deck {
    #[command(flatten)]
    decks: Decks,
    /// Print a legal deck that suits this card; the paths are then of cards, not of deck lists
    #[arg(long, value_name = "NAME", conflicts_with = "mode")]
    around: Option<String>,
    /// Another seed gives another deck around the card [default: 1]
    #[arg(long, value_name = "N", requires = "around")]
    seed: Option<u64>,
    /// The ban list [default: the one that the set's rift.toml names, or the built-in one]
    #[arg(long, value_name = "FILE")]
    bans: Option<PathBuf>,
    /// The mode of play, since teams have more bans
    #[arg(long, default_value = "duel", value_parser = one_of(Mode::ALL, Mode::word))]
    mode: Mode,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Json<'a> {
    decks: Vec<DeckJson<'a>>,
}

#[derive(Serialize)]
struct BuiltJson {
    list: String,
    cards: CardsJson,
}

#[derive(Serialize)]
struct DeckJson<'a> {
    file: &'a str,
    ok: bool,
    /// The errors.
    problems: Vec<DiagnosticJson<'a>>,
    warnings: Vec<DiagnosticJson<'a>>,
    cards: CardsJson,
}

/// The cards that were recognised. A pile has the number of copies of each name.
#[derive(Serialize)]
struct CardsJson {
    legend: Option<Name>,
    champion: Option<Name>,
    main: Pile,
    runes: Pile,
    battlefields: Pile,
    sideboard: Pile,
    additional_legends: Pile,
}

type Pile = BTreeMap<&'static str, usize>;

impl From<&rift_deck::Deck> for CardsJson {
    fn from(deck: &rift_deck::Deck) -> Self {
        let pile = |names: &[Name]| {
            let mut pile = Pile::new();
            names.iter().for_each(|name| *pile.entry(name.as_str()).or_default() += 1);
            pile
        };
        Self {
            legend: deck.legend,
            champion: deck.champion,
            main: pile(&deck.main),
            runes: pile(&deck.runes),
            battlefields: pile(&deck.battlefields),
            sideboard: pile(&deck.sideboard),
            additional_legends: pile(&deck.additional_legends),
        }
    }
}

impl Deck {
    pub fn run(self, context: &Context) -> Outcome {
        if let Some(card) = &self.around {
            return self.build(context, card);
        }
        let set = self.decks.set(context)?;
        let (mut readings, catalog) = (self.decks.read(context, &set)?, Catalog::new(&set));
        let bans = decks::bans(self.bans.clone(), &self.decks.cards(), &catalog, context)?;
        let format =
            if self.mode == Mode::Teams { rift_deck::Format::TwoVersusTwo } else { rift_deck::Format::Standard };
        readings.iter_mut().for_each(|(_, reading)| bans.warn(reading, &catalog, format));
        let mut decks = Vec::new();
        for (file, reading) in &readings {
            let (errors, warnings): (Vec<_>, Vec<_>) = reading.problems.iter().partition(|problem| problem.is_error());
            if self.format == Format::Text {
                context.show(&reading.problems)?;
                let banned = warnings.iter().filter(|warning| warning.code.id == codes::BANNED_CARD.id).count();
                context.say(&match errors.len() {
                    0 if banned > 0 => format!("{file} is legal but for {}.", counted(banned, "banned card")),
                    0 => format!("{file} is legal."),
                    count => format!("{file} is not legal: {}.", counted(count, "problem")),
                })?;
            }
            let [problems, warnings] =
                [errors, warnings].map(|all| all.into_iter().map(DiagnosticJson::from).collect());
            decks.push(DeckJson { file, ok: reading.is_legal(), problems, warnings, cards: (&reading.deck).into() });
        }
        if self.format == Format::Json {
            context.json(&Json { decks })?;
        }
        Ok(Status::of(readings.iter().filter(|(_, reading)| !reading.is_legal())))
    }

    /// Prints a deck, built from the cards that the paths have.
    fn build(&self, context: &Context, card: &str) -> Outcome {
        let inputs = Inputs { paths: self.decks.decks.clone(), with: self.decks.with.clone() };
        let set = inputs.load(context)?;
        let bans = decks::bans(self.bans.clone(), &inputs.all(), &Catalog::new(&set), context)?;
        let deck = CardPool::new(&set, &bans).deck_around(card, self.seed.unwrap_or(1))?;
        match self.format {
            Format::Text => context.print(&rift_syntax::printable(&deck.to_list()))?,
            Format::Json => context.json(&BuiltJson { list: deck.to_list(), cards: (&deck).into() })?,
        }
        Ok(Status::Clean)
    }
}
