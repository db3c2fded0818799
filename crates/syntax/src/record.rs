//! One card of a data file or a spreadsheet.

use std::sync::Arc;

use crate::source::Anchor;
use crate::{Definition, Field, Key, Kind, Origin, Printing, Source, Value, lines_of, write_block};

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
    fields: Vec<(Key, String, Origin)>,
}

impl Record {
    pub fn new(name: &str, origin: Origin) -> Self {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        Self { kind: Kind::Card, name, unknowable: &[], printing: None, origin, fields: Vec::new() }
    }

    /// Sets a field. A blank value removes it.
    pub fn set(&mut self, key: Key, value: impl Into<String>, origin: Origin) {
        let value = value.into();
        self.fields.retain(|field| field.0 != key);
        if !value.trim().is_empty() {
            self.fields.push((key, value, origin));
        }
    }

    /// A field's text, which is empty if the field is absent.
    pub fn get(&self, key: Key) -> &str {
        self.fields.iter().find(|field| field.0 == key).map_or("", |field| &field.1)
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// `file` is the name of the file that the card is in.
    pub fn into_definition(mut self, file: &Arc<str>) -> Definition {
        self.fields.sort_by_key(|field| field.0);
        let text = write_block(self.kind, &self.name, self.fields.iter().map(|(key, value, _)| (*key, value.as_str())));

        // Each value's lines follow its key in the block, in order, which is how they are found again.
        let name_start = self.kind.word().len() + 1;
        let mut at = name_start + self.name.len();
        let mut find = |part: &str| {
            let start = at + text.get(at..).and_then(|rest| rest.find(part)).unwrap_or(0);
            at = start + part.len();
            start..at
        };
        let mut anchors = vec![Anchor { start: 0, origin: self.origin }];
        let mut placed = Vec::with_capacity(self.fields.len());
        for (key, value, origin) in self.fields {
            let key_range = find(key.word());
            find(":");
            anchors.push(Anchor { start: key_range.start, origin });
            placed.push((key, key_range, lines_of(&value).map(&mut find).collect::<Vec<_>>()));
        }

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
