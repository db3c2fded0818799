//! Legal decks that suit a card. Nothing here reads that card's Energy cost.

use fastrand::Rng;
use rift_deck::{Deck, allows, can_be_chosen};
use rift_ir::{CardType, Name};

use super::pool::{CardPool, Known};
use crate::Error;
use crate::construction::{BATTLEFIELDS, COPIES, MAIN_DECK, RUNES, SIGNATURE_CARDS};
use crate::series::Part;

/// How many similar cards take turns in the place of the card.
const RIVALS: usize = 8;
/// How many of the cards that it asks for stay in the deck, however like it they are.
const PARTNERS: usize = 5;
/// The copies that a deck has room for: units that cost up to 2, 3, 4 and more, and then spells and gear.
const CURVE: [usize; 5] = [9, 6, 6, 6, 9];
/// How far chance moves a card in the order of preference, where a rare theme that it shares counts about 3.
const WHIM: f64 = 2.0;
/// What it counts for a legend that the card is its champion.
const OWN_LEGEND: f64 = 1.5;

/// A deck around a card, and the cards that could stand in that card's place. None of those is in it.
pub(super) struct Built {
    pub deck: Deck,
    pub rivals: Vec<Name>,
}

/// Why a legend has no deck. The later, the nearer it came.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lack {
    Legend,
    Champion,
    Runes,
    Battlefields,
    Cards,
    Rivals,
}

impl Lack {
    fn words(self) -> &'static str {
        match self {
            Self::Legend => "no legend allows it",
            Self::Champion => "no legend that allows it has a champion unit",
            Self::Runes => "no legend that allows it has runes",
            Self::Battlefields => "there are fewer than three battlefields",
            Self::Cards => "no legend that allows it has enough cards for a Main Deck",
            Self::Rivals => "no deck for it has room for another card of its type to compare it with",
        }
    }
}

impl<'a> CardPool<'a> {
    /// With `peers`, the most similar first, it has at least one rival.
    pub(super) fn build(
        &self,
        subject: &Known<'a>,
        peers: Option<&[&Known<'a>]>,
        rng: &mut Rng,
    ) -> Result<Built, Error> {
        let is_home = |legend: &&Known<'_>| match subject.facts.part {
            Part::Legend => !legend.is_not(subject),
            _ => legend.facts.part == Part::Legend && !legend.is_banned && allows(legend.entry, subject.entry),
        };
        let suits = |legend: &Known<'_>| {
            subject.synergy.with(&legend.synergy) + OWN_LEGEND * f64::from(can_be_chosen(subject.entry, legend.entry))
        };
        let mut legends = ranked(self.cards.iter().filter(is_home), suits, rng);
        // As the Chosen Champion it would have a place that no rival may take.
        legends
            .sort_by_cached_key(|legend| !self.beside(subject, legend).any(|it| can_be_chosen(it.entry, legend.entry)));
        let mut lack = Lack::Legend;
        for legend in legends {
            match self.with_legend(subject, legend, peers, rng) {
                Ok(built) => return Ok(built),
                Err(other) => lack = lack.max(other),
            }
        }
        Err(Error::NoDeck { card: subject.card.name, lack: lack.words() })
    }

    /// The other cards that the legend allows.
    fn beside<'p>(&'p self, subject: &Known<'a>, legend: &Known<'a>) -> impl Iterator<Item = &'p Known<'a>> {
        self.cards.iter().filter(move |it| it.is_not(subject) && !it.is_banned && allows(legend.entry, it.entry))
    }

    fn with_legend(
        &self,
        subject: &Known<'a>,
        legend: &Known<'a>,
        peers: Option<&[&Known<'a>]>,
        rng: &mut Rng,
    ) -> Result<Built, Lack> {
        let suits = |it: &Known<'_>| {
            let unmet = it.synergy.unmet_by(&[&subject.synergy, &legend.synergy]);
            let too_dear = f64::from(it.energy().saturating_sub(7));
            subject.synergy.with(&it.synergy) + 0.4 * legend.synergy.with(&it.synergy) - 0.25 * (unmet + too_dear)
        };
        let others = ranked(self.beside(subject, legend), suits, rng);
        let of = |part| std::iter::once(subject).chain(others.iter().copied()).filter(move |it| it.facts.part == part);

        let mut champions = others.iter().copied().chain([subject]).filter(|it| can_be_chosen(it.entry, legend.entry));
        let champion = champions.next().ok_or(Lack::Champion)?;
        let runes = runes(subject, &of(Part::Runes).collect::<Vec<_>>()).ok_or(Lack::Runes)?;
        let battlefields: Vec<_> = of(Part::Battlefields).take(BATTLEFIELDS).collect();
        if battlefields.len() < BATTLEFIELDS {
            return Err(Lack::Battlefields);
        }
        let is_wanted = |it: &&Known<'_>| it.is_not(subject) && subject.synergy.wants_from(&it.synergy) > 0.0;
        let partners: Vec<_> = of(Part::Main).filter(is_wanted).take(PARTNERS).chain([champion]).collect();
        let can_stand_in = |it: &&Known<'_>| {
            let is_plain = !it.facts.is_signature && it.facts.legends == 0 && it.facts.copies >= COPIES;
            is_plain
                && !it.is_banned
                && partners.iter().all(|partner| it.is_not(partner))
                && allows(legend.entry, it.entry)
        };
        let mut rivals: Vec<_> = peers.unwrap_or_default().iter().copied().filter(can_stand_in).take(RIVALS).collect();
        let main = loop {
            let spare = of(Part::Main).filter(|it| rivals.iter().all(|rival| rival.is_not(it)));
            match main_deck(subject, champion, &spare.collect::<Vec<_>>()) {
                Some(main) => break main,
                None => rivals.pop().ok_or(Lack::Cards)?,
            };
        };
        if peers.is_some() && rivals.is_empty() {
            return Err(Lack::Rivals);
        }

        let mut distinct: Vec<_> = main.iter().chain(&battlefields).copied().chain([legend, champion]).collect();
        distinct.sort_by_key(|it| it.card.name);
        distinct.dedup_by_key(|it| it.card.name);
        let further =
            self.cards.iter().filter(|it| it.facts.part == Part::Legend && !it.is_banned && it.is_not(legend));
        let mut additional_legends = ranked(further, |_| 0.0, rng);
        additional_legends.truncate(distinct.iter().map(|it| it.facts.legends).sum());
        let names = |cards: &[&Known<'_>]| cards.iter().map(|it| it.card.name).collect();
        let deck = Deck {
            legend: Some(legend.card.name),
            additional_legends: names(&additional_legends),
            champion: Some(champion.card.name),
            main: names(&main),
            runes,
            battlefields: names(&battlefields),
            sideboard: Vec::new(),
        };
        Ok(Built { deck, rivals: names(&rivals) })
    }
}

