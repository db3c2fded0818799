//! What each column of a spreadsheet holds.

use std::collections::{BTreeMap, HashMap, HashSet};

use rift_syntax::{Key, Origin, limits};

use super::{Filled, Row};
use crate::ReadError;
use crate::entry::is_list;
use crate::heading::{Heading, Holds};

pub(super) struct Columns {
    pub name: usize,
    all: BTreeMap<usize, Column>,
}

pub(super) struct Column {
    pub label: String,
    pub origin: Origin,
    /// `None` in a table that stands beside the cards, whose rows are not theirs.
    pub heading: Option<Heading>,
}

type Headed<'a> = (&'a Filled, Heading);

impl Columns {
    pub fn are_in(row: &Row) -> bool {
        let headings = row.cells.iter().map(|cell| Heading::read(&cell.text));
        let held: Vec<_> = headings.filter(|it| it.is_of_card() || it.holds == Holds::Quantity).collect();
        let is_name = |it: &Heading| it.holds == Holds::Name;
        // Without a column of names they are still headings, so that the error can say what is missing.
        (held.iter().any(is_name) && !held.iter().all(is_name))
            || (held.iter().any(|it| it.holds == Holds::Field(Key::Type)) && held.iter().any(|it| it.is_text()))
    }

    /// Whether a row begins another table, or repeats the headings.
    pub fn end_at(&self, row: &Row) -> bool {
        let holds = |cell: &Filled| Heading::read(&cell.text).holds;
        // Beside a card's name, headings are those of a side table.
        row.cell(self.name).is_none_or(|name| holds(name) != Holds::Unknown) && Self::are_in(row)
    }

    pub fn read(row: &Row) -> Result<Self, ReadError> {
        let headed: Vec<_> = row.cells.iter().map(|cell| (cell, Heading::read(&cell.text))).collect();
        let (cells, mut headings): (Vec<_>, Vec<_>) = without_side_tables(&headed).into_iter().unzip();
        Heading::settle(&mut headings);
        let names = cells.iter().zip(&headings).filter(|(_, heading)| heading.holds == Holds::Name);
        let name = names.min_by_key(|(_, it)| it.fit).ok_or(ReadError::NoNames { row: row.number })?.0.column;
        if !Heading::define_cards(&headings) {
            return Err(ReadError::OnlyList);
        }
        // With no other column for it, "Effect" is what the card does.
        if !headings.iter().any(|it| it.is_text()) {
            let effects = headings.iter_mut().filter(|it| it.holds == Holds::Field(Key::Effect));
            effects.for_each(|it| it.holds = Holds::Field(Key::Text));
        }
        require_one_each(row, &cells, &headings)?;
        require_text(row, &cells, &headings)?;

        let column =
            |cell: &Filled, heading| Column { label: cell.text.trim().to_owned(), origin: row.origin(cell), heading };
        let mut all: BTreeMap<_, _> = row.cells.iter().map(|cell| (cell.column, column(cell, None))).collect();
        for (cell, heading) in cells.into_iter().zip(headings) {
            let heading = if heading.holds == Holds::Name && cell.column != name { Heading::UNKNOWN } else { heading };
            all.insert(cell.column, column(cell, Some(heading)));
            // A heading that is merged across columns heads them all.
            let more = if heading.is_text() { Heading { holds: Holds::Ability, ..heading } } else { heading };
            let covered = (1..cell.width.min(limits::LIST_ITEMS)).filter(|_| heading.holds != Holds::Name);
            all.extend(covered.map(|offset| (cell.column + offset, column(cell, Some(more)))));
        }
        Ok(Self { name, all })
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Column)> {
        self.all.iter().map(|(number, column)| (*number, column))
    }

    pub fn get(&self, column: usize) -> Option<&Column> {
        self.all.get(&column)
    }
}

/// Leaves out what stands apart from the cards and repeats one of their headings, or only counts them.
fn without_side_tables<'a>(headed: &[Headed<'a>]) -> Vec<Headed<'a>> {
    let tables: Vec<_> = headed.chunk_by(|(a, _), (b, _)| a.column + a.width >= b.column).collect();
    let merit = |table: &[Headed<'_>]| {
        (table.iter().any(|(_, it)| it.holds == Holds::Name), table.iter().filter(|(_, it)| it.is_of_card()).count())
    };
    let Some(main) = tables.iter().copied().rev().max_by_key(|table| merit(table)) else { return Vec::new() };
    let in_main: HashSet<_> = main.iter().map(|(_, it)| it.holds).collect();
    let is_beside = |table: &[Headed<'_>]| {
        let any = |test: &dyn Fn(Heading) -> bool| table.iter().any(|(_, it)| test(*it));
        let is_part = |it: Heading| it.is_numbered || it.holds == Holds::Ability;
        let repeats = any(&|it| it.is_of_card() && !is_part(it) && in_main.contains(&it.holds));
        let counts = table.len() == 2 && table[0].1.is_of_card() && table[1].1.holds == Holds::Quantity;
        !std::ptr::eq(table, main) && (repeats || (counts && !any(&Heading::is_text)))
    };
    let mut kept: Vec<Headed<'a>> = Vec::new();
    let mut lists = HashSet::new();
    for &(cell, heading) in tables.iter().filter(|table| !is_beside(table)).copied().flatten() {
        // "Domain, Domain" are two domains. A second "Domain" further on begins another table.
        let is_plain_list = !heading.is_numbered && matches!(heading.holds, Holds::Field(key) if is_list(key));
        let follows_its_like = kept.last().is_some_and(|(_, last)| last.holds == heading.holds);
        if !is_plain_list || lists.insert((heading.holds, heading.fit as u8)) || follows_its_like {
            kept.push((cell, heading));
        }
    }
    kept
}

fn require_one_each(row: &Row, cells: &[&Filled], headings: &[Heading]) -> Result<(), ReadError> {
    let mut seen = HashMap::new();
    for (cell, heading) in cells.iter().zip(headings) {
        let is_single = heading.holds == Holds::Name || matches!(heading.holds, Holds::Field(key) if !is_list(key));
        if let Some(first) = seen.insert((heading.holds, heading.fit as u8), cell).filter(|_| is_single) {
            let (first, second) = (first.text.clone(), cell.text.clone());
            return Err(ReadError::RepeatedColumn { row: row.number, first, second });
        }
    }
    Ok(())
}

/// With no column for the text, an unknown one probably holds it, and every card would compile without it.
fn require_text(row: &Row, cells: &[&Filled], headings: &[Heading]) -> Result<(), ReadError> {
    let is_unknown = |it: &Heading| !it.is_of_card() && !matches!(it.holds, Holds::Note | Holds::Quantity);
    let unknown = cells.iter().zip(headings).filter(|(_, heading)| is_unknown(heading)).take(limits::LIST_ITEMS);
    let unknown: Vec<_> = unknown.map(|(cell, _)| format!("\"{:.40}\"", cell.text)).collect();
    if unknown.is_empty() || headings.iter().any(|it| it.is_text()) {
        return Ok(());
    }
    Err(ReadError::NoText { row: row.number, unknown: unknown.join(", ") })
}
