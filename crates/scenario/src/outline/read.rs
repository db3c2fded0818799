//! Reads an outline back as IR. What the outline leaves out is found in the IR's schema.

use std::iter::Peekable;
use std::sync::LazyLock;

use rift_ir::Document;
use serde_json::{Map, Value, json};

use super::{INDENT, Part, Shape};

/// No outline of a card that compiles is nested so deeply.
const DEEPEST: usize = 120;

static SCHEMA: LazyLock<Value> = LazyLock::new(Document::schema);

/// A card and its marks, from their outlines in some format of the IR.
pub(crate) fn document(format: u32, card: &str, marks: &[&str]) -> Option<Document> {
    let read = |outline: &str, list: &str| {
        let parts = block(&mut outline.lines().peekable(), 0)?;
        value(&group("", parts), &SCHEMA["properties"][list]["items"])
    };
    let (cards, marks) = ([read(card, "cards")?], marks.iter().map(|mark| read(mark, "marks")));
    let marks = marks.collect::<Option<Vec<_>>>()?;
    Document::from_json(json!({ "format": format, "cards": cards, "tokens": [], "keywords": [], "marks": marks })).ok()
}

fn group(kind: &str, parts: Vec<Part>) -> Shape {
    Shape::Group { kind: kind.to_owned(), brackets: ['(', ')'], parts }
}

fn only(shape: Shape) -> Vec<Part> {
    vec![Part { field: None, shape }]
}

/// The parts that stand on lines of one depth.
fn block<'a>(lines: &mut Peekable<impl Iterator<Item = &'a str>>, depth: usize) -> Option<Vec<Part>> {
    let (indent, mut parts) = (INDENT.repeat(depth), Vec::new());
    while let Some(line) = lines.next_if(|line| line.starts_with(&indent) && depth < DEEPEST) {
        let (field, mut rest) = match line[indent.len()..].strip_prefix('-') {
            Some(rest) => (None, rest.trim_start()),
            None => line.split_once(':').map(|(field, rest)| (Some(field.trim().to_owned()), rest.trim_start()))?,
        };
        let below = block(lines, depth + 1)?;
        let shape =
            if below.is_empty() { inline(&mut rest, depth).filter(|_| rest.is_empty()) } else { headed(rest, below) };
        parts.push(Part { field, shape: shape? });
    }
    Some(parts)
}

/// The kinds of a heading, each inside the one before, with the parts below it inside the last.
fn headed(heading: &str, below: Vec<Part>) -> Option<Shape> {
    let mut kinds = heading.split_whitespace().rev();
    let innermost = match below[0].field {
        Some(_) => group(kinds.next().unwrap_or_default(), below),
        None => Shape::Group { kind: String::new(), brackets: ['[', ']'], parts: below },
    };
    (kinds.clone().count() < DEEPEST).then(|| kinds.fold(innermost, |inner, kind| group(kind, only(inner))))
}

/// Takes one shape off the front of a line.
fn inline(rest: &mut &str, depth: usize) -> Option<Shape> {
    let kind = atom(rest)?;
    let Some(brackets) = [['(', ')'], ['[', ']']].into_iter().find(|[open, _]| rest.starts_with(*open)) else {
        return (!kind.is_empty()).then(|| Shape::Atom(kind.to_owned()));
    };
    *rest = rest.get(1..).filter(|_| depth < DEEPEST)?;
    let mut parts = Vec::new();
    while !rest.starts_with(brackets[1]) {
        let mut ahead = *rest;
        let field = atom(&mut ahead).zip(ahead.strip_prefix(": ")).map(|(field, after)| {
            *rest = after;
            field.to_owned()
        });
        parts.push(Part { field, shape: inline(rest, depth + 1)? });
        *rest = rest.strip_prefix(", ").unwrap_or(rest);
    }
    *rest = &rest[1..];
    Some(Shape::Group { kind: kind.to_owned(), brackets, parts })
}

/// Takes a string, a number or a name off the front of a line.
fn atom<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let length = if rest.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
        strings.next()?.ok()?;
        strings.byte_offset()
    } else {
        rest.find(|letter| "()[],: ".contains(letter)).unwrap_or(rest.len())
    };
    let (atom, after) = rest.split_at(length);
    *rest = after;
    Some(atom)
}

fn value(shape: &Shape, schema: &Value) -> Option<Value> {
    if let Some(path) = schema["$ref"].as_str() {
        return value(shape, SCHEMA.pointer(path.trim_start_matches('#'))?);
    } else if let Some(present) = schema["anyOf"].get(0) {
        return value(shape, present);
    }
    let (kind, parts) = match shape {
        Shape::Atom(text) if let Ok(plain) = serde_json::from_str(text) => return Some(plain),
        Shape::Atom(kind) => (kind, &[][..]),
        Shape::Group { brackets: ['[', _], parts, .. } => {
            return parts.iter().map(|item| value(&item.shape, &schema["items"])).collect();
        }
        Shape::Group { kind, parts, .. } => (kind, &parts[..]),
    };
    let Some(variants) = schema["oneOf"].as_array() else { return fields(parts, schema).map(Value::Object) };
    let variant = variants.iter().find(|variant| variant["properties"]["kind"]["const"] == **kind)?;
    let own: Vec<_> = variant["properties"].as_object()?.iter().filter(|(field, _)| *field != "kind").collect();
    let mut object = match (parts, &own[..]) {
        ([Part { field: None, shape }], [(field, schema), ..]) => {
            Map::from_iter([((*field).clone(), value(shape, schema)?)])
        }
        // The fields under a heading are those of the kind's only field.
        ([_, ..], [(field, schema)]) => {
            Map::from_iter([((*field).clone(), value(&group("", parts.to_vec()), schema)?)])
        }
        _ => fields(parts, variant)?,
    };
    object.insert("kind".to_owned(), kind.as_str().into());
    Some(Value::Object(object))
}

/// The fields of an object, with the empty lists that were left out.
fn fields(parts: &[Part], schema: &Value) -> Option<Map<String, Value>> {
    let lists = schema["properties"].as_object()?.iter().filter(|(_, field)| field["type"] == "array");
    let mut object: Map<_, _> = lists.map(|(field, _)| (field.clone(), json!([]))).collect();
    for Part { field, shape } in parts {
        let field = field.clone()?;
        let read = value(shape, &schema["properties"][&field])?;
        object.insert(field, read);
    }
    Some(object)
}
