//! Why a request was not carried out.

/// The page shows its message to the designer.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the request is not understood: {0}")]
    Malformed(String),
    #[error("{0}")]
    Forbidden(String),
    #[error("there is no {0}")]
    Missing(String),
    #[error("{0} has changed on disk, so nothing was saved")]
    Changed(String),
    #[error("the request is too large")]
    TooLarge,
    /// The request is fine, but the set or the game does not allow it.
    #[error("{0}")]
    Impossible(String),
    #[error(transparent)]
    Disk(#[from] rift_disk::Error),
    #[error("rift itself failed on this; the terminal has the details")]
    Defect,
}

impl Refusal {
    pub fn malformed(cause: impl ToString) -> Self {
        Self::Malformed(cause.to_string())
    }

    pub fn impossible(cause: impl ToString) -> Self {
        Self::Impossible(cause.to_string())
    }

    pub fn status(&self) -> &'static str {
        match self {
            Self::Malformed(_) => "400 Bad Request",
            Self::Forbidden(_) => "403 Forbidden",
            Self::Missing(_) => "404 Not Found",
            Self::Changed(_) => "409 Conflict",
            Self::TooLarge => "413 Content Too Large",
            Self::Impossible(_) | Self::Disk(_) => "422 Unprocessable Content",
            Self::Defect => "500 Internal Server Error",
        }
    }
}
