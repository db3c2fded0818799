//! Writes files so that a crash loses nothing.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::{Error, path_of};

/// Replaces or creates a file in one step, with any missing folders. It keeps the file's permissions, and writes
/// through a link.
///
/// # Errors
/// If the file is read-only or its folder cannot be written to. The file is then as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let path = &path_of(path);
    replace(&path.canonicalize().unwrap_or_else(|_| path.to_owned()), bytes)
        .map_err(|e| Error::Write(path.to_owned(), e))
}

/// Writes a file under this name, or under a numbered one if that holds something else. Returns the name.
///
/// # Errors
/// As [`write_atomically`].
pub fn write_without_replacing(path: &Path, bytes: &[u8]) -> Result<PathBuf, Error> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let (mut free, mut number) = (path.to_owned(), 1);
    while free.symlink_metadata().is_ok() {
        if fs::read(&free).is_ok_and(|old| old == bytes) {
            return Ok(free);
        }
        number += 1;
        free = path.with_extension(format!("{number}.{extension}"));
    }
    write_atomically(&free, bytes).map(|()| free)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Made like any new file, so that it gets the usual permissions and not a temporary file's.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
        file.as_file().sync_all()?;
        if has_other_names(&old) {
            return overwrite(path, bytes, file);
        }
    }
    file.persist(path).map(drop).map_err(|error| error.error)
}

/// Renaming would part a file from its hard links, so it is written in place while `copy` holds the new contents.
fn overwrite(path: &Path, bytes: &[u8], copy: tempfile::NamedTempFile) -> io::Result<()> {
    let mut file = fs::File::create(path)?;
    file.write_all(bytes).and_then(|()| file.sync_all()).or_else(|error| {
        let (_, kept) = copy.keep()?;
        Err(io::Error::new(error.kind(), format!("{error}; its contents are in {}", kept.display())))
    })
}

#[cfg(unix)]
fn has_other_names(file: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

/// Stable Rust cannot count a file's links elsewhere.
#[cfg(not(unix))]
fn has_other_names(_: &fs::Metadata) -> bool {
    false
}

/// A file name, without extension, that is safe on every system: lower-case letters, digits and hyphens. Different
/// names may give the same one.
pub fn file_stem_for(name: &str) -> String {
    const LONGEST: usize = 80;
    let name = name.to_lowercase().replace(['\'', '\u{2019}'], "");
    let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut stem = words.join("-");
    stem.truncate(stem.floor_char_boundary(LONGEST));
    let is_device =
        matches!(stem.trim_end_matches(|c: char| c.is_numeric()), "con" | "prn" | "aux" | "nul" | "com" | "lpt");
    if stem.is_empty() || is_device { format!("card-{stem}") } else { stem }
}
