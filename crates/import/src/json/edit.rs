//! Edits the objects of a file in the pool format.

use std::ops::Range;
use std::sync::Arc;

use rift_syntax::{Definition, Key, Origin, Source, Span};

use super::Contents;
use crate::edit::Change;
use crate::heading::{Heading, Holds};

pub(crate) fn edit_objects(source: &Arc<Source>, changes: &[Change<'_>]) -> Result<String, String> {
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    let entries = Contents::of(source).map_err(|error| error.to_string())?.entries;
    for change in changes {
        let (Some(old), Some(new), Some(name)) =
            (change.replaced(), &change.new, change.old.and_then(|old| value_at(old.name.whole())))
        else {
            return Err(
                "cards cannot be added to a JSON file or removed from it; convert it to a .rift file".to_owned()
            );
        };
        if !old.comments().eq(change.notes.iter().copied()) {
            return Err("notes cannot be changed in a JSON file; convert it to a .rift file".to_owned());
        }
        if old.name.text() != new.name.text() {
            edits.push((name.range(), string(new.name.text())));
        }
        let end = name.range().end;
        // A member that is null or empty gave no field, and must not be written a second time.
        let object =
            entries.get(entries.partition_point(|entry| entry.span().range().end < end)).and_then(|it| it.object());
        let blank = |key: Key| {
            let holds_it = |member: &str| Heading::read(member).holds == Holds::Field(key);
            let mut members =
                object.as_ref()?.members().filter(|(member, _)| holds_it(member)).map(|(_, it)| it.span());
            members.find(|value| value.text() == "null" || value.text().trim_matches(['"', '[', ']', ' ']).is_empty())
        };
        edits.extend(change.fields().into_iter().map(|(key, value)| {
            match stored(old, key).cloned().or_else(|| blank(key)) {
                Some(stored) => (stored.range(), written_like(stored.text(), &value)),
                None => (end..end, format!(", {}: {}", string(key.word()), string(&value))),
            }
        }));
    }
    edits.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
    let mut text = source.text().to_owned();
    edits.into_iter().for_each(|(range, value)| text.replace_range(range, &value));
    Ok(text)
}

/// The JSON value that holds a field.
fn stored(definition: &Definition, key: Key) -> Option<&Span> {
    value_at(definition.get(key)?.whole())
}

fn value_at(span: &Span) -> Option<&Span> {
    match span.origin()? {
        Origin::Json(value) | Origin::Converted(value) => Some(value),
        Origin::Cell(..) => None,
    }
}

/// A list stays a list, and a number a number.
fn written_like(old: &str, value: &str) -> String {
    if old.starts_with('[') {
        let items = value.split(if value.contains('\n') { "\n" } else { ", " }).filter(|item| !item.is_empty());
        format!("[{}]", items.map(string).collect::<Vec<_>>().join(", "))
    } else if value.is_empty() && !old.starts_with('"') {
        "null".to_owned()
    } else {
        value.parse::<i32>().ok().filter(|_| !old.starts_with('"')).map_or_else(|| string(value), |it| it.to_string())
    }
}

fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
