//! Edits the rows of a CSV or TSV file.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use rift_syntax::{Definition, Key, Origin, Source, Span, lines_of};

use super::columns::Columns;
use super::delimited::{self, Line};
use super::write::{capitalised, cell};
use crate::edit::Change;
use crate::heading::Holds;

struct Sheet {
    separator: char,
    lines: Vec<Line>,
    /// Each row of headings, by its index among the lines.
    tables: BTreeMap<usize, Columns>,
    /// The headings that the edits need and the file lacks. They follow the last column.
    added: Vec<String>,
    width: usize,
}

/// New texts for some cells of a row, by their columns.
type Cells = BTreeMap<usize, String>;

/// `gathered` are the indices of the changes whose fields go into one cell each.
pub(crate) fn edit_rows(
    source: &Arc<Source>,
    changes: &[Change<'_>],
    gathered: &HashSet<usize>,
) -> Result<String, String> {
    let mut sheet = Sheet::read(source)?;
    let mut inserted = BTreeMap::<usize, Vec<Vec<String>>>::new();
    for (index, change) in changes.iter().enumerate() {
        let first_table = sheet.tables.keys().next().copied();
        let at = change.old.map_or(first_table, |old| old.span.order().0.checked_sub(1));
        let table = at.and_then(|at| sheet.tables.range(..=at).next_back()).map(|(table, _)| *table);
        let (Some(at), Some(table)) = (at.filter(|at| *at < sheet.lines.len()), table) else {
            return Err("it has no headings above that row".to_owned());
        };
        let Some(new) = &change.new else {
            sheet.remove(at, table);
            continue;
        };
        let spread = change.replaced().filter(|_| !gathered.contains(&index));
        let mut cells = Cells::new();
        if change.replaced().is_none_or(|old| old.name.text() != new.name.text()) {
            cells.insert(sheet.tables[&table].name, new.name.text().to_owned());
        }
        for (key, value) in change.fields() {
            let kept_apart = spread.and_then(|old| in_their_cells(old, key, &value));
            cells.extend(kept_apart.unwrap_or_else(|| sheet.in_one_cell(table, key, value)));
        }
        cells.extend(sheet.notes(table, change));
        let mut row = if change.is_insertion {
            vec![String::new(); sheet.lines[table].cells.len()]
        } else {
            sheet.lines[at].cells.clone()
        };
        for (column, text) in cells {
            row.resize(row.len().max(column), String::new());
            row[column - 1] = cell(&text, sheet.separator);
        }
        if change.is_insertion { inserted.entry(at).or_default().push(row) } else { sheet.lines[at].cells = row }
    }
    Ok(sheet.text(&inserted))
}

impl Sheet {
    fn read(source: &Arc<Source>) -> Result<Self, String> {
        let (separator, lines) = delimited::lines(source).map_err(|error| error.to_string())?;
        let mut tables = BTreeMap::<usize, Columns>::new();
        for (index, Line { row, .. }) in lines.iter().enumerate() {
            let is_headings = tables.values().next_back().map_or_else(|| Columns::are_in(row), |last| last.end_at(row));
            tables.extend(is_headings.then(|| Columns::read(row).ok()).flatten().map(|columns| (index, columns)));
        }
        let width = lines.iter().map(|line| line.cells.len()).max().unwrap_or(0);
        Ok(Self { separator, lines, tables, added: Vec::new(), width })
    }

    /// What stands beside the cards stays.
    fn remove(&mut self, at: usize, table: usize) {
        let (columns, line) = (&self.tables[&table], &mut self.lines[at]);
        let is_own = |column: usize| columns.get(column).map_or(column < columns.name, |it| it.heading.is_some());
        if line.row.cells.iter().all(|cell| is_own(cell.column)) {
            line.cells.clear();
        }
        (1..).zip(&mut line.cells).filter(|(column, _)| is_own(*column)).for_each(|(_, cell)| cell.clear());
    }

    /// The whole value in the surest column for it, and nothing in the others.
    fn in_one_cell(&mut self, table: usize, key: Key, value: String) -> Cells {
        let headings = self.tables[&table].iter().filter_map(|(number, column)| Some((number, column.heading?)));
        let holds_it =
            |holds| holds == Holds::Field(key) || key == Key::Text && matches!(holds, Holds::Ability | Holds::Keywords);
        let own: Vec<_> = headings.filter(|(_, heading)| holds_it(heading.holds)).collect();
        let fit = own.iter().filter(|(_, heading)| heading.holds != Holds::Keywords);
        let surest = fit.min_by_key(|(_, heading)| (heading.holds == Holds::Ability, heading.fit)).map(|(at, _)| *at);
        // Of two columns for a single value only one is read, and the other is somebody's note.
        let is_joined = key == Key::Text || crate::entry::is_list(key);
        let is_read = |holds| is_joined && (key != Key::Text || holds != Holds::Field(key));
        let mut cells: Cells =
            own.iter().filter(|(_, it)| is_read(it.holds)).map(|(at, _)| (*at, String::new())).collect();
        cells.insert(surest.unwrap_or_else(|| self.add_column(&capitalised(key.word()))), value);
        cells
    }

    /// The cells of the notes that have changed. A note such as `Rarity: Rare` names its column.
    fn notes(&mut self, table: usize, change: &Change<'_>) -> Cells {
        let old: Vec<_> = change.replaced().into_iter().flat_map(Definition::comments).collect();
        if old == change.notes {
            return Cells::new();
        }
        let mut placed = |notes: &[&str]| {
            let mut cells = BTreeMap::<usize, Vec<String>>::new();
            for note in notes {
                let (column, text) = self.column_of_note(table, note);
                cells.entry(column).or_default().push(text.to_owned());
            }
            cells
        };
        let (old, new) = (placed(&old), placed(&change.notes));
        let changed = old.keys().chain(new.keys()).filter(|column| old.get(column) != new.get(column));
        changed.map(|column| (*column, new.get(column).map(|lines| lines.join("\n")).unwrap_or_default())).collect()
    }

    fn column_of_note<'n>(&mut self, table: usize, note: &'n str) -> (usize, &'n str) {
        let labelled = |label: &str| {
            let mut columns = self.tables[&table].iter().filter(|(_, column)| column.heading.is_some());
            let is_it =
                |own: &str| lines_of(&own[..own.floor_char_boundary(40)]).collect::<Vec<_>>().join(" ") == label;
            let is_note = |holds| !matches!(holds, Holds::Name | Holds::Ability | Holds::Keywords);
            columns.find(|(_, it)| is_it(&it.label) && it.heading.is_some_and(|it| is_note(it.holds))).map(|(at, _)| at)
        };
        let mut splits = note.match_indices(": ").map(|(at, _)| (&note[..at], &note[at + 2..]));
        let named = splits.find_map(|(label, text)| Some((labelled(label)?, text)));
        let usual = labelled("Notes");
        named.unwrap_or_else(|| (usual.unwrap_or_else(|| self.add_column("Notes")), note))
    }

    fn add_column(&mut self, heading: &str) -> usize {
        if self.added.iter().all(|added| added != heading) {
            self.added.push(heading.to_owned());
        }
        self.width + 1 + self.added.iter().take_while(|added| *added != heading).count()
    }

    fn text(&self, inserted: &BTreeMap<usize, Vec<Vec<String>>>) -> String {
        let usual_end = self.lines.iter().map(|line| &*line.end).find(|end| !end.is_empty()).unwrap_or("\n");
        let mut rows: Vec<(Vec<String>, &str)> = Vec::new();
        for (index, line) in self.lines.iter().enumerate() {
            let mut cells = line.cells.clone();
            if self.tables.contains_key(&index) && !self.added.is_empty() {
                cells.resize(self.width, String::new());
                cells.extend(self.added.iter().cloned());
            }
            let later = inserted.get(&index).into_iter().flatten().cloned();
            rows.extend([cells].into_iter().chain(later).filter(|row| !row.is_empty()).map(|row| (row, &*line.end)));
        }
        let (count, mut text) = (rows.len(), String::new());
        for (number, (mut cells, end)) in (1..).zip(rows) {
            if !self.added.is_empty() && cells.len() > 1 {
                cells.resize(self.width + self.added.len(), String::new());
            }
            text += &cells.join(self.separator.encode_utf8(&mut [0; 4]));
            text += if end.is_empty() && number < count { usual_end } else { end };
        }
        text
    }
}

