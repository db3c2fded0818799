//! Random decks of a usual shape, so that the weights owe nothing to any real list.

use fastrand::Rng;
use rift_engine::{CardId, Deck, Library};
use rift_ir::{Card, CardType, Supertype};

/// Of so many cards for the Main Deck, in the order of their names, one is kept out of the fitting.
const HELD_OUT: usize = 4;
const MAIN_DECK: usize = 39;

/// Which cards a Main Deck is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Fitted,
    HeldOut,
}

pub struct Dealer<'l> {
    all: Vec<(CardId, &'l Card)>,
    main: Vec<(CardId, &'l Card)>,
}

impl<'l> Dealer<'l> {
    pub fn new(library: &'l Library, part: Part) -> Self {
        let mut all: Vec<_> = library.index().cards().collect();
        all.sort_by_key(|(_, card)| card.name.as_str());
        let is_main =
            |card: &Card| [CardType::Unit, CardType::Spell, CardType::Gear].iter().any(|it| card.types.contains(it));
        let numbered = all.iter().filter(|(_, card)| is_main(card)).enumerate();
        let main =
            numbered.filter(|(nth, _)| (nth % HELD_OUT == 0) == (part == Part::HeldOut)).map(|(_, it)| *it).collect();
        Self { all, main }
    }

    /// Its cards are in its legend's domains. It is not held to the other rules of deck construction.
    pub fn deck(&self, rng: &mut Rng) -> Deck {
        let of_type = |is| self.all.iter().filter(move |(_, card)| card.types.contains(&is));
        let (legend, identity) = pick(of_type(CardType::Legend), rng).expect("the cards have no legend");
        let shares_tag = |card: &Card| card.tags.iter().any(|tag| identity.tags.contains(tag));
        let fits = |card: &Card| {
            card.domains.iter().all(|domain| identity.domains.contains(domain))
                && (card.supertype != Some(Supertype::Signature) || shares_tag(card))
        };
        let mut cards: Vec<_> = self.main.iter().filter(|(_, card)| fits(card)).collect();
        let champions = || cards.iter().copied().filter(|(_, card)| card.supertype == Some(Supertype::Champion));
        let champion = pick(champions().filter(|(_, card)| shares_tag(card)), rng).or_else(|| pick(champions(), rng));

        // Real decks lean to cheap cards, each in its own measure.
        let (lean, units) = (rng.u32(0..=2), rng.u32(16..=28) as usize);
        rng.shuffle(&mut cards);
        cards
            .sort_by_cached_key(|(_, card)| rng.u32(..60) + lean * card.cost.as_ref().map_or(0, |it| it.energy.max(2)));
        let mut main = Vec::new();
        for (is_unit, size) in [(true, units), (false, MAIN_DECK)] {
            let kind = cards.iter().filter(|(_, card)| card.types.contains(&CardType::Unit) == is_unit);
            let copies = kind.flat_map(|(id, _)| std::iter::repeat_n(*id, rng.u32(2..=3) as usize));
            main.extend(copies.take(size - main.len()));
        }
        let rune = |domain| of_type(CardType::Rune).find(|(_, card)| card.domains == [domain]).map(|(id, _)| *id);
        Deck {
            legend: Some(legend),
            legends: Vec::new(),
            champion: champion.map(|(id, _)| id),
            main,
            runes: identity.domains.iter().cycle().take(12).filter_map(|&domain| rune(domain)).collect(),
            battlefields: pick(of_type(CardType::Battlefield), rng).map(|(id, _)| id).into_iter().collect(),
        }
    }
}

fn pick<'a, T: Copy + 'a>(among: impl Iterator<Item = &'a T>, rng: &mut Rng) -> Option<T> {
    let among: Vec<_> = among.collect();
    (!among.is_empty()).then(|| *among[rng.u32(..among.len() as u32) as usize])
}
