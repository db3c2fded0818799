//! The page's files, built into the program.

use crate::Response;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

pub(crate) fn file(path: &str) -> Option<Response> {
    let path = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let media_type = match path.rsplit('.').next()? {
        "html" => "text/html",
        "js" => "text/javascript",
        "css" => "text/css",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    let built_in = || FILES.iter().find(|(name, _)| *name == path).map(|(_, contents)| contents.to_vec());
    Some(Response::new(media_type, being_edited(path).or_else(built_in)?))
}

/// A debug build takes the page from the folder that `RIFT_PAGE` names, so that a change to it needs no new build.
fn being_edited(path: &str) -> Option<Vec<u8>> {
    let is_plain =
        path.split('/').all(|part| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']));
    let folder = std::env::var_os("RIFT_PAGE").filter(|_| cfg!(debug_assertions) && is_plain)?;
    std::fs::read(std::path::Path::new(&folder).join(path)).ok()
}
