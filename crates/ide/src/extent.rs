//! Places in a draft's text, in the UTF-16 units that the page counts.

use std::ops::Range;

use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub(crate) struct Extent {
    start: usize,
    end: usize,
}

#[derive(Serialize, TS)]
pub(crate) struct Edit {
    #[serde(flatten)]
    pub extent: Extent,
    pub text: String,
}

impl Extent {
    pub fn of(bytes: Range<usize>, text: &str) -> Self {
        let units = |byte: usize| {
            let before = &text[..text.floor_char_boundary(byte)];
            if before.is_ascii() { before.len() } else { before.encode_utf16().count() }
        };
        Self { start: units(bytes.start), end: units(bytes.end) }
    }
}

/// The byte of a text at an offset in units.
pub(crate) fn byte_at(offset: usize, text: &str) -> usize {
    let mut units = 0;
    let is_past = |(_, character): &(usize, char)| {
        units += character.len_utf16();
        units > offset
    };
    text.char_indices().find(is_past).map_or(text.len(), |(byte, _)| byte)
}
