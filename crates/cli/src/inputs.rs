//! The cards that a command works on.

use std::path::PathBuf;

use clap::Args;
use rift_compiler::set::Set;
use rift_syntax::{File, Role, Source};

use crate::{Context, Failure};

#[derive(Args, Clone, Debug, Default)]
pub struct Inputs {
    /// Files or folders of cards: .rift, JSON, CSV, TSV or XLSX [default: the built-in example set]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// More cards to refer to, without checking or testing them
    #[arg(long, value_name = "PATH")]
    pub with: Vec<PathBuf>,
}

impl Inputs {
    pub fn load(&self, context: &Context) -> Result<Set, Failure> {
        Ok(Set::new(&self.files(context)?))
    }

    pub fn files(&self, context: &Context) -> Result<Vec<(Role, File)>, Failure> {
        let mut files = rift_disk::load(&self.paths, &self.with)?;
        if self.paths.is_empty() {
            context.remark("note: no path was given, so this is the built-in example set; use . for this folder");
            files.extend(example(context, Role::Checked));
        }
        Ok(files)
    }

    /// Every path that was given.
    pub fn all(&self) -> Vec<PathBuf> {
        [&self.paths[..], &self.with].concat()
    }
}

/// The `.rift` files of the built-in example set.
pub fn example(context: &Context, role: Role) -> impl Iterator<Item = (Role, File)> {
    let cards = context.example.iter().filter(|(name, _)| name.ends_with(".rift"));
    cards.map(move |(name, text)| (role, rift_syntax::parse(&Source::new(*name, *text))))
}
