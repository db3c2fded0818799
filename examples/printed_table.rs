//! Writes `crates/printed/cards.tsv`, the table that downloads are checked against:
//!
//! ```sh
//! cargo run --example printed_table -- CURRENT OTHER...
//! ```
//!
//! `CURRENT` has every printed card as it is today. The other files, in any format, give the numbers of reprints and
//! other wordings. A wording is superseded unless it compiles to the same IR as today's, or a database that applies
//! errata still has it.
#![allow(clippy::disallowed_methods, reason = "this reads the card files and writes the table")]

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::{Path, PathBuf};

use rift_compiler::set::{Entry, Set};
use rift_compiler::text::{CardText, compile_card};
use rift_printed::{CollectorNumber, Fingerprint, Release};
use rift_syntax::{Definition, Errata, Key, Kind};

const HEADING: &str = "# Written by examples/printed_table.rs.\n\
                       # name\tnumbers\ttype\tdomains\ttags\tcurrent wordings\tsuperseded wordings\n";

#[derive(Default)]
struct Row {
    numbers: BTreeSet<(Release, CollectorNumber)>,
    current: BTreeSet<Fingerprint>,
    others: BTreeSet<Fingerprint>,
    /// Wordings that differ from today's in a database that applies errata.
    standing: BTreeSet<Fingerprint>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let current = paths.get(..1).ok_or("name the file of today's cards, and then any downloads")?;
    let set = Set::new(&rift_disk::load(current, &[])?);
    let mut rows = BTreeMap::<&str, Row>::new();
    for (_, file) in rift_disk::load(&paths, &[])? {
        for printing in file.definitions.iter().filter(|definition| definition.kind == Kind::Card) {
            match set.card(printing.name.text()) {
                Some(card) => rows.entry(card.name().as_str()).or_default().add(printing, card, &set),
                None => eprintln!("{} is not among today's cards", printing.name.text()),
            }
        }
    }
    let mut rows: Vec<_> = rows.iter().filter_map(|(name, row)| Some((set.card(name)?, row))).collect();
    rows.sort_by_key(|(_, row)| row.numbers.first());
    let table: String = rows.iter().map(|(card, row)| row.line(card)).collect();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/printed/cards.tsv");
    rift_disk::write_atomically(&path, [HEADING, &table].concat().as_bytes())?;
    let changed = rows.iter().filter(|(_, row)| row.superseded().next().is_some()).count();
    println!("Wrote {} cards, of which {changed} have a superseded wording.", rows.len());
    Ok(())
}

impl Row {
    fn add(&mut self, printing: &Definition, card: &Entry, set: &Set) {
        let numbers = printing.text(Key::Id).split(", ").filter_map(CollectorNumber::parse);
        let numbers = numbers.map(|number| (number.release(), number));
        self.numbers.extend(numbers.filter(|(release, _)| *release != Release::Promotion));

        let today = card.text();
        let (text, effect) = (printing.text(Key::Text), printing.text(Key::Effect));
        let is_part = (text.is_empty() && !today.text.is_empty()) || (effect.is_empty() && !today.effect.is_empty());
        let fingerprint = Fingerprint::of(text, effect);
        if is_part || self.current.contains(&fingerprint) {
            return;
        }
        let meaning = |text| compile_card(&text, set.vocabulary()).ok().map(|it| (it.abilities, it.effect));
        let means_the_same =
            || meaning(CardText { text, effect, ..card.text() }).is_some_and(|it| Some(it) == meaning(card.text()));
        if fingerprint == Fingerprint::of(today.text, today.effect) || means_the_same() {
            self.current.insert(fingerprint);
        } else if printing.printing.is_some_and(|it| it.errata == Errata::Applied) {
            eprintln!("{} differs in {}, which has errata: is it newer?", card.name(), printing.span.file());
            self.standing.insert(fingerprint);
        } else {
            self.others.insert(fingerprint);
        }
    }

    fn superseded(&self) -> impl Iterator<Item = &Fingerprint> {
        self.others.difference(&self.standing)
    }

    fn line(&self, card: &Entry) -> String {
        fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
            items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
        }
        let header = card.header();
        let cells = [
            card.name().to_string(),
            list(self.numbers.iter().map(|(_, number)| number)),
            header.type_line(),
            list(header.domains.iter().map(|domain| domain.word())),
            list(&header.tags),
            list(&self.current),
            list(self.superseded()),
        ];
        cells.join("\t").trim_end().to_owned() + "\n"
    }
}
