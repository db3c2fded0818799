//! The deck lists that a command works on.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use rift_compiler::set::Set;
use rift_deck::{Catalog, Reading};
use rift_syntax::{Role, Source};

use crate::{Context, Failure, inputs};

#[derive(Args, Clone, Debug)]
pub struct Decks {
    /// Deck lists, or folders of them [default: the decks of the built-in example set]
    #[arg(value_name = "DECK")]
    pub decks: Vec<PathBuf>,
    /// The cards that the decks are made of [default: the built-in example set]
    #[arg(long, value_name = "PATH")]
    pub with: Vec<PathBuf>,
}

impl Decks {
    /// The cards, of which only those that are asked about get compiled.
    pub fn set(&self, context: &Context) -> Result<Set, Failure> {
        let mut files = rift_disk::load(&[], &self.with)?;
        if self.with.is_empty() || self.decks.is_empty() {
            files.extend(inputs::example(context, Role::Reference));
        }
        Ok(Set::new(&files))
    }

    /// Each list, with the name of its file.
    pub fn read(&self, context: &Context, set: &Set) -> Result<Vec<(Arc<str>, Reading)>, Failure> {
        let catalog = Catalog::new(set);
        let read = |source: &Arc<Source>| (Arc::clone(source.name()), rift_deck::read(source, &catalog));
        Ok(self.sources(context)?.iter().map(read).collect())
    }

    fn sources(&self, context: &Context) -> Result<Vec<Arc<Source>>, Failure> {
        let is_list = |name: &str| name.to_lowercase().ends_with(".txt");
        let mut sources = Vec::new();
        for root in &self.decks {
            let paths = rift_disk::files_under(root, is_list)?;
            if paths.is_empty() {
                return Err(Failure::new(format!(
                    "there are no deck lists in {}: it has no .txt file",
                    root.display()
                )));
            }
            for path in paths {
                sources.push(Source::new(path.to_string_lossy(), rift_disk::read_text(&path)?.0));
            }
        }
        if self.decks.is_empty() {
            context.remark("note: no deck was given, so these are the decks of the built-in example set");
            let lists = context.example.iter().filter(|(name, _)| is_list(name));
            sources.extend(lists.map(|(name, text)| Source::new(*name, *text)));
        }
        Ok(sources)
    }
}
