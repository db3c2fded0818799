//! A card's face, with its art.

use rift_print::{Art, Face};
use rift_syntax::{Definition, Key, Source};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{FileKind, Project, Refusal, paths};

#[derive(Deserialize, TS)]
#[serde(tag = "picture", rename_all = "lowercase")]
pub(crate) enum Picture {
    Card {
        name: String,
    },
    Art {
        name: String,
    },
    /// One of the set's pictures, by its path.
    File {
        name: String,
    },
    Back,
}

#[derive(Deserialize, TS)]
pub(crate) struct ArtRequest {
    /// That of the card which is to have the picture.
    file: String,
}

#[derive(Serialize, TS)]
pub(crate) struct ArtChoice {
    path: String,
    /// What the card's `art` must say.
    value: String,
}

pub(crate) fn choices(project: &Project, ArtRequest { file }: &ArtRequest) -> Vec<ArtChoice> {
    let choice = |path: &str| ArtChoice { path: path.to_owned(), value: paths::way_from(file, path) };
    project.paths(FileKind::Picture).map(choice).collect()
}

pub(crate) fn svg(project: &Project, picture: &Picture) -> Result<String, Refusal> {
    Ok(rift_print::svg(&match picture {
        Picture::Card { name } => named(project, name)?.draw(),
        Picture::Art { name } => named(project, name)?.draw_art(),
        Picture::File { name } => {
            let blank = rift_syntax::parse(&Source::new("", "card Art\n  type: Unit"));
            let face = blank.definitions.first().and_then(|it| Face::of(it)).ok_or(Refusal::Defect)?;
            face.with_art(project.art(name).map_err(|reason| Refusal::unreadable(name, reason))?).draw_art()
        }
        Picture::Back => rift_print::back(),
    }))
}

/// The face of a saved card or token.
pub(crate) fn named(project: &Project, name: &str) -> Result<Face, Refusal> {
    let entry = project.set().entry(name);
    let face = entry.and_then(|entry| face(project, &entry.as_drawn()));
    face.map(|(face, _)| face).ok_or_else(|| Refusal::Missing(format!("card named {name}")))
}

/// A definition's face as a screen shows it, and the reason if its art is left out.
pub(crate) fn face(project: &Project, definition: &Definition) -> Option<(Face, Option<String>)> {
    let face = Face::of(definition)?;
    Some(match art(project, definition) {
        Ok(Some(art)) => (face.with_art(art), None),
        Ok(None) => (face, None),
        Err(reason) => (face, Some(format!("the art cannot be shown: {reason}"))),
    })
}

/// Where in the set a card says that its art is.
pub(crate) fn art_path(definition: &Definition) -> Option<String> {
    paths::beside(definition.span.file(), definition.get(Key::Art)?.text())
}

fn art(project: &Project, definition: &Definition) -> Result<Option<Art>, String> {
    if definition.get(Key::Art).is_none() {
        return Ok(None);
    }
    project.art(&art_path(definition).ok_or("it is outside the set's folder")?).map(Some)
}
