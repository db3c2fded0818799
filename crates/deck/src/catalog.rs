//! Finds a card by any of the ways that a list may name it.

use std::collections::HashMap;

use rift_compiler::set::{Entry, Set};
use rift_ir::{CardType, Domain};
use rift_printed::CollectorNumber;
use rift_syntax::{limits, name_key, nearest};

/// The cards that deck lists may name.
#[derive(Debug)]
pub struct Catalog<'a> {
    set: &'a Set,
    /// By [`loose`] spelling, and `None` where two cards share one.
    spellings: HashMap<String, Option<&'a Entry>>,
    numbers: HashMap<CollectorNumber, &'a Entry>,
}

impl<'a> Catalog<'a> {
    pub fn new(set: &'a Set) -> Self {
        let mut catalog = Self { set, spellings: HashMap::new(), numbers: HashMap::new() };
        for card in set.cards().iter().filter_map(|card| set.card(&card.name())) {
            for spelling in spellings(card) {
                let known = catalog.spellings.entry(loose(&spelling)).or_insert(Some(card));
                *known = known.filter(|known| known.name() == card.name());
            }
            catalog.numbers.extend(card.ids().iter().filter_map(|id| Some((CollectorNumber::parse(id)?, card))));
        }
        catalog
    }

    /// The card with this name, whatever its case, its punctuation and any note of its printing after it.
    pub(crate) fn named(&self, name: &str) -> Option<&'a Entry> {
        let find = |name: &str| self.set.card(name).or_else(|| *self.spellings.get(&loose(name))?);
        (name.len() <= 4 * limits::NAME_CHARS).then(|| find(name).or_else(|| find(without_printing(name))))?
    }

    /// The card with this number, or the one that it is known to be a reprint of.
    pub(crate) fn numbered(&self, number: &CollectorNumber) -> Option<&'a Entry> {
        let reprinted = || self.set.card(rift_printed::numbered(number)?.name);
        // Each set numbers its basic runes from R01, in the order of the domains.
        let basic_rune = || {
            let domain = Domain::ALL.get((number.number as usize).checked_sub(1)?).filter(|_| number.series == "R")?;
            self.set.card(&format!("{} Rune", domain.word()))
        };
        self.numbers.get(number).copied().or_else(reprinted).or_else(basic_rune)
    }

    /// Whether Riot has printed a card of this name, loaded or not.
    pub(crate) fn is_printed(name: &str) -> bool {
        let name = without_printing(name);
        let title = || rift_printed::named(name.split_once(", ")?.1).filter(|card| card.type_line == "Legend");
        rift_printed::named(name).or_else(title).is_some()
    }

    pub(crate) fn is_token(&self, name: &str) -> bool {
        self.set.token(name).is_some()
    }

    pub(crate) fn is_face(&self, name: &str) -> bool {
        self.set.face(name).is_some()
    }

    /// The name that was most likely meant: one that is spelt nearly so, or the only one that begins or ends so.
    pub(crate) fn suggestion(&self, name: &str) -> Option<String> {
        let names: Vec<_> = self.set.cards().iter().flat_map(spellings).collect();
        let name = name_key(without_printing(name));
        let has_part = |other: &&String| other.split(',').any(|part| name_key(part) == name);
        let mut partial = names.iter().filter(has_part);
        let only = partial.next().filter(|_| partial.next().is_none());
        only.cloned().or_else(|| nearest(&name, names.iter().map(String::as_str)).map(str::to_owned))
    }
}

/// A legend's name is its title, and lists put its champion first. They may also give a champion's tag in full, where
/// its name has only the last word.
fn spellings(card: &Entry) -> impl Iterator<Item = String> {
    let champions = if card.header().is(CardType::Legend) { &card.header().tags[..] } else { &[] };
    let titled = champions.iter().map(|champion| format!("{champion}, {}", card.name()));
    let in_full = card.header().tags.iter().filter_map(|tag| {
        let (short, title) = card.name().as_str().split_once(", ")?;
        tag.rsplit_once(' ').filter(|(_, last)| *last == short).map(|_| format!("{tag}, {title}"))
    });
    std::iter::once(card.name().to_string()).chain(titled).chain(in_full)
}

fn loose(name: &str) -> String {
    name_key(name).replace(|c: char| !c.is_alphanumeric(), "")
}

/// "Name (OGN) 123", "Name [OGN-123]", "Name OGN-123" and "Name - Starter" are all "Name".
fn without_printing(name: &str) -> &str {
    let name = name.split(['(', '[']).next().unwrap_or(name).trim_end();
    let numbered = name.rsplit_once(' ').filter(|(_, last)| CollectorNumber::parse(last).is_some());
    numbered.map_or(name, |(name, _)| name).trim_end_matches(" - Starter")
}
