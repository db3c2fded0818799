use rift_engine::LibraryError;
use rift_ir::Name;

use crate::Mode;

/// Why games could not be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Library(#[from] LibraryError),
    #[error("could not start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("{mode} needs at least {} decks, not {given}; a deck may be named more than once", mode.players())]
    TooFewDecks { mode: Mode, given: usize },
    #[error("there is no card named \"{name}\"{}", nearest.map_or(String::new(), |it| format!("; did you mean \"{it}\"?")))]
    UnknownCard { name: String, nearest: Option<Name> },
    #[error("\"{0}\" does not compile, so it cannot be played; `rift check` says why")]
    BrokenCard(Name),
    #[error("no deck has \"{0}\", so it cannot be swapped out")]
    NotInDeck(String),
    #[error("all swaps are made in one deck, which here is {deck}, and \"{old}\" is not in it")]
    SwapsInTwoDecks { deck: String, old: String },
    #[error("\"{new}\" cannot take the place of \"{old}\": they go in different parts of a deck")]
    WrongKindOfCard { old: Name, new: Name },
    #[error("\"{0}\" has no Energy cost: only units, spells and gear have one")]
    NoCost(Name),
    #[error(
        "there is nothing to compare \"{card}\" with: fewer than {least} other {kind} cards are loaded. Load the printed \
         cards too, in rift.toml or with --with"
    )]
    NothingToCompare { card: Name, kind: String, least: usize },
    #[error(
        "no legal deck can be built around \"{card}\": {lack}. Add what is missing, or load the printed cards too, in \
         rift.toml or with --with"
    )]
    NoDeck { card: Name, lack: &'static str },
    #[error("there is no card to play")]
    NoCards,
    #[error("this is not a replay: {0}")]
    NotAReplay(#[from] serde_json::Error),
    #[error("this replay has format {0}, and this version of rift reads formats 1 to {now}", now = crate::replay::FORMAT)]
    ReplayFormat(u32),
}

impl Error {
    pub(crate) fn unknown_card(name: &str, known: impl IntoIterator<Item = Name>) -> Self {
        let nearest = rift_syntax::nearest(name, known.into_iter().map(|it| it.as_str())).map(Name::from);
        Self::UnknownCard { name: name.to_owned(), nearest }
    }
}
