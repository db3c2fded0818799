//! Why a request was not carried out.

/// The page shows its message to the designer.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the request is not understood: {0}")]
    Malformed(String),
    #[error("{0}")]
    Forbidden(String),
    #[error("open the whole address that `rift workbench` printed when it last started; what you typed is kept")]
    Stranger,
    #[error("there is no {0}")]
    Missing(String),
    #[error("{0} has been changed elsewhere, so nothing was saved")]
    Changed(String),
    #[error("the request is too large")]
    TooLarge,
    /// The request is fine, but the set or the game does not allow it.
    #[error("{0}")]
    Impossible(String),
    #[error("rift itself failed on this")]
    Defect,
}

impl Refusal {
    pub fn malformed(cause: impl ToString) -> Self {
        Self::Malformed(cause.to_string())
    }

    pub fn impossible(cause: impl ToString) -> Self {
        Self::Impossible(cause.to_string())
    }

    pub(crate) fn unreadable(path: &str, reason: impl ToString) -> Self {
        Self::Impossible(format!("cannot read {path}: {}", reason.to_string()))
    }

    /// As HTTP numbers it. The page goes by this in both of its homes.
    pub fn status(&self) -> u16 {
        match self {
            Self::Malformed(_) => 400,
            Self::Stranger => 401,
            Self::Forbidden(_) => 403,
            Self::Missing(_) => 404,
            Self::Changed(_) => 409,
            Self::TooLarge => 413,
            Self::Impossible(_) => 422,
            Self::Defect => 500,
        }
    }
}
