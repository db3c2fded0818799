//! Which part of the deck each listed card is in.

use rift_compiler::set::Entry;
use rift_ir::{CardType, Supertype, cite};
use rift_syntax::{Diagnostic, Key, Span, codes};

use crate::construction::MAIN_DECK;
use crate::legends;
use crate::list::{Item, Section};

/// Some copies of a card, in their part of the deck.
pub(crate) struct Copies<'a> {
    pub card: &'a Entry,
    pub count: usize,
    pub section: Section,
    pub span: Span,
}

/// A card's type settles its part, except among the Chosen Champion, the Main Deck and the sideboard.
pub(crate) fn place<'a>(items: &[Item<'a>], problems: &mut Vec<Diagnostic>) -> Vec<Copies<'a>> {
    let (mut placed, mut sizes) = (Vec::new(), [0; Section::Sideboard as usize + 1]);
    for Item { card, count, under, span } in items {
        let size = |section: Section| sizes[section as usize];
        // Without headings, a sideboard is what follows a finished deck.
        let is_finished =
            size(Section::Main) >= MAIN_DECK && size(Section::Runes) > 0 && size(Section::Battlefields) > 0;
        let follows_others = placed.last().is_some_and(|last: &Copies<'_>| last.section != Section::Main);
        let section = match (natural(card), *under) {
            (Section::Main, None) if is_finished && follows_others => Section::Sideboard,
            // Players keep their additional legends with the sideboard.
            (Section::Legend, Some(Section::AdditionalLegends | Section::Sideboard)) => Section::AdditionalLegends,
            (Section::Main, Some(section @ (Section::Champion | Section::Sideboard))) => section,
            // Lists often head the whole deck "Main" or "Deck", or go on after the legend with no further heading.
            (section, None | Some(Section::Main)) => section,
            (section, Some(Section::Legend)) if size(Section::Legend) > 0 => section,
            (section, Some(under)) if section == under => section,
            (section, Some(under)) => {
                let message = format!(
                    "{} is listed with the {}, but belongs with the {}",
                    card.name(),
                    under.words(),
                    section.words()
                );
                problems.push(
                    Diagnostic::new(&codes::WRONG_SECTION, span.clone(), message)
                        .about(&card.name())
                        .rule(cite::DECK_CONSTRUCTION),
                );
                section
            }
        };
        sizes[section as usize] += count;
        placed.push(Copies { card, count: *count, section, span: span.clone() });
    }
    legends::separate(&mut placed);
    if sizes[Section::Champion as usize] == 0 {
        choose_champion(&mut placed);
    }
    placed
}

fn natural(card: &Entry) -> Section {
    match card.header().types.first() {
        Some(CardType::Legend) => Section::Legend,
        Some(CardType::Rune) => Section::Runes,
        Some(CardType::Battlefield) => Section::Battlefields,
        Some(CardType::Unit | CardType::Spell | CardType::Gear) | None => Section::Main,
    }
}

/// A list that does not say has the first champion that fits as its Chosen Champion.
fn choose_champion(placed: &mut Vec<Copies<'_>>) {
    let Some(legend) = placed.iter().find(|copies| copies.section == Section::Legend).map(|copies| copies.card) else {
        return;
    };
    let fits = |copies: &&mut Copies<'_>| copies.section == Section::Main && can_be_chosen(copies.card, legend);
    if let Some(first) = placed.iter_mut().find(fits) {
        first.count -= 1;
        let chosen = Copies { card: first.card, count: 1, section: Section::Champion, span: first.span.clone() };
        placed.retain(|copies| copies.count > 0);
        placed.insert(0, chosen);
    }
}

/// 103.3.a.2. A champion is named "Tag, Title", which shows its champion tag among the others.
pub fn can_be_chosen(card: &Entry, legend: &Entry) -> bool {
    let header = card.header();
    let short_name = card.name().as_str().split_once(',').map(|(short, _)| short);
    let own_tag = header.tags.iter().find(|tag| Some(tag.as_str()) == short_name);
    let mut tags = header.tags.iter().filter(|tag| own_tag.is_none_or(|own| own == *tag));
    header.supertype == Some(Supertype::Champion) && tags.any(|tag| legend.header().tags.contains(tag))
}

pub(crate) fn lacks_supertype(card: &Entry) -> bool {
    card.definition().unknowable.contains(&Key::Supertype)
}
