//! Keeps a project and its folder alike: what changes on disk is read, and what a request changes is written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rift_disk::{Found, Stamp};
use rift_ide::{FileKind, Project, Refusal, Write};
use rift_syntax::Role;

pub(crate) struct Folder {
    /// The set's file or folder, with every link followed.
    set: PathBuf,
    /// The folder itself, or the one that holds the file.
    root: PathBuf,
    with: Vec<PathBuf>,
    project: Project,
    /// The files that the project has, by their paths in the set.
    known: BTreeMap<String, Stamp>,
    /// The files of cards outside the set that it has, and what kept any from being found.
    outside: (Vec<(Found, Stamp)>, Vec<String>),
}

impl Folder {
    pub fn open(path: &Path, with: &[PathBuf]) -> Result<Self, rift_disk::Error> {
        rift_disk::find(&[], with)?;
        let set = path.canonicalize().map_err(|error| rift_disk::Error::Read(path.to_owned(), error))?;
        let root = set.parent().filter(|_| !set.is_dir()).unwrap_or(&set).to_owned();
        let name = rift_disk::name_of(set.file_name().unwrap_or_default().as_ref());
        let project = if set.is_dir() { Project::new(&name) } else { Project::of_file(&name) };
        Ok(Self { set, root, with: with.to_vec(), project, known: BTreeMap::new(), outside: Default::default() })
    }

    /// The reply to a request of the page, in JSON, once what it changed is on disk.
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
        let snapshots = self.root.join("snapshots");
        let mut found = rift_disk::walk(&self.set, |_| true);
        if self.set != self.root && snapshots.is_dir() {
            found.extend(rift_disk::walk(&snapshots, |name| name.ends_with(".snap")));
        }
        for file in found {
            match file {
                Ok(file) => _ = self.read_file(&file).map(|path| gone.remove(&path)),
                Err(error) => faults.push(error.to_string()),
            }
        }
        // The folder of a single file may hold anything, so only the pictures that its cards name are looked for.
        if self.set != self.root {
            let named: Vec<_> = self.project.art_paths().iter().map(|path| self.root.join(path)).collect();
            named.iter().filter(|it| it.is_file()).for_each(|it| _ = self.read_file(it).map(|path| gone.remove(&path)));
        }
        for path in gone.keys() {
            self.project.remove(path);
            self.known.remove(path);
        }
        self.read_outside(faults);
    }

    /// Returns the file's path in the set, if it is a part of it.
    fn read_file(&mut self, file: &Path) -> Option<String> {
        let path = self.path_in_set(file)?;
        let kind = if file == self.set { FileKind::Cards } else { FileKind::of(&path)? };
        let stamp = Stamp::of(file);
        if self.known.insert(path.clone(), stamp) != Some(stamp) {
            let (root, file) = (self.root.clone(), file.to_owned());
            let fetch = move || fetch(&root, &file);
            match (kind != FileKind::Picture).then(&fetch) {
                Some(Ok(bytes)) => self.project.put(&path, bytes),
                _ => self.project.put_lazily(&path, fetch),
            }
        }
        Some(path)
    }

    fn read_outside(&mut self, mut faults: Vec<String>) {
        let found = match rift_disk::find(std::slice::from_ref(&self.set), &self.with) {
            Err(rift_disk::Error::Empty(path)) if path == self.set => rift_disk::find(&[], &self.with),
            found => found,
        };
        let found = found.map_err(|error| faults.push(error.to_string())).unwrap_or_default();
        let is_own =
            |file: &Path| self.path_in_set(&rift_disk::real(file)).is_some_and(|it| self.known.contains_key(&it));
        let found = found.into_iter().filter(|found| found.role == Role::Reference && !is_own(&found.path));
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

    fn file_at(&self, path: &str) -> PathBuf {
        self.root.join(rift_disk::path_of(path.as_ref()))
    }
}

fn fetch(root: &Path, file: &Path) -> Result<Vec<u8>, String> {
    if !rift_disk::real(file).starts_with(root) {
        return Err("it is a link that leads out of the set's folder".to_owned());
    }
    rift_disk::read_bytes(file).map_err(|error| match error {
        rift_disk::Error::Read(_, cause) => cause.to_string(),
        rift_disk::Error::Contents(_, cause) => cause.to_string(),
        _ => "it is no longer there".to_owned(),
    })
}
