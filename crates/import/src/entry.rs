//! Makes a definition of a row's cells or an object's members. Each is read, kept as a note, or named as not read.

use rift_syntax::{Key, Kind, Origin, Record, lines_of, name_key};

use crate::heading::{Heading, Holds};
use crate::keywords::keywords_to_add;
use crate::records::Records;

/// A filled cell of a row, or a member of an object.
pub(crate) struct Datum<'a> {
    /// Its heading or key as it was written, and where that stands.
    pub label: (&'a str, &'a Origin),
    pub heading: Heading,
    pub text: String,
    pub origin: Origin,
}

/// Fills a record that has only its name, and adds it. `faults` are what is known to be wrong with it.
pub(crate) fn add(mut record: Record, mut data: Vec<Datum<'_>>, mut faults: Vec<String>, records: &mut Records) {
    let type_line = data.iter().position(|it| it.heading.holds == Holds::Field(Key::Type));
    let block = |index: usize| {
        let mut kinds = Kind::ALL.into_iter().filter(|kind| !matches!(kind, Kind::Card | Kind::Token));
        Some((index, kinds.find(|kind| kind.word().eq_ignore_ascii_case(data[index].text.trim()))?))
    };
    if let Some((index, kind)) = type_line.and_then(block) {
        record.kind = kind;
        data.remove(index);
    }

    let keys = record.kind.keys();
    let surest = |key: Key| {
        let all = data.iter().enumerate().filter(|(_, it)| it.heading.holds == Holds::Field(key));
        Some((key, all.min_by_key(|(_, it)| it.heading.fit)?.0))
    };
    let read: Vec<_> = keys.iter().copied().filter_map(surest).collect();
    let read_for = |key| read.iter().find(|(field, _)| *field == key).map(|&(_, index)| index);
    let whole_text = read_for(Key::Text).map_or("", |index| &data[index].text);
    let has_text = keys.contains(&Key::Text);

    if has_text && data.iter().any(|it| it.heading.holds == Holds::Keywords) {
        let texts: Vec<_> = data.iter().filter(|it| it.heading.is_text()).map(|it| it.text.as_str()).collect();
        let text = texts.join("\n");
        for datum in data.iter().filter(|it| it.heading.holds == Holds::Keywords) {
            record.append(Key::Text, keywords_to_add(datum, &text, &mut faults), converted(&datum.origin));
        }
    }
    for (index, datum) in data.iter().enumerate() {
        let Datum { label, heading, text, origin } = datum;
        match heading.holds {
            Holds::Name => {}
            Holds::Keywords if has_text => {}
            Holds::Ability if has_text && repeats(text, whole_text) => {}
            Holds::Ability if has_text => record.append(Key::Text, text, origin.clone()),
            Holds::Field(key) if read_for(key) == Some(index) || (is_list(key) && keys.contains(&key)) => {
                record.append(key, text, origin.clone());
            }
            Holds::Field(key) if read_for(key).is_some_and(|other| name_key(&data[other].text) == name_key(text)) => {}
            Holds::Note | Holds::Quantity => record.note(label.0, text),
            Holds::Field(key) => {
                let why = match read_for(key) {
                    Some(other) => format!("\"{:.40}\" is read in its place", data[other].label.0),
                    None => format!("a {} has no such field", record.kind.word()),
                };
                records.unread(*label, Some(why));
                record.note(label.0, text);
            }
            Holds::Keywords | Holds::Ability | Holds::Unknown => {
                records.unread(*label, None);
                record.note(label.0, text);
            }
        }
    }
    records.add(record, &faults);
}

pub(crate) fn is_list(key: Key) -> bool {
    matches!(key, Key::Domain | Key::Tags)
}

/// Whether a part is only a copy of what the whole text says.
fn repeats(part: &str, whole: &str) -> bool {
    !whole.is_empty() && format!("\n{}\n", evened(whole)).contains(&format!("\n{}\n", evened(part)))
}

pub(crate) fn evened(text: &str) -> String {
    lines_of(text).map(name_key).collect::<Vec<_>>().join("\n")
}

/// A repair to keywords cannot be written back, since they are respelt.
fn converted(origin: &Origin) -> Origin {
    match origin {
        Origin::Json(span) | Origin::Converted(span) => Origin::Converted(span.clone()),
        Origin::Cell(cell, _) => Origin::Cell(cell.clone(), None),
    }
}
