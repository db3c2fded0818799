//! Writes pictures, PDFs and exports over nothing but rift's own.

use std::path::{Path, PathBuf};

use rift_compiler::set::Set;
use rift_print::Art;

use crate::Failure;

/// Refuses a path that holds a card's art, or anything that rift did not write or that was changed since.
pub fn require_replaceable(path: &Path, set: &Set) -> Result<(), Failure> {
    let Ok(real) = path.canonicalize() else { return Ok(()) };
    let is_it = |art: PathBuf| rift_disk::path_of(&art).canonicalize().is_ok_and(|art| art == real);
    let mut entries = set.cards().iter().chain(set.tokens());
    let reason = match entries.find(|entry| Art::path_in(entry.definition()).is_some_and(is_it)) {
        Some(entry) => format!("is the art of {}", entry.name()),
        None if real.is_file() && std::fs::read(&real).is_ok_and(|old| rift_disk::is_sealed(&old)) => return Ok(()),
        None => "exists already, and is not as rift wrote it".to_owned(),
    };
    Err(Failure::new(format!("{} {reason}; choose another --out, or add --force to replace it", path.display())))
}

/// Writes a file that [`require_replaceable`] will know.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    Ok(rift_disk::write_atomically(path, &rift_disk::sealed(bytes))?)
}

pub fn read_art(path: &Path) -> Result<Vec<u8>, String> {
    rift_disk::read_bytes(path).map_err(|error| error.to_string())
}
