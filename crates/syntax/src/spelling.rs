//! Comparing names as people type them.

use unicode_normalization::UnicodeNormalization;

/// A name with its letter case, spacing and typography evened out. Two spellings of one name have the same key.
pub fn name_key(name: &str) -> String {
    if is_plain(name) {
        return name.to_ascii_lowercase();
    }
    let mut key = String::with_capacity(name.len());
    for word in name.split_whitespace() {
        if !key.is_empty() {
            key.push(' ');
        }
        if word.is_ascii() {
            key.push_str(word);
        } else {
            key.extend(word.nfkc().map(plain).flat_map(char::to_lowercase));
        }
    }
    key.make_ascii_lowercase();
    key
}

/// Whether a name is visible ASCII words with one space between each two, and so needs no evening out.
pub fn is_plain(name: &str) -> bool {
    name.as_bytes().split(|byte| *byte == b' ').all(|word| !word.is_empty() && word.iter().all(u8::is_ascii_graphic))
}

/// The character on a keyboard that a curly quote or a dash stands for.
pub fn plain(c: char) -> char {
    match c {
        '\u{2018}' | '\u{2019}' | '\u{2bc}' => '\'',
        '\u{201c}' | '\u{201d}' => '"',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        _ => c,
    }
}

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > 4 * crate::limits::NAME_CHARS {
        return None;
    }
    let word = name_key(word);
    let allowed = word.chars().count().div_ceil(4);
    let similar_length = |candidate: &&str| candidate.chars().count().abs_diff(word.chars().count()) <= allowed;
    let scored = |candidate: &'a str| (strsim::osa_distance(&word, &name_key(candidate)), candidate);
    let (distance, best) = candidates.into_iter().filter(similar_length).map(scored).min()?;
    (distance <= allowed).then_some(best)
}

/// Text that is safe to print: nothing in it can move a terminal's cursor or reorder a line. Every character keeps
/// its length in bytes, so offsets stay right.
pub fn printable(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.to_owned();
    }
    let visible = |c: char| match c {
        '\n' | '\t' => c,
        '\r' | '\u{b}' | '\u{c}' => ' ',
        '\0'..='\u{1f}' | '\u{7f}' => '?',
        '\u{80}'..='\u{9f}' => '¿',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(visible).collect()
}
