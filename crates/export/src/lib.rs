//! Gives a set, or one of its decks, to other programs. It returns files, and writes none.

mod cockatrice;
mod file;
mod images;
mod names;
mod painter;
mod selection;
mod spreadsheet;
mod tabletop;

pub use file::File;
pub use names::file_stem;
pub use painter::Painter;
use rift_compiler::set::Set;
use rift_deck::Deck;
use rift_syntax::{Diagnostic, Role};
use selection::Selection;
pub use spreadsheet::as_rift;

/// The program or the format that an export is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Tabletop,
    Cockatrice,
    Images,
    Csv,
}

/// What is to be exported.
pub struct Request<'a> {
    pub set: &'a Set,
    /// The files that the set was made from.
    pub files: &'a [(Role, rift_syntax::File)],
    /// With none, one of each of the set's own cards and tokens.
    pub deck: Option<&'a Deck>,
    /// The name of the deck or the set.
    pub name: &'a str,
    /// Where Tabletop Simulator will find the pictures: a folder's absolute path, or a web address.
    pub pictures_at: &'a str,
}

/// The files of an export. None of them names the main file, which may therefore be moved.
#[derive(Debug, Default)]
pub struct Export {
    /// What the other program opens.
    pub main: Option<File>,
    pub pictures: Vec<File>,
    /// What could not be carried over.
    pub losses: Vec<Diagnostic>,
    pub warnings: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no card to export")]
    Empty,
    #[error("a spreadsheet holds a whole set, and not a deck")]
    DeckAsSpreadsheet,
    #[error("{0} would not read back the same from a spreadsheet")]
    ReadsDifferently(String),
    #[error("Tabletop Simulator cannot find pictures at \"{0}\"; give a folder's whole path, or a web address")]
    Nowhere(String),
    #[error(transparent)]
    Print(#[from] rift_print::PrintError),
}

impl Target {
    /// That of its main file, if it has one.
    pub fn extension(self) -> Option<&'static str> {
        match self {
            Self::Tabletop => Some("json"),
            Self::Cockatrice => Some("xml"),
            Self::Images => None,
            Self::Csv => Some("csv"),
        }
    }
}

/// Cards are exported whether or not they compile.
pub fn export(request: &Request<'_>, target: Target, mut painter: Painter<'_>) -> Result<Export, Error> {
    let mut export = match target {
        Target::Csv => return spreadsheet::export(request),
        Target::Tabletop => tabletop::export(request, &Selection::new(request, &mut painter)?, &mut painter)?,
        Target::Cockatrice => cockatrice::export(request, &Selection::new(request, &mut painter)?, &mut painter),
        Target::Images => images::export(&Selection::new(request, &mut painter)?, &mut painter),
    };
    export.warnings = painter.into_warnings();
    Ok(export)
}
