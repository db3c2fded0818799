//! Reads the IR back from JSON.

use rift_ir::Document;
use serde::Deserialize;

use crate::ReadError;

/// Reads what `rift compile` wrote.
///
/// # Errors
/// If it is anything else, or is in another version of the format.
pub fn read_ir(json: &str) -> Result<Document, ReadError> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u64,
    }

    let not_ir =
        |error: serde_json::Error| if error.is_data() { ReadError::NotIr(error.to_string()) } else { error.into() };
    if !json.trim_start().starts_with('{') {
        return Err(ReadError::NotIr("expected a JSON object with \"format\" and \"cards\"".to_owned()));
    }
    let Versioned { format } = serde_json::from_str(json).map_err(not_ir)?;
    if format != u64::from(rift_ir::FORMAT) {
        return Err(ReadError::IrFormat(format));
    }
    serde_json::from_str(json).map_err(not_ir)
}
