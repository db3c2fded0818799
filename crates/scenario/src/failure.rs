//! Why a test failed.

use rift_syntax::{Diagnostic, Test, codes};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The index of the line at fault, or `None` if it is the test as a whole.
    pub line: Option<usize>,
    pub message: String,
    /// The board, the chain, the pending decision and its options, if the game had begun.
    pub state: Option<String>,
}

impl Failure {
    pub(crate) fn of_test(message: &str) -> Self {
        Self { line: None, message: message.to_owned(), state: None }
    }

    pub(crate) fn diagnostic(self, test: &Test) -> Diagnostic {
        let mut diagnostic = match self.line.and_then(|line| test.lines.get(line)) {
            Some(line) => Diagnostic::new(&codes::TEST_FAILED, line.clone(), self.message)
                .labelled(format!("in the test \"{}\"", test.name.text())),
            None => Diagnostic::new(&codes::TEST_FAILED, test.name.clone(), self.message),
        };
        diagnostic.notes.extend(self.state);
        diagnostic
    }
}

impl From<(usize, String)> for Failure {
    fn from((line, message): (usize, String)) -> Self {
        Self { line: Some(line), message, state: None }
    }
}
