//! Collects a workbook's filled cells, within the limits. The empty ones take no room.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use calamine::{Data, Dimensions};
use rift_syntax::limits;

use crate::ReadError;
use crate::sheet::{Filled, Flaw, Row};

pub(super) struct Sheet {
    pub name: Arc<str>,
    pub is_hidden: bool,
    pub rows: Vec<Row>,
}

/// Rows and columns count from 1.
#[derive(Default)]
pub(super) struct Grid {
    pub sheets: Vec<Sheet>,
    /// Those of the sheet that is being read.
    rows: BTreeMap<usize, BTreeMap<usize, Filled>>,
    merges: Vec<[RangeInclusive<usize>; 2]>,
    cells: usize,
    /// Many cells can share one long text, so the file's size does not bound this.
    bytes: usize,
}

impl Grid {
    pub fn put(&mut self, row: usize, cell: Filled) -> Result<(), ReadError> {
        self.bytes += cell.text.len();
        if self.bytes > limits::UNPACKED_BYTES {
            return Err(ReadError::UnpacksTooLarge);
        }
        if !cell.text.trim().is_empty() {
            self.count_cell()?;
            self.rows.entry(row).or_default().insert(cell.column, cell);
        }
        Ok(())
    }

    /// Puts a cell as calamine gives it, with its row and column counted from 0.
    pub fn put_data(&mut self, at: (usize, usize), value: &Data, flaw: Option<Flaw>) -> Result<(), ReadError> {
        let (text, own_flaw) = match value {
            Data::DateTime(date) => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                (format!("{year}-{month:02}-{day:02}"), Some(Flaw::Date))
            }
            Data::DateTimeIso(text) | Data::DurationIso(text) => (text.clone(), Some(Flaw::Date)),
            Data::Error(error) => (error.to_string(), Some(Flaw::Failed)),
            value => (value.to_string(), None),
        };
        self.put(at.0 + 1, Filled { flaw: flaw.or(own_flaw), ..Filled::new(at.1 + 1, text) })
    }

    pub fn merge(&mut self, rows: RangeInclusive<usize>, columns: RangeInclusive<usize>) -> Result<(), ReadError> {
        if !rows.is_empty() && !columns.is_empty() {
            self.merges.push([rows, columns]);
        }
        self.count_cell()
    }

    pub fn merge_all(&mut self, areas: &[Dimensions]) -> Result<(), ReadError> {
        let between = |first: u32, last: u32| first as usize + 1..=last as usize + 1;
        areas.iter().try_for_each(|it| self.merge(between(it.start.0, it.end.0), between(it.start.1, it.end.1)))
    }

    pub fn finish_sheet(&mut self, name: &str, is_hidden: bool) -> Result<(), ReadError> {
        if self.sheets.len() == limits::LIST_ITEMS {
            return Err(ReadError::Workbook(format!("it has more than {} sheets", limits::LIST_ITEMS)));
        }
        std::mem::take(&mut self.merges).into_iter().try_for_each(|area| self.fill(area))?;
        let name: Arc<str> = name.into();
        let row = |(number, cells): (_, BTreeMap<_, _>)| Row {
            sheet: Some(Arc::clone(&name)),
            number,
            cells: cells.into_values().collect(),
        };
        let rows = std::mem::take(&mut self.rows).into_iter().map(row).collect();
        self.sheets.push(Sheet { name, is_hidden, rows });
        Ok(())
    }

    /// Repeats a merged cell in each row that it reaches and that has anything else in it.
    fn fill(&mut self, [rows, columns]: [RangeInclusive<usize>; 2]) -> Result<(), ReadError> {
        let Some(first) = self.rows.get_mut(rows.start()).and_then(|row| row.get_mut(columns.start())) else {
            return Ok(());
        };
        first.width = columns.end() - columns.start() + 1;
        let below = Filled { is_continued: true, ..first.clone() };
        let reached: Vec<_> = self.rows.range(rows).skip(1).map(|(number, _)| *number).collect();
        reached.into_iter().try_for_each(|row| self.put(row, below.clone()))
    }

    fn count_cell(&mut self) -> Result<(), ReadError> {
        self.cells += 1;
        if self.cells > limits::CELLS { Err(ReadError::TooManyCells) } else { Ok(()) }
    }
}
