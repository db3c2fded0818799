//! Which files a path stands for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rift_import::Format;
use rift_syntax::Role;
use walkdir::{DirEntry, WalkDir};

use crate::Error;

/// A file of cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub path: PathBuf,
    pub role: Role,
    /// Whether the user named it, rather than its folder.
    pub named: bool,
}

/// The files of cards at these paths, each once. A file that is in both lists is checked.
///
/// # Errors
/// If a path cannot be read, or is a folder with no file of cards.
pub fn find(checked: &[PathBuf], references: &[PathBuf]) -> Result<Vec<Found>, Error> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for (role, roots) in [(Role::Checked, checked), (Role::Reference, references)] {
        for root in roots {
            let paths = files_under(root, |name| Format::of_name(name).is_some())?;
            if paths.is_empty() {
                return Err(Error::Empty(root.clone()));
            }
            let new =
                paths.into_iter().filter(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
            found.extend(new.map(|path| Found { named: path == *root, path, role }));
        }
    }
    Ok(found)
}

/// `root` itself if it is a file. Otherwise the files below it whose names are wanted, in order of name, without
/// hidden files and the lock files of open workbooks.
///
/// # Errors
/// If `root` or a folder below it cannot be read.
pub fn files_under(root: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>, Error> {
    if !root.metadata().map_err(|error| Error::reading(root, error))?.is_dir() {
        return Ok(vec![root.to_owned()]);
    }
    let is_visible = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_cache = || entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0 || !(name.starts_with('.') || name.starts_with("~$") || name == "node_modules" || is_cache())
    };
    let mut paths = Vec::new();
    for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_visible) {
        let entry = entry.map_err(|error| Error::Read(error.path().unwrap_or(root).to_owned(), error.into()))?;
        if wanted(&entry.file_name().to_string_lossy()) && entry.path().is_file() {
            paths.push(entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned());
        }
    }
    Ok(paths)
}
