//! Places as editors count them: lines from 0, and UTF-16 code units within a line.

use rift_syntax::{Source, Span};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

/// New text for a range.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TextEdit {
    pub range: Range,
    pub new_text: String,
}

impl Position {
    pub fn of(source: &Source, offset: usize) -> Self {
        let line = source.line_of(offset);
        Self { line, character: source.text()[source.line_range(line).start..offset].encode_utf16().count() }
    }

    /// The byte at this position. Past the end of a line is its end, and inside a character is its start.
    pub fn offset(self, source: &Source) -> usize {
        let range = source.line_range(self.line);
        let line = source.text()[range.clone()].trim_end_matches('\r');
        let mut units = 0;
        let beyond = line.char_indices().find(|(_, letter)| {
            units += letter.len_utf16();
            units > self.character
        });
        range.start + beyond.map_or(line.len(), |(at, _)| at)
    }
}

impl Range {
    pub fn of(span: &Span) -> Self {
        let (source, range) = (span.source(), span.range());
        Self { start: Position::of(source, range.start), end: Position::of(source, range.end) }
    }

    /// Whether the two overlap or meet.
    pub fn touches(self, other: Self) -> bool {
        self.start <= other.end && other.start <= self.end
    }
}
