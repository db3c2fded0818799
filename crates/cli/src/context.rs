//! What every command is given: the example set and the terminal.

use std::io::{self, IsTerminal, Write};

use rift_syntax::{Colors, Diagnostic, printable};
use serde::Serialize;

use crate::Failure;

/// Files built into the program, as their paths and contents.
pub type Embedded = &'static [(&'static str, &'static str)];

pub struct Context {
    /// The example set: its cards, decks and snapshots.
    pub example: Embedded,
    /// For standard output.
    pub colors: Colors,
    error_colors: Colors,
}

impl Context {
    pub fn new(example: Embedded) -> Self {
        Self { example, colors: colors(&io::stdout()), error_colors: colors(&io::stderr()) }
    }

    /// Writes to standard output as it is. Users' text in it must be [`printable`] already.
    pub fn print(&self, text: &str) -> Result<(), Failure> {
        let mut out = io::stdout().lock();
        match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
            // A reader such as `head` may stop early.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::new(format!("cannot write the output: {error}")))
            }
            _ => Ok(()),
        }
    }

    /// Writes a line to standard output, made safe for a terminal.
    pub fn say(&self, line: &str) -> Result<(), Failure> {
        self.print(&(printable(line) + "\n"))
    }

    /// Writes one JSON document to standard output.
    pub fn json(&self, value: &impl Serialize) -> Result<(), Failure> {
        self.print(&(serde_json::to_string_pretty(value)? + "\n"))
    }

    /// Writes a line to standard error, made safe for a terminal.
    pub fn remark(&self, line: &str) {
        to_standard_error(&(printable(line) + "\n"));
    }

    /// Draws diagnostics on standard output, for a command whose result they are.
    pub fn show<'a>(&self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Result<(), Failure> {
        diagnostics.into_iter().try_for_each(|diagnostic| self.print(&(diagnostic.render(self.colors) + "\n")))
    }

    /// Draws diagnostics on standard error, for a command whose result is something else.
    pub fn show_aside<'a>(&self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
        for diagnostic in diagnostics {
            to_standard_error(&(diagnostic.render(self.error_colors) + "\n"));
        }
    }
}

/// If this fails there is nowhere left to say so.
fn to_standard_error(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

fn colors(stream: &impl IsTerminal) -> Colors {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let is_forced = variable("CLICOLOR_FORCE").is_some_and(|value| value != "0");
    let can_show = stream.is_terminal() && variable("TERM").is_none_or(|term| term != "dumb");
    if variable("NO_COLOR").is_none() && (is_forced || can_show) { Colors::Ansi } else { Colors::Plain }
}
