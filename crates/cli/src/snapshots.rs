//! Stored snapshots whose cards are gone.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use rift_compiler::set::{Entry, Set};
use rift_disk::real;
use rift_scenario::Snapshot;
use rift_syntax::{Diagnostic, Role, name_key};
use serde::Serialize;

use crate::Failure;

#[derive(Serialize)]
pub struct Orphan {
    pub file: String,
    pub card: String,
    pub removed: bool,
    /// A folder that stands apart from the cards may hold another set's snapshots too.
    #[serde(skip)]
    pub is_removable: bool,
}

/// The orphans in the folder that was `given`, or else in those that stand beside the `checked` cards.
pub fn orphans(set: &Set, checked: &[PathBuf], given: Option<&Path>) -> Result<Vec<Orphan>, Failure> {
    let (mut orphans, mut neighbours) = (Vec::new(), HashMap::new());
    for path in stored(checked, given)? {
        let Some(card) = rift_disk::read_text(&path).ok().and_then(|(text, _)| Snapshot::card_of(&text)) else {
            continue;
        };
        let home = folder_of(&folder_of(&path));
        let has_moved = |entry: &Entry| {
            let file = rift_disk::path_of(entry.definition().span.file().as_ref());
            given.is_none() && entry.role() == Role::Checked && folder_of(&file) != home
        };
        if set.card(&card).is_some_and(|entry| !has_moved(entry)) {
            continue;
        }
        // Its card may be in a file that is not part of this run.
        let names = neighbours.entry(home.clone()).or_insert_with(|| names_in(&home));
        if names.as_ref().is_some_and(|names| !names.contains(&name_key(&card))) {
            let is_with_cards =
                |root: &PathBuf| home == folder_of(root) && root.is_file() || home.starts_with(real(root));
            let is_removable = checked.iter().any(is_with_cards);
            orphans.push(Orphan { file: rift_disk::name_of(&path), card, removed: false, is_removable });
        }
    }
    Ok(orphans)
}

fn stored(checked: &[PathBuf], given: Option<&Path>) -> Result<BTreeSet<PathBuf>, Failure> {
    let beside = |root: &PathBuf| if root.is_dir() { root.clone() } else { root.with_file_name(Snapshot::FOLDER) };
    let roots: BTreeSet<_> = given.map_or_else(|| checked.iter().map(beside).collect(), |it| [it.to_owned()].into());
    let is_in_place = |path: &PathBuf| match given {
        Some(folder) => folder_of(path) == real(folder),
        None => path.parent().is_some_and(|folder| folder.ends_with(Snapshot::FOLDER)),
    };
    let mut paths = BTreeSet::new();
    for root in roots.iter().filter(|root| root.is_dir()) {
        paths.extend(rift_disk::files_under(root, |name| name.ends_with(".snap"))?.into_iter().filter(is_in_place));
    }
    Ok(paths)
}

/// The names that a folder's files define, unless a mistake there may hide one.
fn names_in(folder: &Path) -> Option<HashSet<String>> {
    let mut names = HashSet::new();
    for file in rift_disk::cards_directly_in(folder) {
        let file = file.ok()?;
        let in_blocks = file.definitions.iter().flat_map(|it| &it.diagnostics);
        let hides_cards = |it: &Diagnostic| it.is_error() || it.code.id == rift_syntax::codes::NOT_READ.id;
        if file.diagnostics.iter().chain(in_blocks).any(hides_cards) {
            return None;
        }
        names.extend(file.definitions.iter().map(|it| name_key(it.name.text())));
    }
    Some(names)
}

fn folder_of(path: &Path) -> PathBuf {
    real(&Path::new(".").join(path.parent().unwrap_or(path)))
}
