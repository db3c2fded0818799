//! Reads files, within the limit on their size.

use std::io::Read;
use std::path::{Path, PathBuf};

use rift_import::{Encoding, ReadError};
use rift_syntax::{File, Role, limits};

use crate::{Error, Found, find};

/// Reads the files of cards at these paths, and those that their sets build on. Each is named in spans by its path.
///
/// # Errors
/// If any cannot be read at all. A file of other data is passed over if it was only found in a folder.
pub fn load(checked: &[PathBuf], references: &[PathBuf]) -> Result<Vec<(Role, File)>, Error> {
    read_all(find(checked, references)?)
}

/// # Errors
/// As [`load`].
pub fn read_all(found: Vec<Found>) -> Result<Vec<(Role, File)>, Error> {
    let mut files = Vec::new();
    for Found { path, role, named } in found {
        match rift_import::read(&path.to_string_lossy(), &read_bytes(&path)?) {
            Ok(file) => files.push((role, file)),
            Err(ReadError::NotCards | ReadError::Compiled | ReadError::NoHeadings) if !named => {}
            Err(error) => return Err(Error::Contents(path, error)),
        }
    }
    Ok(files)
}

/// # Errors
/// If the file cannot be read or is too large.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let limit = limits::FILE_BYTES as u64 + 1;
    let read = std::fs::File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
    match read.map_err(|error| Error::reading(path, error))? {
        size if size > limits::FILE_BYTES => Err(Error::Contents(path.to_owned(), ReadError::TooLarge)),
        _ => Ok(bytes),
    }
}

/// # Errors
/// If the file cannot be read, is too large or is not text.
pub fn read_text(path: &Path) -> Result<(String, Encoding), Error> {
    rift_import::decode(&read_bytes(path)?).map_err(|error| Error::Contents(path.to_owned(), error))
}
