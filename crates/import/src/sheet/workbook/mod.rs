//! Workbooks: XLSX, ODS and XLS.

mod archive;
mod grid;
mod ods;
mod xls;
mod xlsx;

use grid::Sheet;
use rift_syntax::{Diagnostic, File, codes};

use super::{Overflow, add_rows};
use crate::ReadError;
use crate::heading::{Heading, Holds};
use crate::records::Records;

const ZIP: &[u8] = b"PK\x03\x04";
/// How `.xls` files and workbooks with a password begin.
const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0";

pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND)
}

/// Reads every visible sheet of cards, and names the others.
pub(crate) fn read_workbook(name: &str, bytes: &[u8]) -> Result<File, ReadError> {
    let mut records = Records::new(&name.into());
    let sheets = if bytes.starts_with(ZIP) {
        let mut archive = archive::Archive::open(bytes)?;
        if archive.has(ods::CONTENT) { ods::sheets(&mut archive)? } else { xlsx::sheets(bytes, &mut archive)? }
    } else {
        xls::sheets(bytes)?
    };
    let (mut has_cards, mut refusal) = (false, None::<ReadError>);
    for sheet in sheets.iter().filter(|sheet| !sheet.rows.is_empty()) {
        let mut unseen = Records::new(&name.into());
        match add_rows(&sheet.rows, Overflow::Unheaded, if sheet.is_hidden { &mut unseen } else { &mut records }) {
            Ok(()) if sheet.is_hidden => not_read(sheet, &codes::NOT_READ, "it is hidden", &mut records),
            Ok(()) => has_cards = true,
            Err(error @ ReadError::TooManyCards) => return Err(error),
            Err(error) => {
                report(sheet, &error, &mut records);
                if !sheet.is_hidden && refusal.as_ref().is_none_or(ReadError::finds_no_cards) {
                    refusal = Some(ReadError::InSheet(sheet.name.to_string(), Box::new(error)));
                }
            }
        }
    }
    if !has_cards {
        return Err(refusal.unwrap_or(ReadError::NoHeadings));
    }
    if let Some(first) = records.first().filter(|_| bytes.starts_with(COMPOUND) && xls::has_struck_text(bytes)) {
        let message = "some text in this workbook is struck through, and in an .xls file rift cannot tell which";
        let fault = Diagnostic::new(&codes::BAD_ENTRY, first, message).labelled("in this file");
        records.report(fault.help("save it as .xlsx or .ods"));
    }
    Ok(records.finish())
}

/// Says why a sheet gave no cards. Prose, a list or a sheet called "Notes" was not meant to.
fn report(sheet: &Sheet, error: &ReadError, records: &mut Records) {
    let is_prose = sheet.rows.iter().all(|row| row.cells.len() == 1) || Heading::read(&sheet.name).holds == Holds::Note;
    if sheet.is_hidden || matches!(error, ReadError::OnlyList) || (is_prose && error.finds_no_cards()) {
        records.pass_over(&format!("the sheet {}", sheet.name));
    } else {
        let code = if error.finds_no_cards() { &codes::NOT_READ } else { &codes::BAD_ENTRY };
        not_read(sheet, code, &error.to_string(), records);
    }
}

fn not_read(sheet: &Sheet, code: &'static rift_syntax::Code, reason: &str, records: &mut Records) {
    let span = sheet.rows[0].span(&sheet.rows[0].cells[0], records);
    records.report(Diagnostic::new(code, span, format!("the sheet {} is not read: {reason}", sheet.name)));
}

fn unreadable(error: impl std::fmt::Display) -> ReadError {
    ReadError::Workbook(error.to_string())
}
