//! The files of the editor's folders, with what is open in the editor laid over them, and the set that they make.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rift_compiler::set::Set;
use rift_disk::SetFile;
use rift_import::{Format, ReadError};
use rift_scenario::Script;
use rift_syntax::{Diagnostic, File, Role, Source, Span, limits};
use serde::Serialize;

use crate::position::{Position, Range};
use crate::uri;

pub struct Workspace {
    /// The editor's folders, and the references that the server was given.
    given: Vec<(PathBuf, Role)>,
    /// Those, with what the files of their sets add. A file is part of the set if it is open, or lies in one of these.
    /// The last that it lies in gives its role.
    roots: Vec<(PathBuf, Role)>,
    /// The folders of the sets whose files were looked at.
    sets: BTreeSet<PathBuf>,
    /// By the name that their spans carry.
    documents: BTreeMap<String, Document>,
    set: Set,
    /// Everything that is wrong with the checked files.
    diagnostics: Vec<Diagnostic>,
}

pub struct Document {
    role: Role,
    pub file: File,
    /// The lines of its tests that are not understood.
    misread: Vec<Diagnostic>,
    /// Present while the editor has it open.
    pub open: Option<Open>,
}

pub struct Open {
    pub uri: String,
    pub version: i64,
    pub source: Arc<Source>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Location {
    pub uri: String,
    pub range: Range,
}

/// Whether the diagnostics say what was meant yet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repairs {
    Pending,
    Found,
}

impl Workspace {
    pub fn new() -> Self {
        let (given, roots, sets, documents, diagnostics) = Default::default();
        Self { given, roots, sets, documents, set: Set::new(&[]), diagnostics }
    }

