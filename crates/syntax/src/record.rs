//! One card of a data file or a spreadsheet.

use std::sync::Arc;

use crate::source::Anchor;
use crate::{Definition, Field, Key, Kind, Origin, Printing, Source, Value, lines_of, write_block};

/// In bytes. It is repeated on each line of a note.
const LONGEST_HEADING: usize = 40;

/// Collects a card's values, then lays them out as a `.rift` block. Reports show that block, since the file itself
/// may be a workbook or one long line, and each span in it leads back to its [`Origin`].
#[derive(Clone, Debug)]
pub struct Record {
    pub kind: Kind,
    pub name: String,
    /// See [`Definition::unknowable`].
    pub unknowable: &'static [Key],
    /// See [`Definition::printing`].
    pub printing: Option<Printing>,
    origin: Origin,
    /// A field may have several parts, each from a place of its own.
    fields: Vec<(Key, String, Origin)>,
    /// Lines of comment.
    notes: String,
}

impl Record {
    pub fn new(name: &str, origin: Origin) -> Self {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        Self {
            kind: Kind::Card,
            name,
            unknowable: &[],
            printing: None,
            origin,
            fields: Vec::new(),
            notes: String::new(),
        }
    }

    /// Sets a field. A blank value removes it.
    pub fn set(&mut self, key: Key, value: impl Into<String>, origin: Origin) {
        self.fields.retain(|field| field.0 != key);
        self.append(key, value, origin);
    }

    /// Adds lines to a field.
    pub fn append(&mut self, key: Key, value: impl Into<String>, origin: Origin) {
        let value = value.into();
        if !value.trim().is_empty() {
            self.fields.push((key, value, origin));
        }
    }

    /// Keeps something that is no part of the card, as a comment.
    pub fn note(&mut self, heading: &str, text: &str) {
        let heading = lines_of(&heading[..heading.floor_char_boundary(LONGEST_HEADING)]).collect::<Vec<_>>().join(" ");
        lines_of(text).for_each(|line| self.notes.extend(["  # ", &heading, ": ", line, "\n"]));
    }

    /// The text of a field's first part, which is empty if the field is absent.
    pub fn get(&self, key: Key) -> &str {
        self.fields.iter().find(|field| field.0 == key).map_or("", |field| &field.1)
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// `file` is the name of the file that the card is in.
    pub fn into_definition(mut self, file: &Arc<str>) -> Definition {
        self.fields.sort_by_key(|field| field.0);
        let fields = || self.fields.chunk_by(|a, b| a.0 == b.0);
        let joined = |parts: &[(Key, String, Origin)]| parts.iter().flat_map(|it| [&it.1, "\n"]).collect::<String>();
        let values: Vec<_> = fields().map(|parts| (parts[0].0, joined(parts))).collect();
        let mut text = write_block(self.kind, &self.name, values.iter().map(|(key, value)| (*key, value.as_str())));

        // Each value's lines follow its key in the block, in order, which is how they are found again.
        let name_start = self.kind.word().len() + 1;
        let mut at = name_start + self.name.len();
        let mut find = |part: &str| {
            let start = at + text.get(at..).and_then(|rest| rest.find(part)).unwrap_or(0);
            at = start + part.len();
            start..at
        };
        let mut anchors = vec![Anchor { start: 0, origin: self.origin, value: None }];
        let mut placed = Vec::with_capacity(values.len());
        for parts in fields() {
            let (key_range, mut lines) = (find(parts[0].0.word()), Vec::new());
            find(":");
            for (_, value, origin) in parts {
                let first = lines.len();
                lines.extend(lines_of(value).map(&mut find));
                let value = lines[first].start..lines[lines.len() - 1].end;
                let start = if first == 0 { key_range.start } else { value.start };
                anchors.push(Anchor { start, origin: origin.clone(), value: Some(value) });
            }
            placed.push((parts[0].0, key_range, lines));
        }
        text += &self.notes;

        let source = Source::anchored(Arc::clone(file), text, anchors);
        let fields = placed.into_iter().map(|(key, key_range, lines)| {
            let mut value = Value::new(source.span(key_range.end..key_range.end));
            lines.into_iter().for_each(|line| value.push_line(source.span(line)));
            Field { key, key_span: source.span(key_range), value }
        });
        Definition {
            kind: self.kind,
            name: Value::new(source.span(name_start..name_start + self.name.len())),
            fields: fields.collect(),
            unknowable: self.unknowable,
            printing: self.printing,
            span: source.span(0..source.text().len()),
            diagnostics: Vec::new(),
        }
    }
}
