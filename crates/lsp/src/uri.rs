//! Editors name a file by a URI, and rift names it by its real path, which is one however the file is reached.

use std::path::PathBuf;

use gen_lsp_types::Uri;

/// A URI that is no file's, such as that of an unsaved document, has no path.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    let mut uri = Some(uri.clone()).filter(|uri| uri.scheme() == "file")?;
    // Only Windows has paths to other machines. Elsewhere the host is this one's own name.
    if !cfg!(windows) && uri.has_host() {
        uri.set_host(Some("localhost")).ok()?;
    }
    uri.to_file_path().ok().map(|path| rift_disk::real(&path))
}

/// What rift calls the document with this URI.
pub fn to_name(uri: &Uri) -> String {
    to_path(uri).map_or_else(|| uri.to_string(), |path| rift_disk::name_of(&path))
}