    pub fn set(&self) -> &Set {
        &self.set
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub fn document(&self, name: &str) -> Option<&Document> {
        self.documents.get(name)
    }

    /// Reads the files of cards at these paths, and returns what kept any from being read.
    pub fn start(&mut self, given: Vec<(PathBuf, Role)>) -> Vec<rift_disk::Error> {
        self.given = given;
        self.scan()
    }

    /// Whether this is a set's file, or lies in a set that has not been met, so that [`Self::scan`] is due.
    pub fn changes_sets(&self, name: &str) -> bool {
        let path = Path::new(name);
        path.ends_with(SetFile::NAME) || set_of(path).is_some_and(|folder| !self.sets.contains(&folder))
    }

    /// Finds the sets again, and reads every file that is not open. Returns what kept any from being read.
    pub fn scan(&mut self) -> Vec<rift_disk::Error> {
        let cards_in = |root: &Path| rift_disk::files_under(root, |name| Format::of_name(name).is_some());
        self.documents.retain(|_, document| document.open.is_some());
        let with_role =
            |wanted| self.given.iter().filter(move |(_, role)| *role == wanted).map(|(root, _)| root.clone());
        let in_folders = with_role(Role::Checked).flat_map(|root| cards_in(&root).unwrap_or_default());
        let own = with_role(Role::Checked).chain(in_folders).chain(self.documents.keys().map(PathBuf::from));
        self.sets = own.filter_map(|path| set_of(&path)).collect();

        let mut errors = Vec::new();
        let starts: Vec<_> = self.sets.iter().cloned().chain(with_role(Role::Reference)).collect();
        let sets = SetFile::all_of(starts.iter().map(PathBuf::as_path)).map_err(|error| errors.push(error));
        let sets = sets.unwrap_or_default();
        let reference = |path: &PathBuf| (path.clone(), Role::Reference);
        let roots = sets.iter().flat_map(|set| &set.with).map(reference);
        let roots = roots.chain(self.sets.iter().map(|folder| (folder.clone(), Role::Checked)));
        let roots = roots.chain(self.given.iter().cloned());
        self.roots = roots.chain(sets.iter().flat_map(SetFile::with_inside).map(reference)).collect();

        let mut paths = BTreeSet::new();
        for (root, _) in &self.roots {
            paths.extend(cards_in(root).map_err(|error| errors.push(error)).unwrap_or_default());
        }
        errors.extend(paths.iter().filter_map(|path| self.reload(&path.to_string_lossy()).err()));
        for (name, document) in std::mem::take(&mut self.documents) {
            let role = self.role(&name).unwrap_or(Role::Checked);
            let is_same = role == document.role;
            self.documents
                .insert(name, if is_same { document } else { Document::new(role, document.file, document.open) });
        }
        errors
    }

    /// Takes a file as it now is on disk, unless the editor has it open.
    pub fn reload(&mut self, name: &str) -> Result<(), rift_disk::Error> {
        if self.documents.get(name).is_some_and(|document| document.open.is_some()) {
            return Ok(());
        }
        self.documents.remove(name);
        let Some(role) = self.role(name).filter(|_| Format::of_name(name).is_some()) else { return Ok(()) };
        let bytes = match rift_disk::read_bytes(Path::new(name)) {
            Err(rift_disk::Error::Missing(_)) => return Ok(()),
            bytes => bytes?,
        };
        match rift_import::read(name, &bytes) {
            Ok(file) => drop(self.documents.insert(name.to_owned(), Document::new(role, file, None))),
            Err(ReadError::NotCards | ReadError::Compiled | ReadError::NoHeadings) => {}
            Err(error) => return Err(rift_disk::Error::Contents(name.into(), error)),
        }
        Ok(())
    }

    /// Takes the editor's text of a document in place of the disk's.
    pub fn edit(&mut self, open: Open) -> Result<(), rift_disk::Error> {
        let name = open.source.name().to_string();
        let is_too_large = open.source.text().len() > limits::FILE_BYTES;
        let file = if is_too_large { File::default() } else { rift_syntax::parse(&open.source) };
        let document = Document::new(self.role(&name).unwrap_or(Role::Checked), file, Some(open));
        self.documents.insert(name.clone(), document);
        if is_too_large { Err(rift_disk::Error::Contents(name.into(), ReadError::TooLarge)) } else { Ok(()) }
    }

    pub fn close(&mut self, name: &str) -> Result<(), rift_disk::Error> {
        self.documents.remove(name);
        self.reload(name)
    }

    /// Brings the set up to date with the documents.
    pub fn compile(&mut self) -> Repairs {
        let files: Vec<_> = self.documents.values().map(|document| (document.role, document.file.clone())).collect();
        self.set = self.set.updated(&files);
        let early = self.set.diagnostics_before_repairs();
        let repairs = if early.is_some() { Repairs::Pending } else { Repairs::Found };
        self.keep(early.unwrap_or_else(|| self.set.diagnostics()));
        repairs
    }

    pub fn find_repairs(&mut self) {
        self.keep(self.set.diagnostics());
    }

    fn keep(&mut self, of_set: Vec<Diagnostic>) {
        self.diagnostics = of_set;
        self.diagnostics.extend(self.documents.values().flat_map(|document| document.misread.iter().cloned()));
    }

    pub fn uri(&self, name: &str) -> String {
        let open = self.document(name).and_then(|document| document.open.as_ref());
        open.map_or_else(|| uri::of_path(name), |open| open.uri.clone())
    }

    /// Where a span is, unless it is in the prelude, which is no file.
    pub fn locate(&self, span: &Span) -> Option<Location> {
        self.document(span.file())?;
        let range = span.origin().map_or_else(
            || Range::of(span),
            |_| {
                let start = Position { line: span.place().numbers().0.saturating_sub(1), character: 0 };
                Range { start, end: start }
            },
        );
        Some(Location { uri: self.uri(span.file()), range })
    }

    fn role(&self, name: &str) -> Option<Role> {
        self.roots.iter().rfind(|(root, _)| Path::new(name).starts_with(root)).map(|(_, role)| *role)
    }
}

/// A document that has never been saved has a name that is no path, and is in no set.
fn set_of(path: &Path) -> Option<PathBuf> {
    path.is_absolute().then(|| SetFile::folder_of(path))?
}

impl Document {
    fn new(role: Role, file: File, open: Option<Open>) -> Self {
        let tests = file.tests.iter().filter(|_| role == Role::Checked);
        let misread = tests.filter_map(|test| Script::of(test).err()).flatten().collect();
        Self { role, file, misread, open }
    }
}
