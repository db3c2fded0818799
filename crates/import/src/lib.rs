//! Reads card data and spreadsheets. It is given bytes, and touches no file.

mod edit;
mod encoding;
mod entry;
mod error;
mod found;
mod heading;
mod html;
mod ir;
mod json;
mod keywords;
mod manifest;
mod records;
mod repair;
mod sheet;

pub use edit::{EntryEdit, can_edit, edit_entries};
pub use encoding::{Encoding, decode};
pub use error::ReadError;
pub use found::{not_read, read_found, unread_format};
pub use ir::read_ir;
pub use manifest::{Manifest, is_hidden, may_hold_cards};
pub use repair::{can_repair, repair};
use rift_syntax::{File, Kind, Source, limits};
pub use sheet::write_delimited;

/// A format of file that holds cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rift,
    /// The pool format, or a download from the card gallery or from Riftcodex.
    Json,
    /// CSV or TSV.
    Delimited,
    /// XLSX, XLS or ODS.
    Workbook,
}

impl Format {
    /// The format that this file name's extension stands for.
    pub fn of_name(name: &str) -> Option<Self> {
        match &*name.rsplit_once('.')?.1.to_ascii_lowercase() {
            "rift" => Some(Self::Rift),
            "json" | "jsonl" | "ndjson" => Some(Self::Json),
            "csv" | "tsv" => Some(Self::Delimited),
            "xlsx" | "xlsm" | "xls" | "ods" => Some(Self::Workbook),
            _ => None,
        }
    }
}

/// Reads a file of cards in any format. `name` is what messages call the file. Its extension gives the format, and
/// if it has none that is known, the contents do.
///
/// # Errors
/// If nothing in the file can be read. Faults in single cards are in the result.
pub fn read(name: &str, bytes: &[u8]) -> Result<File, ReadError> {
    let file = match Format::of_name(name) {
        _ if bytes.len() > limits::FILE_BYTES => Err(ReadError::TooLarge),
        Some(Format::Rift) => Ok(rift_syntax::parse(&Source::new(name, decode(bytes)?.0))),
        Some(Format::Json) => json::read(&Source::new(name, decode(bytes)?.0)),
        _ if sheet::is_workbook(bytes) => sheet::read_workbook(name, bytes),
        Some(Format::Delimited | Format::Workbook) => sheet::read_delimited(&Source::new(name, decode(bytes)?.0)),
        None => {
            let source = Source::new(name, decode(bytes)?.0);
            match sheet::read_delimited(&source) {
                _ if source.text().trim_start().starts_with(['[', '{']) => json::read(&source),
                Err(ReadError::NoHeadings) => Ok(rift_syntax::parse(&source)),
                result => result,
            }
        }
    }?;
    if file.blocks() > limits::DEFINITIONS {
        Err(ReadError::TooManyCards)
    } else if file.definitions.iter().filter(|definition| definition.kind != Kind::Card).count() > limits::WORDS {
        Err(ReadError::TooManyWords)
    } else if file.tests.iter().any(|test| test.lines.len() > limits::STATEMENTS) {
        Err(ReadError::LongTest)
    } else {
        Ok(file)
    }
}
