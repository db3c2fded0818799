//! A card's face, with its art.

use rift_print::{Art, Face};
use rift_syntax::Definition;

use crate::{Folder, Refusal};

/// The face of a saved card or token.
pub(crate) fn named(folder: &Folder, name: &str) -> Result<Face, Refusal> {
    let contents = folder.contents()?;
    let entry = contents.set.entry(name);
    let face = entry.and_then(|entry| face(folder, &entry.as_drawn()));
    face.map(|(face, _)| face).ok_or_else(|| Refusal::Missing(format!("card named {name}")))
}

/// A definition's face, and the reason if its art is left out.
pub(crate) fn face(folder: &Folder, definition: &Definition) -> Option<(Face, Option<String>)> {
    let face = Face::of(definition)?;
    Some(match art(folder, definition) {
        Ok(Some(art)) => (face.with_art(art), None),
        Ok(None) => (face, None),
        Err(reason) => (face, Some(format!("the art cannot be shown: {reason}"))),
    })
}

fn art(folder: &Folder, definition: &Definition) -> Result<Option<Art>, String> {
    let Some(path) = Art::path_in(definition) else { return Ok(None) };
    if !(folder.holds(&path) && path.is_file()) {
        return Err("there is no such file in the set's folder".to_owned());
    }
    let bytes = rift_disk::read_bytes(&path).map_err(|error| error.to_string())?;
    Art::new(bytes).map(Some).map_err(|error| error.to_string())
}
