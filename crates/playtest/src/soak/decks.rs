//! Random decks that follow the rules of deck construction (103), as far as the cards allow.

use fastrand::Rng;
use rift_engine::{CardId, Deck, Library};
use rift_ir::{Card, Name, Supertype};
use rustc_hash::FxHashSet;

use crate::construction::{BATTLEFIELDS, Facts, MAIN_DECK, RUNES, SIGNATURE_CARDS};
use crate::series::{Kit, Part};

const SIDEBOARD: usize = 4;
/// How many of a deck's different cards are drawn from those under test before any others are considered.
const PREFERRED: usize = 8;

/// The cards of a library, sorted by where they may go.
#[derive(Debug)]
pub(super) struct Builder {
    /// One for each legend, and last one that has no legend and takes any card.
    identities: Vec<Identity>,
    /// By card: the identities that allow it.
    homes: Vec<Vec<usize>>,
    /// By card.
    facts: Vec<Facts>,
}

/// The cards that may be played with one legend (103.2.b).
#[derive(Debug, Default)]
struct Identity {
    legend: Option<CardId>,
    champions: Vec<CardId>,
    main: Vec<CardId>,
    /// Those of `main` that are under test.
    preferred: Vec<CardId>,
    runes: Vec<CardId>,
    battlefields: Vec<CardId>,
}

impl Builder {
    pub(super) fn new(library: &Library, subjects: &[CardId]) -> Self {
        let cards: Vec<_> = library.index().cards().collect();
        let facts: Vec<_> = cards.iter().map(|(_, card)| Facts::of(card)).collect();
        let mut is_subject = vec![false; cards.len()];
        subjects.iter().for_each(|card| is_subject[card.index()] = true);
        let legends = cards.iter().filter(|(id, _)| facts[id.index()].part == Part::Legend);
        let mut builder = Self { identities: Vec::new(), homes: vec![Vec::new(); cards.len()], facts: Vec::new() };
        for legend in legends.map(Some).chain([None]) {
            let mut identity = Identity { legend: legend.map(|&(id, _)| id), ..Identity::default() };
            for &(id, card) in cards.iter().filter(|(_, card)| legend.is_none_or(|(_, legend)| fits(card, legend))) {
                match facts[id.index()].part {
                    Part::Legend if identity.legend == Some(id) => {}
                    Part::Legend => continue,
                    Part::Runes => identity.runes.push(id),
                    Part::Battlefields => identity.battlefields.push(id),
                    Part::Main => {
                        identity.main.push(id);
                        identity.preferred.extend(is_subject[id.index()].then_some(id));
                        identity
                            .champions
                            .extend(legend.filter(|(_, legend)| is_champion_of(card, legend)).map(|_| id));
                    }
                }
                builder.homes[id.index()].push(builder.identities.len());
            }
            builder.identities.push(identity);
        }
        Self { facts, ..builder }
    }

    /// A deck with `featured` in it. It has another legend than a teammate's, if there is one (491.8.h).
    pub(super) fn kit(&self, featured: CardId, teammates_legend: Option<CardId>, rng: &mut Rng) -> Kit {
        let mut homes: Vec<_> = self.homes[featured.index()].iter().map(|&home| &self.identities[home]).collect();
        rng.shuffle(&mut homes);
        let drawbacks = |it: &&Identity| (it.legend.is_none(), it.champions.is_empty(), it.legend == teammates_legend);
        let Some(identity) = homes.into_iter().min_by_key(drawbacks) else { return Kit::default() };
        let own = |part| (self.facts[featured.index()].part == part).then_some(featured);

        let champion = pick(&identity.champions, rng);
        let mut main = self.main_deck(identity, champion, own(Part::Main), rng);
        let sideboard = main.split_off(main.len().min(MAIN_DECK));
        let mut runes: Vec<_> = own(Part::Runes).into_iter().collect();
        runes.extend((runes.len()..RUNES).filter_map(|_| pick(&identity.runes, rng)));
        let mut battlefields = identity.battlefields.clone();
        rng.shuffle(&mut battlefields);
        battlefields.sort_by_key(|&card| card != featured);
        battlefields.truncate(BATTLEFIELDS);
        let cards =
            [&main, &sideboard, &runes, &battlefields].into_iter().flatten().chain(&champion).chain(&identity.legend);
        let legends = self.additional_legends(cards.copied(), identity.legend, rng);
        Kit { deck: Deck { legends, legend: identity.legend, champion, main, runes, battlefields }, sideboard }
    }

