//! Files that were only found in a folder, and may hold anything.

use rift_syntax::{Diagnostic, File, Source, codes};

use crate::{ReadError, decode, read};

/// Formats that rift does not read and that are made for tables of cards.
const TABLES: [&str; 5] = ["numbers", "xlsb", "fods", "gsheet", "mse-set"];
/// Those that cards are only sometimes kept in.
const DOCUMENTS: [&str; 6] = ["doc", "docx", "odt", "rtf", "yaml", "yml"];

/// As [`read`], but a file that holds no cards gives none, and is named as passed over or as not read.
///
/// # Errors
/// If it seems to hold cards, and nothing in it can be read.
pub fn read_found(name: &str, bytes: &[u8]) -> Result<File, ReadError> {
    match read(name, bytes) {
        Err(ReadError::NotCards | ReadError::Compiled | ReadError::OnlyList) => Ok(passed_over(name)),
        Err(error) if error.finds_no_cards() => Ok(not_read(name, &error.to_string())),
        Err(ReadError::JsonAt { .. } | ReadError::CutShort(_)) if !speaks_of_cards(bytes) => Ok(passed_over(name)),
        result => result,
    }
}

/// What stands for a file whose name says that it may hold cards in a format that rift does not read.
pub fn unread_format(name: &str) -> Option<File> {
    let extension = name.rsplit_once('.')?.1.to_ascii_lowercase();
    if TABLES.contains(&&*extension) {
        return Some(not_read(name, "rift cannot read its format; save it as .xlsx, .ods or .csv"));
    }
    DOCUMENTS.contains(&&*extension).then(|| passed_over(name))
}

/// A file with no cards, and a warning that gives the reason.
pub fn not_read(name: &str, reason: &str) -> File {
    let span = Source::new(name, name).span(0..name.len());
    let warning = Diagnostic::new(&codes::NOT_READ, span, format!("{name} is not read: {reason}"));
    File { diagnostics: vec![warning], ..File::default() }
}

fn passed_over(name: &str) -> File {
    File { passed_over: vec![name.to_owned()], ..File::default() }
}

/// Tells a file of cards with a slip in it from another program's settings, which may have comments.
fn speaks_of_cards(bytes: &[u8]) -> bool {
    let text = decode(bytes).map(|(text, _)| text.to_lowercase()).unwrap_or_default();
    let has = |wanted: &[&str]| text.split(|c: char| !c.is_alphabetic()).any(|word| wanted.contains(&word));
    has(&["cards", "energy", "might", "domains", "domain"]) || (has(&["name"]) && has(&["cost", "unit", "spell"]))
}
