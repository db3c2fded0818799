//! A set's files in memory, and what they compile to.

use std::collections::BTreeMap;
use std::sync::Arc;

use rift_compiler::set::Set;
use rift_import::{Encoding, Manifest};
use rift_syntax::{File, Role, limits};

use crate::{Bytes, FileKind, Refusal, paths};

/// A set, as its host has given it. Spans name the set's own files by their paths in it.
pub struct Project {
    name: String,
    /// The one file of cards that is open, if it is not a whole folder.
    only: Option<String>,
    stored: BTreeMap<String, Stored>,
    outside: Vec<File>,
    outside_faults: Vec<String>,
    revision: u64,
    compiled: Compiled,
    /// What the request that is being answered has written.
    writes: Vec<Write>,
}

/// A change to a file. `None` stands for no file. A host makes it only if the file still holds `before`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Write {
    pub path: String,
    pub before: Option<Bytes>,
    pub after: Option<Bytes>,
}

struct Stored {
    contents: Contents,
    /// Its cards, once they have been read.
    cards: Option<Result<File, String>>,
}

enum Contents {
    Held(Bytes),
    Fetched(Arc<dyn Fn() -> Result<Vec<u8>, String> + Send + Sync>),
}

struct Compiled {
    revision: u64,
    manifest: Manifest,
    files: Vec<(Role, File)>,
    set: Arc<Set>,
    /// Why some files cannot be used.
    faults: Vec<String>,
}

/// For a host.
impl Project {
    /// A set with no files yet. `name` is what the page calls it.
    pub fn new(name: &str) -> Self {
        let (manifest, files, faults) = Default::default();
        Self {
            name: name.to_owned(),
            only: None,
            stored: BTreeMap::new(),
            outside: Vec::new(),
            outside_faults: Vec::new(),
            revision: 0,
            compiled: Compiled { revision: 0, manifest, files, set: Arc::new(Set::new(&[])), faults },
            writes: Vec::new(),
        }
    }

    /// A set that is this one file of cards, whatever its name, to which new cards are added too.
    pub fn of_file(path: &str) -> Self {
        Self { only: Some(path.to_owned()), ..Self::new(path) }
    }

    /// Takes a file as it now is. One with no [`FileKind`] is passed over.
    pub fn put(&mut self, path: &str, bytes: Vec<u8>) {
        self.store(path, Some(bytes.into()));
    }

    /// Takes a file that is fetched whenever it is needed, such as a picture. `fetch` may say why it cannot be read.
    pub fn put_lazily(&mut self, path: &str, fetch: impl Fn() -> Result<Vec<u8>, String> + Send + Sync + 'static) {
        self.insert(path, Contents::Fetched(Arc::new(fetch)));
    }

    pub fn remove(&mut self, path: &str) {
        self.store(path, None);
    }

    /// Takes the cards outside the set's folder that it builds on, and why any could not be read.
    pub fn refer_to(&mut self, files: Vec<File>, faults: Vec<String>) {
        (self.outside, self.outside_faults) = (files, faults);
        self.revision += 1;
    }

    /// Takes back the writes of the last answer, which the host could not carry out.
    pub fn withdraw(&mut self, writes: &[Write]) {
        writes.iter().rev().for_each(|write| self.store(&write.path, write.before.clone()));
    }

    /// Every file of the set, in order.
    pub fn all_paths(&self) -> impl Iterator<Item = &str> {
        self.stored.keys().map(String::as_str)
    }

    /// The pictures that the set's cards name, whether or not the set has them.
    pub fn art_paths(&mut self) -> Vec<String> {
        self.compile();
        self.set().entries().filter_map(|entry| crate::picture::art_path(entry.definition())).collect()
    }

    /// # Errors
    /// If the set has no such file, or it cannot be read.
    pub fn bytes(&self, path: &str) -> Result<Bytes, Refusal> {
        let stored = self.stored.get(path).ok_or_else(|| Refusal::Missing(format!("file {path} in the set")))?;
        stored.contents.bytes().map_err(|reason| Refusal::unreadable(path, reason))
    }

    fn store(&mut self, path: &str, bytes: Option<Bytes>) {
        match (bytes, self.stored.get(path).map(|old| &old.contents)) {
            (Some(new), Some(Contents::Held(old))) if new == *old => {}
            (Some(new), _) => self.insert(path, Contents::Held(new)),
            (None, _) => self.revision += u64::from(self.stored.remove(path).is_some()),
        }
    }

    fn insert(&mut self, path: &str, contents: Contents) {
        if self.kind_of(path).is_some() {
            self.stored.insert(path.to_owned(), Stored { contents, cards: None });
            self.revision += 1;
        }
    }
}

/// For the requests.
impl Project {
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Grows whenever any file changes.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The set as it is saved. A job that takes several requests can keep it.
    pub(crate) fn set(&self) -> &Arc<Set> {
        &self.compiled.set
    }

