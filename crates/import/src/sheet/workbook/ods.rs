//! OpenDocument spreadsheets.
//!
//! They are read here and not by calamine, which drops merged cells and struck text, and takes memory for empty cells.

use std::collections::HashSet;

use quick_xml::events::BytesStart;

use super::archive::{Archive, Xml, attribute, walk};
use super::grid::{Grid, Sheet};
use crate::ReadError;
use crate::sheet::{Filled, Flaw};

pub(super) const CONTENT: &str = "content.xml";

#[derive(Default)]
struct Reader {
    grid: Grid,
    /// The style that is being defined, those that strike text through, and those that hide a sheet.
    style: String,
    struck: HashSet<String>,
    hidden: HashSet<String>,
    /// The sheet's name, and whether it is hidden.
    sheet: (String, bool),
    /// The last column of each run of alike ones, and whether their cells are struck unless they say otherwise.
    columns: Vec<(usize, bool)>,
    /// How many rows have ended, and how many times the open one is repeated.
    rows_above: usize,
    repeats: usize,
    row: Vec<(Filled, usize)>,
    columns_before: usize,
    cell: Option<OpenCell>,
    /// How deep it is in a comment or a drawing, whose text is not the cell's.
    aside: usize,
}

#[derive(Default)]
struct OpenCell {
    text: String,
    /// A number, which the text shows in a local format.
    value: Option<String>,
    flaw: Option<Flaw>,
    repeats: usize,
    paragraphs: usize,
    is_in_paragraph: bool,
}

pub(super) fn sheets(archive: &mut Archive<'_>) -> Result<Vec<Sheet>, ReadError> {
    let mut reader = Reader::default();
    for part in ["styles.xml", CONTENT] {
        if archive.has(part) {
            walk(&archive.text(part)?, |step| reader.step(step))?;
        }
    }
    Ok(reader.grid.sheets)
}

impl Reader {
    fn step(&mut self, step: Xml<'_>) -> Result<(), ReadError> {
        let is_aside = |it: &BytesStart<'_>| it.name().0 == "office:annotation" || it.name().0.starts_with("draw:");
        match step {
            Xml::Open(element) if self.aside > 0 || is_aside(element) => self.aside += 1,
            Xml::Close(_) if self.aside > 0 => self.aside -= 1,
            Xml::Text(_) if self.aside > 0 => {}
            Xml::Open(element) => self.open(element)?,
            Xml::Text(text) => self.write(text),
            Xml::Close("p") => self.cell.iter_mut().for_each(|cell| cell.is_in_paragraph = false),
            Xml::Close("table-cell") => self.close_cell(),
            Xml::Close("table-row") => self.close_row()?,
            Xml::Close("table") => self.grid.finish_sheet(&self.sheet.0, self.sheet.1)?,
            Xml::Close(_) => {}
        }
        Ok(())
    }

    fn open(&mut self, element: &BytesStart<'_>) -> Result<(), ReadError> {
        let get = |name: &str| attribute(element, name).unwrap_or_default();
        match element.name().0 {
            "style:style" => {
                self.style = get("style:name");
                if self.struck.contains(&get("style:parent-style-name")) {
                    self.struck.insert(self.style.clone());
                }
            }
            "style:text-properties" => match &*get("style:text-line-through-style") {
                "" => {}
                "none" => _ = self.struck.remove(&self.style),
                _ => _ = self.struck.insert(self.style.clone()),
            },
            "style:table-properties" if get("table:display") == "false" => _ = self.hidden.insert(self.style.clone()),
            "table:table" => {
                self.sheet = (get("table:name"), self.hidden.contains(&get("table:style-name")));
                (self.columns, self.rows_above) = (Vec::new(), 0);
            }
            "table:table-column" => {
                let before = self.columns.last().map_or(0, |(last, _)| *last);
                let is_struck = self.struck.contains(&get("table:default-cell-style-name"));
                self.columns.push((before + count(element, "table:number-columns-repeated"), is_struck));
            }
            "table:table-row" => {
                (self.repeats, self.columns_before) = (count(element, "table:number-rows-repeated"), 0)
            }
            "table:covered-table-cell" => self.columns_before += count(element, "table:number-columns-repeated"),
            "table:table-cell" => self.open_cell(element)?,
            "text:p" => self.cell.iter_mut().for_each(OpenCell::begin_paragraph),
            "text:line-break" => self.write("\n"),
            "text:s" | "text:tab" => self.write(" "),
            "text:span" if self.struck.contains(&get("text:style-name")) => {
                self.cell.iter_mut().for_each(|cell| cell.flaw = cell.flaw.or(Some(Flaw::PartlyStruck)));
            }
            _ => {}
        }
        Ok(())
    }

