//! Packs and unpacks zips, in memory.

use std::io::{Cursor, Read, Write};

use rift_import::is_hidden;
use rift_syntax::limits;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::SetFile;
use crate::{FileKind, Refusal};

const MOST_FILES: usize = 20_000;
pub(super) const MOST_UNPACKED_BYTES: usize = 256 << 20;

pub(super) fn pack(files: &[SetFile]) -> Result<Vec<u8>, Refusal> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let is_compressed = FileKind::of(&file.path) == Some(FileKind::Picture);
        let method = if is_compressed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        let options = SimpleFileOptions::default().compression_method(method);
        zip.start_file(&file.path, options).map_err(Refusal::impossible)?;
        zip.write_all(&file.base64).map_err(Refusal::impossible)?;
    }
    Ok(zip.finish().map_err(Refusal::impossible)?.into_inner())
}

/// The files that a set can hold. `room` is how much may still be unpacked, and `notes` gets what is left out.
///
/// The sizes that a zip declares may be false, so it is what comes out that counts.
pub(super) fn unpack(zip: &SetFile, room: &mut usize, notes: &mut Vec<String>) -> Result<Vec<SetFile>, Refusal> {
    let unreadable = |reason: &dyn ToString| Refusal::unreadable(&zip.path, reason.to_string());
    let mut archive = ZipArchive::new(Cursor::new(&*zip.base64)).map_err(|error| unreadable(&error))?;
    if archive.len() > MOST_FILES {
        return Err(unreadable(&format!("it holds more than {MOST_FILES} files")));
    }
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| unreadable(&error))?;
        // Windows has written zips with its own slashes.
        let name = entry.name().map_err(|error| unreadable(&error))?.replace('\\', "/");
        let path = name.strip_prefix("./").unwrap_or(&name);
        if entry.is_dir() || is_clutter(path) {
            continue;
        } else if entry.is_symlink() {
            notes.push(format!("{path} is left out: it is a link"));
        } else if let Some(reason) = unfit(path) {
            notes.push(format!("{path} is left out: {reason}"));
        } else {
            let mut bytes = Vec::new();
            entry.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(&error))?;
            let too_large = || unreadable(&format!("it unpacks to more than {} MiB", MOST_UNPACKED_BYTES >> 20));
            *room = room.checked_sub(bytes.len()).ok_or_else(too_large)?;
            files.push(SetFile::new(path, bytes));
        }
    }
    Ok(files)
}

/// Whether it is one of the files that systems and programs leave in folders, which nobody would miss.
pub(super) fn is_clutter(path: &str) -> bool {
    let is_clutter =
        |part| part != ".." && (is_hidden(part) || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&part));
    path.split('/').any(is_clutter)
}

/// Why a set cannot have a file at this path.
pub(super) fn unfit(path: &str) -> Option<&'static str> {
    // On Windows a colon names a drive, or a hidden part of another file.
    let leads_out = path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == "..");
    if leads_out || path.contains(char::is_control) {
        Some("its name leads out of the set")
    } else if FileKind::of(path).is_none() && super::file_name(path) != rift_import::Manifest::NAME {
        Some("it is no file of cards, deck list, snapshot or picture")
    } else {
        None
    }
}
