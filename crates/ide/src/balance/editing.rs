//! Changing deck lists. Each change is saved at once.

use rift_deck::{Catalog, Deck};
use rift_ir::Name;
use rift_playtest::CardPool;
use rift_syntax::{codes, limits};
use serde::Deserialize;
use ts_rs::TS;

use super::deck::{self, DeckPile, DeckView};
use crate::{Project, Refusal, paths};

/// One copy more or less, in the list as it is now.
#[derive(Deserialize, TS)]
pub(crate) struct DeckChange {
    file: String,
    card: String,
    pile: DeckPile,
    adds: bool,
}

#[derive(Deserialize, TS)]
pub(crate) struct NewDeck {
    title: String,
    source: DeckSource,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
enum DeckSource {
    Text(String),
    Around(String),
}

#[derive(Deserialize, TS)]
pub(crate) struct DeckText {
    file: String,
    before: String,
    /// With none, the list is deleted.
    text: Option<String>,
}

pub(super) fn change(
    project: &mut Project,
    DeckChange { file, card, pile, adds }: DeckChange,
) -> Result<DeckView, Refusal> {
    let (text, mut reading) = super::read(project, &file, &Catalog::new(project.set()))?;
    let is_unread =
        |it: &&rift_syntax::Diagnostic| [codes::BAD_DECK_LINE.id, codes::UNKNOWN_CARD.id].contains(&it.code.id);
    if let Some(problem) = reading.problems.iter().find(is_unread) {
        let place = problem.label.span.address();
        return Err(Refusal::Impossible(format!(
            "edit the list as text first, or this would be lost: {place}: {}",
            problem.message
        )));
    }
    if let Some((legend, _)) = reading.mentions.iter().find(|(name, _)| reading.deck.cards().all(|kept| kept != *name))
    {
        return Err(Refusal::Impossible(format!(
            "edit the list as text first, or its second legend would be lost: {legend}"
        )));
    }
    let name = project.set().card(&card).ok_or_else(|| Refusal::Missing(format!("card named \"{card}\"")))?.name();
    if adds {
        add(&mut reading.deck, pile, name)
    } else {
        remove(&mut reading.deck, pile, name)
    }
    let list = comments(&text) + &reading.deck.to_list();
    let (verb, deck) = (if adds { "Add" } else { "Remove" }, paths::stem(&file));
    project.change(&format!("{verb} {name} in {deck}"), vec![(file.clone(), Some(list.into()))])?;
    deck::view(project, &file)
}

fn add(deck: &mut Deck, pile: DeckPile, card: Name) {
    match pile {
        DeckPile::Legend => deck.legend = Some(card),
        // It changes places with the one that was chosen.
        DeckPile::Champion => {
            remove(deck, DeckPile::Main, card);
            deck.main.extend(deck.champion.replace(card));
        }
        DeckPile::AdditionalLegends => deck.additional_legends.push(card),
        DeckPile::Main => deck.main.push(card),
        DeckPile::Battlefields => deck.battlefields.push(card),
        DeckPile::Runes => deck.runes.push(card),
        DeckPile::Sideboard => deck.sideboard.push(card),
    }
}

fn remove(deck: &mut Deck, pile: DeckPile, card: Name) {
    let take = |cards: &mut Vec<Name>| cards.iter().rposition(|it| *it == card).map(|index| cards.remove(index));
    match pile {
        DeckPile::Legend => deck.legend.take_if(|it| *it == card),
        DeckPile::Champion => deck.champion.take_if(|it| *it == card),
        DeckPile::AdditionalLegends => take(&mut deck.additional_legends),
        DeckPile::Main => take(&mut deck.main),
        DeckPile::Battlefields => take(&mut deck.battlefields),
        DeckPile::Runes => take(&mut deck.runes),
        DeckPile::Sideboard => take(&mut deck.sideboard),
    };
}

/// The comments of a list, to stand at its top. One at the end of a line keeps that line before it.
fn comments(text: &str) -> String {
    let comment = |line: &str| match line.starts_with('#') || line.starts_with("//") {
        true => Some(format!("{line}\n")),
        false => line.contains(" #").then(|| format!("# {line}\n")),
    };
    let comments: String = text.lines().map(str::trim).filter_map(comment).collect();
    if comments.is_empty() { comments } else { comments + "\n" }
}

/// Gives its file.
pub(super) fn create(project: &mut Project, NewDeck { title, source }: NewDeck) -> Result<String, Refusal> {
    let title = title.trim();
    let is_odd = |c: char| c.is_control() || "/\\:*?\"<>|".contains(c);
    if title.is_empty() || title.contains(is_odd) || title.chars().count() > limits::NAME_CHARS / 2 {
        return Err(Refusal::impossible("a deck needs a short name without any of / \\ : * ? \" < > |"));
    }
    let file = format!("{}/{title}.txt", deck::FOLDER);
    if project.all_paths().any(|path| path.to_lowercase() == file.to_lowercase()) {
        return Err(Refusal::Impossible(format!("there is a deck called {title} already")));
    }
    let text = match source {
        DeckSource::Text(text) => text,
        DeckSource::Around(card) => {
            let pool = CardPool::new(project.set(), &super::bans(project)?);
            pool.deck_around(&card, 1).map_err(Refusal::impossible)?.to_list()
        }
    };
    project.change(&format!("New deck {title}"), vec![(file.clone(), Some(text.into()))])?;
    Ok(file)
}

pub(super) fn write(project: &mut Project, DeckText { file, before, text }: DeckText) -> Result<(), Refusal> {
    if super::read(project, &file, &Catalog::new(project.set()))?.0 != before {
        return Err(Refusal::Changed(file));
    }
    let title = format!("{} deck {}", if text.is_some() { "Save" } else { "Delete" }, paths::stem(&file));
    project.change(&title, vec![(file, text.map(Into::into))])
}
