use std::fmt;

use rift_compiler::set::Set;
use rift_deck::Catalog;
use rift_engine::Library;
use rift_ir::Name;
use rift_syntax::{Role, Source};

use crate::{Diagnostic, Error};

/// Compiled cards. Games borrow them, and any number of threads can share them.
pub struct Cards {
    pub(crate) set: Set,
    pub(crate) library: Library,
}

/// A legal deck of some [`Cards`].
#[derive(Clone, Debug)]
pub struct Deck<'c> {
    pub(crate) cards: &'c Cards,
    pub(crate) list: rift_engine::Deck,
}

impl Cards {
    /// Compiles files, given as their names and contents. A name's extension gives the format: `.rift`, `.json`,
    /// `.csv`, `.tsv`, `.xlsx`, `.xls` or `.ods`. A card with an error is left out, and appears in [`Self::diagnostics`].
    ///
    /// # Errors
    /// [`Error::Unreadable`] if a whole file cannot be read, and [`Error::Setup`] if the cards are more than a game can
    /// tell apart.
    pub fn compile(files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> Result<Self, Error> {
        let mut read = Vec::new();
        for (name, bytes) in files {
            let file = rift_import::read(name.as_ref(), bytes.as_ref())
                .map_err(|error| Error::Unreadable { file: name.as_ref().to_owned(), reason: error.to_string() })?;
            read.push((Role::Checked, file));
        }
        let set = Set::new(&read);
        let library = Library::new(set.library()).map_err(|error| Error::Setup(error.to_string()))?;
        Ok(Self { set, library })
    }

    /// Everything that is wrong with the cards.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.set.diagnostics().into_iter().map(Diagnostic).collect()
    }

    /// The names of the cards that compiled.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.set.checked().filter_map(|entry| Some(entry.card()?.name.as_str()))
    }

    /// The IR of the cards that compiled, as `rift compile` prints it.
    pub fn to_json(&self) -> String {
        format!("{:#}", serde_json::json!(self.set.document()))
    }

    /// Reads a deck list in any form that `rift deck` reads.
    ///
    /// # Errors
    /// [`Error::Deck`] if the deck is not legal, or one of its cards does not compile.
    pub fn deck(&self, list: &str) -> Result<Deck<'_>, Error> {
        let reading = rift_deck::read(&Source::new("deck", list), &Catalog::new(&self.set));
        if !reading.is_legal() || reading.obstacles().next().is_some() {
            return Err(Error::Deck(reading.problems.into_iter().map(Diagnostic).collect()));
        }
        // With no obstacle, every card compiled and so is in the library.
        let find = |name: &Name| self.library.find(name);
        let pile = |names: &[Name]| names.iter().filter_map(find).collect();
        let rift_deck::Deck { legend, additional_legends, champion, main, runes, battlefields, .. } = &reading.deck;
        let list = rift_engine::Deck {
            legends: pile(additional_legends),
            legend: legend.as_ref().and_then(find),
            champion: champion.as_ref().and_then(find),
            main: pile(main),
            runes: pile(runes),
            battlefields: pile(battlefields),
        };
        Ok(Deck { cards: self, list })
    }
}

impl fmt::Debug for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cards").field("compiled", &self.names().count()).finish_non_exhaustive()
    }
}
