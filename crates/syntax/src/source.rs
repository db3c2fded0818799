//! Text that was read from somewhere, and places in it.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A file's text, or one card of a data file laid out as a `.rift` block (see [`crate::Record`]).
pub struct Source {
    name: Arc<str>,
    text: String,
    anchors: Vec<Anchor>,
    line_starts: OnceLock<Vec<usize>>,
    /// The characters before each stretch of [`STRETCH`] bytes, since a data file may be one very long line.
    char_counts: OnceLock<Vec<usize>>,
}

const STRETCH: usize = 1024;

/// Where the part of a laid-out card that begins at `start` came from.
#[derive(Clone, Debug)]
pub(crate) struct Anchor {
    pub start: usize,
    pub origin: Origin,
    /// The bytes of its text, if it is a field or a part of one.
    pub value: Option<Range<usize>>,
}

/// Where a value stands in a data file.
#[derive(Clone, Debug)]
pub enum Origin {
    /// A JSON value that holds the text as it is.
    Json(Span),
    /// Part of a file from which the text was converted, so that it cannot be written back.
    Converted(Span),
    /// A spreadsheet's cell, with its bytes if the file is text.
    Cell(Cell, Option<Span>),
}

/// A spreadsheet's cell. Both numbers count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    pub sheet: Option<Arc<str>>,
    pub row: usize,
    pub column: usize,
}

/// A position as people count it: from 1, in characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Line { line: usize, column: usize },
    Cell(Cell),
}

/// Some bytes of a source.
#[derive(Clone)]
pub struct Span {
    source: Arc<Source>,
    range: Range<usize>,
}

impl Source {
    /// `name` is what messages call the file.
    pub fn new(name: impl Into<Arc<str>>, text: impl Into<String>) -> Arc<Self> {
        Self::anchored(name.into(), text.into(), Vec::new())
    }

    pub(crate) fn anchored(name: Arc<str>, text: String, anchors: Vec<Anchor>) -> Arc<Self> {
        Arc::new(Self { name, text, anchors, line_starts: OnceLock::new(), char_counts: OnceLock::new() })
    }

    pub fn name(&self) -> &Arc<str> {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The span of these bytes, moved to lie inside the text and on whole characters.
    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(range.start);
        Span { source: Arc::clone(self), range: start..self.text.ceil_char_boundary(range.end).max(start) }
    }

    /// The span of `part`, which is a slice of [`Self::text`].
    pub fn span_of(self: &Arc<Self>, part: &str) -> Span {
        let start = offset_in(&self.text, part);
        self.span(start..start + part.len())
    }

    /// The index, from 0, of the line that holds this byte.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|start| *start <= offset) - 1
    }

    /// The bytes of the line with this index, without the line feed or lone carriage return that ends it.
    pub fn line_range(&self, index: usize) -> Range<usize> {
        let starts = self.line_starts();
        let end = starts.get(index + 1).map_or(self.text.len(), |next| next - 1);
        starts.get(index).copied().unwrap_or(end)..end
    }

    fn chars_before(&self, offset: usize) -> usize {
        let chars = |bytes: &[u8]| bytes.iter().filter(|byte| !matches!(byte, 0x80..=0xbf)).count();
        let counts = self.char_counts.get_or_init(|| {
            let totals = self.text.as_bytes().chunks(STRETCH).scan(0, |total, stretch| {
                *total += chars(stretch);
                Some(*total)
            });
            std::iter::once(0).chain(totals).collect()
        });
        counts[offset / STRETCH] + chars(&self.text.as_bytes()[offset - offset % STRETCH..offset])
    }

    fn line_starts(&self) -> &[usize] {
        let ends_line = |(at, _): &(usize, &str)| !self.text[*at..].starts_with("\r\n");
        let after_breaks = || self.text.match_indices(['\n', '\r']).filter(ends_line).map(|(at, _)| at + 1);
        self.line_starts.get_or_init(|| std::iter::once(0).chain(after_breaks()).collect())
    }
}

/// Where `part`, a slice of `whole`, begins in it.
pub fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(whole.as_ptr().addr()).min(whole.len())
}

