//! What is wrong with a file, and how it is shown.

pub mod codes;
mod report;

pub use codes::Code;
pub use report::Colors;

use crate::Span;

/// One error or warning.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub code: &'static Code,
    pub message: String,
    /// The card, token or keyword that it is about.
    pub card: Option<String>,
    /// The words at fault.
    pub label: Label,
    /// Other words that bear on it.
    pub related: Vec<Label>,
    pub help: Option<String>,
    pub notes: Vec<String>,
    /// The number of the Core Rule that applies.
    pub rule: Option<&'static str>,
    pub repair: Option<Repair>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub span: Span,
    pub message: String,
}

/// An edit that mends a problem.
#[derive(Clone, Debug)]
pub struct Repair {
    pub span: Span,
    /// Ready to stand in the source: a new line in it is indented.
    pub replacement: String,
    pub safety: Safety,
    /// The card's whole text once all its repairs are made, if it is the text that changes and it then compiles.
    pub fixed_text: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Safety {
    /// Nothing else can have been meant, so `--fix` applies it.
    Safe,
    /// A guess, which only the designer can approve.
    Guess,
}

impl Diagnostic {
    pub fn new(code: &'static Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            card: None,
            label: Label { span, message: String::new() },
            related: Vec::new(),
            help: None,
            notes: Vec::new(),
            rule: None,
            repair: None,
        }
    }

    pub fn severity(&self) -> Severity {
        self.code.severity()
    }

    pub fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }

    pub fn about(mut self, card: &str) -> Self {
        self.card = Some(card.to_owned());
        self
    }

    pub fn labelled(mut self, message: impl Into<String>) -> Self {
        self.label.message = message.into();
        self
    }

    pub fn related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push(Label { span, message: message.into() });
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn rule(mut self, number: &'static str) -> Self {
        self.rule = Some(number);
        self
    }

    /// Adds a [`Safety::Safe`] repair.
    pub fn repair(self, span: Span, replacement: impl Into<String>) -> Self {
        self.edit(span, replacement.into(), Safety::Safe)
    }

    /// Adds a repair that is a [`Safety::Guess`].
    pub fn suggest(self, span: Span, replacement: impl Into<String>) -> Self {
        self.edit(span, replacement.into(), Safety::Guess)
    }

    fn edit(mut self, span: Span, replacement: String, safety: Safety) -> Self {
        self.repair = Some(Repair { span, replacement, safety, fixed_text: None });
        self
    }
}

impl Severity {
    pub fn word(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}
