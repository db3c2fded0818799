//! Finds, reads and safely writes the files of a set, for the programs that face the user.
#![allow(clippy::disallowed_methods, reason = "this crate is where files are touched")]

mod find;
mod paths;
mod read;
mod seal;
mod set_file;
mod watch;
mod write;

use std::path::{Path, PathBuf};

pub use find::{Found, files_under, find, walk, watched};
pub use paths::{name_of, path_of, real};
pub use read::{cards_directly_in, load, read_all, read_bytes, read_text};
use rift_import::ReadError;
pub use seal::{is_sealed, sealed};
pub use set_file::SetFile;
pub use watch::{Stamp, Watcher};
pub use write::{file_stem_for, write_atomically, write_without_replacing};

/// Why a file could not be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: there is no such file or folder", .0.display())]
    Missing(PathBuf),
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, std::io::Error),
    #[error("cannot read {}: {}", .0.display(), .1)]
    Contents(PathBuf, ReadError),
    #[error("cannot use {}: {}", .0.display(), .1)]
    SetFile(PathBuf, String),
    #[error("there are no cards in {}: it has no .rift, .json, .csv, .tsv, .xlsx, .xls or .ods file", .0.display())]
    Empty(PathBuf),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, std::io::Error),
    #[error("cannot watch for changes: {0}")]
    Watch(notify::Error),
}

impl Error {
    pub fn reading(path: &Path, error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::NotFound => Self::Missing(path.to_owned()),
            _ => Self::Read(path.to_owned(), error),
        }
    }
}
