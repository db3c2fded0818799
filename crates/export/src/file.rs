//! One file of an export.

use rift_print::{Drawing, PrintError};

#[derive(Debug)]
pub struct File {
    /// From the export's folder, with `/` between its parts.
    pub path: String,
    contents: Contents,
}

#[derive(Debug)]
enum Contents {
    Bytes(Vec<u8>),
    /// Painted only when it is asked for, since a set may have a thousand.
    Png(Drawing),
}

impl File {
    pub(crate) fn new(path: String, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path, contents: Contents::Bytes(bytes.into()) }
    }

    pub(crate) fn png(path: String, drawing: Drawing) -> Self {
        Self { path, contents: Contents::Png(drawing) }
    }

    pub fn bytes(&self) -> Result<Vec<u8>, PrintError> {
        match &self.contents {
            Contents::Bytes(bytes) => Ok(bytes.clone()),
            Contents::Png(drawing) => rift_print::png(drawing),
        }
    }
}
