//! The workbooks of Excel 97 to 2003.

use std::io::{Cursor, Read};

use calamine::{Reader, SheetType, SheetVisible, Xls};

use super::grid::{Grid, Sheet};
use super::unreadable;
use crate::ReadError;

pub(super) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, ReadError> {
    let (mut workbook, mut grid) = (Xls::new(Cursor::new(bytes)).map_err(unreadable)?, Grid::default());
    let listed = workbook.sheets_metadata().to_vec();
    for sheet in listed.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let cells = workbook.worksheet_range(&sheet.name).map_err(unreadable)?;
        let (top, left) = cells.start().unwrap_or_default();
        for (row, column, value) in cells.used_cells() {
            grid.put_data((top as usize + row, left as usize + column), value, None)?;
        }
        grid.merge_all(&workbook.merge_cells_by_sheet_name(&sheet.name).map_err(unreadable)?)?;
        grid.finish_sheet(&sheet.name, sheet.visible != SheetVisible::Visible)?;
    }
    Ok(grid.sheets)
}

/// Whether any of the workbook's fonts strikes text through. calamine does not read them.
pub(super) fn has_struck_text(bytes: &[u8]) -> bool {
    // The record Font and its flag fStrikeOut, in [MS-XLS] 2.4.122.
    const FONT: u16 = 0x31;
    const STRIKE_OUT: u8 = 0x08;
    let mut stream = Vec::new();
    let read = cfb::CompoundFile::open(Cursor::new(bytes))
        .and_then(|mut file| file.open_stream("Workbook")?.take(bytes.len() as u64).read_to_end(&mut stream));
    let mut rest = &stream[..read.unwrap_or(0)];
    while let [a, b, c, d, after @ ..] = rest {
        if u16::from_le_bytes([*a, *b]) == FONT && after.get(2).is_some_and(|flags| flags & STRIKE_OUT != 0) {
            return true;
        }
        rest = after.get(u16::from_le_bytes([*c, *d]).into()..).unwrap_or_default();
    }
    false
}
