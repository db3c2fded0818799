//! A field's text, which remembers where each of its lines stands.

use std::ops::Range;

use crate::{Span, offset_in};

/// Text gathered from lines of a source, without their indentation and joined by `\n`.
#[derive(Clone, Debug)]
pub struct Value {
    text: String,
    whole: Span,
    /// For each line after the first, where it begins in the text and in the source.
    later_lines: Vec<(usize, usize)>,
}

impl Value {
    pub fn new(first_line: Span) -> Self {
        Self { text: first_line.text().to_owned(), whole: first_line, later_lines: Vec::new() }
    }

    /// Adds a later line of the same source.
    pub(crate) fn push_line(&mut self, line: Span) {
        if self.text.is_empty() {
            *self = Self::new(line);
            return;
        }
        self.text.push('\n');
        self.later_lines.push((self.text.len(), line.range().start));
        self.text.push_str(line.text());
        self.whole = self.whole.source().span(self.whole.range().start..line.range().end);
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// From the first character to the last.
    pub fn whole(&self) -> &Span {
        &self.whole
    }

    /// Where these bytes of [`Self::text`] stand in the source.
    pub fn span(&self, range: Range<usize>) -> Span {
        self.whole.source().span(self.to_source(range.start)..self.to_source(range.end))
    }

    /// Where `part`, a slice of [`Self::text`], stands in the source.
    pub fn span_of(&self, part: &str) -> Span {
        let start = offset_in(&self.text, part);
        self.span(start..start + part.len())
    }

    /// The byte of [`Self::text`] at this byte of the source, if the value covers it.
    pub fn offset_at(&self, source_offset: usize) -> Option<usize> {
        let (start, source_start) = self.lines().take_while(|(_, at)| *at <= source_offset).last()?;
        let offset = start + (source_offset - source_start);
        self.text.get(start..offset).filter(|before| !before.contains('\n')).map(|_| offset)
    }

    /// The text with some bytes replaced.
    pub fn edited(&self, range: Range<usize>, replacement: &str) -> Option<String> {
        Some([self.text.get(..range.start)?, replacement, self.text.get(range.end..)?].concat())
    }

    /// What stands in the source between two lines of this value: a line's end and enough indentation.
    pub fn line_break(&self) -> String {
        let source = self.whole.source();
        let line = &source.text()[source.line_range(source.line_of(self.whole.range().start))];
        let margin = &line[..line.len() - line.trim_start().len()];
        format!("{}\n{margin}  ", if line.ends_with('\r') { "\r" } else { "" })
    }

    fn lines(&self) -> impl Iterator<Item = (usize, usize)> {
        std::iter::once((0, self.whole.range().start)).chain(self.later_lines.iter().copied())
    }

    fn to_source(&self, offset: usize) -> usize {
        let offset = offset.min(self.text.len());
        let (start, source_start) = self.lines().take_while(|(start, _)| *start <= offset).last().unwrap_or_default();
        source_start + (offset - start)
    }
}
