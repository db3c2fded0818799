//! Makes the repairs of a set. All is worked out in memory, so that it can be shown without being written.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};

use rift_compiler::set::Set;
use rift_disk::SetFile;
use rift_import::Encoding;
use rift_syntax::{Definition, Diagnostic, File, Key, Repair, Role, Safety, name_key};
use serde::Serialize;

use crate::Failure;

/// A repair often uncovers the next mistake in its card, so the set is checked again, at most this many times.
const ROUNDS: usize = 50;

/// Which repairs are made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Safe,
    /// Those too that are only the likeliest reading.
    Offered,
}

impl Level {
    /// The diagnostic's repair, if it is of this level and can be written to its file.
    pub fn repair(self, diagnostic: &Diagnostic) -> Option<&Repair> {
        let is_wanted = |repair: &&Repair| repair.safety == Safety::Safe || self == Self::Offered;
        diagnostic.repair.as_ref().filter(is_wanted).filter(|repair| rift_import::can_repair(repair))
    }
}

/// A set after its repairs.
pub struct Fixed {
    pub set: Set,
    pub changes: Vec<Change>,
    files: BTreeMap<String, Draft>,
}

/// A file with repairs.
struct Draft {
    original: String,
    text: String,
    encoding: Encoding,
    repairs: usize,
}

/// One field that the repairs change, or one edit outside any field.
#[derive(Serialize)]
pub struct Change {
    card: Option<String>,
    field: Option<&'static str>,
    file: String,
    before: String,
    after: String,
}

impl Fixed {
    pub fn new(
        mut files: Vec<(Role, File)>,
        level: Level,
        selects: &dyn Fn(&Diagnostic) -> bool,
    ) -> Result<Self, Failure> {
        let original = files.clone();
        let mut fixed = Self { set: Set::new(&files), changes: Vec::new(), files: BTreeMap::new() };
        let mut edits = Vec::new();
        for round in 0..ROUNDS {
            let diagnostics = fixed.set.diagnostics();
            let mut by_file = BTreeMap::<_, Vec<_>>::new();
            for diagnostic in diagnostics.iter().filter(|it| selects(it)) {
                // A guess at a warning that only a repair has brought about is one that nobody has seen.
                let level = if round == 0 || diagnostic.is_error() { level } else { Level::Safe };
                if let Some(repair) = level.repair(diagnostic) {
                    by_file.entry(repair.span.file()).or_default().push(repair);
                    edits.push(Change::of_edit(diagnostic, repair));
                }
            }
            let mut is_changed = false;
            for (name, repairs) in by_file {
                if let Some(file) = fixed.repair(name, &repairs)? {
                    let is_it =
                        |(role, file): &&mut (Role, File)| *role == Role::Checked && name_of(file) == Some(name);
                    files.iter_mut().filter(is_it).for_each(|(_, old)| old.clone_from(&file));
                    is_changed = true;
                }
            }
            if !is_changed {
                break;
            }
            fixed.set = fixed.set.updated(&files);
        }
        fixed.changes = changes(&original, &files, edits);
        Ok(fixed)
    }

    /// What the file holds after these repairs, if they change it.
    fn repair(&mut self, name: &str, repairs: &[&Repair]) -> Result<Option<File>, Failure> {
        let mut draft = match self.files.remove(name) {
            Some(draft) => draft,
            None => {
                let (text, encoding) = rift_disk::read_text(Path::new(name))?;
                Draft { original: text.clone(), text, encoding, repairs: 0 }
            }
        };
        let (text, count) = rift_import::repair(&draft.text, repairs).ok_or_else(|| changed_meanwhile(name))?;
        let file = (text != draft.text).then(|| rift_import::read(name, &draft.encoding.encode(&text)));
        let file = file.transpose().map_err(|error| rift_disk::Error::Contents(name.into(), error))?;
        (draft.text, draft.repairs) = (text, draft.repairs + if file.is_some() { count } else { 0 });
        self.files.insert(name.to_owned(), draft);
        Ok(file)
    }

    pub fn write(&self) -> Result<(), Failure> {
        for (name, draft) in self.files.iter().filter(|(_, draft)| draft.text != draft.original) {
            if rift_disk::read_text(Path::new(name))?.0 != draft.original {
                return Err(changed_meanwhile(name));
            }
            rift_disk::write_atomically(Path::new(name), &draft.encoding.encode(&draft.text))?;
        }
        Ok(())
    }

