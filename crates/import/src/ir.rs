//! Reads the IR back from JSON.

use rift_ir::{Document, Unreadable};

use crate::ReadError;

/// Reads what `rift compile` wrote, in this version or an earlier one.
///
/// # Errors
/// If it is anything else, or is in a later version of the format.
pub fn read_ir(json: &str) -> Result<Document, ReadError> {
    if !json.trim_start().starts_with('{') {
        return Err(ReadError::NotIr("expected a JSON object with \"format\" and \"cards\"".to_owned()));
    }
    Document::from_json(serde_json::from_str(json)?).map_err(|error| match error {
        Unreadable::Format(format) => ReadError::IrFormat(format),
        Unreadable::Shape(_) | Unreadable::Invalid { .. } => ReadError::NotIr(error.to_string()),
    })
}
