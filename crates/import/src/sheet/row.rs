//! A spreadsheet's rows and cells, whatever its format.

use std::sync::Arc;

use rift_syntax::{Cell, Origin, Span};

use crate::records::Records;

/// The filled cells of a row, from the left. There is at least one.
pub(super) struct Row {
    pub sheet: Option<Arc<str>>,
    pub number: usize,
    pub cells: Vec<Filled>,
}

#[derive(Clone)]
pub(super) struct Filled {
    pub column: usize,
    pub text: String,
    /// Its bytes, in a file that is text.
    pub raw: Option<Span>,
    pub flaw: Option<Flaw>,
    /// How many columns it is merged across.
    pub width: usize,
    /// Whether it is merged with the cell above, and repeats that.
    pub is_continued: bool,
}

/// Why a workbook's cell does not say what its text does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaw {
    Struck,
    PartlyStruck,
    Uncomputed,
    Failed,
    Date,
}

impl Row {
    pub fn cell(&self, column: usize) -> Option<&Filled> {
        self.cells.iter().find(|cell| cell.column == column)
    }

    pub fn place(&self, cell: &Filled) -> Cell {
        Cell { sheet: self.sheet.clone(), row: self.number, column: cell.column }
    }

    pub fn origin(&self, cell: &Filled) -> Origin {
        Origin::Cell(self.place(cell), cell.raw.clone())
    }

    pub fn span(&self, cell: &Filled, records: &Records) -> Span {
        records.span_of(&cell.text, self.origin(cell))
    }
}

impl Filled {
    pub fn new(column: usize, text: String) -> Self {
        Self { column, text, raw: None, flaw: None, width: 1, is_continued: false }
    }
}

impl Flaw {
    /// What is wrong with the cell, and the cure.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Struck | Self::PartlyStruck => {
                "has text that is struck through; delete that text, or the line through it"
            }
            Self::Uncomputed => "has a formula whose result was not saved; open the file in a spreadsheet and save it",
            Self::Failed => "has a formula that gives an error",
            Self::Date => {
                "has a date, which the spreadsheet may have made of what you typed; format it as text and retype it"
            }
        }
    }
}
