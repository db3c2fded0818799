//! Keeps a project and its folder alike: what changes on disk is read, and what a request changes is written.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rift_disk::{Found, SetFile, Stamp};
use rift_ide::{FileKind, Project, Refusal, Write};
use rift_syntax::Role;

use crate::outside_decks::OutsideDecks;

/// A set on disk, which answers the page's requests.
pub struct Folder {
    /// The set's files and folders, with every link followed.
    set: Vec<PathBuf>,
    /// The innermost folder that holds them all.
    root: PathBuf,
    with: Vec<PathBuf>,
    project: Project,
    /// The files that the project has, by their paths in the set.
    known: BTreeMap<String, Stamp>,
    /// Those that could not be read, and are tried again.
    unreadable: BTreeSet<String>,
    outside_decks: OutsideDecks,
    /// The files of cards outside the set that it has, and what kept any from being found.
    outside: (Vec<(Found, Stamp)>, Vec<String>),
}

impl Folder {
    /// The set that these files and folders make, with more cards to refer to.
    ///
    /// # Errors
    /// If any is not there.
    pub fn open(paths: &[PathBuf], with: &[PathBuf]) -> Result<Self, rift_disk::Error> {
        rift_disk::find(&[], with)?;
        let real = |path: &PathBuf| path.canonicalize().map_err(|error| rift_disk::Error::reading(path, error));
        let set = paths.iter().map(real).collect::<Result<Vec<_>, _>>()?;
        let holds_all = |folder: &&Path| folder.is_dir() && set.iter().all(|path| path.starts_with(folder));
        let root = set.first().and_then(|first| first.ancestors().find(holds_all));
        let root = root.ok_or_else(|| rift_disk::Error::Empty(paths.iter().collect()))?.to_owned();
        let name = |path: &Path| rift_disk::name_of(path.file_name().unwrap_or_default().as_ref());
        let project = match &set[..] {
            [file] if *file != root => Project::of_file(&name(file)),
            _ => Project::new(&name(&root)),
        };
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let project = project.identified(format!("{:x}", digest(&set)), now.as_millis() as u64);
        Ok(Self {
            set,
            root,
            with: with.to_vec(),
            project,
            known: BTreeMap::new(),
            unreadable: BTreeSet::new(),
            outside: Default::default(),
            outside_decks: OutsideDecks::default(),
        })
    }

    /// A number that is the same whenever this set is opened.
    pub(crate) fn digest(&self) -> u64 {
        digest(&self.set)
    }

    /// The path that a file of the set has on disk.
    fn file_at(&self, path: &str) -> PathBuf {
        self.root.join(rift_disk::path_of(path.as_ref()))
    }

    /// The reply to a request of the page, in JSON, once what it changed is on disk.
    ///
    /// # Errors
    /// If it is refused, or a file cannot be written. No file has then changed.
    pub fn answer(&mut self, route: &str, body: &[u8]) -> Result<String, Refusal> {
        self.read();
        let answer = self.project.answer(route, body)?;
        self.write(&answer.writes).inspect_err(|_| {
            self.project.withdraw(&answer.writes);
            self.known.retain(|path, _| answer.writes.iter().all(|write| write.path != *path));
        })?;
        Ok(answer.json)
    }

    /// Gives the project the files that have changed.
    fn read(&mut self) {
        let (mut gone, mut faults) = (self.known.clone(), Vec::new());
        let references = self.references(&mut faults);
        let mut found: Vec<_> = self.set.iter().flat_map(|path| rift_disk::walk(path, |_| true)).collect();
        let snapshots = self.set.iter().filter(|path| path.is_file()).map(|file| file.with_file_name("snapshots"));
        found.extend(
            snapshots.filter(|it| it.is_dir()).flat_map(|it| rift_disk::walk(&it, |name| name.ends_with(".snap"))),
        );
        for file in found {
            match file {
                Ok(file) if references.iter().any(|reference| reference.path == file) => {}
                Ok(file) => _ = self.read_file(&file).map(|path| gone.remove(&path)),
                Err(error) => faults.push(error.to_string()),
            }
        }
        // The folder of a single file may hold anything, so only what belongs to that file is looked for.
        if matches!(&self.set[..], [file] if *file != self.root) {
            let named: Vec<_> = self.project.companions().iter().map(|path| self.file_at(path)).collect();
            named.iter().filter(|it| it.is_file()).for_each(|it| _ = self.read_file(it).map(|path| gone.remove(&path)));
        }
        for path in gone.keys() {
            self.project.remove(path);
            self.known.remove(path);
        }
        self.read_outside(references, faults);
        let cards = self.outside.0.iter().map(|(found, _)| found.path.as_path());
        self.outside_decks.read(cards, &self.root, &mut self.project);
    }

