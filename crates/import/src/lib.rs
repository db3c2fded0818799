//! Reads card data, spreadsheets and deck lists. It is given bytes, and touches no file.

mod encoding;
mod error;
mod ir;
mod json;
mod records;
mod repair;

pub use encoding::{Encoding, decode};
pub use error::ReadError;
pub use ir::read_ir;
pub use repair::{can_repair, repair};
use rift_syntax::{File, Source, limits};

/// A format of file that holds cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rift,
    /// The pool format, or a download from the card gallery or from Riftcodex.
    Json,
}

impl Format {
    /// The format that this file name's extension stands for.
    pub fn of_name(name: &str) -> Option<Self> {
        match &*name.rsplit_once('.')?.1.to_ascii_lowercase() {
            "rift" => Some(Self::Rift),
            "json" => Some(Self::Json),
            _ => None,
        }
    }
}

/// Reads a file of cards in any format. `name` gives the format, and is what messages call the file.
///
/// # Errors
/// If nothing in the file can be read. Faults in single cards are in the result.
pub fn read(name: &str, bytes: &[u8]) -> Result<File, ReadError> {
    let (text, _) = decode(bytes)?;
    let format = Format::of_name(name).unwrap_or(Format::Rift);
    let source = Source::new(name, text);
    let file = match format {
        Format::Rift => rift_syntax::parse(&source),
        Format::Json => json::read(&source)?,
    };
    if file.definitions.len() > limits::DEFINITIONS { Err(ReadError::TooManyCards) } else { Ok(file) }
}
