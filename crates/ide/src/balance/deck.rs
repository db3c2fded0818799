//! What the deck builder shows.

use rift_compiler::set::{Entry, cost_symbols};
use rift_deck::{Catalog, Deck, Format};
use rift_ir::{CardType, Name};
use rift_syntax::{Diagnostic, Key, Role};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{FileKind, Project, Refusal, paths};

/// Where a set keeps its deck lists.
pub(super) const FOLDER: &str = "decks";

#[derive(Serialize, TS)]
pub(crate) struct DeckSummary {
    file: String,
    title: String,
    legend: Option<String>,
    errors: usize,
    /// The names in its Main Deck.
    main: Vec<String>,
}

/// A card that a deck could have.
#[derive(Serialize, TS)]
pub(crate) struct DeckCard {
    name: String,
    r#type: String,
    /// Where it goes, unless it goes in the sideboard.
    pile: DeckPile,
    domains: Vec<&'static str>,
    cost: String,
    energy: Option<u32>,
    might: Option<i32>,
    text: String,
    tags: Vec<&'static str>,
    /// Whether it is one of the set's own.
    own: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) enum DeckPile {
    Legend,
    AdditionalLegends,
    Champion,
    Main,
    Battlefields,
    Runes,
    Sideboard,
}

#[derive(Serialize, TS)]
pub(crate) struct DeckView {
    file: String,
    text: String,
    piles: Vec<(DeckPile, Vec<(String, usize)>)>,
    problems: Vec<DeckProblem>,
    /// The cards that its legend allows, if it has one.
    allowed: Option<Vec<String>>,
    /// Those that could be its Chosen Champion.
    champions: Vec<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct DeckProblem {
    message: String,
    help: Option<String>,
    card: Option<String>,
    is_error: bool,
}

pub(super) fn lists(project: &Project) -> Vec<DeckSummary> {
    let catalog = Catalog::new(project.set());
    let summary = |file: &str| {
        let (_, reading) = super::read(project, file, &catalog).ok()?;
        // Elsewhere, a text file that names no card is somebody's notes.
        (paths::is_within(file, FOLDER) || reading.deck.cards().next().is_some()).then(|| DeckSummary {
            file: file.to_owned(),
            title: paths::stem(file).to_owned(),
            legend: reading.deck.legend.map(|name| name.to_string()),
            errors: reading.problems.iter().filter(|problem| problem.is_error()).count(),
            main: rift_deck::copies(&reading.deck.main).iter().map(|(name, _)| name.to_string()).collect(),
        })
    };
    project.paths(FileKind::Text).filter_map(summary).collect()
}

pub(super) fn cards(project: &Project) -> Vec<DeckCard> {
    let card = |entry: &Entry| {
        let header = entry.header();
        DeckCard {
            name: entry.name().to_string(),
            r#type: header.type_line(),
            pile: DeckPile::of(entry),
            domains: header.domains.iter().map(|domain| domain.word()).collect(),
            cost: header.cost.as_ref().map(cost_symbols).unwrap_or_default(),
            energy: header.cost.as_ref().map(|cost| cost.energy),
            might: header.might,
            text: [Key::Text, Key::Effect].map(|key| entry.definition().text(key)).join(" "),
            tags: header.tags.iter().map(|tag| tag.as_str()).collect(),
            own: entry.role() == Role::Checked,
        }
    };
    project.set().cards().iter().map(card).collect()
}

pub(super) fn view(project: &Project, file: &str) -> Result<DeckView, Refusal> {
    let (set, catalog) = (project.set(), Catalog::new(project.set()));
    let (text, mut reading) = super::read(project, file, &catalog)?;
    super::bans(project)?.warn(&mut reading, &catalog, Format::Standard);
    let legend = reading.deck.legend.and_then(|name| set.card(&name));
    let cards_where = |fits: fn(&Entry, &Entry) -> bool| {
        legend.map(|legend| set.cards().iter().filter(|it| fits(legend, it)).map(|it| it.name().to_string()).collect())
    };
    let pile = |pile: DeckPile| {
        (
            pile,
            rift_deck::copies(pile.cards(&reading.deck))
                .iter()
                .map(|(name, count)| (name.to_string(), *count))
                .collect(),
        )
    };
    let problem = |it: &Diagnostic| DeckProblem {
        message: it.message.to_string(),
        help: it.help.as_ref().map(ToString::to_string),
        card: it.card.as_ref().map(ToString::to_string),
        is_error: it.is_error(),
    };
    Ok(DeckView {
        file: file.to_owned(),
        text,
        piles: DeckPile::ALL.map(pile).into(),
        problems: reading.problems.iter().map(problem).collect(),
        allowed: cards_where(rift_deck::allows),
        champions: cards_where(|legend, card| rift_deck::can_be_chosen(card, legend)).unwrap_or_default(),
    })
}

impl DeckPile {
    const ALL: [Self; 7] = [
        Self::Legend,
        Self::AdditionalLegends,
        Self::Champion,
        Self::Main,
        Self::Battlefields,
        Self::Runes,
        Self::Sideboard,
    ];

    fn of(entry: &Entry) -> Self {
        match entry.header().types.first() {
            Some(CardType::Legend) => Self::Legend,
            Some(CardType::Battlefield) => Self::Battlefields,
            Some(CardType::Rune) => Self::Runes,
            Some(CardType::Unit | CardType::Spell | CardType::Gear) | None => Self::Main,
        }
    }

    fn cards(self, deck: &Deck) -> &[Name] {
        match self {
            Self::Legend => deck.legend.as_slice(),
            Self::AdditionalLegends => &deck.additional_legends,
            Self::Champion => deck.champion.as_slice(),
            Self::Main => &deck.main,
            Self::Battlefields => &deck.battlefields,
            Self::Runes => &deck.runes,
            Self::Sideboard => &deck.sideboard,
        }
    }
}
