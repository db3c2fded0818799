//! CSV and TSV.
//!
//! The cells are cut here and not by a library, because a repair needs each cell's bytes, and a quotation mark that
//! is left open must be an error instead of swallowing the rows after it.

use std::sync::Arc;

use rift_syntax::{Cell, File, Source, limits};

use super::columns::Columns;
use super::{Filled, Overflow, ROWS_ABOVE, Row, add_rows};
use crate::ReadError;
use crate::records::Records;

const SEPARATORS: [char; 4] = [',', '\t', ';', '|'];

pub(crate) fn read_delimited(source: &Arc<Source>) -> Result<File, ReadError> {
    let (width, separator) = layout(source)?;
    let rows = Rows::new(source, separator).map(|row| Ok(row?.0)).collect::<Result<Vec<_>, ReadError>>()?;
    let mut records = Records::new(source.name());
    add_rows(&rows, Overflow::Refuse { width }, &mut records)?;
    Ok(records.finish())
}

/// The number of columns of the headings, and what separates them.
fn layout(source: &Arc<Source>) -> Result<(usize, char), ReadError> {
    let headings = |separator| {
        let rows = Rows::new(source, separator).take(ROWS_ABOVE).map_while(Result::ok);
        rows.into_iter().find(|(row, _)| Columns::are_in(row)).map(|(_, width)| (width, separator))
    };
    SEPARATORS.into_iter().filter_map(headings).max().ok_or(ReadError::NoHeadings)
}

/// A row as it stands in its file. Joined again, the lines are the file to the byte.
pub(super) struct Line {
    /// It has no cells if the line is blank.
    pub row: Row,
    /// With the blank ones, and with their quotation marks and padding.
    pub cells: Vec<String>,
    pub end: String,
}

/// The file's separator, and all of its rows.
pub(super) fn lines(source: &Arc<Source>) -> Result<(char, Vec<Line>), ReadError> {
    let (_, separator) = layout(source)?;
    let (mut rows, mut lines) = (Rows::new(source, separator), Vec::new());
    while !rows.rest.is_empty() {
        let start = rows.rest;
        let (row, width) = rows.row()?;
        let mut cutter = Rows { rest: &start[..start.len() - rows.rest.len()], ..Rows::new(source, separator) };
        let cut = |_| {
            let from = cutter.rest;
            cutter.cell();
            let raw = from[..from.len() - cutter.rest.len()].to_owned();
            cutter.rest = cutter.rest.strip_prefix(separator).unwrap_or(cutter.rest);
            raw
        };
        let cells = (0..width).map(cut).collect();
        lines.push(Line { row, cells, end: cutter.rest.to_owned() });
    }
    Ok((separator, lines))
}

/// Yields each row that is not blank, with its number of columns.
struct Rows<'a> {
    source: &'a Arc<Source>,
    rest: &'a str,
    separator: char,
    number: usize,
    filled: usize,
}

impl<'a> Rows<'a> {
    fn new(source: &'a Arc<Source>, separator: char) -> Self {
        Self { source, rest: source.text(), separator, number: 0, filled: 0 }
    }

    fn row(&mut self) -> Result<(Row, usize), ReadError> {
        self.number += 1;
        let (mut cells, mut column) = (Vec::new(), 0);
        loop {
            column += 1;
            let (raw, text) =
                self.cell().ok_or(ReadError::OpenQuote(Cell { sheet: None, row: self.number, column }))?;
            if !text.trim().is_empty() {
                self.filled += 1;
                cells.push(Filled { raw: Some(self.source.span_of(raw)), ..Filled::new(column, text) });
            }
            if self.filled > limits::CELLS {
                return Err(ReadError::TooManyCells);
            }
            let mut after = self.rest.chars();
            let end = after.next();
            self.rest = after.as_str();
            if end == Some('\r') {
                self.rest = ["\n", "\r\n"].iter().find_map(|end| self.rest.strip_prefix(end)).unwrap_or(self.rest);
            }
            if end != Some(self.separator) {
                return Ok((Row { sheet: None, number: self.number, cells }, column));
            }
        }
    }

    /// Takes a cell's bytes and its text, up to the separator or line end after it.
    fn cell(&mut self) -> Option<(&'a str, String)> {
        let ends = [self.separator, '\n', '\r'];
        let start = self.rest.trim_start_matches(' ');
        let quoted = match start.strip_prefix('"') {
            Some(inside) => Some(&inside[..closing_quote(inside)?]),
            None => None,
        };
        if let Some(inside) = quoted {
            let (raw, after) = start.split_at(inside.len() + 2);
            let after = after.trim_start_matches(' ');
            if after.is_empty() || after.starts_with(ends) {
                self.rest = after;
                return Some((raw, inside.replace("\"\"", "\"")));
            }
            // Text that only begins with a quotation is taken as it is, unless that quotation left its row.
            if inside.contains(['\n', '\r']) {
                return None;
            }
        }
        let (raw, rest) = start.split_at(start.find(ends).unwrap_or(start.len()));
        self.rest = rest;
        Some((raw.trim_end(), raw.trim_end().to_owned()))
    }
}

/// The first quotation mark that is not doubled.
fn closing_quote(inside: &str) -> Option<usize> {
    let mut at = inside.find('"')?;
    while inside[at + 1..].starts_with('"') {
        at += 2 + inside[at + 2..].find('"')?;
    }
    Some(at)
}

impl Iterator for Rows<'_> {
    type Item = Result<(Row, usize), ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            match self.row() {
                Ok((row, _)) if row.cells.is_empty() => {}
                row => return Some(row),
            }
        }
        None
    }
}
