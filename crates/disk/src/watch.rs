//! Tells when files change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, SystemTime};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::Error;
use crate::paths::real;

/// Saving takes several steps, which are told as one.
const SETTLING: Duration = Duration::from_millis(50);

/// Has the system watch some files and folders.
pub struct Watcher {
    system: RecommendedWatcher,
    watched: BTreeSet<(PathBuf, Depth)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Depth {
    Folder,
    Tree,
}

/// What changes when a file is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(Option<(SystemTime, u64)>);

impl Watcher {
    /// `on_change` is called from another thread when something may have changed. A [`Stamp`] tells whether it has.
    ///
    /// # Errors
    /// If the system allows no more watchers.
    pub fn new(mut on_change: impl FnMut() + Send + 'static) -> Result<Self, Error> {
        let (sender, events) = mpsc::channel::<notify::Result<notify::Event>>();
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let system = RecommendedWatcher::new(sender, config).map_err(Error::Watch)?;
        thread::spawn(move || {
            while events.recv().is_ok() {
                thread::sleep(SETTLING);
                events.try_iter().for_each(drop);
                on_change();
            }
        });
        Ok(Self { system, watched: BTreeSet::new() })
    }

    /// Watches these paths and what is below them, in place of those before.
    ///
    /// # Errors
    /// If any cannot be watched. The others still are.
    pub fn watch<'a>(&mut self, paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<(), Error> {
        let places: BTreeSet<_> = paths.into_iter().filter_map(|path| place_of(path)).collect();
        let trees: Vec<_> = places.iter().filter(|(_, depth)| *depth == Depth::Tree).collect();
        let is_covered =
            |place: &(PathBuf, Depth)| trees.iter().any(|tree| *tree != place && place.0.starts_with(&tree.0));
        let wanted: BTreeSet<_> = places.iter().filter(|place| !is_covered(place)).cloned().collect();
        // The watch of a folder that was removed has ended by itself.
        self.watched.difference(&wanted).for_each(|(folder, _)| drop(self.system.unwatch(folder)));
        let mut outcome = Ok(());
        for (folder, depth) in wanted.difference(&self.watched) {
            let mode = if *depth == Depth::Tree { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
            outcome = outcome.and(self.system.watch(folder, mode));
        }
        self.watched = wanted;
        outcome.map_err(Error::Watch)
    }
}

/// A file is watched through its folder, since editors save by replacing it. So is what does not exist yet.
fn place_of(path: &Path) -> Option<(PathBuf, Depth)> {
    let path = std::path::absolute(real(path)).ok()?;
    let folder = path.ancestors().find(|folder| folder.is_dir())?;
    Some((real(folder), if folder == path { Depth::Tree } else { Depth::Folder }))
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        Self(path.metadata().ok().and_then(|data| Some((data.modified().ok()?, data.len()))))
    }
}
