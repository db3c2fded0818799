//! Writes definitions as CSV or TSV, which reads back as the same definitions.

use std::collections::{BTreeSet, HashMap};

use rift_syntax::{Definition, File, Key, Kind};

use super::FORMULA_SIGNS;
use crate::heading::{Heading, Holds};

/// A row for each definition, with a column for each field that is used and for each kind of note. Tests are left out.
pub fn write_delimited(file: &File, separator: char) -> String {
    let used = file.definitions.iter().flat_map(|it| &it.fields).map(|field| field.key);
    let keys: BTreeSet<_> = used.chain([Key::Type, Key::Text]).collect();
    let mut headings: Vec<_> = ["name"].into_iter().chain(keys.iter().map(|key| key.word())).map(capitalised).collect();
    let (mut rows, mut note_columns) = (Vec::new(), HashMap::new());
    for definition in &file.definitions {
        let mut row = vec![definition.name.text().to_owned()];
        row.extend(keys.iter().map(|key| value(definition, *key)));
        for (heading, text) in definition.comments().map(note) {
            let column = *note_columns.entry(heading).or_insert_with(|| {
                headings.push(heading.to_owned());
                headings.len() - 1
            });
            row.resize(row.len().max(column + 1), String::new());
            row[column] = [row[column].as_str(), text].join("\n").trim_start().to_owned();
        }
        rows.push(row);
    }
    let line = |row: &Vec<String>| {
        let cells =
            (0..headings.len()).map(|column| row.get(column).map_or_else(String::new, |it| cell(it, separator)));
        cells.collect::<Vec<_>>().join(&separator.to_string()) + "\n"
    };
    let text: String = [&headings].into_iter().chain(&rows).map(line).collect();
    // Without a byte-order mark, Excel takes UTF-8 for the local code page.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

pub(crate) fn value(definition: &Definition, key: Key) -> String {
    let (text, kind) = (definition.text(key), definition.kind.word());
    // A cell that begins with a plus sign is a formula to a spreadsheet.
    let text = text.strip_prefix('+').filter(|rest| key == Key::Bonus && rest.parse::<u32>().is_ok()).unwrap_or(text);
    let needs_kind = key == Key::Type && definition.kind != Kind::Card && !text.to_lowercase().contains(kind);
    if needs_kind { format!("{} {text}", capitalised(kind)).trim_end().to_owned() } else { text.to_owned() }
}

pub(super) fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

/// The column and the text of a comment. `Rarity: Rare` names its own, unless that would be read as a field.
fn note(comment: &str) -> (&str, &str) {
    let is_apart = |heading: &str| {
        heading.split_whitespace().count() <= 3
            && matches!(Heading::read(heading).holds, Holds::Note | Holds::Quantity | Holds::Unknown)
    };
    comment.split_once(": ").filter(|(heading, _)| is_apart(heading)).unwrap_or(("Notes", comment))
}

pub(super) fn cell(text: &str, separator: char) -> String {
    let is_formula = text.starts_with(FORMULA_SIGNS) && !text.parse::<i32>().is_ok_and(i32::is_negative);
    let text = if is_formula { format!("'{text}") } else { text.to_owned() };
    if text.contains([separator, ',', ';', '"', '\n']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
