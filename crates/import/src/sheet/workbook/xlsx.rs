//! Excel's workbooks.

use std::collections::HashSet;
use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::archive::{Archive, Xml, attribute, walk};
use super::grid::{Grid, Sheet};
use super::unreadable;
use crate::ReadError;
use crate::sheet::Flaw;

/// What calamine does not tell.
#[derive(Default)]
struct Unseen {
    /// The texts in which some words are struck through, as [`letters`].
    partly_struck: HashSet<String>,
    /// Whether a program that cannot calculate wrote it, with 0 for the result of each formula.
    awaits_calculation: bool,
}

pub(super) fn sheets(bytes: &[u8], archive: &mut Archive<'_>) -> Result<Vec<Sheet>, ReadError> {
    let unseen = Unseen::of(archive)?;
    let (mut workbook, mut grid) = (Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?, Grid::default());
    let listed = workbook.sheets_metadata().to_vec();
    for sheet in listed.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        read_values(&mut workbook, &sheet.name, &unseen, &mut grid)?;
        mark_uncomputed(&mut workbook, &sheet.name, &unseen, &mut grid)?;
        grid.merge_all(&workbook.merge_cells_by_sheet_name(&sheet.name).map_err(unreadable)?)?;
        grid.finish_sheet(&sheet.name, sheet.visible != SheetVisible::Visible)?;
    }
    Ok(grid.sheets)
}

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

fn read_values(workbook: &mut Workbook<'_>, sheet: &str, unseen: &Unseen, grid: &mut Grid) -> Result<(), ReadError> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
        let value = Data::from(cell.get_value().clone());
        let font = cells.styles().get(style).and_then(|style| style.font.as_ref());
        let flaw = if matches!(&value, Data::String(text) if unseen.strikes_part_of(text)) {
            Some(Flaw::PartlyStruck)
        } else {
            font.filter(|font| font.has_strikethrough()).map(|_| Flaw::Struck)
        };
        let (row, column) = cell.get_position();
        grid.put_data((row as usize, column as usize), &value, flaw)?;
    }
    Ok(())
}

fn mark_uncomputed(
    workbook: &mut Workbook<'_>,
    sheet: &str,
    unseen: &Unseen,
    grid: &mut Grid,
) -> Result<(), ReadError> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
        let is_stand_in = unseen.awaits_calculation && cell.value == DataRef::Float(0.0);
        if cell.formula.is_some() && (cell.value == DataRef::Empty || is_stand_in) {
            let at = (cell.pos.0 as usize, cell.pos.1 as usize);
            grid.put_data(at, &Data::String("a formula".to_owned()), Some(Flaw::Uncomputed))?;
        }
    }
    Ok(())
}

impl Unseen {
    fn of(archive: &mut Archive<'_>) -> Result<Self, ReadError> {
        let mut unseen = Self::default();
        for part in archive.xml_parts() {
            let xml = archive.text(&part)?;
            unseen.awaits_calculation |= xml.contains("fullCalcOnLoad=\"1\"");
            if xml.contains("strike") {
                unseen.add_struck_runs(&xml)?;
            }
        }
        Ok(unseen)
    }

    /// A text (`si` or `is`) is made of runs (`r`), each with its own font and its words (`t`).
    fn add_struck_runs(&mut self, xml: &str) -> Result<(), ReadError> {
        let (mut text, mut has_struck_words) = (String::new(), false);
        let (mut is_struck, mut is_in_words, mut is_phonetic) = (false, false, false);
        walk(xml, |step| {
            match step {
                Xml::Open(element) => match element.local_name().into_inner() {
                    "si" | "is" => (text, has_struck_words, is_struck) = (String::new(), false, false),
                    "strike" => is_struck = attribute(element, "val").is_none_or(|it| it == "1" || it == "true"),
                    "t" => is_in_words = !is_phonetic,
                    "rPh" => is_phonetic = true,
                    _ => {}
                },
                Xml::Text(words) if is_in_words => {
                    text += words;
                    has_struck_words |= is_struck && !words.trim().is_empty();
                }
                Xml::Close("t") => is_in_words = false,
                Xml::Close("r") => is_struck = false,
                Xml::Close("rPh") => is_phonetic = false,
                Xml::Close("si" | "is") if has_struck_words => _ = self.partly_struck.insert(letters(&text)),
                Xml::Text(_) | Xml::Close(_) => {}
            }
            Ok(())
        })
    }

    fn strikes_part_of(&self, text: &str) -> bool {
        !self.partly_struck.is_empty() && self.partly_struck.contains(&letters(text))
    }
}

/// A text without its spaces and line ends, which the file spells in several ways.
fn letters(text: &str) -> String {
    text.replace("_x000D_", "").replace("_x000A_", "").split_whitespace().collect()
}
