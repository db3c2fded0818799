//! `rift.toml`, which marks a set's folder and names the cards that the set builds on.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::paths::{real, relative, tidy};
use crate::{Error, read_text};

const FORMAT: i64 = 1;

/// A set's file. Its paths can be used as they are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetFile {
    pub folder: PathBuf,
    /// Files and folders of cards that the set refers to.
    pub with: Vec<PathBuf>,
    /// The ban list that replaces the built-in one.
    pub bans: Option<PathBuf>,
}

/// Read first and alone, since a later format may have any other keys.
#[derive(Deserialize)]
struct Versioned {
    format: Option<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "format")]
    _format: Option<i64>,
    with: Option<Paths>,
    bans: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of paths in quotation marks")]
enum Paths {
    One(String),
    Many(Vec<String>),
}

impl SetFile {
    pub const NAME: &str = "rift.toml";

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
        let quoted = |path: &PathBuf| {
            let path = if path.is_absolute() { path.clone() } else { relative(folder, path) };
            format!("\"{}\"", path.to_string_lossy().replace('\\', "/"))
        };
        format!(
            "# This file marks the set's folder. Paths are relative to it.\nformat = {FORMAT}\n\n\
             # The cards that this set builds on, such as the printed ones: with = [\"../cards.json\"]\nwith = [{}]\n",
            with.iter().map(quoted).collect::<Vec<_>>().join(", ")
        )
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
        // Word processors curl quotation marks. A backslash can only be one of a Windows path.
        let text = read_text(&path)?.0.replace(['\u{201c}', '\u{201d}'], "\"").replace('\u{a0}', " ");
        let text = text.replace("\\\\", "/").replace('\\', "/");
        let mistake = |error: toml::de::Error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            fault(format!("line {}: {}", before.matches('\n').count() + 1, error.message()))
        };
        if let Some(format) = toml::from_str::<Versioned>(&text).map_err(mistake)?.format.filter(|it| *it != FORMAT) {
            return Err(fault(format!("it is in format {format}, and this rift reads format {FORMAT}")));
        }
        let Written { with, bans, .. } = toml::from_str(&text).map_err(mistake)?;
        let with = match with {
            None => Vec::new(),
            Some(Paths::One(path)) => vec![path],
            Some(Paths::Many(paths)) => paths,
        };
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
