//! A card's face, with its art.

use rift_print::{Art, Face};
use rift_syntax::{Definition, Key};
use serde::Deserialize;
use ts_rs::TS;

use crate::{Project, Refusal, paths};

#[derive(Deserialize, TS)]
#[serde(tag = "picture", rename_all = "lowercase")]
pub(crate) enum Picture {
    Card { name: String },
    Art { name: String },
    Back,
}

pub(crate) fn svg(project: &Project, picture: &Picture) -> Result<String, Refusal> {
    Ok(rift_print::svg(&match picture {
        Picture::Card { name } => named(project, name)?.draw(),
        Picture::Art { name } => named(project, name)?.draw_art(),
        Picture::Back => rift_print::back(),
    }))
}

/// The face of a saved card or token.
pub(crate) fn named(project: &Project, name: &str) -> Result<Face, Refusal> {
    let entry = project.set().entry(name);
    let face = entry.and_then(|entry| face(project, &entry.as_drawn()));
    face.map(|(face, _)| face).ok_or_else(|| Refusal::Missing(format!("card named {name}")))
}

/// A definition's face, and the reason if its art is left out.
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
    let path = art_path(definition).filter(|path| project.has(path)).ok_or("there is no such picture in the set")?;
    let bytes = project.bytes(&path).map_err(|error| error.to_string())?;
    Art::new(bytes.to_vec()).map(Some).map_err(|error| error.to_string())
}
