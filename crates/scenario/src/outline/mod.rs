//! A compact, readable form of the IR. It is derived from the JSON form, so a new kind of node needs no code here.

mod read;

pub(crate) use read::document;
use serde::Serialize;
use serde_json::Value;

const WIDTH: usize = 110;
const INDENT: &str = "  ";

/// A struct as `field: value` lines, leaving out what is empty.
pub(crate) fn fields(value: &impl Serialize) -> String {
    let mut text = String::new();
    if let Shape::Group { parts, .. } = Shape::of(&to_value(value)) {
        parts.iter().for_each(|part| part.write(0, &mut text));
    }
    text
}

/// Anything, on one line.
fn line(value: &impl Serialize) -> String {
    Shape::of(&to_value(value)).inline()
}

/// The names in a small node as words: "start showdown".
pub(crate) fn phrase(value: &impl Serialize) -> String {
    line(value).replace(['(', '_'], " ").replace(')', "")
}

fn to_value(value: &impl Serialize) -> Value {
    // The IR has no map keys that JSON could refuse.
    serde_json::to_value(value).unwrap_or_default()
}

#[derive(Clone)]
enum Shape {
    Atom(String),
    /// `kind(parts)`, `(parts)` or `[parts]`.
    Group {
        kind: String,
        brackets: [char; 2],
        parts: Vec<Part>,
    },
}

#[derive(Clone)]
struct Part {
    field: Option<String>,
    shape: Shape,
}

impl Shape {
    fn of(value: &Value) -> Self {
        match value {
            Value::Array(items) => {
                let parts = items.iter().map(|item| Part { field: None, shape: Self::of(item) }).collect();
                Self::Group { kind: String::new(), brackets: ['[', ']'], parts }
            }
            Value::Object(object) => {
                let kind = object.get("kind").and_then(Value::as_str).unwrap_or_default().to_owned();
                let is_only_field = !kind.is_empty() && object.len() == 2;
                let is_said = |(field, value): &(&String, &Value)| {
                    // A keyword's rule goes without saying if its name says it.
                    let is_name = *field == "rule"
                        && object
                            .get("name")
                            .and_then(Value::as_str)
                            .is_some_and(|name| value["kind"] == name.to_lowercase());
                    *field != "kind"
                        && !is_name
                        && !value.is_null()
                        && value.as_array().is_none_or(|items| !items.is_empty())
                };
                let part = |(field, value): (&String, &Value)| Part {
                    field: (!is_only_field).then(|| field.clone()),
                    shape: Self::of(value),
                };
                match object.iter().filter(is_said).map(part).collect::<Vec<_>>() {
                    parts if parts.is_empty() && !kind.is_empty() => Self::Atom(kind),
                    parts => Self::Group { kind, brackets: ['(', ')'], parts },
                }
            }
            atom => Self::Atom(atom.to_string()),
        }
    }

    fn inline(&self) -> String {
        match self {
            Self::Atom(text) => text.clone(),
            Self::Group { kind, brackets: [open, close], parts } => {
                let parts: Vec<_> = parts.iter().map(|part| part.prefix() + &part.shape.inline()).collect();
                format!("{kind}{open}{}{close}", parts.join(", "))
            }
        }
    }

    /// The kinds down to the first group that has several parts or a named one, and those parts.
    fn unfold(&self) -> (Vec<&str>, &[Part]) {
        match self {
            Self::Atom(text) => (vec![text], &[]),
            Self::Group { kind, brackets: ['(', _], parts } if matches!(parts[..], [Part { field: None, .. }]) => {
                let (mut kinds, inner) = parts[0].shape.unfold();
                kinds.insert(0, kind);
                (kinds, inner)
            }
            Self::Group { kind, parts, .. } => (vec![kind], parts),
        }
    }
}

impl Part {
    fn prefix(&self) -> String {
        self.field.as_ref().map_or(String::new(), |field| format!("{field}: "))
    }

    /// One line if that fits; otherwise a heading, and each part on a line below it.
    fn write(&self, depth: usize, text: &mut String) {
        let start = INDENT.repeat(depth) + &if self.field.is_some() { self.prefix() } else { "- ".to_owned() };
        let inline = self.shape.inline();
        if start.len() + inline.len() <= WIDTH {
            text.extend([&start, &inline, "\n"]);
            return;
        }
        let (kinds, parts) = self.shape.unfold();
        text.extend([(start + kinds.join(" ").trim()).trim_end(), "\n"]);
        parts.iter().for_each(|part| part.write(depth + 1, text));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn empty_fields_are_left_out_and_long_nodes_are_broken() {
        let long = "x".repeat(100);
        let card = json!({
            "bonus": null,
            "tags": [],
            "short": {"kind": "draw", "cards": {"kind": "top", "count": 1, "of": {"kind": "you"}}},
            "long": [{"kind": "outer", "inner": {"kind": "pair", "first": long, "second": 2}}],
        });
        let expected = "short: draw(top(count: 1, of: you))\nlong:\n  - outer pair\n    first:";
        assert_eq!(fields(&card), format!("{expected} \"{long}\"\n    second: 2\n"));
    }
}
