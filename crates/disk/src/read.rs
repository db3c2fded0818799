//! Reads files, within the limit on their size.

use std::io::Read;
use std::path::{Path, PathBuf};

use rift_import::{Encoding, Format, ReadError};
use rift_syntax::{File, Role, limits};

use crate::{Error, Found, find, name_of, path_of};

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
    found.into_iter().map(|found| Ok((found.role, read_file(&found.path, found.named)?))).collect()
}

/// The files of cards in a folder, without those in the folders below it.
pub fn cards_directly_in(folder: &Path) -> impl Iterator<Item = Result<File, Error>> {
    let paths = crate::find::walk_within(folder, 1, |name| Format::of_name(name).is_some());
    paths.into_iter().map(|path| read_file(&path?, false))
}

fn read_file(path: &Path, named: bool) -> Result<File, Error> {
    let name = name_of(path);
    let read = if named {
        rift_import::read(&name, &read_bytes(path)?)
    } else if !path.exists() {
        Ok(rift_import::not_read(&name, "it is a link that leads nowhere"))
    } else if let Some(file) = rift_import::unread_format(&name) {
        Ok(file)
    } else {
        rift_import::read_found(&name, &read_bytes(path)?)
    };
    read.map_err(|error| Error::Contents(path.to_owned(), error))
}

/// # Errors
/// If the file cannot be read or is too large.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let limit = limits::FILE_BYTES as u64 + 1;
    let read = std::fs::File::open(path_of(path)).and_then(|file| file.take(limit).read_to_end(&mut bytes));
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
