use std::fmt;

use rift_syntax::Colors;

/// An error or a warning about a card or a deck list. It displays as the report that `rift check` prints.
#[derive(Clone, Debug)]
pub struct Diagnostic(pub(crate) rift_syntax::Diagnostic);

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The card does not compile, or the deck is not legal.
    Error,
    /// It is allowed, but probably not what was meant.
    Warning,
}

impl Diagnostic {
    /// A code such as `E0204`, whose meaning never changes.
    pub fn code(&self) -> &'static str {
        self.0.code.id
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        if self.0.is_error() { Severity::Error } else { Severity::Warning }
    }

    /// What is wrong, in one sentence.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The name of the card, token or keyword that it is about.
    pub fn card(&self) -> Option<&str> {
        self.0.card.as_deref()
    }

    /// The name that its file was given.
    pub fn file(&self) -> &str {
        self.0.label.span.file()
    }

    /// The line and column, or a spreadsheet's row and column, counted from 1.
    pub fn position(&self) -> (usize, usize) {
        self.0.label.span.place().numbers()
    }

    /// The words at fault.
    pub fn underlined(&self) -> &str {
        self.0.label.span.text()
    }

    /// The card's whole text after the suggested repair, if there is one.
    pub fn fixed_text(&self) -> Option<&str> {
        self.0.repair.as_ref()?.fixed_text.as_deref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.render(Colors::Plain).trim_end())
    }
}