    /// Returns the file's path in the set, if it is a part of it.
    fn read_file(&mut self, file: &Path) -> Option<String> {
        let path = self.path_in_set(file)?;
        let kind = if self.set == [file] { FileKind::Cards } else { FileKind::of(&path)? };
        let stamp = Stamp::of(file);
        let is_changed = self.known.insert(path.clone(), stamp) != Some(stamp);
        if is_changed || self.unreadable.contains(&path) {
            let (root, file) = (self.root.clone(), file.to_owned());
            let fetch = move || fetch(&root, &file);
            match (kind != FileKind::Picture).then(&fetch) {
                Some(Ok(bytes)) => {
                    self.unreadable.remove(&path);
                    self.project.put(&path, bytes);
                }
                unread if is_changed => {
                    self.unreadable.extend(unread.map(|_| path.clone()));
                    self.project.put_lazily(&path, fetch);
                }
                _ => {}
            }
        }
        Some(path)
    }

    /// The files of cards that the set only refers to. Those that its own `rift.toml` keeps in its folder are left out,
    /// since the project knows them for what they are.
    fn references(&self, faults: &mut Vec<String>) -> Vec<Found> {
        let found = match rift_disk::find(&self.set, &self.with) {
            Err(rift_disk::Error::Empty(path)) if self.set.contains(&path) => rift_disk::find(&[], &self.with),
            found => found,
        };
        let is_set = self.set == [&*self.root] && self.root.join(SetFile::NAME).is_file();
        let found = found.map_err(|error| faults.push(error.to_string()));
        let is_kept = |file: &Path| is_set && rift_disk::real(file).starts_with(&self.root);
        found.unwrap_or_default().into_iter().filter(|it| it.role == Role::Reference && !is_kept(&it.path)).collect()
    }

    fn read_outside(&mut self, found: Vec<Found>, faults: Vec<String>) {
        let is_own =
            |file: &Path| self.path_in_set(&rift_disk::real(file)).is_some_and(|it| self.known.contains_key(&it));
        let found = found.into_iter().filter(|found| !is_own(&found.path));
        let outside = (found.map(|found| (found.clone(), Stamp::of(&found.path))).collect(), faults);
        if outside == self.outside {
            return;
        }
        self.outside = outside;
        let (mut files, mut faults) = (Vec::new(), self.outside.1.clone());
        for (found, _) in &self.outside.0 {
            // A whole path tells it from a file of the set.
            match rift_disk::read_all(vec![Found { path: rift_disk::real(&found.path), ..found.clone() }]) {
                Ok(read) => files.extend(read.into_iter().map(|(_, file)| file)),
                Err(error) => faults.push(error.to_string()),
            }
        }
        self.project.refer_to(files, faults);
    }

    /// Makes all of the changes or none.
    fn write(&self, writes: &[Write]) -> Result<(), Refusal> {
        for Write { path, before, .. } in writes {
            let file = self.file_at(path);
            let is_broken_link = file.ancestors().any(|place| place.is_symlink() && !place.exists());
            if is_broken_link || !rift_disk::real(&file).starts_with(&self.root) {
                return Err(Refusal::Forbidden(format!("{path} leads out of the set's folder")));
            }
            let now = file.exists().then(|| rift_disk::read_bytes(&file)).transpose().map_err(Refusal::impossible)?;
            if now.as_deref() != before.as_deref() {
                return Err(Refusal::Changed(path.clone()));
            }
        }
        for (done, write) in writes.iter().enumerate() {
            self.store(&write.path, write.after.as_deref()).inspect_err(|_| {
                writes[..done].iter().rev().for_each(|made| _ = self.store(&made.path, made.before.as_deref()));
            })?;
        }
        Ok(())
    }

    fn store(&self, path: &str, bytes: Option<&[u8]>) -> Result<(), Refusal> {
        let file = self.file_at(path);
        match bytes {
            Some(bytes) => rift_disk::write_atomically(&file, bytes),
            None => std::fs::remove_file(&file).map_err(|error| rift_disk::Error::Write(file, error)),
        }
        .map_err(Refusal::impossible)
    }

    fn path_in_set(&self, file: &Path) -> Option<String> {
        let parts = file.strip_prefix(&self.root).ok()?.iter().map(|part| rift_disk::name_of(part.as_ref()));
        Some(parts.collect::<Vec<_>>().join("/"))
    }
}

fn digest(paths: &[PathBuf]) -> u64 {
    let mut hasher = DefaultHasher::new();
    paths.hash(&mut hasher);
    hasher.finish()
}

fn fetch(root: &Path, file: &Path) -> Result<Vec<u8>, String> {
    if !rift_disk::real(file).starts_with(root) {
        return Err("it is a link that leads out of the set's folder".to_owned());
    }
    rift_disk::read_bytes(file).map_err(|error| match error {
        rift_disk::Error::Read(_, cause) => cause.to_string(),
        rift_disk::Error::Contents(_, cause) => cause.to_string(),
        _ => "it is a link that leads nowhere".to_owned(),
    })
}
