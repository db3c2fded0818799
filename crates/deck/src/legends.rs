//! The legends that a card lets a deck have besides its starting one (103.1).

use std::collections::HashSet;
use std::ops::RangeInclusive;

use rift_compiler::set::Entry;
use rift_ir::{Ability, Rule, cite};
use rift_syntax::{Diagnostic, codes};

use crate::construction::{at, first_beyond};
use crate::list::Section;
use crate::sections::{Copies, can_be_chosen};

/// How many additional legends the deck has. Each card counts once, whether it is in the Main Deck or the sideboard.
/// `None` if a card does not compile, since it may allow any number.
fn allowed(placed: &[Copies<'_>]) -> Option<RangeInclusive<usize>> {
    let (mut seen, mut range) = (HashSet::new(), 0..=0);
    let cards = placed.iter().filter(|copies| copies.section != Section::AdditionalLegends);
    for copies in cards.filter(|copies| seen.insert(copies.card.name())) {
        for ability in &copies.card.card()?.abilities {
            if let Ability::Passive { rule: Rule::Legends { fewest, most } } = *ability {
                range = range.start() + fewest as usize..=range.end() + most as usize;
            }
        }
    }
    Some(range)
}

/// Of several legends that a list does not tell apart, the starting one is the first that has a champion in the deck.
pub(crate) fn separate(placed: &mut [Copies<'_>]) {
    let legends: Vec<_> = (0..placed.len()).filter(|index| placed[*index].section == Section::Legend).collect();
    if legends.len() < 2 || allowed(placed) == Some(0..=0) {
        return;
    }
    let with_champion_in = |section| {
        let fits = |legend: &Entry| placed.iter().any(|it| it.section == section && can_be_chosen(it.card, legend));
        legends.iter().copied().find(|index| fits(placed[*index].card))
    };
    let starting = with_champion_in(Section::Champion).or_else(|| with_champion_in(Section::Main));
    let starting = starting.unwrap_or(legends[0]);
    for index in legends.into_iter().filter(|index| *index != starting) {
        placed[index].section = Section::AdditionalLegends;
    }
}

/// They are not in the deck, so its Domain Identity does not bind them.
pub(crate) fn check(placed: &[Copies<'_>], problems: &mut Vec<Diagnostic>) {
    let of = |section| placed.iter().filter(move |copies| copies.section == section);
    if let Some((fewest, most)) = allowed(placed).map(RangeInclusive::into_inner) {
        let total: usize = of(Section::AdditionalLegends).map(|copies| copies.count).sum();
        let too_many = first_beyond(of(Section::AdditionalLegends), most).map(|beyond| match most {
            0 => (beyond, "no card in this deck lets it have additional legends".to_owned()),
            _ => (beyond, format!("this deck's cards allow at most {most} additional legends, and it has {total}")),
        });
        let too_few = of(Section::Legend).next().filter(|_| total < fewest).map(|legend| {
            (legend, format!("this deck's cards ask for at least {fewest} additional legends, and it has {total}"))
        });
        let fault = |(copies, message)| at(copies, &codes::WRONG_SIZE, message).rule(cite::DECK_BUILDING_CHOICES);
        problems.extend(too_many.or(too_few).map(fault));
    }
    let mut seen: HashSet<_> = of(Section::Legend).map(|copies| copies.card.name()).collect();
    for copies in of(Section::AdditionalLegends).filter(|copies| !seen.insert(copies.card.name()) || copies.count > 1) {
        let message = format!("a deck's legends must all be different, and it has {} twice", copies.card.name());
        problems.push(at(copies, &codes::TOO_MANY_COPIES, message).rule(cite::DECK_BUILDING_CHOICES));
    }
}
