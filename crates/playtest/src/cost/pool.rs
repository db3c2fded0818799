//! The cards that decks are built from and that a card is compared with.

use rift_compiler::set::{Entry, Set};
use rift_deck::{Bans, Catalog};
use rift_ir::{Card, CardType};

use super::features::{self, Features};
use super::synergy::{self, Synergy};
use crate::Error;
use crate::construction::Facts;

/// With fewer printed cards of a type than this, the set's own cards of that type are compared with too.
const ENOUGH_PRINTED: usize = 20;

/// Every loaded card that compiles, with what is known of it before any game.
#[derive(Debug)]
pub struct CardPool<'a> {
    pub(super) set: &'a Set,
    pub(super) cards: Vec<Known<'a>>,
}

#[derive(Debug)]
pub(super) struct Known<'a> {
    pub entry: &'a Entry,
    pub card: &'a Card,
    pub facts: Facts,
    pub features: Features,
    pub synergy: Synergy,
    pub is_printed: bool,
    pub is_banned: bool,
}

/// The cards whose costs say what is fair for another.
pub(super) struct Peers<'p, 'a> {
    /// The most similar first.
    pub cards: Vec<&'p Known<'a>>,
    pub are_printed: bool,
}

impl<'a> CardPool<'a> {
    /// Banned cards are left out of the decks that are built around other cards.
    pub fn new(set: &'a Set, bans: &Bans) -> Self {
        let is_meant = |entry: &&Entry| set.card(&entry.name()).is_some_and(|meant| std::ptr::eq(meant, *entry));
        let (entries, cards): (Vec<_>, Vec<_>) =
            set.cards().iter().filter(is_meant).filter_map(|entry| Some((entry, entry.card()?))).unzip();
        let banned = bans.cards(&Catalog::new(set));
        let studied = features::of_all(&cards, set).into_iter().zip(synergy::of_all(&cards, set));
        let known = entries.into_iter().zip(cards).zip(studied).map(|((entry, card), (features, synergy))| Known {
            entry,
            card,
            facts: Facts::of(card),
            features,
            synergy,
            is_printed: rift_printed::named(&card.name).is_some(),
            is_banned: banned.contains(&card.name),
        });
        Self { set, cards: known.collect() }
    }

    pub(super) fn find(&self, name: &str) -> Result<&Known<'a>, Error> {
        let unknown = || Error::unknown_card(name, self.set.cards().iter().map(Entry::name));
        let name = self.set.card(name).ok_or_else(unknown)?.name();
        self.cards.iter().find(|known| known.card.name == name).ok_or(Error::BrokenCard(name))
    }

    /// The other cards of its type that have a cost.
    pub(super) fn peers(&self, subject: &Known<'a>) -> Peers<'_, 'a> {
        let is_peer =
            |other: &&Known<'_>| other.is_not(subject) && other.kind().is_some_and(|it| subject.kind() == Some(it));
        let all = || self.cards.iter().filter(is_peer);
        let are_printed = all().filter(|it| it.is_printed).count() >= ENOUGH_PRINTED;
        let peers = all().filter(|it| it.is_printed || !are_printed);
        let mut peers: Vec<_> = peers.map(|it| (subject.features.similarity(&it.features), it)).collect();
        peers.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        Peers { cards: peers.into_iter().map(|(_, it)| it).collect(), are_printed }
    }
}

impl Known<'_> {
    /// The type by which it is compared, if it has a cost.
    pub(super) fn kind(&self) -> Option<CardType> {
        let kinds = [CardType::Unit, CardType::Gear, CardType::Spell];
        kinds.into_iter().find(|kind| self.card.types.contains(kind)).filter(|_| self.card.cost.is_some())
    }

    pub(super) fn is_not(&self, other: &Self) -> bool {
        self.card.name != other.card.name
    }

    pub(super) fn energy(&self) -> u32 {
        self.card.cost.as_ref().map_or(0, |cost| cost.energy)
    }

    pub(super) fn power(&self) -> usize {
        self.card.cost.as_ref().map_or(0, |cost| cost.power.len())
    }
}
