//! Names for files, which every system accepts and which lead nowhere else.

use std::collections::HashSet;

/// It leaves room for a suffix, in the 255 bytes that file systems allow.
const LONGEST: usize = 180;

/// A name without the signs that a file's name cannot have. These are dropped as Cockatrice drops them.
pub(crate) fn without_signs(name: &str) -> String {
    let kept = name.replace(" // ", "").replace('/', " ").replace(['*', '<', '>', ':', '"', '\\', '?', '|'], "");
    let mut stem: String = kept.chars().filter(|c| !c.is_control()).collect();
    stem.truncate(stem.floor_char_boundary(LONGEST));
    stem
}

/// A name that can be all that stands before a file's extension.
pub fn file_stem(name: &str) -> String {
    let stem = without_signs(name);
    let stem = stem.trim_matches([' ', '.']);
    let first = stem.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let is_device = matches!(first.trim_end_matches(char::is_numeric), "con" | "prn" | "aux" | "nul" | "com" | "lpt");
    if stem.is_empty() || is_device { format!("card {stem}").trim_end().to_owned() } else { stem.to_owned() }
}

/// The stems that are taken in one folder, on a disk that may not tell capitals from small letters.
#[derive(Default)]
pub(crate) struct Stems(HashSet<String>);

impl Stems {
    pub fn take(&mut self, name: &str) -> String {
        let plain = file_stem(name);
        let (mut stem, mut number) = (plain.clone(), 1);
        while !self.0.insert(stem.to_lowercase()) {
            number += 1;
            stem = format!("{plain} ({number})");
        }
        stem
    }
}
