//! Spelling a path as its user would.

use std::path::{Component, Path, PathBuf};

/// The path with every link followed, as far as it exists.
pub fn real(path: &Path) -> PathBuf {
    let through = |known: &Path| Some(known.canonicalize().ok()?.join(path.strip_prefix(known).ok()?));
    path.ancestors().find_map(through).map_or_else(|| path.to_owned(), |real| real.components().collect())
}

/// The path without `.` and `folder/..`, unless a link would make that another place.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        if part == Component::ParentDir && tidied.file_name().is_some() {
            tidied.pop();
        } else {
            tidied.push(part);
        }
    }
    let tidied = if tidied.as_os_str().is_empty() { PathBuf::from(".") } else { tidied };
    if tidied.canonicalize().ok() == path.canonicalize().ok() { tidied } else { path.to_owned() }
}

/// The way from a folder to a path. Both must exist.
pub(crate) fn relative(from: &Path, to: &Path) -> PathBuf {
    let (from, to) = (real(from), real(to));
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return to;
    }
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(to.components().skip(shared)).collect()
}
