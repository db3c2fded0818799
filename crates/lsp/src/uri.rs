//! Editors name a file by a URI, and rift names it by its path.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// The path of a file on this machine. Any other URI, such as that of an unsaved document, has none.
pub fn to_path(uri: &str) -> Option<String> {
    let rest = uri.strip_prefix("file://")?;
    let path = percent_decode_str(rest.strip_prefix("localhost").unwrap_or(rest)).decode_utf8_lossy();
    match path.as_bytes() {
        [b'/', drive, b':', ..] if cfg!(windows) => {
            Some(format!("{}{}", drive.to_ascii_lowercase() as char, path[2..].replace('/', "\\")))
        }
        [b'/', ..] => Some(path.into_owned()),
        _ => None,
    }
}

/// What rift calls the document with this URI.
pub fn to_name(uri: &str) -> String {
    to_path(uri).unwrap_or_else(|| uri.to_owned())
}

pub fn of_path(path: &str) -> String {
    let path = if cfg!(windows) { format!("/{}", path.replace('\\', "/")) } else { path.to_owned() };
    format!("file://{}", utf8_percent_encode(&path, ESCAPED))
}
