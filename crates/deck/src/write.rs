//! A deck as a list that reads back the same.

use rift_ir::Name;

use crate::Deck;

impl Deck {
    /// A heading for each part that has cards, and under it each name once, in the order of its first copy.
    pub fn to_list(&self) -> String {
        let parts = [
            ("Legend", self.legend.as_slice()),
            ("Additional Legends", &self.additional_legends),
            ("Champion", self.champion.as_slice()),
            ("MainDeck", &self.main),
            ("Battlefields", &self.battlefields),
            ("Runes", &self.runes),
            ("Sideboard", &self.sideboard),
        ];
        let part = |(heading, cards): (&str, &[Name])| {
            let lines: String = copies(cards).iter().map(|(name, count)| format!("{count} {name}\n")).collect();
            (!cards.is_empty()).then(|| format!("{heading}:\n{lines}"))
        };
        parts.into_iter().filter_map(part).collect::<Vec<_>>().join("\n")
    }
}

/// Each name with its number of copies, in the order of its first one.
pub fn copies(cards: &[Name]) -> Vec<(Name, usize)> {
    let mut found: Vec<(Name, usize)> = Vec::new();
    for &card in cards {
        match found.iter_mut().find(|(name, _)| *name == card) {
            Some((_, count)) => *count += 1,
            None => found.push((card, 1)),
        }
    }
    found
}