    /// How many repairs each file has had.
    pub fn counts(&self) -> impl Iterator<Item = (&str, usize)> {
        self.files.iter().map(|(name, draft)| (name.as_str(), draft.repairs)).filter(|(_, count)| *count > 0)
    }
}

fn changed_meanwhile(name: &str) -> Failure {
    Failure::new(format!("{name} changed while it was being checked; run this again"))
}

fn name_of(file: &File) -> Option<&str> {
    let spans = file.definitions.iter().map(|it| &it.span).chain(file.tests.iter().map(|it| &it.span));
    spans.chain(file.diagnostics.iter().map(|it| &it.label.span)).next().map(|span| span.file())
}

/// Each field that differs, whole. Of the `edits`, those are added that lie in no such field, such as a misspelt key's.
fn changes(before: &[(Role, File)], after: &[(Role, File)], edits: Vec<Change>) -> Vec<Change> {
    let mut changes = Vec::new();
    for ((_, old), (_, new)) in before.iter().zip(after) {
        let later: BTreeMap<_, _> = new.definitions.iter().rev().map(|it| (it.name.text(), it)).collect();
        let is_aligned = old.definitions.len() == new.definitions.len();
        for (index, old) in old.definitions.iter().enumerate() {
            let new = if is_aligned { new.definitions.get(index) } else { later.get(old.name.text()).copied() };
            changes.extend(new.into_iter().flat_map(|new| Change::of_fields(old, new)));
        }
    }
    let mut by_card = BTreeMap::<_, Vec<_>>::new();
    changes.iter().for_each(|change| by_card.entry(change.card.clone()).or_default().push(change));
    let is_shown = |edit: &Change| {
        let holds = |change: &&Change| {
            edit.field.is_some() || change.before.contains(&edit.before) && change.after.contains(&edit.after)
        };
        by_card.get(&edit.card).is_some_and(|changes| changes.iter().any(holds))
    };
    let mut seen = HashSet::new();
    let others: Vec<_> = edits.into_iter().filter(|edit| !is_shown(edit) && seen.insert(edit.to_string())).collect();
    changes.extend(others);
    changes
}

impl Change {
    fn of_edit(diagnostic: &Diagnostic, repair: &Repair) -> Self {
        let (before, after) = (repair.span.text().to_owned(), repair.replacement.clone());
        let field = repair.fixed_text.as_ref().map(|_| Key::Text.word());
        Self { card: diagnostic.card.clone(), field, file: repair.span.file().to_owned(), before, after }
    }

    fn of_fields(old: &Definition, new: &Definition) -> Vec<Self> {
        let change = |key: Key| {
            let (before, after) = (old.get(key)?.text(), new.text(key));
            (before != after).then(|| Self {
                card: Some(old.name.text().to_owned()),
                field: Some(key.word()),
                file: old.span.file().to_owned(),
                before: before.to_owned(),
                after: after.to_owned(),
            })
        };
        old.fields.iter().map(|field| field.key).filter_map(change).collect()
    }
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place: Vec<_> =
            [Some(self.file.as_str()), self.card.as_deref(), self.field].into_iter().flatten().collect();
        writeln!(out, "{}", place.join(": "))?;
        self.before.lines().try_for_each(|line| writeln!(out, "  - {line}"))?;
        self.after.lines().try_for_each(|line| writeln!(out, "  + {line}"))
    }
}

/// What the other files in the folder of a lone file define, so that no repair replaces one of their names. A
/// file in a set's folder sees its whole set already.
pub fn definitions_beside(paths: &[PathBuf], loaded: &[(Role, File)]) -> Vec<(Role, File)> {
    let key = |definition: &Definition| (definition.kind, name_key(definition.name.text()));
    let mut known: HashSet<_> = loaded.iter().flat_map(|(_, file)| &file.definitions).map(|it| key(it)).collect();
    let lone = paths.iter().filter(|path| path.is_file() && SetFile::folder_of(path).is_none());
    let folders: BTreeSet<_> = lone.filter_map(|path| Some(Path::new(".").join(path.parent()?))).collect();
    let beside = folders.iter().flat_map(|folder| rift_disk::cards_directly_in(folder));
    // A file that cannot be read defines nothing, and was not asked about.
    let mut files: Vec<_> = beside.flatten().map(|file| (Role::Reference, file)).collect();
    for (_, file) in &mut files {
        file.pages.clear();
        file.definitions.retain(|definition| known.insert(key(definition)));
    }
    files
}
