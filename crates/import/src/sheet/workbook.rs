//! XLSX.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx};
use rift_syntax::{File, limits};

use super::{Filled, Overflow, Row, add_rows};
use crate::ReadError;
use crate::records::Records;

const ZIP: &[u8] = b"PK\x03\x04";
/// How `.xls` files and workbooks with a password begin.
const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0";

pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND)
}

/// Reads every visible sheet that has a row of headings.
pub(crate) fn read_workbook(name: &str, bytes: &[u8]) -> Result<File, ReadError> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let sheets = workbook.sheets_metadata().iter();
    let sheets = sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let sheets: Vec<Arc<str>> = sheets.map(|sheet| sheet.name.as_str().into()).collect();
    if sheets.len() > limits::LIST_ITEMS {
        return Err(ReadError::Workbook(format!("it has more than {} sheets", limits::LIST_ITEMS)));
    }

    let (mut records, mut budget) = (Records::new(&name.into()), Budget::default());
    let mut outcome = Err(ReadError::NoHeadings);
    for sheet in sheets {
        match add_rows(&rows(&mut workbook, &sheet, &mut budget)?, Overflow::Ignore, &mut records) {
            Ok(()) => outcome = Ok(()),
            Err(ReadError::NoHeadings) => {}
            Err(error) => return Err(ReadError::InSheet(sheet.to_string(), Box::new(error))),
        }
    }
    outcome.map(|()| records.finish())
}

/// The sizes that an archive declares may be false, so each part is really unpacked.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), ReadError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut left = limits::UNPACKED_BYTES as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        if part.size() > left {
            return Err(ReadError::UnpacksTooLarge);
        }
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(unreadable)?;
        left = left.checked_sub(size).ok_or(ReadError::UnpacksTooLarge)?;
    }
    Ok(())
}

/// What the cells have used so far. Many cells can share one long text, so the archive's size does not bound it.
#[derive(Default)]
struct Budget {
    cells: usize,
    bytes: usize,
}

/// Cells are read one by one, because a whole range takes memory for the empty ones too.
fn rows(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &Arc<str>, budget: &mut Budget) -> Result<Vec<Row>, ReadError> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let mut rows: Vec<Row> = Vec::new();
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        let text = match cell.get_value() {
            DataRef::DateTime(_) | DataRef::DateTimeIso(_) => "a date".to_owned(),
            value => Data::from(value.clone()).to_string().replace("_x000D_", ""),
        };
        budget.bytes += text.len();
        if budget.bytes > limits::UNPACKED_BYTES {
            return Err(ReadError::UnpacksTooLarge);
        }
        if text.trim().is_empty() {
            continue;
        }
        budget.cells += 1;
        if budget.cells > limits::CELLS {
            return Err(ReadError::TooManyCells);
        }
        let (row, column) = cell.get_position();
        let (number, filled) = (row as usize + 1, Filled { column: column as usize + 1, text, raw: None });
        match rows.last_mut().filter(|row| row.number == number) {
            Some(row) => row.cells.push(filled),
            None => rows.push(Row { sheet: Some(Arc::clone(sheet)), number, cells: vec![filled] }),
        }
    }
    Ok(rows)
}

fn unreadable(error: impl std::fmt::Display) -> ReadError {
    ReadError::Workbook(error.to_string())
}
