//! Which files a path stands for.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use rift_import::{is_hidden, may_hold_cards};
use rift_syntax::Role;
use walkdir::{DirEntry, WalkDir};

use crate::paths::real;
use crate::{Error, SetFile};

/// A file of cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub path: PathBuf,
    pub role: Role,
    /// Whether the user named it, rather than its folder.
    pub named: bool,
}

/// The files of cards at these paths, each once. A file that is in both lists is checked. Those in a set also refer to
/// what its file names, and checked ones to the rest of their set.
///
/// # Errors
/// If a path or a set's file cannot be read, or a path is a folder with no file of cards.
pub fn find(checked: &[PathBuf], references: &[PathBuf]) -> Result<Vec<Found>, Error> {
    let (mut own, given) = (at(checked, Role::Checked)?, at(references, Role::Reference)?);
    let paths = own.iter().chain(&given).map(|found| &found.path);
    let sets = SetFile::all_of(paths.chain(checked).chain(references).map(PathBuf::as_path))?;
    let folders: BTreeSet<_> = own.iter().filter_map(|found| SetFile::folder_of(&found.path)).collect();

    // A download that is kept in a set's folder is checked only if the user points at it.
    let pointed_at: Vec<_> = checked.iter().map(|path| real(path)).collect();
    for kept in sets.iter().flat_map(SetFile::with_inside).map(|path| real(path)) {
        own.retain(|found| {
            let path = real(&found.path);
            !path.starts_with(&kept) || pointed_at.iter().any(|root| root.starts_with(&kept) && path.starts_with(root))
        });
    }

    let bans: Vec<_> = sets.iter().filter_map(|set| set.bans.as_deref().map(real)).collect();
    own.retain(|found| found.named || bans.is_empty() || !bans.contains(&real(&found.path)));

    let mut found = [own, given].concat();
    for set in &sets {
        found.extend(at(&set.with, Role::Reference)?);
    }
    for folder in folders {
        found.extend(cards_under(&folder, Role::Reference)?);
    }
    let mut seen = HashSet::new();
    found.retain(|found| seen.insert(real(&found.path)));
    Ok(found)
}

/// The files whose change would change what [`find`] and reading give, even while those fail.
pub fn watched(checked: &[PathBuf], references: &[PathBuf]) -> Vec<PathBuf> {
    let cards: Vec<_> = find(checked, references).unwrap_or_default().into_iter().map(|found| found.path).collect();
    let folders = checked.iter().chain(references).chain(&cards).filter_map(|path| SetFile::folder_of(path));
    let set_files: BTreeSet<_> = folders.map(|folder| folder.join(SetFile::NAME)).collect();
    cards.into_iter().chain(set_files).collect()
}

fn at(roots: &[PathBuf], role: Role) -> Result<Vec<Found>, Error> {
    let mut found = Vec::new();
    for root in roots {
        // A set's file stands for the set.
        let folder = root.ends_with(SetFile::NAME).then(|| SetFile::folder_of(root)).flatten();
        let files = cards_under(folder.as_ref().filter(|_| root.is_file()).unwrap_or(root), role)?;
        // A set may have no cards of its own, and only decks.
        if files.is_empty() && !root.join(SetFile::NAME).is_file() {
            return Err(Error::Empty(root.clone()));
        }
        found.extend(files);
    }
    Ok(found)
}

fn cards_under(root: &Path, role: Role) -> Result<Vec<Found>, Error> {
    let paths = files_under(root, may_hold_cards)?;
    Ok(paths.into_iter().map(|path| Found { named: path == root, path, role }).collect())
}

/// `root` itself if it is a file. Otherwise the files below it whose names are wanted, in order of name, without
/// hidden files and the lock files of open workbooks. Links are followed, and each folder is entered once.
///
/// # Errors
/// If `root` or a folder below it cannot be read.
pub fn files_under(root: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>, Error> {
    walk(root, wanted).into_iter().collect()
}

/// As [`files_under`], but it goes on past a folder that cannot be read.
pub fn walk(root: &Path, wanted: impl Fn(&str) -> bool) -> Vec<Result<PathBuf, Error>> {
    walk_within(root, usize::MAX, wanted)
}

pub(crate) fn walk_within(root: &Path, depth: usize, wanted: impl Fn(&str) -> bool) -> Vec<Result<PathBuf, Error>> {
    if !root.is_dir() {
        return vec![root.metadata().map(|_| root.to_owned()).map_err(|error| Error::reading(root, error))];
    }
    let is_visible = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_cache = || entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0 || !(is_hidden(&name) || is_cache())
    };
    // A link to a folder above the root would bring in strangers.
    let (real_root, mut entered) = (real(root), HashSet::new());
    let mut is_new = |entry: &DirEntry| {
        let folder = real(entry.path());
        let leads_back = entry.depth() > 0 && entry.path_is_symlink() && real_root.starts_with(&folder);
        !leads_back && entered.insert(folder)
    };
    let walk = WalkDir::new(root).max_depth(depth).follow_links(true).sort_by_file_name().into_iter();
    let mut paths = Vec::new();
    for entry in walk.filter_entry(|entry| is_visible(entry) && (!entry.file_type().is_dir() || is_new(entry))) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_file() => entry.into_path(),
            Ok(_) => continue,
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => match error.path().filter(|path| path.is_symlink() && !path.exists()) {
                Some(broken_link) => broken_link.to_owned(),
                None => {
                    paths.push(Err(Error::Read(error.path().unwrap_or(root).to_owned(), error.into())));
                    continue;
                }
            },
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if !name.starts_with('.') && wanted(&name) {
            paths.push(Ok(path.strip_prefix(".").unwrap_or(&path).to_owned()));
        }
    }
    paths
}