/// The best first, give or take a whim.
fn ranked<'p, 'a>(
    cards: impl Iterator<Item = &'p Known<'a>>,
    worth: impl Fn(&Known<'a>) -> f64,
    rng: &mut Rng,
) -> Vec<&'p Known<'a>> {
    let mut cards: Vec<_> = cards.map(|card| (worth(card) + WHIM * rng.f64(), card)).collect();
    cards.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    cards.into_iter().map(|(_, card)| card).collect()
}

/// Equal shares of a plain rune of each domain, and of the subject if that is a rune.
fn runes(subject: &Known<'_>, allowed: &[&Known<'_>]) -> Option<Vec<Name>> {
    let mut kinds: Vec<_> = allowed.iter().filter(|it| !it.is_not(subject) || it.card.abilities.is_empty()).collect();
    kinds.sort_by_key(|it| &it.card.domains);
    kinds.dedup_by_key(|it| &it.card.domains);
    (0..RUNES).map(|nth| Some(kinds.get(nth * kinds.len() / RUNES)?.card.name)).collect()
}

/// The subject, and then the first of `cards` that fit the curve. Any others fill what is left.
fn main_deck<'p, 'a>(subject: &Known<'a>, champion: &Known<'a>, cards: &[&'p Known<'a>]) -> Option<Vec<&'p Known<'a>>> {
    let (mut main, mut room) = (Vec::<&Known<'_>>::new(), CURVE);
    let mut add = |card: &'p Known<'a>, most: usize| {
        let held = main.iter().filter(|it| !it.is_not(card)).count() + usize::from(!champion.is_not(card));
        let signatures = main.iter().filter(|it| it.facts.is_signature).count();
        let allowed = if card.facts.is_signature { SIGNATURE_CARDS - signatures } else { MAIN_DECK };
        let count = card.facts.copies.saturating_sub(held).min(most).min(allowed).min(MAIN_DECK - main.len());
        main.extend(std::iter::repeat_n(card, count));
        count
    };
    for &card in cards {
        if card.is_not(subject) {
            let is_unit = card.card.types.contains(&CardType::Unit);
            let room = &mut room[if is_unit { card.energy().clamp(2, 5) as usize - 2 } else { CURVE.len() - 1 }];
            *room -= add(card, COPIES.min(*room));
        } else {
            add(card, COPIES - usize::from(!champion.is_not(card)));
        }
    }
    cards.iter().filter(|card| card.is_not(subject)).for_each(|card| _ = add(card, MAIN_DECK));
    main.sort_by_key(|it| (it.is_not(subject), it.is_not(subject).then(|| (it.kind(), it.energy())), it.card.name));
    (main.len() == MAIN_DECK).then_some(main)
}
