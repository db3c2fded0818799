//! Spreadsheets: one card a row, under a row of headings.

mod columns;
mod delimited;
mod workbook;

use std::sync::Arc;

use columns::Columns;
pub(crate) use delimited::read_delimited;
use rift_syntax::{Cell, Diagnostic, Key, Origin, Record, Span, codes, limits, plain};
pub(crate) use workbook::{is_workbook, read_workbook};

use crate::records::Records;
use crate::{ReadError, html};

/// How many filled rows may stand above the headings.
const ROWS_ABOVE: usize = 50;

/// The filled cells of a row, of which there is at least one.
struct Row {
    sheet: Option<Arc<str>>,
    number: usize,
    cells: Vec<Filled>,
}

struct Filled {
    column: usize,
    text: String,
    /// Its bytes, in a file that is text.
    raw: Option<Span>,
}

impl Row {
    fn origin(&self, cell: &Filled) -> Origin {
        Origin::Cell(Cell { sheet: self.sheet.clone(), row: self.number, column: cell.column }, cell.raw.clone())
    }

    fn span(&self, cell: &Filled, records: &Records) -> Span {
        records.span_of(&cell.text, self.origin(cell))
    }
}

/// Adds the cards of one sheet. `overflow` says what a cell beyond the last heading means.
fn add_rows(rows: &[Row], overflow: Overflow, records: &mut Records) -> Result<(), ReadError> {
    let start = rows.iter().take(ROWS_ABOVE).position(Columns::are_in).ok_or(ReadError::NoHeadings)?;
    if rows.len() - start > limits::DEFINITIONS + 1 {
        return Err(ReadError::TooManyCards);
    }
    let mut columns = Columns::read(&rows[start], records)?;
    for row in &rows[start + 1..] {
        if Columns::are_in(row) {
            columns = Columns::read(row, records)?;
        } else {
            add_row(row, &columns, overflow, records);
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Overflow {
    /// It is a note.
    Ignore,
    /// A separator inside a cell may have split it. The headings have this many columns, the blank ones included.
    Refuse { width: usize },
}

fn add_row(row: &Row, columns: &Columns, overflow: Overflow, records: &mut Records) {
    let name = row.cells.iter().find(|cell| cell.column == columns.name);
    let mut record = Record::new(name.map_or("", |name| &name.text), row.origin(name.unwrap_or(&row.cells[0])));
    let fields = || row.cells.iter().filter_map(|cell| Some((columns.key(cell.column)?, cell)));
    let fields = || fields().filter(|(_, cell)| !is_placeholder(&cell.text));
    for (key, cell) in fields() {
        match (record.get(key), text_of(key, &cell.text)) {
            ("", text) => record.set(key, text, row.origin(cell)),
            (earlier, text) => {
                let cell = Cell { sheet: row.sheet.clone(), row: row.number, column: cell.column };
                record.set(key, format!("{earlier}, {text}"), Origin::Cell(cell, None));
            }
        }
    }

    // A row that is numbered ahead of its card, or has only a note, says nothing.
    let says_something = fields().any(|(key, _)| key != Key::Id);
    let is_total = record.get(Key::Type).is_empty() && row.cells[0].text.trim().to_lowercase().starts_with("total");
    if is_total || (name.is_none() && !says_something) {
        return;
    }
    if row.cells.len() == 1 {
        let message = format!("row {} has only one cell, so it is left out", row.number);
        return records.report(Diagnostic::new(&codes::NOT_A_CARD, row.span(&row.cells[0], records), message));
    }
    let last = row.cells.last().map_or(0, |cell| cell.column);
    let fault = matches!(overflow, Overflow::Refuse { width } if last > width).then(|| {
        format!(
            "row {} has more cells than there are headings; put double quotes around a cell with commas in it",
            row.number
        )
    });
    records.add(record, fault.as_slice());
}

/// What people type in a cell that does not apply.
fn is_placeholder(text: &str) -> bool {
    let text: String = text.trim().chars().take(5).map(plain).collect();
    ["-", "--", "n/a", "na", "null", "none"].iter().any(|word| word.eq_ignore_ascii_case(&text))
}

/// A line break is awkward to type in a cell, so it is also written `\n` or `<br>`.
fn text_of(key: Key, text: &str) -> String {
    match key {
        Key::Text | Key::Effect | Key::Printed if html::is_marked_up(text) => html::to_text(&text.replace("\\n", "\n")),
        Key::Text | Key::Effect | Key::Printed => text.replace("\\n", "\n"),
        _ => text.to_owned(),
    }
}
