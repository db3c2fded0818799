//! Another version of a deck.

use rift_compiler::set::{Entry, Set};
use rift_deck::Deck;
use rift_engine::Library;
use rift_ir::Name;

use super::{Entrant, Variant};
use crate::Error;
use crate::series::{Kit, Part};

/// A change to a deck.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Swap {
    /// Every copy of one card becomes another, which need not be legal in the deck.
    Card {
        /// A name in any letter case.
        old: String,
        /// A name in any letter case.
        new: String,
    },
    /// The whole deck of an entrant becomes another.
    Deck {
        /// The entrant's name.
        old: String,
        /// What the report calls the new deck.
        name: String,
        /// The new deck.
        new: Deck,
    },
}

/// A deck with swaps made.
pub(super) struct Changed {
    entrant: usize,
    deck: Deck,
    /// Each old card with its new one.
    cards: Vec<(Name, Name)>,
    changes: Vec<String>,
}

pub(super) fn apply(set: &Set, entrants: &[Entrant], swaps: &[Swap]) -> Result<Option<Changed>, Error> {
    let Some(first) = swaps.first() else { return Ok(None) };
    let (Swap::Card { old, .. } | Swap::Deck { old, .. }) = first;
    let entrant = match first {
        Swap::Card { .. } => {
            let old = find(set, old)?.name();
            entrants.iter().position(|entrant| entrant.deck.cards().any(|card| card == old))
        }
        Swap::Deck { .. } => entrants.iter().position(|entrant| entrant.name == *old),
    };
    let entrant = entrant.ok_or_else(|| Error::NotInDeck(old.clone()))?;
    let mut changed = Changed { entrant, deck: entrants[entrant].deck.clone(), cards: Vec::new(), changes: Vec::new() };
    for swap in swaps {
        match swap {
            Swap::Card { old, new } => changed.swap_card(&entrants[entrant], find(set, old)?, find(set, new)?)?,
            Swap::Deck { old, .. } if *old != entrants[entrant].name => {
                return Err(Error::SwapsInTwoDecks { deck: entrants[entrant].name.clone(), old: old.clone() });
            }
            Swap::Deck { old, name, new } => {
                changed.deck = new.clone();
                changed.changes.push(format!("{old} → {name}"));
            }
        }
    }
    Ok(Some(changed))
}

fn find<'a>(set: &'a Set, name: &str) -> Result<&'a Entry, Error> {
    set.card(name).ok_or_else(|| Error::unknown_card(name, set.cards().iter().map(Entry::name)))
}

impl Changed {
    fn swap_card(&mut self, entrant: &Entrant, old: &Entry, new: &Entry) -> Result<(), Error> {
        let is_same_part = Part::of(&old.header().types) == Part::of(&new.header().types);
        let (old, new) = (old.name(), new.name());
        if !is_same_part {
            return Err(Error::WrongKindOfCard { old, new });
        }
        if self.deck.cards().all(|card| card != old) {
            return Err(Error::SwapsInTwoDecks { deck: entrant.name.clone(), old: old.to_string() });
        }
        let Deck { legend, additional_legends, champion, main, runes, battlefields, sideboard } = &mut self.deck;
        let piles = [main, runes, battlefields, sideboard, additional_legends].into_iter().flatten();
        legend.iter_mut().chain(champion).chain(piles).filter(|card| **card == old).for_each(|card| *card = new);
        self.cards.push((old, new));
        self.changes.push(format!("{old} → {new}"));
        Ok(())
    }

    /// Adds its cards to those of a library. Bots deal hidden cards in the library's order, so a new card goes next to
    /// its old one: then a swap that changes nothing gives the very same games.
    pub(super) fn list_new_cards(&self, names: &mut Vec<Name>) {
        for &(old, new) in &self.cards {
            let place = names.iter().position(|&name| name == old).map_or(names.len(), |index| index + 1);
            names.insert(place, new);
        }
        names.extend(self.deck.cards());
    }

    pub(super) fn into_variant(self, library: &Library) -> Result<Variant, Error> {
        Ok(Variant { entrant: self.entrant, kit: Kit::new(&self.deck, library)?, changes: self.changes })
    }
}
