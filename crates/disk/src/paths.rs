//! Spelling a path as its user would.

use std::path::{Component, Path, PathBuf};

/// In a file's name, a byte that is not UTF-8 is this character plus its value. These are for private use.
const ESCAPES: u32 = 0x10_ff00;

/// What spans call a file. [`path_of`] gives the path back, even if it is not UTF-8.
pub fn name_of(path: &Path) -> String {
    let mut name = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        name += chunk.valid();
        name.extend(chunk.invalid().iter().filter_map(|byte| char::from_u32(ESCAPES + u32::from(*byte))));
    }
    name
}

/// The path that was made from a [`name_of`]. Reading and writing do this themselves.
#[cfg(unix)]
pub fn path_of(name: &Path) -> PathBuf {
    use std::os::unix::ffi::OsStringExt;
    let Some(name) = name.to_str() else { return name.to_owned() };
    let mut bytes = Vec::new();
    for letter in name.chars() {
        match u32::from(letter).checked_sub(ESCAPES) {
            Some(byte) => bytes.push(byte as u8),
            None => bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    std::ffi::OsString::from_vec(bytes).into()
}

/// The path that was made from a [`name_of`]. Other systems' paths are Unicode.
#[cfg(not(unix))]
pub fn path_of(name: &Path) -> PathBuf {
    name.to_owned()
}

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
