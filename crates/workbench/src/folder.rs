//! The set on disk: what it holds now, and which paths lie inside it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rift_compiler::set::Set;
use rift_disk::Stamp;
use rift_syntax::{File, Role};

use crate::Refusal;

/// Where new cards go, when the set is a folder.
const NEW_CARDS: &str = "new-cards.rift";

pub(crate) struct Folder {
    /// The set's file or folder, with every link followed.
    set: PathBuf,
    /// The folder itself, or the one that holds the file.
    root: PathBuf,
    with: Vec<PathBuf>,
    contents: Mutex<Arc<Contents>>,
    saving: Mutex<()>,
}

/// The set as it was at one moment.
pub(crate) struct Contents {
    /// Grows whenever any file changes.
    pub revision: u64,
    pub files: Vec<(Role, File)>,
    pub set: Set,
    stamps: Vec<(Stamp, PathBuf)>,
}

impl Folder {
    pub fn open(path: &Path, with: &[PathBuf]) -> Result<Self, rift_disk::Error> {
        rift_disk::find(&[path.to_owned()], with)?;
        let set = path.canonicalize().map_err(|error| rift_disk::Error::Read(path.to_owned(), error))?;
        let root = set.parent().filter(|_| !set.is_dir()).unwrap_or(&set).to_owned();
        let stamps = stamps(&set, with);
        let files = rift_disk::load(std::slice::from_ref(&set), with)?;
        let contents = Mutex::new(Arc::new(Contents { revision: 0, set: Set::new(&files), files, stamps }));
        Ok(Self { set, root, with: with.to_vec(), contents, saving: Mutex::default() })
    }

    pub fn name(&self) -> String {
        self.set.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// Reads the files again if any has changed.
    pub fn contents(&self) -> Result<Arc<Contents>, Refusal> {
        let mut known = self.contents.lock().unwrap_or_else(PoisonError::into_inner);
        let stamps = stamps(&self.set, &self.with);
        if stamps != known.stamps {
            let files = rift_disk::load(std::slice::from_ref(&self.set), &self.with)?;
            *known = Arc::new(Contents { revision: known.revision + 1, set: known.set.updated(&files), files, stamps });
        }
        Ok(Arc::clone(&known))
    }

    /// Whether nothing newer has been read since.
    pub fn is_current(&self, contents: &Contents) -> bool {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner).revision == contents.revision
    }

    /// A file's name for the page, which is its path from the set's folder.
    pub fn shown(&self, path: impl AsRef<Path>) -> String {
        path.as_ref().strip_prefix(&self.root).unwrap_or(path.as_ref()).to_string_lossy().into()
    }

    /// The path for a name that [`Self::shown`] gave. It has not been checked.
    pub fn path_of(&self, shown: &str) -> PathBuf {
        self.root.join(shown)
    }

    pub fn file_for_new_cards(&self) -> PathBuf {
        if self.set.is_dir() { self.set.join(NEW_CARDS) } else { self.set.clone() }
    }

    /// The set's files whose names end so.
    pub fn files_ending(&self, ending: &str) -> Result<Vec<PathBuf>, Refusal> {
        let is_wanted = |name: &str| name.to_lowercase().ends_with(ending);
        let mut paths = rift_disk::files_under(&self.set, is_wanted)?;
        paths.retain(|path| is_wanted(&path.to_string_lossy()) && self.holds(path));
        Ok(paths)
    }

    /// Whether this leads to something in the set's folder, with every link followed.
    pub fn holds(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|real| real.starts_with(&self.root))
    }

    /// Only the set's own `.rift` files are ever written, and the one for new cards is the only one created.
    pub fn may_write(&self, path: &Path) -> Result<bool, Refusal> {
        let is_new = path == self.file_for_new_cards() && path.symlink_metadata().is_err();
        Ok(is_new || self.files_ending(".rift")?.iter().any(|own| own == path))
    }

    /// Held from comparing a file until it is written, so that two pages cannot save over each other.
    pub fn lock_for_saving(&self) -> MutexGuard<'_, ()> {
        self.saving.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Art, decks and snapshots count too, since the page shows them.
fn stamps(set: &Path, with: &[PathBuf]) -> Vec<(Stamp, PathBuf)> {
    let own = rift_disk::files_under(set, |_| true).unwrap_or_default();
    let others = rift_disk::watched(&[set.to_owned()], with);
    own.into_iter().chain(others).map(|path| (Stamp::of(&path), path)).collect()
}