    /// As many as these cards allow (103.1).
    fn additional_legends(
        &self,
        cards: impl Iterator<Item = CardId>,
        own: Option<CardId>,
        rng: &mut Rng,
    ) -> Vec<CardId> {
        let allowing: FxHashSet<_> = cards.filter(|card| self.facts[card.index()].legends > 0).collect();
        if allowing.is_empty() {
            return Vec::new();
        }
        let mut legends: Vec<_> =
            self.identities.iter().filter_map(|it| it.legend).filter(|&it| Some(it) != own).collect();
        rng.shuffle(&mut legends);
        legends.truncate(allowing.iter().map(|card| self.facts[card.index()].legends).sum());
        legends
    }

    /// The Main Deck and then the sideboard. They are short if the legend has too few cards.
    fn main_deck(
        &self,
        identity: &Identity,
        champion: Option<CardId>,
        featured: Option<CardId>,
        rng: &mut Rng,
    ) -> Vec<CardId> {
        let mut others = identity.main.clone();
        rng.shuffle(&mut others);
        let preferred: Vec<_> = (0..PREFERRED).filter_map(|_| pick(&identity.preferred, rng)).collect();
        let mut cards = Vec::with_capacity(MAIN_DECK + SIDEBOARD);
        let mut signatures = 0;
        for card in featured.into_iter().chain(preferred).chain(others) {
            let Facts { copies, is_signature, .. } = self.facts[card.index()];
            let so_far = cards.iter().chain(&champion).filter(|&&other| other == card).count();
            let mut count = copies.saturating_sub(so_far).min(MAIN_DECK + SIDEBOARD - cards.len());
            if is_signature {
                count = count.min(SIGNATURE_CARDS - signatures);
                signatures += count;
            }
            cards.extend(std::iter::repeat_n(card, count));
            if cards.len() == MAIN_DECK + SIDEBOARD {
                break;
            }
        }
        cards
    }
}

/// Whether a built deck has all its parts, which makes it legal.
pub(super) fn is_whole(kit: &Kit) -> bool {
    let Deck { legends: _, legend, champion, main, runes, battlefields } = &kit.deck;
    legend.and(*champion).is_some() && (main.len(), runes.len(), battlefields.len()) == (MAIN_DECK, RUNES, BATTLEFIELDS)
}

/// 103.2.b, 103.3.d.2
fn fits(card: &Card, legend: &Card) -> bool {
    card.domains.iter().all(|domain| legend.domains.contains(domain))
        && (card.supertype != Some(Supertype::Signature) || card.tags.iter().any(|tag| legend.tags.contains(tag)))
}

/// 103.3.a.2. A champion's own tag is the one that its name starts with.
fn is_champion_of(card: &Card, legend: &Card) -> bool {
    let is_own = |tag: &Name| card.name.split_once(',').is_some_and(|(short, _)| short == tag.as_str());
    let mut tags = card.tags.iter().filter(|tag| is_own(tag) || !card.tags.iter().any(is_own));
    card.supertype == Some(Supertype::Champion) && tags.any(|tag| legend.tags.contains(tag))
}

fn pick(cards: &[CardId], rng: &mut Rng) -> Option<CardId> {
    (!cards.is_empty()).then(|| cards[rng.u32(..cards.len() as u32) as usize])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::example::{LIBRARY, read};
    use crate::series::cards_of;

    #[test]
    fn every_card_gets_a_deck_that_the_checker_accepts() {
        let cards: Vec<_> = LIBRARY.index().cards().map(|(id, _)| id).collect();
        let (builder, mut rng) = (Builder::new(&LIBRARY, &cards), Rng::with_seed(1));
        let section = |(heading, cards): (&str, &[CardId])| {
            let lines = cards.iter().map(|&card| format!("1 {}\n", LIBRARY.index().card(card).name));
            format!("{heading}:\n{}", lines.collect::<String>())
        };
        for &featured in &cards {
            let Kit { deck, sideboard } = builder.kit(featured, None, &mut rng);
            assert!(cards_of(&deck).any(|card| card == featured));
            let sections = [
                ("Legend", deck.legend.as_slice()),
                ("Additional Legends", &deck.legends),
                ("Champion", deck.champion.as_slice()),
                ("MainDeck", &deck.main),
                ("Runes", &deck.runes),
                ("Battlefields", &deck.battlefields),
                ("Sideboard", &sideboard),
            ];
            let problems = read(&sections.map(section).concat()).problems;
            assert_eq!(problems.iter().map(|problem| &problem.message).collect::<Vec<_>>(), [""; 0]);
        }
    }
}
