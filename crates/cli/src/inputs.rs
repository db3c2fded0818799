//! The cards that a command works on.

use std::path::{Path, PathBuf};

use clap::Args;
use rift_compiler::set::Set;
use rift_disk::SetFile;
use rift_syntax::{Diagnostic, File, Role, Source, codes};

use crate::{Context, Failure};

#[derive(Args, Clone, Debug, Default)]
pub struct Inputs {
    /// Files or folders of cards: .rift, JSON, CSV, TSV, XLSX, XLS or ODS [default: the set that you are in, or the built-in example]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// More cards to refer to, without checking or testing them, besides those that the set's rift.toml names
    #[arg(long, value_name = "PATH")]
    pub with: Vec<PathBuf>,
}

impl Inputs {
    pub fn load(&self, context: &Context) -> Result<Set, Failure> {
        Ok(set_of(&self.files(context)?, context))
    }

    /// As [`Self::files`], but it names what holds no cards, and fails if nothing does.
    pub fn files_to_judge(&self, context: &Context) -> Result<Vec<(Role, File)>, Failure> {
        let files = self.files(context)?;
        name_what_is_passed_over(&files, context);
        require_something(checked(&files), context)?;
        Ok(files)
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
        if !self.paths.is_empty() {
            return self.paths.clone();
        }
        current_set().or_else(unmarked_set).into_iter().collect()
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

/// The current folder or its `cards`, if that has cards and no set's file to say so.
fn unmarked_set() -> Option<PathBuf> {
    let may_have_cards = |file: Result<File, _>| file.map_or(true, |it| it.blocks() > 0 || !it.diagnostics.is_empty());
    let has_cards = |folder: &PathBuf| folder.is_dir() && rift_disk::cards_directly_in(folder).any(may_have_cards);
    [".", "cards"].map(PathBuf::from).into_iter().find(has_cards)
}

/// The cards, after saying aside what is missing from them.
pub fn set_of(files: &[(Role, File)], context: &Context) -> Set {
    let is_unread = |it: &&Diagnostic| [codes::UNREAD_COLUMN.id, codes::NOT_READ.id].contains(&it.code.id);
    context.show_aside(files.iter().flat_map(|(_, file)| &file.diagnostics).filter(is_unread));
    let set = Set::new(files);
    context.show_aside(set.partial_downloads());
    set
}

pub fn checked(files: &[(Role, File)]) -> impl Iterator<Item = &File> + Clone {
    files.iter().filter(|(role, _)| *role == Role::Checked).map(|(_, file)| file)
}

pub fn name_what_is_passed_over(files: &[(Role, File)], context: &Context) {
    for part in checked(files).flat_map(|file| &file.passed_over) {
        context.remark(&format!("note: {part} is passed over, since rift finds no cards in it"));
    }
}

/// Fails if the files give nothing to judge, after showing why.
pub fn require_something<'a>(files: impl Iterator<Item = &'a File> + Clone, context: &Context) -> Result<(), Failure> {
    let diagnostics = files.clone().flat_map(|file| &file.diagnostics);
    if files.clone().any(|file| file.blocks() > 0) || diagnostics.clone().any(Diagnostic::is_error) {
        return Ok(());
    }
    context.show_aside(diagnostics);
    Err(Failure::new("no card and no test was found"))
}

/// The `.rift` files of the built-in example set.
pub fn example(context: &Context, role: Role) -> impl Iterator<Item = (Role, File)> {
    let cards = context.example.iter().filter(|(name, _)| name.ends_with(".rift"));
    cards.map(move |(name, text)| (role, rift_syntax::parse(&Source::new(*name, *text))))
}
