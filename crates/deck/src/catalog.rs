//! Finds a card by any of the ways that a list may name it.

use std::collections::HashMap;

use rift_compiler::set::{Entry, Set};
use rift_ir::CardType;
use rift_syntax::{limits, name_key, nearest};

/// The cards that deck lists may name.
#[derive(Debug)]
pub struct Catalog<'a> {
    set: &'a Set,
    /// By [`loose`] spelling, and `None` where two cards share one.
    spellings: HashMap<String, Option<&'a Entry>>,
    numbers: HashMap<Number, &'a Entry>,
}

/// A collector number, without the letter or the suffix that tells printings apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Number {
    pub set: String,
    /// A letter before the digits, as runes and tokens have.
    pub series: String,
    pub number: u32,
}

impl<'a> Catalog<'a> {
    pub fn new(set: &'a Set) -> Self {
        let mut catalog = Self { set, spellings: HashMap::new(), numbers: HashMap::new() };
        for card in set.cards().iter().filter_map(|card| set.card(&card.name())) {
            for spelling in spellings(card) {
                let known = catalog.spellings.entry(loose(&spelling)).or_insert(Some(card));
                *known = known.filter(|known| known.name() == card.name());
            }
            catalog.numbers.extend(card.ids().iter().filter_map(|id| Some((Number::parse(id)?, card))));
        }
        catalog
    }

    /// The card with this name, whatever its case, its punctuation and any note of its printing after it.
    pub(crate) fn named(&self, name: &str) -> Option<&'a Entry> {
        let find = |name: &str| self.set.card(name).or_else(|| *self.spellings.get(&loose(name))?);
        (name.len() <= 4 * limits::NAME_CHARS).then(|| find(name).or_else(|| find(without_printing(name))))?
    }

    pub(crate) fn numbered(&self, number: &Number) -> Option<&'a Entry> {
        self.numbers.get(number).copied()
    }

    pub(crate) fn is_token(&self, name: &str) -> bool {
        self.set.token(name).is_some()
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

/// A legend's name is its title, and lists put its champion first.
fn spellings(card: &Entry) -> impl Iterator<Item = String> {
    let champions = if card.header().is(CardType::Legend) { &card.header().tags[..] } else { &[] };
    let titled = champions.iter().map(|champion| format!("{champion}, {}", card.name()));
    std::iter::once(card.name().to_string()).chain(titled)
}

fn loose(name: &str) -> String {
    name_key(name).replace(|c: char| !c.is_alphanumeric(), "")
}

/// "Name (OGN) 123", "Name [OGN-123]", "Name OGN-123" and "Name - Starter" are all "Name".
fn without_printing(name: &str) -> &str {
    let name = name.split(['(', '[']).next().unwrap_or(name).trim_end();
    let numbered = name.rsplit_once(' ').filter(|(_, last)| Number::parse(last).is_some());
    numbered.map_or(name, |(name, _)| name).trim_end_matches(" - Starter")
}

impl Number {
    /// Reads `OGN-007`, `ogn-007a`, `OGN-007/298` and Tabletop Simulator's `OGN-007-1`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = text.split(['-', '/']);
        let is_set = |set: &&str| set.len() <= 5 && set.starts_with(char::is_alphabetic) && !set.contains(' ');
        let (set, rest) = (parts.next().filter(is_set)?, parts.next()?);
        let (series, rest) = rest.split_at(rest.find(|c: char| c.is_ascii_digit())?);
        let digits = rest.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '*');
        let is_plain = series.len() <= 2 && rest.len() <= digits.len() + 1;
        let number = digits.parse().ok().filter(|_| is_plain && parts.all(|part| part.parse::<u32>().is_ok()))?;
        Some(Self { set: set.to_uppercase(), series: series.to_uppercase(), number })
    }
}

impl std::fmt::Display for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}-{}{:03}", self.set, self.series, self.number)
    }
}
