//! How a command ends.

use std::process::ExitCode;

use crate::Context;

pub type Outcome = Result<Status, Failure>;

/// The command ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Nothing is wrong, or there are only warnings.
    Clean,
    /// There are errors or failed tests.
    Faulty,
}

/// The command could not run. Any error converts to this with `?`.
#[derive(Debug)]
pub struct Failure(String);

impl Status {
    /// Clean if there is nothing in `faults`.
    pub fn of<T>(faults: impl IntoIterator<Item = T>) -> Self {
        if faults.into_iter().next().is_none() { Self::Clean } else { Self::Faulty }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    pub fn report(&self, context: &Context) -> ExitCode {
        context.remark(&format!("error: {}", self.0));
        ExitCode::from(2)
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}