    /// What the set is made of.
    pub(crate) fn files(&self) -> &[(Role, File)] {
        &self.compiled.files
    }

    /// Why some files cannot be used.
    pub(crate) fn faults(&self) -> &[String] {
        &self.compiled.faults
    }

    pub(crate) fn paths(&self, kind: FileKind) -> impl Iterator<Item = &str> {
        self.all_paths().filter(move |path| self.kind_of(path) == Some(kind))
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.stored.contains_key(path)
    }

    pub(crate) fn text(&self, path: &str) -> Result<(String, Encoding), Refusal> {
        rift_import::decode(&self.bytes(path)?).map_err(|error| Refusal::unreadable(path, error))
    }

    /// The set's own ban list, if its `rift.toml` names one in its folder.
    pub(crate) fn bans_path(&self) -> Option<String> {
        paths::beside(Manifest::NAME, self.compiled.manifest.bans.as_ref()?)
    }

    pub(crate) fn file_for_new_cards(&self) -> &str {
        self.only.as_deref().unwrap_or("new-cards.rift")
    }

    /// Writes files, or removes those with no contents, as one step that can be undone. `title` is for the Undo button:
    /// "Save Keg Roller".
    pub(crate) fn change(&mut self, _title: &str, files: Vec<(String, Option<Bytes>)>) -> Result<(), Refusal> {
        let mut writes = Vec::new();
        for (path, after) in files {
            if self.kind_of(&path).is_none() {
                return Err(Refusal::Forbidden(format!("{path} cannot be a file of the set")));
            } else if after.as_ref().is_some_and(|bytes| bytes.len() > limits::FILE_BYTES) {
                return Err(Refusal::Impossible(format!("{path} would be {}", rift_import::ReadError::TooLarge)));
            }
            let before = self.has(&path).then(|| self.bytes(&path)).transpose()?;
            if before != after {
                writes.push(Write { path, before, after });
            }
        }
        writes.iter().for_each(|write| self.store(&write.path, write.after.clone()));
        self.writes.extend(writes);
        self.compile();
        Ok(())
    }

    pub(crate) fn take_writes(&mut self) -> Vec<Write> {
        std::mem::take(&mut self.writes)
    }

    fn kind_of(&self, path: &str) -> Option<FileKind> {
        if self.only.as_deref() == Some(path) { Some(FileKind::Cards) } else { FileKind::of(path) }
    }

    /// Brings the set up to date with the files. Only those that changed are read again.
    pub(crate) fn compile(&mut self) {
        if self.compiled.revision == self.revision {
            return;
        }
        let mut faults = self.outside_faults.clone();
        let manifest = self.manifest().map_err(|fault| faults.push(fault.to_string())).unwrap_or_default();
        let inside = |written: &String| paths::beside(Manifest::NAME, written).filter(|path| !path.is_empty());
        let kept: Vec<_> = manifest.with.iter().filter_map(inside).collect();
        let bans = manifest.bans.as_ref().and_then(inside);

        let mut files = Vec::new();
        for path in self.paths(FileKind::Cards).map(str::to_owned).collect::<Vec<_>>() {
            let Some(stored) = self.stored.get_mut(&path).filter(|_| Some(&path) != bans.as_ref()) else { continue };
            let is_named = self.only.as_ref() == Some(&path) || kept.contains(&path);
            let is_kept = kept.iter().any(|place| paths::is_within(&path, place));
            match stored.cards.get_or_insert_with(|| stored.contents.cards(&path, is_named)) {
                Ok(file) => files.push((if is_kept { Role::Reference } else { Role::Checked }, file.clone())),
                Err(reason) => faults.push(Refusal::unreadable(&path, reason).to_string()),
            }
        }
        files.extend(self.outside.iter().map(|file| (Role::Reference, file.clone())));
        let set = Arc::new(self.compiled.set.updated(&files));
        self.compiled = Compiled { revision: self.revision, manifest, files, set, faults };
    }

    fn manifest(&self) -> Result<Manifest, Refusal> {
        if !self.has(Manifest::NAME) {
            return Ok(Manifest::default());
        }
        let unusable = |reason| Refusal::Impossible(format!("cannot use {}: {reason}", Manifest::NAME));
        Manifest::read(&self.text(Manifest::NAME)?.0).map_err(unusable)
    }
}

impl Contents {
    fn bytes(&self) -> Result<Bytes, String> {
        match self {
            Self::Held(bytes) => Ok(bytes.clone()),
            Self::Fetched(fetch) => fetch().map(Bytes::from),
        }
    }

    fn cards(&self, path: &str, is_named: bool) -> Result<File, String> {
        if let Some(file) = rift_import::unread_format(path).filter(|_| !is_named) {
            return Ok(file);
        }
        let read = if is_named { rift_import::read } else { rift_import::read_found };
        read(path, &self.bytes()?).map_err(|error| error.to_string())
    }
}
