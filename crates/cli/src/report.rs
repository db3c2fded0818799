//! Diagnostics and totals in the forms that people and programs read.

use clap::ValueEnum;
use rift_syntax::{Diagnostic, Safety, printable};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// One JSON document
    Json,
}

/// A diagnostic in JSON. For a spreadsheet, `line` and `column` are the cell's row and column.
#[derive(Serialize)]
pub struct DiagnosticJson<'a> {
    code: &'static str,
    severity: &'static str,
    message: &'a str,
    card: Option<&'a str>,
    file: &'a str,
    line: usize,
    column: usize,
    underlined: &'a str,
    fixed_text: Option<&'a str>,
    /// Whether `--fix` mends it.
    fixable: bool,
    help: Option<&'a str>,
    notes: &'a [String],
    rule: Option<&'static str>,
}

impl<'a> From<&'a Diagnostic> for DiagnosticJson<'a> {
    fn from(diagnostic: &'a Diagnostic) -> Self {
        let (span, repair) = (&diagnostic.label.span, diagnostic.repair.as_ref());
        let (line, column) = span.place().numbers();
        Self {
            code: diagnostic.code.id,
            severity: diagnostic.severity().word(),
            message: &diagnostic.message,
            card: diagnostic.card.as_deref(),
            file: span.file(),
            line,
            column,
            underlined: span.text(),
            fixed_text: repair.and_then(|repair| repair.fixed_text.as_deref()),
            fixable: repair.is_some_and(|repair| repair.safety == Safety::Safe && rift_import::can_repair(repair)),
            help: diagnostic.help.as_deref(),
            notes: &diagnostic.notes,
            rule: diagnostic.rule,
        }
    }
}

/// A workflow command that makes GitHub show the diagnostic beside its line.
pub fn github(diagnostic: &Diagnostic) -> String {
    // Runners also obey the older "##[command]" anywhere in a line.
    let data = |text: &str| printable(text).replace('%', "%25").replace('\n', "%0A").replace("##[", "## [");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let span = &diagnostic.label.span;
    let (line, column) = span.place_in_text().numbers();
    let title = diagnostic.card.as_ref().map_or_else(String::new, |card| format!(" in {card}"));
    let help = diagnostic.help.as_ref().map_or_else(String::new, |help| format!("\nHelp: {help}"));
    format!(
        "::{} file={},line={line},col={column},title={}{}::{}\n",
        diagnostic.severity().word(),
        property(span.file()),
        diagnostic.code.id,
        property(&title),
        data(&format!("{}{help}", diagnostic.message)),
    )
}

/// "1 card", "2 cards".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
