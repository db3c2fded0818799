//! Downloads from card databases, which list every printing.

use std::collections::HashMap;

use rift_syntax::{Diagnostic, Key, Kind, Origin, Record, codes, name_key};

use super::node::Object;
use crate::html;
use crate::records::Records;

/// Where a database keeps each field.
struct Database {
    /// A path that only its entries have.
    signature: &'static str,
    id: &'static str,
    fields: &'static [(Key, &'static str)],
    lacks: &'static [Key],
    /// Said once for a file.
    caveat: &'static str,
}

const DATABASES: [Database; 2] = [
    Database {
        signature: "abilityHtml",
        id: "id",
        fields: &[
            (Key::Type, "type"),
            (Key::Energy, "energy"),
            (Key::Power, "power"),
            (Key::Domain, "domains"),
            (Key::Might, "might"),
            (Key::Tags, "tags"),
            (Key::Bonus, "mightBonus"),
            (Key::Text, "abilityHtml"),
            (Key::Effect, "effectHtml"),
        ],
        lacks: &[Key::Supertype],
        caveat: "the card gallery does not say which cards are Champions or Signature cards, and lacks most errata",
    },
    Database {
        signature: "classification.type",
        id: "riftbound_id",
        fields: &[
            (Key::Supertype, "classification.supertype"),
            (Key::Type, "classification.type"),
            (Key::Energy, "attributes.energy"),
            (Key::Power, "attributes.power"),
            (Key::Domain, "classification.domain"),
            (Key::Might, "attributes.might"),
            (Key::Tags, "tags"),
            (Key::Text, "text.rich"),
        ],
        lacks: &[Key::Effect, Key::Bonus],
        caveat: "Riftcodex does not record the effect text or the Might bonus of an Equipment",
    },
];

/// The sets in the order of their release, after the promotional ones. Any other is taken to be newer.
const SETS: [&str; 8] = ["JDG", "PR", "OPP", "OGN", "OGS", "SFD", "UNL", "VEN"];

/// The printings of each card. The newest gives the wording.
#[derive(Default)]
pub(super) struct Printings {
    cards: Vec<Printed>,
    by_name: HashMap<String, usize>,
    caveat: Option<&'static str>,
}

struct Printed {
    record: Record,
    faults: Vec<String>,
    newest: (usize, String),
    ids: Vec<String>,
}

impl Printings {
    /// Returns whether the entry is in a database's format.
    pub fn add(&mut self, object: &Object<'_>) -> bool {
        let Some(database) = DATABASES.iter().find(|database| object.at(database.signature).is_some()) else {
            return false;
        };
        self.caveat = Some(database.caveat);
        let printed = database.read(object);
        let index = *self.by_name.entry(name_key(&printed.record.name)).or_insert(self.cards.len());
        let Some(known) = self.cards.get_mut(index) else {
            self.cards.push(printed);
            return true;
        };
        known.ids.extend(printed.ids);
        if printed.newest > known.newest {
            (known.record, known.faults, known.newest) = (printed.record, printed.faults, printed.newest);
        }
        true
    }

    pub fn finish(self, records: &mut Records) {
        for Printed { mut record, faults, mut ids, .. } in self.cards {
            if record.get(Key::Type).is_empty() {
                let message = format!("\"{}\" has no type, so it is left out", record.name);
                records.report(Diagnostic::new(
                    &codes::NOT_A_CARD,
                    records.span_of(&record.name, record.origin().clone()),
                    message,
                ));
                continue;
            }
            ids.sort();
            ids.dedup();
            record.set(Key::Id, ids.join(", "), record.origin().clone());
            records.add(record, &faults);
        }
        if let (Some(caveat), Some(first)) = (self.caveat, records.first()) {
            records.report(Diagnostic::new(&codes::SOURCE_LACKS, first, caveat).labelled("in this file"));
        }
    }
}

impl Database {
    fn read(&self, object: &Object<'_>) -> Printed {
        let text = |path| object.at(path).and_then(|node| node.text(", ")).unwrap_or_default();
        let mut record =
            Record::new(&text("name"), Origin::Converted(object.get("name").unwrap_or(object.node()).span()));
        record.unknowable = self.lacks;
        let mut faults = Vec::new();
        for (key, path, node) in self.fields.iter().filter_map(|(key, path)| Some((*key, path, object.at(path)?))) {
            match node.text(", ") {
                Some(text) if text == "Colorless" => {}
                Some(text) => record.set(key, html::to_text(&text), Origin::Converted(node.span())),
                None => faults.push(format!("the \"{path}\" of this card is not text, a number or a list of them")),
            }
        }
        record.name = true_name(&record.name, record.get(Key::Type));

        // An id is the set, the number in the set, and the set's size: "ogn-056a-298".
        let id = text(self.id);
        let mut parts = id.split('-');
        let (set, number) = (parts.next().unwrap_or_default().to_uppercase(), parts.next().unwrap_or_default());
        let is_free_permanent = matches!(record.get(Key::Type), "Unit" | "Gear") && record.get(Key::Energy).is_empty();
        if number.starts_with('t') || is_free_permanent {
            record.kind = Kind::Token;
        }
        let newest = (SETS.iter().position(|known| *known == set).unwrap_or(SETS.len()), number.to_owned());
        let ids = if number.is_empty() { Vec::new() } else { vec![format!("{set}-{number}")] };
        Printed { record, faults, newest, ids }
    }
}

/// A card's name without what a database adds: its printing, its other face, and a legend's champion.
fn true_name(listed: &str, card_type: &str) -> String {
    let front = listed.split(" // ").next().unwrap_or(listed);
    let name = front.split(" (").next().unwrap_or(front).trim_end_matches(" - Starter");
    match name.split_once(" - ") {
        Some((_, title)) if card_type == "Legend" => title.to_owned(),
        Some((short, subtitle)) => format!("{short}, {subtitle}"),
        None => name.to_owned(),
    }
}
