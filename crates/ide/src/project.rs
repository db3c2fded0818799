//! A set's files in memory, and what they compile to.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use rift_compiler::set::Set;
use rift_import::{Encoding, Manifest};
use rift_print::Art;
use rift_syntax::{File, Role};

use crate::checking::snapshots::Comparisons;
use crate::draft::Draft;
use crate::editing::history::History;
use crate::part::Part;
use crate::transaction::Transaction;
use crate::{Bytes, FileKind, Refusal, paths};

/// A set, as its host has given it. Spans name the set's own files by their paths in it.
pub struct Project {
    name: String,
    id: String,
    /// The one file of cards that is open, if it is not a whole folder.
    only: Option<String>,
    stored: BTreeMap<String, Stored>,
    outside: Vec<File>,
    outside_faults: Vec<String>,
    /// The text files beside those, each with its whole path. Some may be deck lists.
    pub(crate) outside_decks: Vec<(String, String)>,
    pub(crate) game: Option<crate::table::duel::LiveGame>,
    revision: u64,
    compiled: Compiled,
    pub(crate) transaction: Transaction,
    pub(crate) history: History,
    pub(crate) jobs: crate::balance::Jobs,
    pub(crate) comparisons: Comparisons,
    /// The draft that was last saved, and what it became.
    pub(crate) last_save: Option<(Draft, Draft)>,
}

struct Stored {
    contents: Contents,
    /// Its cards, once they have been read.
    cards: Option<Result<(File, Vec<Part>), String>>,
    /// As a screen shows it, once it has been shown.
    art: OnceLock<Result<Art, String>>,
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
    parts: Vec<Part>,
    /// Why some files cannot be used.
    faults: Vec<String>,
}

/// For a host.
impl Project {
    /// A set with no files yet. `name` is what the page calls it.
    pub fn new(name: &str) -> Self {
        let (manifest, files, parts, faults) = Default::default();
        Self {
            name: name.to_owned(),
            id: name.to_owned(),
            only: None,
            stored: BTreeMap::new(),
            outside: Vec::new(),
            outside_faults: Vec::new(),
            outside_decks: Vec::new(),
            game: None,
            revision: 0,
            compiled: Compiled { revision: 0, manifest, files, set: Arc::new(Set::new(&[])), parts, faults },
            transaction: Transaction::default(),
            history: History::default(),
            jobs: Default::default(),
            comparisons: Comparisons::default(),
            last_save: None,
        }
    }

    /// A set that is this one file of cards, whatever its name, to which new cards are added too.
    pub fn of_file(path: &str) -> Self {
        Self { only: Some(path.to_owned()), ..Self::new(path) }
    }

