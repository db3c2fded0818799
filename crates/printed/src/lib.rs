//! What is known of Riot's printed cards: their names, numbers, types, domains and tags, and fingerprints of their
//! wordings. Downloads are checked against it. It holds no card text, and `examples/printed_table.rs` writes it.

mod fingerprint;
mod number;

use std::sync::LazyLock;

pub use fingerprint::Fingerprint;
pub use number::{CollectorNumber, Release};
use rift_syntax::name_key;
use rustc_hash::FxHashMap;

/// What to do about a card whose text cannot be trusted.
pub const CURE: &str = "use RiftCombo's card file, which has the errata: data/cards.json in \
                        github.com/GermanAbuArab/RiftCombo. To play a wording of your own choice, write the card in \
                        a .rift file with \"errata: yes\"";

static CARDS: LazyLock<Vec<Card>> = LazyLock::new(|| {
    include_str!("../cards.tsv").lines().filter(|line| !line.starts_with('#')).filter_map(Card::parse).collect()
});

/// A row of the table. Its lists are separated by `, `.
#[derive(Debug)]
pub struct Card {
    pub name: &'static str,
    numbers: &'static str,
    /// With its supertype: `Champion Unit`.
    pub type_line: &'static str,
    pub domains: &'static str,
    pub tags: &'static str,
    current: &'static str,
    superseded: &'static str,
}

/// How a wording of a card stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wording {
    /// Today's, or one that means the same.
    Current,
    /// Errata have replaced it, or it is a known slip of a database.
    Superseded,
    /// It has no rules text, or no effect text, where the card has.
    Incomplete,
    Unknown,
}

/// Every printed card, in the order of its first printing.
pub fn all() -> &'static [Card] {
    &CARDS
}

/// The card with this name, in any letter case.
pub fn named(name: &str) -> Option<&'static Card> {
    static BY_NAME: LazyLock<FxHashMap<String, &Card>> =
        LazyLock::new(|| all().iter().map(|card| (name_key(card.name), card)).collect());
    BY_NAME.get(&name_key(name)).copied()
}

/// The card that has a printing with this number.
pub fn numbered(number: &CollectorNumber) -> Option<&'static Card> {
    static BY_NUMBER: LazyLock<FxHashMap<CollectorNumber, &Card>> =
        LazyLock::new(|| all().iter().flat_map(|card| card.numbers().map(move |number| (number, card))).collect());
    BY_NUMBER.get(number).copied()
}

impl Card {
    fn parse(line: &'static str) -> Option<Self> {
        let mut cells = line.split('\t');
        let [name, numbers, type_line, domains, tags, current, superseded] = std::array::from_fn(|_| cells.next());
        Some(Self {
            name: name?,
            numbers: numbers?,
            type_line: type_line?,
            domains: domains?,
            tags: tags?,
            current: current?,
            superseded: superseded.unwrap_or_default(),
        })
    }

    /// The numbers of its printings. The original's is first.
    pub fn numbers(&self) -> impl Iterator<Item = CollectorNumber> {
        self.numbers.split(", ").filter_map(CollectorNumber::parse)
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.split(", ").any(|own| own.eq_ignore_ascii_case(tag))
    }

    /// How this rules text and effect text stand.
    pub fn wording(&self, text: &str, effect: &str) -> Wording {
        let given = Fingerprint::of(text, effect);
        let listed = |list: &'static str| list.split(", ").filter_map(Fingerprint::parse);
        if listed(self.current).any(|current| current == given) {
            Wording::Current
        } else if listed(self.superseded).any(|superseded| superseded == given) {
            Wording::Superseded
        } else if listed(self.current).any(|current| given.lacks_part_of(current)) {
            Wording::Incomplete
        } else {
            Wording::Unknown
        }
    }

    /// Whether [`Self::wording`] is [`Wording::Superseded`]. It is quick for the many cards that never changed.
    pub fn has_superseded(&self, text: &str, effect: &str) -> bool {
        !self.superseded.is_empty() && self.wording(text, effect) == Wording::Superseded
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_read_and_is_found_by_its_name_and_numbers() {
        assert_eq!(all().len(), include_str!("../cards.tsv").lines().filter(|line| !line.starts_with('#')).count());
        for card in all() {
            assert_eq!(named(&card.name.to_uppercase()).map(|found| found.name), Some(card.name));
            assert!(card.numbers().next().is_some(), "{}", card.name);
            assert!(card.numbers().all(|number| numbered(&number).is_some_and(|found| found.name == card.name)));
        }
    }

    #[test]
    fn a_wording_is_told_by_its_fingerprint() {
        let print = |text, effect| &*Fingerprint::of(text, effect).to_string().leak();
        let row = format!("Club\tABC-001\tGear\t\t\t{}\t{}", print("Frolic.", "Nap."), print("Romp.", "Nap."));
        let card = Card::parse(row.leak()).unwrap();
        assert_eq!(card.wording("Frolic. (Have fun.)", "Nap."), Wording::Current);
        assert_eq!(card.wording("Romp.", "Nap."), Wording::Superseded);
        assert_eq!(card.wording("Frolic.", ""), Wording::Incomplete);
        assert_eq!(card.wording("Gambol.", "Nap."), Wording::Unknown);
    }
}
