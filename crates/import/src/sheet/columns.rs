//! What each column of a spreadsheet holds.

use rift_syntax::{Diagnostic, Key, Kind, codes, limits, nearest};

use super::{Filled, Row};
use crate::ReadError;
use crate::records::Records;

pub(super) struct Columns {
    pub name: usize,
    keys: Vec<(usize, Key)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Name,
    Field(Key),
}

/// A heading that names a field.
#[derive(Clone, Copy)]
struct Heading<'a> {
    holds: Holds,
    /// Whether it is the field's own name, which wins over a column that only may mean it.
    is_exact: bool,
    cell: &'a Filled,
}

impl Columns {
    pub fn are_in(row: &Row) -> bool {
        let held: Vec<_> = row.cells.iter().filter_map(heading).map(|heading| heading.holds).collect();
        let has = |key| held.contains(&Holds::Field(key));
        // Without a column of names they are still headings, so that the error can say what is missing.
        (held.contains(&Holds::Name) && held.iter().any(|holds| *holds != Holds::Name))
            || (has(Key::Type) && has(Key::Text))
    }

    pub fn read(row: &Row, records: &mut Records) -> Result<Self, ReadError> {
        let all: Vec<_> = row.cells.iter().filter_map(heading).take(limits::LIST_ITEMS).collect();
        let is_outranked = |a: &Heading<'_>| !a.is_exact && all.iter().any(|b| b.holds == a.holds && b.is_exact);
        let mut headings: Vec<Heading<'_>> = Vec::new();
        for heading in all.iter().filter(|heading| !is_outranked(heading)) {
            let is_list = matches!(heading.holds, Holds::Field(Key::Domain | Key::Tags));
            if let Some(first) = headings.iter().find(|first| first.holds == heading.holds && !is_list) {
                let (first, second) = (first.cell.text.clone(), heading.cell.text.clone());
                return Err(ReadError::RepeatedColumn { row: row.number, first, second });
            }
            headings.push(*heading);
        }

        let mut columns = Self { name: 0, keys: Vec::new() };
        for Heading { holds, cell, .. } in headings {
            match holds {
                Holds::Name => columns.name = cell.column,
                Holds::Field(key) => columns.keys.push((cell.column, key)),
            }
        }
        if columns.name == 0 {
            return Err(ReadError::NoNames { row: row.number });
        }
        // With no other column for it, "Effect" is what the card does.
        if !columns.has(Key::Text) {
            columns.keys.iter_mut().filter(|(_, key)| *key == Key::Effect).for_each(|(_, key)| *key = Key::Text);
        }
        columns.check_unknown(row, records)?;
        Ok(columns)
    }

    pub fn key(&self, column: usize) -> Option<Key> {
        self.keys.iter().find(|(at, _)| *at == column).map(|(_, key)| *key)
    }

    fn has(&self, key: Key) -> bool {
        self.keys.iter().any(|(_, other)| *other == key)
    }

    /// Other columns are ignored, unless one of them may be a field that would otherwise be lost.
    fn check_unknown(&self, row: &Row, records: &mut Records) -> Result<(), ReadError> {
        let unknown: Vec<_> =
            row.cells.iter().filter(|cell| heading(cell).is_none()).take(limits::LIST_ITEMS).collect();
        if !self.has(Key::Text) && !unknown.is_empty() {
            let unknown = unknown.iter().map(|cell| format!("\"{:.40}\"", cell.text)).collect::<Vec<_>>().join(", ");
            return Err(ReadError::NoText { row: row.number, unknown });
        }
        let absent = || Kind::Card.keys().iter().filter(|key| !self.has(**key)).map(|key| key.word());
        for cell in unknown {
            if let Some(meant) = nearest(&cell.text, absent().filter(|word| word.len() > 3)) {
                let message = format!("the column \"{}\" is not read", cell.text);
                let warning = Diagnostic::new(&codes::UNREAD_COLUMN, row.span(cell, records), message);
                records.report(warning.help(format!("did you mean \"{meant}\"?")));
            }
        }
        Ok(())
    }
}

/// Reads `Might`, `CARD NAME`, `Cost (Energy)` and `Domain 2`.
fn heading(cell: &Filled) -> Option<Heading<'_>> {
    let before_note = cell.text.split('(').next().filter(|text| text.len() <= limits::NAME_CHARS)?;
    let word: String = before_note.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
    let (holds, is_exact) = match &*word {
        "name" => (Holds::Name, true),
        "cardname" | "card" | "title" => (Holds::Name, false),
        "color" | "colors" | "colour" | "colours" => (Holds::Field(Key::Domain), false),
        "subtype" | "subtypes" => (Holds::Field(Key::Tags), false),
        _ => {
            let key = Key::named(&word).filter(|key| Kind::Card.keys().contains(key))?;
            (Holds::Field(key), word.trim_end_matches('s') == key.word().trim_end_matches('s'))
        }
    };
    // "Cost (Energy)" and "Cost (Power)" are two different columns.
    let noted = cell.text.split_once('(').and_then(|(_, note)| Key::named(note));
    let noted = noted.filter(|key| holds == Holds::Field(Key::Cost) && matches!(key, Key::Energy | Key::Power));
    Some(Heading { holds: noted.map_or(holds, Holds::Field), is_exact, cell })
}