impl Span {
    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub fn file(&self) -> &str {
        &self.source.name
    }

    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range()]
    }

    /// Some bytes of this span, counted from its start.
    pub fn part(&self, range: Range<usize>) -> Self {
        let inside = |offset: usize| self.range.start.saturating_add(offset).min(self.range.end);
        self.source.span(inside(range.start)..inside(range.end))
    }

    /// Makes it end with `part`, a later slice of its source.
    pub(crate) fn extend_over(&mut self, part: &str) {
        self.range.end = offset_in(&self.source.text, part) + part.len();
    }

    /// Whether `other` lies within this span.
    pub fn contains(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
            && self.range.start <= other.range.start
            && other.range.end <= self.range.end
    }

    /// The value of a data file that this span is part of. A span of a `.rift` file has none.
    pub fn origin(&self) -> Option<&Origin> {
        self.anchor().map(|anchor| &anchor.origin)
    }

    /// All of the value that [`Self::origin`] gives, as it is laid out.
    pub fn field(&self) -> Option<Self> {
        Some(self.source.span(self.anchor()?.value.clone()?))
    }

    /// Where the span begins in the file that the user has.
    pub fn place(&self) -> Place {
        let Some(anchor) = self.anchor() else {
            let line = self.source.line_of(self.range.start);
            let column = self.source.chars_before(self.range.start)
                - self.source.chars_before(self.source.line_range(line).start);
            return Place::Line { line: line + 1, column: column + 1 };
        };
        match &anchor.origin {
            Origin::Cell(cell, _) => Place::Cell(cell.clone()),
            Origin::Json(value) | Origin::Converted(value) => self.place_within(anchor, value),
        }
    }

    /// As [`Self::place`], but a line and a column even in a spreadsheet, if that is a text file.
    pub fn place_in_text(&self) -> Place {
        let within_cell = |anchor: &Anchor| match &anchor.origin {
            Origin::Cell(_, Some(raw)) => Some(self.place_within(anchor, raw)),
            _ => None,
        };
        let within_row = || self.source.anchors.first().and_then(within_cell);
        self.anchor().and_then(within_cell).or_else(within_row).unwrap_or_else(|| self.place())
    }

    /// Escapes shift the offsets in the file's `value`, so the same occurrence of the first word is looked for instead.
    fn place_within(&self, anchor: &Anchor, value: &Self) -> Place {
        let word = self.text().split_whitespace().next().unwrap_or("\0");
        let start = anchor.value.as_ref().map_or(anchor.start, |it| it.start).min(self.range.start);
        let earlier = self.source.text[start..self.range.start].matches(word).count();
        let at = value.text().match_indices(word).nth(earlier).map_or(0, |(at, _)| at);
        value.part(at..at).place()
    }

    /// Sorts the spans of one file as they stand in it, more cheaply than [`Self::place`].
    pub fn order(&self) -> (usize, usize) {
        let entry = self.source.anchors.first().map_or(0, |anchor| match &anchor.origin {
            Origin::Json(value) | Origin::Converted(value) => value.range.start,
            Origin::Cell(cell, _) => cell.row,
        });
        (entry, self.range.start)
    }

    /// The file and the place, as a message names them.
    pub fn address(&self) -> String {
        match self.place() {
            Place::Line { line, column } => format!("{}:{line}:{column}", self.file()),
            Place::Cell(cell) => format!("{}, {cell}", self.file()),
        }
    }

    fn anchor(&self) -> Option<&Anchor> {
        let anchors = &self.source.anchors;
        anchors.iter().rev().find(|anchor| anchor.start <= self.range.start).or(anchors.first())
    }
}

impl Origin {
    /// A span that shows `text` and is placed here, in the file called `file`.
    pub fn showing(self, text: &str, file: &Arc<str>) -> Span {
        Source::anchored(Arc::clone(file), text.to_owned(), vec![Anchor { start: 0, origin: self, value: None }])
            .span(0..text.len())
    }
}

impl Place {
    /// The line and column, or a cell's row and column.
    pub fn numbers(&self) -> (usize, usize) {
        match self {
            Self::Line { line, column } => (*line, *column),
            Self::Cell(cell) => (cell.row, cell.column),
        }
    }
}

impl Cell {
    /// Its column as a spreadsheet names it: `AB`.
    pub fn letters(&self) -> String {
        let mut letters = String::new();
        let mut rest = self.column;
        while rest > 0 {
            letters.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        letters
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(sheet) = &self.sheet {
            write!(f, "sheet {sheet}, ")?;
        }
        write!(f, "row {}, column {}", self.row, self.letters())
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{:?}", self.file(), self.range)
    }
}
