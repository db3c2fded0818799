//! A file's path in a set: from the set's folder, with `/` between its parts on every system.

use rift_import::{Manifest, is_hidden, may_hold_cards};

/// What a file is to a set. A host need not pass on a file of no kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Cards,
    /// `rift.toml`.
    Manifest,
    /// A deck list, a ban list or somebody's notes.
    Text,
    Snapshot,
    Picture,
    /// A file of cards that has been converted, and is only kept.
    Original,
}

/// The extension that is added to a [`FileKind::Original`].
pub(crate) const ORIGINAL: &str = "bak";

impl FileKind {
    /// A path that is hidden, or that could lead out of the set's folder on some system, has no kind.
    pub fn of(path: &str) -> Option<Self> {
        let is_plain = |part: &str| !part.is_empty() && !is_hidden(part) && !part.contains(['\\', '\0']);
        let has_drive = matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
        if has_drive || !path.split('/').all(is_plain) {
            return None;
        }
        match &*path.rsplit_once('.')?.1.to_ascii_lowercase() {
            _ if may_hold_cards(path) => Some(Self::Cards),
            _ if path == Manifest::NAME => Some(Self::Manifest),
            "txt" => Some(Self::Text),
            "snap" => Some(Self::Snapshot),
            "png" | "jpg" | "jpeg" | "webp" => Some(Self::Picture),
            ORIGINAL if may_hold_cards(without_extension(path)) => Some(Self::Original),
            _ => None,
        }
    }
}

/// Where a path that is written in `file` leads, unless that is outside the set's folder.
pub(crate) fn beside(file: &str, written: &str) -> Option<String> {
    if file.starts_with('/') || written.starts_with(['/', '\\']) || written.starts_with("~/") {
        return None;
    }
    let mut parts: Vec<_> = file.split('/').collect();
    parts.pop();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// How `file` writes a path, so that [`beside`] gives it back.
pub(crate) fn way_from(file: &str, path: &str) -> String {
    let (mut folders, parts): (Vec<_>, Vec<_>) = (file.split('/').collect(), path.split('/').collect());
    folders.pop();
    let shared = folders.iter().zip(&parts).take_while(|(a, b)| a == b).count();
    "../".repeat(folders.len() - shared) + &parts[shared..].join("/")
}

/// Whether `path` is `place` or lies in that folder.
pub(crate) fn is_within(path: &str, place: &str) -> bool {
    path.strip_prefix(place).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The file's name without its folder and extension.
pub(crate) fn stem(path: &str) -> &str {
    without_extension(path.rsplit('/').next().unwrap_or(path))
}

pub(crate) fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

/// The file for the tests of a spreadsheet's cards, which has no place for them.
pub(crate) fn tests_beside(file: &str) -> String {
    format!("{}-tests.rift", without_extension(file))
}
