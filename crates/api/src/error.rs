use crate::Diagnostic;

/// Why something could not be done.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Nothing in a file could be read.
    #[error("cannot read {file}: {reason}")]
    Unreadable {
        /// The name that the file was given.
        file: String,
        /// The cause, for a person to read.
        reason: String,
    },
    /// A deck list is not legal, or has a card that does not compile.
    #[error("the deck cannot be played: {}", .0.iter().map(Diagnostic::message).collect::<Vec<_>>().join("; "))]
    Deck(Vec<Diagnostic>),
    /// The cards, or the decks that were given, cannot be played together.
    #[error("{0}")]
    Setup(String),
    /// No decision is pending, or it has no such choice. The game is unchanged.
    #[error("that is not one of the pending decision's choices")]
    NoSuchChoice,
    /// The game cannot go on, as when its cards loop without end.
    #[error("{0}")]
    Fault(String),
}
