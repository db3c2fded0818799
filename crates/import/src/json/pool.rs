//! The pool format: flat objects with a card's fields.

use rift_syntax::{Key, Kind, Origin, Record};

use super::node::{Node, Object};
use crate::records::Records;

/// The format's own keys. Another spelling of one of these fields counts only where this one is absent.
const OWN: [(&str, Key); 11] = [
    ("id", Key::Id),
    ("type", Key::Type),
    ("supertype", Key::Supertype),
    ("domains", Key::Domain),
    ("energy", Key::Energy),
    ("power", Key::Power),
    ("might", Key::Might),
    ("might_bonus", Key::Bonus),
    ("tags", Key::Tags),
    ("text", Key::Text),
    ("effect", Key::Effect),
];

pub(super) fn add(object: &Object<'_>, records: &mut Records) {
    let name = object.get("name");
    let origin = Origin::Json(name.unwrap_or(object.node()).span());
    let mut record = Record::new(&name.and_then(|name| name.text(" ")).unwrap_or_default(), origin);
    let (mut faults, mut seen) = (Vec::new(), Vec::new());
    for (name, node) in object.members() {
        let Some(key) = key_of(name, node, object) else { continue };
        if seen.contains(&key) {
            faults.push(format!("this card has \"{name}\" twice"));
            break;
        }
        seen.push(key);
        match node.text(if key.is_prose() { "\n" } else { ", " }) {
            Some(text) if node.is_string() => record.set(key, text, Origin::Json(node.span())),
            Some(text) => record.set(key, text, Origin::Converted(node.span())),
            None if matches!(key, Key::Id | Key::Art | Key::Flavor) => {}
            None => faults.push(format!("the \"{name}\" of this card is not text, a number or a list of them")),
        }
    }
    records.add(record, &faults);
}

fn key_of(name: &str, node: Node<'_>, object: &Object<'_>) -> Option<Key> {
    if let Some((_, key)) = OWN.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)) {
        return Some(*key);
    }
    let key = Key::named(name).filter(|key| Kind::Card.keys().contains(key))?;
    let stands_for = if key == Key::Cost { Key::Energy } else { key };
    let is_shadowed = OWN.iter().any(|(own, field)| *field == stands_for && object.get(own).is_some());
    // Databases use "errata" for notes about a card's history, which mark nothing.
    let is_note = key == Key::Errata && !matches!(node.span().text(), "true" | "\"yes\"");
    // And they use "printed" and "back" for flags and pictures.
    let is_address = key == Key::Back && node.span().text().contains("://");
    let is_other = matches!(key, Key::Printed | Key::Back) && (!node.is_string() || is_address);
    (!is_shadowed && !is_note && !is_other).then_some(key)
}