    /// `id` tells it from other sets of the same name. Revisions count from `revision`, so that a page which outlives
    /// its host does not take the set for unchanged.
    pub fn identified(self, id: String, revision: u64) -> Self {
        Self { id, revision, ..self }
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

    /// Every file of the set, in order.
    pub fn all_paths(&self) -> impl Iterator<Item = &str> {
        self.stored.keys().map(String::as_str)
    }

    /// The files beside a set that is one file which belong to it, whether or not they exist: its art and its tests.
    pub fn companions(&mut self) -> Vec<String> {
        self.compile();
        let art = self.set().entries().filter_map(|entry| crate::picture::art_path(entry.definition()));
        let data = self.parts().first().filter(|part| part.is_data());
        art.chain(data.map(|part| paths::tests_beside(part.file()))).collect()
    }

    /// # Errors
    /// If the set has no such file, or it cannot be read.
    pub fn bytes(&self, path: &str) -> Result<Bytes, Refusal> {
        let stored = self.stored.get(path).ok_or_else(|| Refusal::Missing(format!("file {path} in the set")))?;
        stored.contents.bytes().map_err(|reason| Refusal::unreadable(path, reason))
    }

    pub(crate) fn store(&mut self, path: &str, bytes: Option<Bytes>) {
        match (bytes, self.stored.get(path).map(|old| &old.contents)) {
            (Some(new), Some(Contents::Held(old))) if new == *old => {}
            (Some(new), _) => self.insert(path, Contents::Held(new)),
            (None, _) => self.revision += u64::from(self.stored.remove(path).is_some()),
        }
    }

    fn insert(&mut self, path: &str, contents: Contents) {
        if self.kind_of(path).is_some() {
            self.stored.insert(path.to_owned(), Stored { contents, cards: None, art: OnceLock::new() });
            self.revision += 1;
        }
    }
}

/// For the requests.
impl Project {
    pub(crate) fn touch(&mut self) {
        self.revision += 1;
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn id(&self) -> &str {
        &self.id
    }

    /// Those of the set's own files, in order.
    pub(crate) fn parts(&self) -> &[Part] {
        &self.compiled.parts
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

    pub(crate) fn is_one_file(&self) -> bool {
        self.only.is_some()
    }

    /// Whether this is, or would be, a file of cards that are checked with the set.
    pub(crate) fn holds_own_cards(&self, path: &str) -> bool {
        let mut kept = self.compiled.manifest.with.iter().filter_map(|written| inside(written));
        let is_open = self.only.as_ref().is_none_or(|only| path == only || path == paths::tests_beside(only));
        self.kind_of(path) == Some(FileKind::Cards) && is_open && !kept.any(|place| paths::is_within(path, &place))
    }

    /// A picture as a screen shows it. It is decoded only once.
    pub(crate) fn art(&self, path: &str) -> Result<Art, String> {
        let stored = self.stored.get(path).ok_or("there is no such picture in the set")?;
        let decode =
            || Art::new(stored.contents.bytes()?.to_vec()).and_then(Art::for_screen).map_err(|it| it.to_string());
        stored.art.get_or_init(decode).clone()
    }

    pub(crate) fn kind_of(&self, path: &str) -> Option<FileKind> {
        if self.only.as_deref() == Some(path) { Some(FileKind::Cards) } else { FileKind::of(path) }
    }

    /// Brings the set up to date with the files. Only those that changed are read again.
    pub(crate) fn compile(&mut self) {
        if self.compiled.revision == self.revision {
            return;
        }
        let mut faults = self.outside_faults.clone();
        // A host that looks outside the folder has read the same file, and may have said so already.
        let is_said = faults.iter().any(|fault| fault.contains(Manifest::NAME));
        let manifest =
            self.manifest().map_err(|fault| faults.extend((!is_said).then(|| fault.to_string()))).unwrap_or_default();
        let kept: Vec<_> = manifest.with.iter().filter_map(|written| inside(written)).collect();
        let bans = manifest.bans.as_deref().and_then(inside);
        // A host that can reach what lies outside has given it, or said why not.
        let is_absent = |written: &&String| {
            let is_held = |place: &str| place.is_empty() || self.all_paths().any(|it| paths::is_within(it, place));
            self.outside.is_empty() && faults.is_empty() && !paths::beside("", written).is_some_and(|it| is_held(&it))
        };
        let absent: Vec<_> = manifest.with.iter().filter(is_absent).collect();
        faults.extend(absent.iter().map(|it| format!("the set builds on the cards of \"{it}\", which are not here")));

        let (mut files, mut parts) = (Vec::new(), Vec::new());
        for path in self.paths(FileKind::Cards).map(str::to_owned).collect::<Vec<_>>() {
            let Some(stored) = self.stored.get_mut(&path).filter(|_| Some(&path) != bans.as_ref()) else { continue };
            let is_named = self.only.as_ref() == Some(&path) || kept.contains(&path);
            let is_kept = kept.iter().any(|place| paths::is_within(&path, place));
            match stored.cards.get_or_insert_with(|| stored.contents.cards(&path, is_named)) {
                Ok((file, _)) if is_kept => files.push((Role::Reference, file.clone())),
                Ok((file, own)) => {
                    files.push((Role::Checked, file.clone()));
                    parts.extend(own.iter().cloned());
                }
                Err(reason) => faults.push(Refusal::unreadable(&path, reason).to_string()),
            }
        }
        files.extend(self.outside.iter().map(|file| (Role::Reference, file.clone())));
        let set = Arc::new(self.compiled.set.updated(&files));
        self.compiled = Compiled { revision: self.revision, manifest, files, set, parts, faults };
    }

    fn manifest(&self) -> Result<Manifest, Refusal> {
        if !self.has(Manifest::NAME) {
            return Ok(Manifest::default());
        }
        let unusable = |reason| Refusal::Impossible(format!("cannot use {}: {reason}", Manifest::NAME));
        Manifest::read(&self.text(Manifest::NAME)?.0).map_err(unusable)
    }
}

/// The place in the set's folder that a path of `rift.toml` names.
fn inside(written: &str) -> Option<String> {
    paths::beside(Manifest::NAME, written).filter(|path| !path.is_empty())
}

impl Contents {
    fn bytes(&self) -> Result<Bytes, String> {
        match self {
            Self::Held(bytes) => Ok(bytes.clone()),
            Self::Fetched(fetch) => fetch().map(Bytes::from),
        }
    }

    fn cards(&self, path: &str, is_named: bool) -> Result<(File, Vec<Part>), String> {
        if let Some(file) = rift_import::unread_format(path).filter(|_| !is_named) {
            return Ok((file, Vec::new()));
        }
        let read = if is_named { rift_import::read } else { rift_import::read_found };
        let file = read(path, &self.bytes()?).map_err(|error| error.to_string())?;
        let parts = Part::all_in(&file);
        Ok((file, parts))
    }
}
