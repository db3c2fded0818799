//! The deck lists that can be played: the set's own, and those beside the cards that it builds on.

use rift_deck::{Catalog, Deck, Reading};
use rift_syntax::Source;
use serde::Serialize;
use ts_rs::TS;

use crate::{FileKind, Project, Refusal, paths};

#[derive(Serialize, TS)]
pub(crate) struct PlayableDeck {
    file: String,
    title: String,
    legend: Option<String>,
    /// Each card with its number of copies, in the order of the list.
    cards: Vec<(String, usize)>,
    /// What keeps it from being played.
    problems: Vec<String>,
}

impl Project {
    /// Takes the text files beside the cards that the set builds on, each with its whole path.
    pub fn refer_to_decks(&mut self, lists: Vec<(String, String)>) {
        self.outside_decks = lists;
        self.touch();
    }
}

pub(crate) fn playable(project: &Project) -> Vec<PlayableDeck> {
    let catalog = Catalog::new(project.set());
    let files: Vec<_> = lists(project).map(|(file, _)| file).collect();
    let readings = lists(project).map(|(file, text)| (file, read(file, text, &catalog)));
    // A text file that names no card at all is somebody's notes.
    let decks = readings.filter(|(_, reading)| reading.deck.cards().next().is_some()).map(|(file, reading)| {
        let mut cards: Vec<(String, usize)> = Vec::new();
        for name in reading.deck.cards() {
            match cards.iter_mut().find(|(listed, _)| *listed == *name) {
                Some((_, copies)) => *copies += 1,
                None => cards.push((name.to_string(), 1)),
            }
        }
        let has_namesake = files.iter().any(|other| *other != file && paths::stem(other) == paths::stem(file));
        let (name, legend) =
            (if has_namesake { file } else { paths::stem(file) }, reading.deck.legend.map(|it| it.to_string()));
        let title = legend.as_ref().map_or(name.to_owned(), |legend| format!("{name} ({legend})"));
        PlayableDeck { file: file.to_owned(), title, legend, cards, problems: errors(&reading).collect() }
    });
    decks.collect()
}

pub(super) fn legal(project: &Project, file: &str) -> Result<Deck, Refusal> {
    let list = lists(project).find(|(path, _)| *path == file);
    let (_, text) = list.ok_or_else(|| Refusal::Missing(format!("deck list {file} any more")))?;
    let reading = read(file, text, &Catalog::new(project.set()));
    let error = errors(&reading).next();
    error.map_or(Ok(reading.deck), |error| Err(Refusal::Impossible(format!("{file} cannot be played: {error}"))))
}

fn lists(project: &Project) -> impl Iterator<Item = (&str, String)> {
    let own = project.paths(FileKind::Text).filter_map(|path| Some((path, project.text(path).ok()?.0)));
    own.chain(project.outside_decks.iter().map(|(path, text)| (path.as_str(), text.clone())))
}

fn read(file: &str, text: String, catalog: &Catalog<'_>) -> Reading {
    rift_deck::read(&Source::new(file, text), catalog)
}

fn errors(reading: &Reading) -> impl Iterator<Item = String> {
    reading.problems.iter().filter(|problem| problem.is_error()).map(|problem| problem.message.clone())
}
