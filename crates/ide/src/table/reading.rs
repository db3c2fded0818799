//! Cards to read: one that a game names, and the whole set for someone who only plays it.

use rift_compiler::set::Entry;
use rift_syntax::{Key, Role};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::draft::Draft;
use crate::{Project, Refusal, picture};

#[derive(Deserialize, TS)]
pub(crate) struct CardToRead {
    name: String,
    /// The unsaved text that the game is played with.
    draft: Option<Draft>,
}

#[derive(Serialize, TS)]
pub(crate) struct CardReading {
    /// As SVG. A card that a set-up describes has none.
    picture: Option<String>,
    text: String,
}

#[derive(Serialize, TS)]
pub(crate) struct Gallery {
    name: String,
    cards: Vec<GalleryCard>,
}

#[derive(Serialize, TS)]
struct GalleryCard {
    name: String,
    types: Vec<&'static str>,
    domains: Vec<&'static str>,
    text: String,
}

pub(crate) fn read(project: &Project, CardToRead { name, draft }: &CardToRead) -> Result<CardReading, Refusal> {
    let preview = draft.as_ref().map(|draft| draft.preview(project)).transpose()?;
    let entry = preview.as_ref().map_or(&**project.set(), |preview| &preview.set).entry(name);
    let face = entry.and_then(|entry| picture::face(project, &entry.as_drawn()));
    Ok(CardReading {
        picture: face.map(|(face, _)| rift_print::svg(&face.draw())),
        text: entry.map_or_else(|| name.clone(), in_words),
    })
}

pub(crate) fn gallery(project: &Project) -> Gallery {
    let own = project.set().entries().filter(|entry| entry.role() == Role::Checked);
    let cards = own.map(|entry| GalleryCard {
        name: entry.name().to_string(),
        types: entry.text().types.iter().map(|it| it.word()).collect(),
        domains: entry.text().domains.iter().map(|it| it.word()).collect(),
        text: in_words(entry),
    });
    Gallery { name: project.name().to_owned(), cards: cards.collect() }
}

/// What its picture shows.
fn in_words(entry: &Entry) -> String {
    let field = |key, unit: &str| Some(format!("{}{unit}", entry.definition().get(key)?.text().trim_end_matches('.')));
    let fields =
        [(Key::Type, ""), (Key::Tags, ""), (Key::Cost, ""), (Key::Might, " Might"), (Key::Text, ""), (Key::Effect, "")];
    let fields = fields.into_iter().filter_map(|(key, unit)| field(key, unit)).filter(|it| !it.is_empty());
    [entry.name().to_string()].into_iter().chain(fields).collect::<Vec<_>>().join(". ")
}
