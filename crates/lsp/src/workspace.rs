//! The files of one folder, with what is open in the editor laid over them, and the set that they make.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types::{Location, Position, Range, Uri};
use rift_compiler::set::Set;
use rift_disk::Found;
use rift_scenario::Script;
use rift_syntax::{Diagnostic, File, Role, Source, Span};

use crate::listing::{Listed, Listing};
use crate::position::range_of;

pub struct Workspace {
    /// An editor may have none open.
    pub folder: Option<Folder>,
    pub listing: Listing,
    /// By the name that their spans carry.
    documents: BTreeMap<String, Document>,
    set: Set,
    /// Everything that is wrong with the checked files.
    diagnostics: Vec<Diagnostic>,
    progress: Progress,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Folder {
    /// As the editor spells it.
    pub uri: Uri,
    /// With every link followed.
    pub path: PathBuf,
}

struct Document {
    role: Role,
    file: File,
    /// The lines of its tests that are not understood.
    misread: Vec<Diagnostic>,
    origin: Origin,
}

enum Origin {
    Editor(Arc<Open>),
    Disk(Listed),
}

/// A document as the editor has it.
pub struct Open {
    pub uri: Uri,
    pub version: i32,
    pub source: Arc<Source>,
    pub file: File,
}

/// How far the diagnostics have caught up with the documents.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Outdated,
    WithoutRepairs,
    Complete,
}

impl Workspace {
    pub fn new(folder: Option<Folder>) -> Self {
        let (listing, documents, diagnostics) = Default::default();
        Self { folder, listing, documents, set: Set::new(&[]), diagnostics, progress: Progress::Complete }
    }

    pub fn set(&self) -> &Set {
        &self.set
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Brings the documents up to date with the listing and with those that are `open`. Returns what kept any from
    /// being read.
    pub fn read(&mut self, open: &[Arc<Open>]) -> Vec<rift_disk::Error> {
        let (mut before, mut errors) = (std::mem::take(&mut self.documents), Vec::new());
        for open in open {
            let name = open.source.name().to_string();
            let role = self.listing.role(&name).unwrap_or(Role::Checked);
            let is_same = |old: &Document| {
                old.role == role && matches!(&old.origin, Origin::Editor(old) if Arc::ptr_eq(old, open))
            };
            let document = before.remove(&name).filter(is_same).unwrap_or_else(|| {
                self.progress = Progress::Outdated;
                Document::new(role, open.file.clone(), Origin::Editor(Arc::clone(open)))
            });
            self.documents.insert(name, document);
        }
        for (name, listed) in &self.listing.files {
            let is_same = |old: &Document| matches!(&old.origin, Origin::Disk(old) if old == listed);
            self.documents.entry(name.clone()).or_insert_with(|| {
                before.remove(name).filter(is_same).unwrap_or_else(|| {
                    self.progress = Progress::Outdated;
                    let found = Found { path: listed.path.clone(), role: listed.role, named: false };
                    let files = rift_disk::read_all(vec![found]).map_err(|error| errors.push(error));
                    let file = files.unwrap_or_default().pop().map(|(_, file)| file).unwrap_or_default();
                    Document::new(listed.role, file, Origin::Disk(listed.clone()))
                })
            });
        }
        if !before.is_empty() {
            self.progress = Progress::Outdated;
        }
        errors
    }

    /// Brings the set up to date with the documents, and says whether it was not.
    pub fn compile(&mut self) -> bool {
        if self.progress != Progress::Outdated {
            return false;
        }
        let files: Vec<_> = self.documents.values().map(|document| (document.role, document.file.clone())).collect();
        self.set = self.set.updated(&files);
        let early = self.set.diagnostics_before_repairs();
        self.progress = if early.is_some() { Progress::WithoutRepairs } else { Progress::Complete };
        self.keep(early.unwrap_or_else(|| self.set.diagnostics()));
        true
    }

    /// Says whether there were any to search for.
    pub fn find_repairs(&mut self) -> bool {
        let were_pending = self.progress == Progress::WithoutRepairs;
        if were_pending {
            self.progress = Progress::Complete;
            self.keep(self.set.diagnostics());
        }
        were_pending
    }

    fn keep(&mut self, of_set: Vec<Diagnostic>) {
        self.diagnostics = of_set;
        self.diagnostics.extend(self.documents.values().flat_map(|document| document.misread.iter().cloned()));
    }

    /// A file as the editor would spell it. The prelude is no file.
    pub fn uri(&self, name: &str) -> Option<Uri> {
        match &self.documents.get(name)?.origin {
            Origin::Editor(open) => Some(open.uri.clone()),
            Origin::Disk(Listed { path, .. }) => {
                self.folder.as_ref().and_then(|folder| folder.uri_of(path)).or_else(|| Uri::from_file_path(path).ok())
            }
        }
    }

    pub fn locate(&self, span: &Span) -> Option<Location> {
        let uri = self.uri(span.file())?;
        let range = span.origin().map_or_else(
            || range_of(span),
            |_| {
                let start = Position { line: span.place().numbers().0.saturating_sub(1) as u32, character: 0 };
                Range { start, end: start }
            },
        );
        Some(Location { uri, range })
    }
}

impl Folder {
    fn uri_of(&self, path: &Path) -> Option<Uri> {
        let parts: Vec<_> =
            path.strip_prefix(&self.path).ok()?.iter().map(|part| part.to_str()).collect::<Option<_>>()?;
        let mut uri = self.uri.clone();
        uri.path_segments_mut().ok()?.pop_if_empty().extend(parts);
        Some(uri)
    }
}

impl Document {
    fn new(role: Role, file: File, origin: Origin) -> Self {
        let tests = file.tests.iter().filter(|_| role == Role::Checked);
        let misread = tests.filter_map(|test| Script::of(test).err()).flatten().collect();
        Self { role, file, misread, origin }
    }
}
