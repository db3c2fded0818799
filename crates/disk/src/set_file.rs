//! `rift.toml`, which marks a set's folder and names the cards that the set builds on.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rift_import::Manifest;

use crate::paths::{real, relative, tidy};
use crate::{Error, read_text};

/// A set's file. Its paths can be used as they are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetFile {
    pub folder: PathBuf,
    /// Files and folders of cards that the set refers to.
    pub with: Vec<PathBuf>,
    /// The ban list that replaces the built-in one.
    pub bans: Option<PathBuf>,
}

impl SetFile {
    pub const NAME: &str = Manifest::NAME;

    /// The folder of the set that this file or folder is in.
    pub fn folder_of(path: &Path) -> Option<PathBuf> {
        let start = if path.is_dir() { path.to_owned() } else { Path::new(".").join(path.parent()?) };
        let real_start = start.canonicalize().ok()?;
        let (depth, folder) = real_start.ancestors().enumerate().find(|(_, it)| it.join(Self::NAME).is_file())?;
        Some(tidy(&start.join("../".repeat(depth)))).filter(|given| real(given) == folder).or(Some(folder.to_owned()))
    }

    /// The file of the set that this file or folder is in.
    ///
    /// # Errors
    /// If there is one and it cannot be used.
    pub fn of(path: &Path) -> Result<Option<Self>, Error> {
        Self::folder_of(path).map(Self::read).transpose()
    }

    /// The files of the sets that these paths are in, and of the sets that those build on.
    ///
    /// # Errors
    /// If any cannot be used.
    pub fn all_of<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Result<Vec<Self>, Error> {
        let mut waiting: Vec<_> = paths.into_iter().map(Path::to_owned).collect();
        waiting.reverse();
        let (mut sets, mut seen) = (Vec::new(), HashSet::new());
        while let Some(path) = waiting.pop() {
            if let Some(folder) = Self::folder_of(&path).filter(|folder| seen.insert(real(folder))) {
                let set = Self::read(folder)?;
                waiting.extend(set.with.iter().rev().cloned());
                sets.push(set);
            }
        }
        Ok(sets)
    }

    /// The text of a new set's file, in a folder that exists.
    pub fn text(folder: &Path, with: &[PathBuf]) -> String {
        let written = |path: &PathBuf| if path.is_absolute() { path.clone() } else { relative(folder, path) };
        Manifest { with: with.iter().map(|path| written(path).to_string_lossy().into()).collect(), bans: None }.text()
    }

    pub fn path(&self) -> PathBuf {
        tidy(&self.folder.join(Self::NAME))
    }

    /// The paths of `with` that are in the set's own folder, where cards would otherwise be taken for its own.
    pub fn with_inside(&self) -> impl Iterator<Item = &PathBuf> {
        let folder = real(&self.folder);
        self.with.iter().filter(move |path| {
            // A link to a file elsewhere is inside too.
            let place = path.parent().filter(|_| path.is_file()).map(|parent| real(&Path::new(".").join(parent)));
            place.map_or_else(|| real(path) != folder && real(path).starts_with(&folder), |it| it.starts_with(&folder))
        })
    }

    fn read(folder: PathBuf) -> Result<Self, Error> {
        let path = tidy(&folder.join(Self::NAME));
        let fault = |reason| Error::SetFile(path.clone(), reason);
        let Manifest { with, bans } = Manifest::read(&read_text(&path)?.0).map_err(fault)?;
        let resolve = |written: &String| {
            let at_home = written.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
            Some(tidy(&at_home.unwrap_or_else(|| folder.join(written))))
                .filter(|path| !written.is_empty() && path.exists())
                .ok_or_else(|| fault(format!("it names \"{written}\", and there is no such file or folder")))
        };
        let with = with.iter().map(resolve).collect::<Result<_, _>>()?;
        Ok(Self { with, bans: bans.as_ref().map(resolve).transpose()?, folder })
    }
}
