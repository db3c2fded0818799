//! JSON values that know where they stand in their file.

use std::fmt;
use std::sync::Arc;

use rift_syntax::{Source, Span, limits, offset_in};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::ReadError;

/// A value whose syntax is valid and whose contents are read on demand.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    source: &'a Arc<Source>,
    raw: &'a RawValue,
}

pub(super) struct Object<'a> {
    node: Node<'a>,
    /// In order, with any repeated key.
    members: Vec<(String, &'a RawValue)>,
}

impl<'a> Node<'a> {
    /// The values of a file, one after another. Joining files may have left commas or byte-order marks between them.
    pub fn all_in(source: &'a Arc<Source>) -> Result<Vec<Self>, ReadError> {
        let is_joint = |c: char| c.is_whitespace() || matches!(c, ',' | '\u{feff}');
        let (mut values, mut rest) = (Vec::new(), source.text().trim_start());
        while !rest.is_empty() {
            if values.len() > limits::DEFINITIONS {
                return Err(ReadError::TooManyCards);
            }
            let raw = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(rest))
                .map_err(|error| invalid(source, offset_in(source.text(), rest), &error))?;
            values.push(Self { source, raw });
            rest = rest[offset_in(rest, raw.get()) + raw.get().len()..].trim_start_matches(is_joint);
        }
        Ok(values)
    }

    pub fn span(self) -> Span {
        self.source.span_of(self.raw.get())
    }

    pub fn object(self) -> Option<Object<'a>> {
        let Members(members) = self.parse('{')?;
        Some(Object { node: self, members })
    }

    pub fn list(self) -> Option<Vec<Self>> {
        Some(self.parse::<Vec<_>>('[')?.into_iter().map(|raw| Self { raw, ..self }).collect())
    }

    pub fn is_list(self) -> bool {
        self.raw.get().starts_with('[')
    }

    pub fn is_string(self) -> bool {
        self.raw.get().starts_with('"')
    }

    /// A string, number or boolean as text, `null` as nothing, and a list of those joined by `separator`.
    pub fn text(self, separator: &str) -> Option<String> {
        match self.list() {
            Some(items) => Some(items.into_iter().map(Self::scalar).collect::<Option<Vec<_>>>()?.join(separator)),
            None => self.scalar(),
        }
    }

    fn scalar(self) -> Option<String> {
        match self.raw.get() {
            "null" => Some(String::new()),
            raw if raw.starts_with(['"', '[', '{']) => self.parse('"'),
            raw => Some(raw.to_owned()),
        }
    }

    fn parse<T: Deserialize<'a>>(self, first: char) -> Option<T> {
        self.raw.get().starts_with(first).then(|| serde_json::from_str(self.raw.get()).ok())?
    }
}

impl<'a> Object<'a> {
    pub fn node(&self) -> Node<'a> {
        self.node
    }

    pub fn members(&self) -> impl Iterator<Item = (&str, Node<'a>)> {
        self.members.iter().map(|(key, raw)| (key.as_str(), Node { raw, ..self.node }))
    }

    /// The member with this key, in any letter case.
    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.members().find(|(name, _)| name.trim().eq_ignore_ascii_case(key)).map(|(_, node)| node)
    }

    /// The member at a path such as `text.rich`.
    pub fn at(&self, path: &str) -> Option<Node<'a>> {
        match path.split_once('.') {
            Some((first, rest)) => self.get(first)?.object()?.at(rest),
            None => self.get(path),
        }
    }

    /// The member at a path, with its [`Node::text`]. The path `types[].label` gives the label of each of the types.
    pub fn field(&self, path: &str) -> Option<(Node<'a>, Option<String>)> {
        let Some((list, member)) = path.split_once("[].") else {
            return self.at(path).map(|node| (node, node.text(", ")));
        };
        let node = self.at(list)?;
        let of_item = |item: Node<'a>| item.object().map_or(Some(item), |item| item.at(member))?.text(", ");
        let items = node.list().unwrap_or_else(|| vec![node]).into_iter().map(of_item);
        Some((node, items.collect::<Option<Vec<_>>>().map(|texts| texts.join(", "))))
    }

    /// The text at a path, which is empty if there is none.
    pub fn text(&self, path: &str) -> String {
        self.field(path).and_then(|(_, text)| text).unwrap_or_default()
    }
}

/// The error in the value that starts at this offset, placed in the whole file.
fn invalid(source: &Source, start: usize, error: &serde_json::Error) -> ReadError {
    let first_line = source.line_of(start);
    let line = first_line + error.line();
    let column = error.column() + if error.line() == 1 { start - source.line_range(first_line).start } else { 0 };
    let message = error.to_string();
    let reason = message.split(" at line ").next().unwrap_or_default().to_owned();
    if error.is_eof() { ReadError::CutShort(line) } else { ReadError::JsonAt { reason, line, column } }
}

struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
