//! The editor's folders and open documents. Each folder is a set of its own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types::Uri;
use rift_disk::{SetFile, real};

use crate::listing::Listing;
use crate::workspace::{Folder, Open, Workspace};

#[derive(Default)]
pub struct Workspaces {
    pub folders: Vec<Folder>,
    /// Cards that every set may refer to.
    pub references: Vec<PathBuf>,
    /// By the name that their spans carry.
    pub open: BTreeMap<String, Arc<Open>>,
    /// One for each folder, and then one for each other set that has a document open.
    pub all: Vec<Workspace>,
}

impl Workspaces {
    /// Finds the sets and their files again.
    pub fn list(&mut self) {
        let mut folders: Vec<_> = self.folders.iter().cloned().map(Some).collect();
        if folders.is_empty() {
            folders.push(None);
        }
        // A document that has never been saved has a name that is no path.
        for path in self.open.keys().map(Path::new).filter(|path| path.is_absolute()) {
            if !folders.iter().flatten().any(|folder| path.starts_with(&folder.path))
                && let Some(path) = SetFile::folder_of(path).map(|folder| real(&folder))
                && let Ok(uri) = Uri::from_file_path(&path)
            {
                folders.push(Some(Folder { uri, path }));
            }
        }
        let mut before = std::mem::take(&mut self.all);
        for folder in folders {
            let listing = Listing::of(folder.as_ref().map(|folder| folder.path.as_path()), &self.references);
            let known = before.iter().position(|workspace| workspace.folder == folder);
            let mut workspace = known.map_or_else(|| Workspace::new(folder), |index| before.remove(index));
            workspace.listing = listing;
            self.all.push(workspace);
        }
    }

    /// Gives each set the files that have changed. Returns what kept any from being read.
    pub fn read(&mut self) -> Vec<rift_disk::Error> {
        let homes: Vec<_> = self.open.iter().map(|(name, open)| (self.home(name), name, open)).collect();
        let read = |(index, workspace): (usize, &mut Workspace)| {
            let seen = homes.iter().filter(|(home, name, _)| *home == index || workspace.listing.role(name).is_some());
            let seen: Vec<_> = seen.map(|(_, _, open)| Arc::clone(open)).collect();
            workspace.read(&seen)
        };
        self.all.iter_mut().enumerate().flat_map(read).collect()
    }

    /// The index of the workspace that speaks for a file: the innermost folder that it lies in, or else the first set
    /// that has it. Any other document joins the first.
    pub fn home(&self, name: &str) -> usize {
        let folders = self.all.iter().enumerate().filter_map(|(index, it)| Some((index, &it.folder.as_ref()?.path)));
        let innermost = folders
            .filter(|(_, path)| rift_disk::path_of(Path::new(name)).starts_with(path))
            .max_by_key(|(_, path)| *path);
        let having = || self.all.iter().position(|workspace| workspace.listing.role(name).is_some());
        innermost.map(|(index, _)| index).or_else(having).unwrap_or(0)
    }
}
