//! Spreadsheets: one card a row, under a row of headings.

mod columns;
mod delimited;
mod edit;
mod row;
mod workbook;
mod write;

use columns::Columns;
pub(crate) use delimited::read_delimited;
pub(crate) use edit::edit_rows;
use rift_syntax::{Diagnostic, Key, Record, codes, limits, plain};
use row::{Filled, Flaw, Row};
pub(crate) use workbook::{is_workbook, read_workbook};
pub(crate) use write::value;
pub use write::write_delimited;

use crate::entry::{self, Datum};
use crate::heading::{Heading, Holds};
use crate::records::Records;
use crate::{ReadError, html};

/// How many filled rows may stand above the headings.
const ROWS_ABOVE: usize = 50;
/// A row above the headings with more cells than this is no title.
const TITLE_CELLS: usize = 2;
/// A spreadsheet takes a cell that begins with one of these for a formula, unless an apostrophe comes first.
const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

#[derive(Clone, Copy)]
enum Overflow {
    /// It is a column with no heading.
    Unheaded,
    /// A separator inside a cell may have split it. The headings have this many columns, the blank ones included.
    Refuse { width: usize },
}

/// Adds the cards of one sheet. `overflow` says what a cell beyond the last heading means.
fn add_rows(rows: &[Row], overflow: Overflow, records: &mut Records) -> Result<(), ReadError> {
    let is_first = |row: &Row| Columns::are_in(row) && !matches!(Columns::read(row), Err(ReadError::OnlyList));
    let Some(start) = rows.iter().take(ROWS_ABOVE).position(is_first) else {
        let is_list = rows.iter().take(ROWS_ABOVE).any(Columns::are_in);
        return Err(if is_list { ReadError::OnlyList } else { ReadError::NoHeadings });
    };
    if rows.len() - start > limits::DEFINITIONS + 1 {
        return Err(ReadError::TooManyCards);
    }
    if let Some(row) = rows[..start].iter().find(|row| row.cells.len() > TITLE_CELLS) {
        report_unread(
            row,
            format!("what stands above the headings in row {} is not read", rows[start].number),
            records,
        );
    }
    let mut columns = Columns::read(&rows[start])?;
    let (mut rest, mut is_in_list) = (&rows[start + 1..], false);
    while let Some(row) = rest.first() {
        let continues = |next: &&Row| next.cell(columns.name).is_some_and(|name| name.is_continued);
        let mut height = 1;
        if columns.end_at(row) {
            match Columns::read(row) {
                Err(ReadError::OnlyList) => {
                    report_unread(row, format!("the list under row {} is not read", row.number), records);
                    is_in_list = true;
                }
                next => (columns, is_in_list) = (next?, false),
            }
        } else if !is_in_list {
            height += rest[1..].iter().take_while(continues).count();
            add_card(&rest[..height], &columns, overflow, records);
        }
        rest = &rest[height..];
    }
    Ok(())
}

fn report_unread(row: &Row, message: String, records: &mut Records) {
    records.report(Diagnostic::new(&codes::NOT_READ, row.span(&row.cells[0], records), message));
}

/// A card has several rows if its name is merged across them.
fn add_card(rows: &[Row], columns: &Columns, overflow: Overflow, records: &mut Records) {
    let row = &rows[0];
    let (mut data, mut faults) = (Vec::new(), Vec::new());
    let later =
        rows[1..].iter().flat_map(|row| row.cells.iter().filter(|it| !it.is_continued).map(move |it| (row, it)));
    for (own_row, cell) in row.cells.iter().map(|cell| (row, cell)).chain(later) {
        let (column, origin) = (columns.get(cell.column), own_row.origin(cell));
        let heading = column.and_then(|it| it.heading);
        match (column, heading, overflow) {
            _ if is_placeholder(&cell.text, heading) => {}
            (Some(column), Some(mut heading), _) => {
                if heading.is_text() && own_row.number != row.number {
                    heading.holds = Holds::Ability;
                }
                let flaw = cell.flaw.filter(|_| heading.is_of_card());
                faults.extend(flaw.map(|flaw| format!("the cell at {} {}", own_row.place(cell), flaw.explanation())));
                if flaw == Some(Flaw::Uncomputed) {
                    continue;
                }
                let label = (column.label.as_str(), &column.origin);
                data.push(Datum { label, heading, text: text_of(heading, &cell.text), origin });
            }
            (Some(column), None, _) => {
                let why = "it seems to belong to another table, beside the cards".to_owned();
                records.unread((&column.label, &column.origin), Some(why));
            }
            (None, _, Overflow::Refuse { width }) if cell.column > width => faults.push(format!(
                "row {} has more cells than there are headings; put double quotes around a cell with commas in it",
                row.number
            )),
            // Rows are often numbered in the margin.
            (None, ..) if cell.column < columns.name && cell.text.trim().parse::<u32>().is_ok() => {}
            (None, ..) => {
                let letters = own_row.place(cell).letters();
                records
                    .unread((&letters, &origin), Some(format!("it has no heading, and holds \"{:.40}\"", cell.text)));
            }
        }
    }
    faults.dedup();

    let name = row.cell(columns.name);
    let has = |test: fn(Heading) -> bool| data.iter().any(|it| test(it.heading));
    // A row that is numbered ahead of its card, or has only a note, says nothing.
    let says_something = has(|it| it.is_of_card() && it.holds != Holds::Field(Key::Id));
    let is_total = !has(|it| it.is_text() || it.holds == Holds::Field(Key::Type))
        && row.cells[0].text.to_lowercase().split_whitespace().take(2).any(|word| word.contains("total"));
    if is_total || (name.is_none() && !says_something && faults.is_empty()) {
        return;
    }
    let left_out = match name.and_then(|name| name.flaw) {
        Some(Flaw::Struck) => Some("is struck through"),
        _ => (rows.len() == 1 && row.cells.len() == 1).then_some("has only one cell"),
    };
    let first = name.unwrap_or(&row.cells[0]);
    if let Some(reason) = left_out {
        let message = format!("row {} {reason}, so it is left out", row.number);
        return records.report(Diagnostic::new(&codes::NOT_A_CARD, row.span(first, records), message));
    }
    let record = Record::new(name.map_or("", |name| as_typed(&name.text)), row.origin(first));
    entry::add(record, data, faults, records);
}

/// What people type in a cell that does not apply.
fn is_placeholder(text: &str, heading: Option<Heading>) -> bool {
    let text: String = text.trim().chars().take(5).map(plain).collect();
    // A face whose domain is "none" does not take its front's.
    let is_none = text.eq_ignore_ascii_case("none") && heading.is_none_or(|it| it.holds != Holds::Field(Key::Domain));
    is_none || ["-", "--", "n/a", "na", "null"].iter().any(|word| word.eq_ignore_ascii_case(&text))
}

fn as_typed(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_SIGNS)).unwrap_or(text)
}

/// A line break is awkward to type in a cell, so it is also written `\n` or `<br>`.
fn text_of(heading: Heading, text: &str) -> String {
    let text = as_typed(text);
    if !heading.is_text() && !matches!(heading.holds, Holds::Keywords | Holds::Field(Key::Effect | Key::Printed)) {
        text.to_owned()
    } else if html::is_marked_up(text) {
        html::to_text(&text.replace("\\n", "\n"))
    } else {
        text.replace("\\n", "\n")
    }
}
