//! A draft's fields as a form: reading them, and setting one in its text.

use std::ops::Range;

use rift_syntax::{Definition, Key, Source, lines_of, write_block};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Refusal;
use crate::extent::{Edit, Extent};

const NAME: &str = "name";

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Field {
    key: &'static str,
    /// Empty if the field is absent.
    value: String,
    /// Whether it may have several lines.
    is_prose: bool,
}

#[derive(Deserialize, TS)]
pub(crate) struct FieldChange {
    text: String,
    key: String,
    /// A blank one removes the field.
    value: String,
}

/// The name, and every field that a definition of its kind may have.
pub(crate) fn of(definition: &Definition) -> Vec<Field> {
    let name = Field { key: NAME, value: definition.name.text().to_owned(), is_prose: false };
    let field =
        |key: &Key| Field { key: key.word(), value: value_of(*key, definition.text(*key)), is_prose: key.is_prose() };
    std::iter::once(name).chain(definition.kind.keys().iter().map(field)).collect()
}

pub(crate) fn set(FieldChange { text, key, value }: &FieldChange) -> Result<Edit, Refusal> {
    let file = rift_syntax::parse(&Source::new("", &**text));
    let definition =
        file.definitions.first().ok_or_else(|| Refusal::Missing("card, token or mechanic here".to_owned()))?;
    let (bytes, new) = if key == NAME {
        let name = value.split_whitespace().collect::<Vec<_>>().join(" ");
        // Without a name the block would be no definition, and the form would vanish as it is retyped.
        (definition.name.whole().range(), if name.is_empty() { definition.name.text().to_owned() } else { name })
    } else {
        let known = Key::named(key).filter(|key| definition.kind.keys().contains(key));
        edit(
            definition,
            known.ok_or_else(|| Refusal::Missing(format!("field \"{key}\" in a {}", definition.kind.word())))?,
            value,
        )
    };
    Ok(Edit { extent: Extent::of(bytes, text), text: new })
}

/// The text with a field of its first definition set.
pub(super) fn with(text: &str, key: Key, value: &str) -> String {
    let mut edited = text.to_owned();
    if let Some(definition) = rift_syntax::parse(&Source::new("", text)).definitions.first() {
        let (bytes, new) = edit(definition, key, value);
        edited.replace_range(bytes, &new);
    }
    edited
}

/// Only prose has lines. The parts of a list that came from several cells are joined.
fn value_of(key: Key, text: &str) -> String {
    let joint = match key {
        _ if key.is_prose() => "\n",
        Key::Domain | Key::Tags | Key::Id | Key::On | Key::Forms | Key::Allow => ", ",
        _ => " ",
    };
    lines_of(text)
        .map(|line| if key.is_prose() { line } else { line.trim_end_matches(',') })
        .collect::<Vec<_>>()
        .join(joint)
}

/// The bytes from the line feed before a field to its end, and what replaces them.
fn edit(definition: &Definition, key: Key, value: &str) -> (Range<usize>, String) {
    let text = definition.span.source().text();
    let line_start = |at: usize| text[..at].rfind('\n').unwrap_or(0);
    let line_end = |at: usize| text[at..].find('\n').map_or(text.len(), |length| at + length);
    let end_of = |field: &rift_syntax::Field| line_end(field.value.whole().range().end.max(field.key_span.range().end));
    let old = definition.fields.iter().find(|field| field.key == key);
    let bytes = old.map_or_else(
        || {
            let before = definition.fields.iter().rfind(|field| field.key < key);
            let at = before.map_or_else(|| line_end(definition.name.whole().range().end), end_of);
            at..at
        },
        |field| line_start(field.key_span.range().start)..end_of(field),
    );
    let neighbour = old.or(definition.fields.first()).map(|field| field.key_span.range().start);
    let margin = neighbour.and_then(|at| text.get(line_start(at) + 1..at)).unwrap_or("  ");
    let block = write_block(definition.kind, "", [(key, &*value_of(key, value))]);
    let lines = block.lines().skip(1).map(|line| format!("\n{margin}{}", &line[2..]));
    let comments = text[bytes.clone()].lines().filter(|line| line.trim_start().starts_with('#'));
    let new = comments.map(|line| format!("\n{line}")).chain(lines).collect();
    (bytes, new)
}
