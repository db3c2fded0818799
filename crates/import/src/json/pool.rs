//! The pool format: flat objects with a card's fields.

use std::collections::{HashMap, HashSet};

use rift_syntax::{Key, Origin, Record};

use super::node::{Node, Object};
use crate::entry::{self, Datum};
use crate::heading::{Fit, Heading, Holds};
use crate::records::Records;

/// What each key that a file has used stands for.
#[derive(Default)]
pub(super) struct Keys(HashMap<String, Heading>);

impl Keys {
    pub fn define_cards(&self) -> bool {
        let headings: Vec<_> = self.0.values().copied().collect();
        headings.iter().any(|it| it.holds == Holds::Name) && Heading::define_cards(&headings)
    }

    fn heading(&mut self, key: &str, value: Node<'_>) -> Heading {
        let heading =
            self.0.get(key).copied().unwrap_or_else(|| *self.0.entry(key.into()).or_insert(Heading::read(key)));
        // Databases use "errata" for notes about a card's history, which mark nothing.
        let is_note = heading.holds == Holds::Field(Key::Errata) && !matches!(value.span().text(), "true" | "\"yes\"");
        // And they use "printed" and "back" for flags and pictures.
        let is_other = matches!(heading.holds, Holds::Field(Key::Printed | Key::Back))
            && (!value.is_string() || value.span().text().contains("://"));
        if is_note || is_other { Heading { holds: Holds::Note, ..heading } } else { heading }
    }
}

pub(super) fn add(object: &Object<'_>, keys: &mut Keys, records: &mut Records) {
    let members: Vec<_> = object.members().map(|(key, node)| (key, node, Origin::Converted(node.span()))).collect();
    let mut headings: Vec<_> = members.iter().map(|(key, node, _)| keys.heading(key, *node)).collect();
    Heading::settle(&mut headings);
    let own: HashSet<_> = headings.iter().filter(|it| it.fit == Fit::Own).map(|it| it.holds).collect();
    let names = members.iter().zip(&headings).filter(|(_, heading)| heading.holds == Holds::Name);
    let name = names.min_by_key(|(_, heading)| heading.fit).map(|((_, node, _), _)| *node);
    let origin = Origin::Json(name.unwrap_or(object.node()).span());
    let record = Record::new(&name.and_then(|name| name.text(" ")).unwrap_or_default(), origin);

    let (mut data, mut faults, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for ((key, node, place), mut heading) in members.iter().zip(headings) {
        if heading.is_of_card() && !seen.insert(key.to_lowercase()) {
            faults.push(format!("this card has \"{key}\" twice"));
            break;
        }
        let is_prose = heading.is_text() || matches!(heading.holds, Holds::Field(key) if key.is_prose());
        let text = node.text(if is_prose { "\n" } else { ", " });
        // Beside "energy", a database's "cost" may be a total or a price.
        if heading.holds == Holds::Field(Key::Cost) && own.contains(&Holds::Field(Key::Energy)) {
            heading = Heading::UNKNOWN;
        }
        let is_rule = heading.is_of_card() && !matches!(heading.holds, Holds::Field(Key::Id | Key::Art | Key::Flavor));
        let is_shadowed = heading.fit != Fit::Own && own.contains(&heading.holds);
        let text = match text {
            Some(text) => text,
            None if is_rule && !is_shadowed => {
                faults.push(format!("the \"{key}\" of this card is not text, a number or a list of them"));
                continue;
            }
            None => {
                let holds = if is_rule || heading.holds == Holds::Unknown { Holds::Unknown } else { Holds::Note };
                heading = Heading { holds, ..heading };
                node.span().text().split_whitespace().collect::<Vec<_>>().join(" ")
            }
        };
        let origin = if node.is_string() { Origin::Json(node.span()) } else { place.clone() };
        if !matches!(text.trim(), "" | "{}") {
            data.push(Datum { label: (key, place), heading, text, origin });
        }
    }
    entry::add(record, data, faults, records);
}
