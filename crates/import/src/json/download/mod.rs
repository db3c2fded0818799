//! Downloads from card databases, which list every printing. Each printing becomes a definition, and the set chooses
//! among them, since those of one card may be on different pages.

mod database;
mod header;
mod pages;

use std::cmp::Reverse;

pub(super) use database::Database;
pub(super) use pages::page;
use rift_printed::{CollectorNumber, Release, Wording};
use rift_syntax::{Diagnostic, Edition, Errata, Key, Kind, Origin, Printing, Record, Span, codes};

use super::node::Object;
use crate::records::Records;

pub(super) fn add(entry: &Object<'_>, database: &Database, records: &mut Records) {
    let (mut record, unreadable) = as_listed(entry, database);
    let (number, edition) = identify(&mut record, &entry.text(database.id));
    let release = number.as_ref().map_or(Release::Promotion, CollectorNumber::release);
    header::infer(&mut record, entry, number.as_ref());
    // A later set may reword a card, and a designer's own set may reuse a name.
    let printed = header::printed_card(&record, entry)
        .map(|card| (card, card.wording(record.get(Key::Text), record.get(Key::Effect))))
        .filter(|(_, wording)| release != Release::Later || matches!(wording, Wording::Current | Wording::Superseded));
    if let Some((card, _)) = printed {
        header::correct(&mut record, card);
    }
    header::drop_repeated_bonus(&mut record);
    // Errata reach every printing, so one that differs where another is known to be right has a slip.
    let is_strange = matches!(printed, Some((_, Wording::Unknown)));
    record.printing = Some(Printing {
        errata: database.errata,
        release: if is_strange { 0 } else { release.rank() },
        edition,
        number: Reverse(number.as_ref().map_or(u32::MAX, |number| number.number)),
    });

    if record.get(Key::Type).is_empty() {
        let message = format!("\"{}\" has no type, so it is left out", record.name);
        let span = records.span_of(&record.name, record.origin().clone());
        return records.report(Diagnostic::new(&codes::NOT_A_CARD, span, message));
    }
    let doubt = match printed {
        Some((_, wording)) => doubt_wording(&record, wording, database),
        None => header::lacks_domains(&record, entry).then_some(Doubt::Lacks("domain")),
    };
    records.add_with(record, |name| {
        let unreadable = unreadable.iter().map(|fault| Diagnostic::new(&codes::BAD_ENTRY, name.clone(), fault));
        unreadable.chain(doubt.map(|doubt| doubt.report(name, database))).collect()
    });
}

/// The entry's fields as they stand, and what is wrong with those that cannot be read.
fn as_listed(entry: &Object<'_>, database: &Database) -> (Record, Vec<String>) {
    let origin = Origin::Converted(entry.get("name").unwrap_or(entry.node()).span());
    let mut record = Record::new(&entry.text("name"), origin);
    record.unknowable = database.lacks;
    let mut faults = Vec::new();
    for (key, path) in database.fields {
        match entry.field(path) {
            None => {}
            Some((_, Some(text))) if text == "Colorless" => {}
            Some((node, Some(text))) => record.set(*key, (database.to_text)(&text), Origin::Converted(node.span())),
            Some((_, None)) => {
                faults.push(format!("the \"{path}\" of this card is not text, a number or a list of them"));
            }
        }
    }
    (record, faults)
}

/// An id is the set, the number in the set, and the set's size: `ogn-056a-298`, `ven-197-star-166`, `ven-r01`.
fn identify(record: &mut Record, id: &str) -> (Option<CollectorNumber>, Edition) {
    let mut parts = id.split('-');
    let (set, place) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let Some(number) = CollectorNumber::parse(&format!("{set}-{place}")) else { return (None, Edition::Alternate) };
    let variant = place.rsplit(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
    record.set(Key::Id, format!("{number}{variant}"), record.origin().clone());
    let is_regular = variant.is_empty() && number.series.is_empty() && parts.next() != Some("star");
    (Some(number), if is_regular { Edition::Regular } else { Edition::Alternate })
}

/// Why an entry cannot be played as it stands. A superseded wording is the set's to refuse, in a file of any format.
#[derive(Clone, Copy)]
enum Doubt {
    Lacks(&'static str),
    /// Only a database that applies errata can be believed when it differs from the known wording.
    OtherWording,
}

fn doubt_wording(record: &Record, wording: Wording, database: &Database) -> Option<Doubt> {
    match wording {
        Wording::Current | Wording::Superseded => None,
        // The check of its header says that an Equipment needs what this format has no place for.
        Wording::Incomplete if record.unknowable.contains(&Key::Effect) && !record.get(Key::Text).is_empty() => None,
        Wording::Incomplete if record.get(Key::Text).is_empty() => Some(Doubt::Lacks("rules text")),
        Wording::Incomplete => Some(Doubt::Lacks("effect text")),
        Wording::Unknown => {
            (database.errata == Errata::Missing && record.kind == Kind::Card).then_some(Doubt::OtherWording)
        }
    }
}

impl Doubt {
    fn report(self, name: &Span, database: &Database) -> Diagnostic {
        let (card, source) = (name.text(), database.name);
        let (code, message) = match self {
            Self::Lacks(part) => (&codes::INCOMPLETE_SOURCE, format!("{source} has no {part} for {card}")),
            Self::OtherWording => (
                &codes::OUTDATED_WORDING,
                format!("this is not the current text of {card} as rift knows it, and {source} lacks errata"),
            ),
        };
        Diagnostic::new(code, name.clone(), message).help(rift_printed::CURE)
    }
}
