//! Building decks, playtesting them, and asking what a card should cost.

mod cost;
mod deck;
mod editing;
mod jobs;
mod playtest;

pub(crate) use jobs::Jobs;
use rift_deck::{Bans, Catalog, Reading};
use rift_syntax::Source;
use serde::Serialize;
use ts_rs::TS;

use crate::routes::Routes;
use crate::{FileKind, Project, Refusal};

/// A part of a report: text, or a tag with its attributes and children.
#[derive(Serialize, TS)]
#[ts(type = "string | [string, [string, string][], ReportNode[]]")]
pub(crate) struct ReportNode(rift_playtest::Markup);

pub(crate) fn api(routes: &mut impl Routes) {
    routes.add("deckLists", |project, ()| Ok(deck::lists(project)));
    routes.add("deckCards", |project, ()| Ok(deck::cards(project)));
    routes.add("deck", |project, file: String| deck::view(project, &file));
    routes.add("changeDeck", editing::change);
    routes.add("newDeck", editing::create);
    routes.add("writeDeck", editing::write);

    routes.add("startPlaytest", playtest::start);
    routes.add("playtest", playtest::play);
    routes.add("playtestReport", playtest::report);
    routes.add("playtestPage", playtest::page);

    routes.add("compileCards", cost::compile_cards);
    routes.add("startCost", cost::start);
    routes.add("cost", cost::play);
}

/// The text of a deck list, and what it says.
fn read(project: &Project, file: &str, catalog: &Catalog<'_>) -> Result<(String, Reading), Refusal> {
    if FileKind::of(file) != Some(FileKind::Text) {
        return Err(Refusal::Missing(format!("deck list {file} in the set")));
    }
    let (text, _) = project.text(file)?;
    let reading = rift_deck::read(&Source::new(file, text.as_str()), catalog);
    Ok((text, reading))
}

fn bans(project: &Project) -> Result<Bans, Refusal> {
    match project.bans_path() {
        Some(path) => Bans::read(&project.text(&path)?.0).map_err(|error| Refusal::unreadable(&path, error)),
        None => Bans::read(Bans::BUILT_IN).map_err(|_| Refusal::Defect),
    }
}