    fn open_cell(&mut self, element: &BytesStart<'_>) -> Result<(), ReadError> {
        let get = |name: &str| attribute(element, name);
        let (row, column) = (self.rows_above + 1, self.columns_before + 1);
        let (height, width) =
            (count(element, "table:number-rows-spanned"), count(element, "table:number-columns-spanned"));
        if height > 1 || width > 1 {
            self.grid.merge(row..=row + height - 1, column..=column + width - 1)?;
        }
        let of_column = || self.columns.get(self.columns.partition_point(|it| it.0 < column)).is_some_and(|it| it.1);
        let flaw = match get("office:value-type").as_deref() {
            _ if get("table:style-name").map_or_else(of_column, |it| self.struck.contains(&it)) => Some(Flaw::Struck),
            _ if get("calcext:value-type").is_some_and(|it| it == "error") => Some(Flaw::Failed),
            Some("date" | "time") => Some(Flaw::Date),
            None if get("table:formula").is_some() => Some(Flaw::Uncomputed),
            _ => None,
        };
        let value = get("office:value").or_else(|| get("office:boolean-value")).or_else(|| get("office:date-value"));
        let value = value.filter(|_| flaw != Some(Flaw::Failed));
        let repeats = count(element, "table:number-columns-repeated");
        self.cell = Some(OpenCell { value, flaw, repeats, ..OpenCell::default() });
        Ok(())
    }

    fn write(&mut self, text: &str) {
        self.cell.iter_mut().filter(|cell| cell.is_in_paragraph).for_each(|cell| cell.text += text);
    }

    fn close_cell(&mut self) {
        let Some(OpenCell { text, value, flaw, repeats, paragraphs, .. }) = self.cell.take() else { return };
        // A formula whose result is an empty text has a paragraph and no type.
        let flaw = flaw.filter(|flaw| *flaw != Flaw::Uncomputed || paragraphs == 0);
        let text = if flaw == Some(Flaw::Uncomputed) { "a formula".to_owned() } else { value.unwrap_or(text) };
        if !text.trim().is_empty() {
            self.row.push((Filled { flaw, ..Filled::new(self.columns_before + 1, text) }, repeats));
        }
        self.columns_before += repeats;
    }

    fn close_row(&mut self) -> Result<(), ReadError> {
        for (cell, repeats) in std::mem::take(&mut self.row) {
            for row in self.rows_above + 1..=self.rows_above + self.repeats {
                let mut columns = cell.column..cell.column + repeats;
                columns.try_for_each(|column| self.grid.put(row, Filled { column, ..cell.clone() }))?;
            }
        }
        self.rows_above += self.repeats;
        Ok(())
    }
}

impl OpenCell {
    fn begin_paragraph(&mut self) {
        self.text.extend((self.paragraphs > 0).then_some('\n'));
        (self.paragraphs, self.is_in_paragraph) = (self.paragraphs + 1, true);
    }
}

/// A number of rows or columns, which is 1 if it is not given.
fn count(element: &BytesStart<'_>, name: &str) -> usize {
    attribute(element, name).and_then(|it| it.parse().ok()).unwrap_or(1).clamp(1, rift_syntax::limits::CELLS + 1)
}
