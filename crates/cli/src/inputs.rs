//! The cards that a command works on.

use std::path::{Path, PathBuf};

use clap::Args;
use rift_compiler::set::Set;
use rift_disk::SetFile;
use rift_syntax::{File, Role, Source};

use crate::{Context, Failure};

#[derive(Args, Clone, Debug, Default)]
pub struct Inputs {
    /// Files or folders of cards: .rift, JSON, CSV, TSV or XLSX [default: the set that you are in, or the built-in example]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// More cards to refer to, without checking or testing them, besides those that the set's rift.toml names
    #[arg(long, value_name = "PATH")]
    pub with: Vec<PathBuf>,
}

impl Inputs {
    /// The cards, after saying aside whether a download is partial.
    pub fn load(&self, context: &Context) -> Result<Set, Failure> {
        let set = Set::new(&self.files(context)?);
        context.show_aside(set.partial_downloads());
        Ok(set)
    }

    pub fn files(&self, context: &Context) -> Result<Vec<(Role, File)>, Failure> {
        let mut files = rift_disk::load(&self.checked(), &self.with)?;
        if self.is_example() {
            context.remark("note: no path was given, so this is the built-in example set; use . for this folder");
            files.extend(example(context, Role::Checked));
        }
        Ok(files)
    }

    /// The paths that were given, or else the set that the current folder is in.
    pub fn checked(&self) -> Vec<PathBuf> {
        if self.paths.is_empty() { current_set().into_iter().collect() } else { self.paths.clone() }
    }

    pub fn is_example(&self) -> bool {
        self.checked().is_empty()
    }

    /// Refuses an option that writes, if there are no files for it to write to.
    pub fn require_files(&self, option: &str) -> Result<(), Failure> {
        match self.is_example() {
            true => Err(Failure::new(format!("{option} needs a <PATH> outside a set's folder; use . for this folder"))),
            false => Ok(()),
        }
    }

    /// Every path that cards come from.
    pub fn all(&self) -> Vec<PathBuf> {
        [&self.checked()[..], &self.with].concat()
    }
}

/// The folder of the set that the current folder is in.
pub fn current_set() -> Option<PathBuf> {
    SetFile::folder_of(Path::new("."))
}

/// The `.rift` files of the built-in example set.
pub fn example(context: &Context, role: Role) -> impl Iterator<Item = (Role, File)> {
    let cards = context.example.iter().filter(|(name, _)| name.ends_with(".rift"));
    cards.map(move |(name, text)| (role, rift_syntax::parse(&Source::new(*name, *text))))
}