/// The cells that change if each line of a field's new value goes where the line that it replaces stood.
fn in_their_cells(old: &Definition, key: Key, value: &str) -> Option<Cells> {
    let column_of = |span: Span| if let Origin::Cell(cell, _) = span.origin()? { Some(cell.column) } else { None };
    let was = old.get(key)?;
    let old =
        lines_of(was.text()).map(|line| Some((column_of(was.span_of(line))?, line))).collect::<Option<Vec<_>>>()?;
    let new: Vec<_> = lines_of(value).collect();
    let before = old.iter().zip(&new).take_while(|((_, old), new)| old == *new).count();
    let ends = old[before..].iter().rev().zip(new[before..].iter().rev());
    let after = ends.take_while(|((_, old), new)| old == *new).count();
    let place = |index: usize| match new.len() - index {
        left if left <= after => old.len() - left,
        _ => index.min((old.len() - after).saturating_sub(1)),
    };
    let new: Vec<_> = new.iter().enumerate().map(|(index, line)| (old[place(index)].0, *line)).collect();
    let text_in = |lines: &[(usize, &str)], column| {
        lines.iter().filter(|(own, _)| *own == column).map(|(_, line)| *line).collect::<Vec<_>>().join("\n")
    };
    let changed = old.iter().filter(|(column, _)| text_in(&old, *column) != text_in(&new, *column));
    Some(changed.map(|(column, _)| (*column, text_in(&new, *column))).collect())
}
