//! Places as editors count them: lines from 0, and UTF-16 code units within a line.

use gen_lsp_types::{Position, Range};
use rift_syntax::{Source, Span};

pub fn position_of(source: &Source, offset: usize) -> Position {
    let line = source.line_of(offset);
    let character = source.text()[source.line_range(line).start..offset].encode_utf16().count();
    Position { line: line as u32, character: character as u32 }
}

pub fn range_of(span: &Span) -> Range {
    let (source, range) = (span.source(), span.range());
    Range { start: position_of(source, range.start), end: position_of(source, range.end) }
}

/// The byte at this position. Past the end of a line is its end, and inside a character is its start.
pub fn offset_of(source: &Source, position: Position) -> usize {
    let range = source.line_range(position.line as usize);
    let line = source.text()[range.clone()].trim_end_matches('\r');
    let mut units = 0;
    let beyond = line.char_indices().find(|(_, letter)| {
        units += letter.len_utf16();
        units > position.character as usize
    });
    range.start + beyond.map_or(line.len(), |(at, _)| at)
}
