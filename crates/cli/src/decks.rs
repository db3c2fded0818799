//! The deck lists that a command works on.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use rift_compiler::set::Set;
use rift_deck::{Bans, Catalog, Deck, Reading};
use rift_disk::SetFile;
use rift_syntax::{Role, Source, codes};

use crate::{Context, Failure, Inputs, inputs};

#[derive(Args, Clone, Debug)]
pub struct Decks {
    /// Deck lists, or folders of them [default: those of the set that you are in, or of the built-in example]
    #[arg(value_name = "DECK")]
    pub decks: Vec<PathBuf>,
    /// The cards that the decks are made of, besides those of their set [default: the built-in example set]
    #[arg(long, value_name = "PATH")]
    pub with: Vec<PathBuf>,
}

/// Where a set keeps its deck lists.
const FOLDER: &str = "decks";

/// The folders of the sets that these lists are in. A list that is in none goes with the current folder's.
pub fn sets_of(lists: &[PathBuf]) -> Vec<PathBuf> {
    let within = |root: &PathBuf| rift_disk::files_under(root, is_list).unwrap_or_default();
    let of_list = |list: PathBuf| SetFile::folder_of(&list).or_else(inputs::current_set);
    let folders: BTreeSet<_> = lists.iter().flat_map(within).filter_map(of_list).collect();
    folders.into_iter().collect()
}

/// The deck that a command draws: the one given, or a list among its paths, so that `rift print deck.txt --with cards`
/// reads as the other deck commands do. The list's set joins the inputs.
pub fn take_list(mut deck: Option<PathBuf>, inputs: &mut Inputs) -> Option<PathBuf> {
    let list = inputs.paths.iter().position(|path| is_list(&path.to_string_lossy()));
    if let Some(index) = list.filter(|_| deck.is_none()) {
        deck = Some(inputs.paths.remove(index));
        if inputs.paths.is_empty() {
            inputs.paths = std::mem::take(&mut inputs.with);
        }
    }
    let sets = sets_of(deck.as_slice());
    if inputs.paths.is_empty() {
        inputs.paths = sets;
    } else {
        inputs.with.extend(sets);
    }
    deck
}

/// A deck that need not be legal. Every line of it must be understood, or a card would silently be missing.
pub fn read_whole(path: &Path, set: &Set, context: &Context) -> Result<Deck, Failure> {
    let source = Source::new(path.to_string_lossy(), rift_disk::read_text(path)?.0);
    let reading = rift_deck::read(&source, &Catalog::new(set));
    let unread: Vec<_> = reading.obstacles().filter(|problem| problem.code.id != codes::UNPLAYABLE_CARD.id).collect();
    if !unread.is_empty() {
        context.show_aside(unread);
        return Err(Failure::new(format!("{} has lines that name no known card", path.display())));
    }
    Ok(reading.deck)
}

/// The ban list in this file, or else the one that a set among these paths names, or else the built-in one.
pub fn bans(
    file: Option<PathBuf>,
    cards: &[PathBuf],
    catalog: &Catalog<'_>,
    context: &Context,
) -> Result<Bans, Failure> {
    let sets = SetFile::all_of(cards.iter().map(PathBuf::as_path))?;
    let Some(path) = file.or_else(|| sets.into_iter().find_map(|set| set.bans)) else {
        return Ok(Bans::read(Bans::BUILT_IN)?);
    };
    let bans = Bans::read(&rift_disk::read_text(&path)?.0)
        .map_err(|error| Failure::new(format!("cannot read {}: {error}", path.display())))?;
    for name in bans.unknown_names(catalog) {
        context.remark(&format!("note: {} bans \"{name}\", which is no card's name", path.display()));
    }
    Ok(bans)
}

fn is_list(name: &str) -> bool {
    name.to_lowercase().ends_with(".txt")
}

impl Decks {
    /// The cards, of which only those that are asked about get compiled.
    pub fn set(&self, context: &Context) -> Result<Set, Failure> {
        let paths = self.cards();
        let mut files = rift_disk::load(&[], &paths)?;
        if paths.is_empty() || self.lists().is_empty() {
            files.extend(inputs::example(context, Role::Reference));
        }
        Ok(inputs::set_of(&files, context))
    }

    /// The files and folders that the cards come from.
    pub fn cards(&self) -> Vec<PathBuf> {
        [sets_of(&self.lists()), self.with.clone()].concat()
    }

    /// The lists that were given, or else those of the set that the current folder is in.
    fn lists(&self) -> Vec<PathBuf> {
        let of_set = |set: PathBuf| Some(set.join(FOLDER)).filter(|decks| decks.is_dir()).unwrap_or(set);
        if self.decks.is_empty() { inputs::current_set().map(of_set).into_iter().collect() } else { self.decks.clone() }
    }

    /// Each list, with the name of its file.
    pub fn read(&self, context: &Context, set: &Set) -> Result<Vec<(Arc<str>, Reading)>, Failure> {
        let catalog = Catalog::new(set);
        let read = |source: &Arc<Source>| (Arc::clone(source.name()), rift_deck::read(source, &catalog));
        Ok(self.sources(context)?.iter().map(read).collect())
    }

    fn sources(&self, context: &Context) -> Result<Vec<Arc<Source>>, Failure> {
        let (mut sources, lists) = (Vec::new(), self.lists());
        for root in &lists {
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
        if lists.is_empty() {
            context.remark("note: no deck was given, so these are the decks of the built-in example set");
            let lists = context.example.iter().filter(|(name, _)| is_list(name));
            sources.extend(lists.map(|(name, text)| Source::new(*name, *text)));
        }
        Ok(sources)
    }
}
