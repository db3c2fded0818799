//! The rules of deck construction (103, 825).

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use rift_compiler::set::Entry;
use rift_ir::{Ability, Domain, Rule, Supertype, cite};
use rift_syntax::{Code, Diagnostic, codes};

use crate::legends;
use crate::list::{List, Section};
use crate::sections::{Copies, can_be_chosen, lacks_supertype};

pub(crate) const MAIN_DECK: usize = 40;
const COPIES: usize = 3;
const SIGNATURE_CARDS: usize = 3;

/// The sections that count towards a size, the size, and its rule.
const SIZES: [(&[Section], RangeInclusive<usize>, Option<&str>); 6] = [
    (&[Section::Legend], 1..=1, Some(cite::CHAMPION_LEGEND)),
    (&[Section::Champion], 1..=1, Some(cite::CHOSEN_CHAMPION)),
    (&[Section::Main, Section::Champion], MAIN_DECK..=usize::MAX, Some(cite::MAIN_DECK_SIZE)),
    (&[Section::Runes], 12..=12, Some(cite::RUNE_DECK_SIZE)),
    (&[Section::Battlefields], 3..=3, Some(cite::THREE_BATTLEFIELDS)),
    (&[Section::Sideboard], 0..=10, None),
];

pub(crate) fn check(placed: &[Copies<'_>], list: &List<'_>, problems: &mut Vec<Diagnostic>) {
    let mut seen = HashSet::new();
    let distinct: Vec<_> = placed.iter().filter(|copies| seen.insert(copies.card.name())).collect();
    problems.extend(SIZES.iter().filter_map(|(sections, size, rule)| wrong_size(placed, list, sections, size, *rule)));
    problems.extend(too_many_copies(placed));
    problems.extend(too_many_signatures(placed));
    legends::check(placed, problems);
    if let Some(legend) = placed.iter().find(|copies| copies.section == Section::Legend) {
        problems.extend(distinct.iter().filter_map(|copies| outside_identity(copies, legend)));
        problems.extend(distinct.iter().filter_map(|copies| foreign_signature(copies, legend)));
        problems.extend(placed.iter().filter_map(|copies| wrong_champion(copies, legend)));
    }
    for copies in distinct.iter().filter(|copies| copies.card.card().is_none()) {
        let message = format!("{} does not compile, so this deck cannot be played yet", copies.card.name());
        let cause = copies.card.diagnostics().iter().find(|fault| fault.is_error());
        let notes =
            cause.map(|cause| format!("{}: {}", cause.label.span.address(), cause.message)).into_iter().collect();
        let help = cause.and_then(|cause| cause.help.clone());
        problems.push(Diagnostic { notes, help, ..at(copies, &codes::UNPLAYABLE_CARD, message) });
    }
    if let Some(copies) = distinct.iter().find(|copies| lacks_supertype(copies.card)) {
        let file = copies.card.definition().span.file();
        let message = format!("{file} does not mark signature cards, so their limit was not checked");
        problems.push(Diagnostic::new(&codes::SOURCE_LACKS, copies.span.clone(), message));
    }
}

pub(crate) fn at(copies: &Copies<'_>, code: &'static Code, message: String) -> Diagnostic {
    Diagnostic::new(code, copies.span.clone(), message).about(&copies.card.name())
}

/// The first of these that brings their total above `most`.
pub(crate) fn first_beyond<'a, 'c>(
    mut all: impl Iterator<Item = &'a Copies<'c>>,
    most: usize,
) -> Option<&'a Copies<'c>> {
    let mut total = 0;
    all.find(|copies| {
        total += copies.count;
        total > most
    })
}

fn wrong_size(
    placed: &[Copies<'_>],
    list: &List<'_>,
    sections: &[Section],
    size: &RangeInclusive<usize>,
    rule: Option<&'static str>,
) -> Option<Diagnostic> {
    let (section, inside) = (sections[0], || placed.iter().filter(|copies| sections.contains(&copies.section)));
    let (total, least, most) = (inside().map(|copies| copies.count).sum::<usize>(), *size.start(), *size.end());
    let span = match first_beyond(inside(), most) {
        Some(copies) => &copies.span,
        None if total >= least || !list.is_whole => return None,
        None => {
            let heading = list.headings.iter().find(|(heading, _)| *heading == section).map(|(_, span)| span);
            heading.or_else(|| inside().next().map(|copies| &copies.span)).unwrap_or(&list.first_line)
        }
    };
    let message = match section {
        Section::Legend | Section::AdditionalLegends => format!("a deck has 1 legend, and this has {total}"),
        Section::Champion if total == 0 => {
            "this deck has no champion unit with its legend's tag to be its Chosen Champion".to_owned()
        }
        Section::Champion => format!("a deck has 1 Chosen Champion, and this has {total}"),
        Section::Main => {
            format!("a Main Deck has at least {least} cards with its Chosen Champion, and this has {total}")
        }
        Section::Runes => format!("a deck has {least} runes, and this has {total}"),
        Section::Battlefields => format!("a deck has {least} battlefields, and this has {total}"),
        Section::Sideboard => format!("a sideboard has at most {most} cards, and this has {total}"),
    };
    Some(Diagnostic { rule, ..Diagnostic::new(&codes::WRONG_SIZE, span.clone(), message) })
}

fn too_many_copies(placed: &[Copies<'_>]) -> Vec<Diagnostic> {
    let mut totals = HashMap::<_, usize>::new();
    placed.iter().for_each(|copies| *totals.entry(copies.card.name()).or_default() += copies.count);
    let mut so_far = HashMap::<_, usize>::new();
    let check = |copies: &Copies<'_>| {
        let (name, (most, rule)) = (copies.card.name(), copy_limit(copies)?);
        let before = so_far.insert(name, so_far.get(&name).unwrap_or(&0) + copies.count).unwrap_or(0);
        let message = format!("this deck has {} copies of {name}, and may have at most {most}", totals[&name]);
        (before <= most && before + copies.count > most)
            .then(|| Diagnostic { rule, ..at(copies, &codes::TOO_MANY_COPIES, message) })
    };
    placed.iter().filter_map(check).collect()
}

/// How many copies a deck may have, and by which rule.
fn copy_limit(copies: &Copies<'_>) -> Option<(usize, Option<&'static str>)> {
    let own_limit = |ability: &Ability| match ability {
        Ability::Keyword { rule: Some(rift_ir::KeywordRule::Unique), .. } => {
            Some(Some((1, Some(cite::UNIQUE_COPY_LIMIT))))
        }
        Ability::Passive { rule: Rule::Copies { limit } } => Some(limit.map(|limit| (limit as usize, None))),
        _ => None,
    };
    let abilities = copies.card.card().into_iter().flat_map(|card| &card.abilities);
    abilities.into_iter().find_map(own_limit).unwrap_or(match copies.section {
        Section::Legend | Section::AdditionalLegends | Section::Runes => None,
        Section::Battlefields => Some((1, Some(cite::BATTLEFIELD_COPY_LIMIT))),
        Section::Champion | Section::Main | Section::Sideboard => Some((COPIES, Some(cite::COPY_LIMIT))),
    })
}

fn is_signature(card: &Entry) -> bool {
    card.header().supertype == Some(Supertype::Signature)
}

fn too_many_signatures(placed: &[Copies<'_>]) -> Option<Diagnostic> {
    let all = || placed.iter().filter(|copies| copies.section != Section::Sideboard && is_signature(copies.card));
    let total: usize = all().map(|copies| copies.count).sum();
    let message = format!("this deck has {total} signature cards, and may have at most {SIGNATURE_CARDS}");
    Some(at(first_beyond(all(), SIGNATURE_CARDS)?, &codes::TOO_MANY_COPIES, message).rule(cite::SIGNATURE_LIMIT))
}

/// Whether a deck with this legend may have the card.
pub fn allows(legend: &Entry, card: &Entry) -> bool {
    foreign_domain(card, legend).is_none() && !is_foreign_signature(card, legend)
}

fn foreign_domain(card: &Entry, legend: &Entry) -> Option<Domain> {
    card.header().domains.iter().copied().find(|domain| !legend.header().domains.contains(domain))
}

fn is_foreign_signature(card: &Entry, legend: &Entry) -> bool {
    is_signature(card) && !card.header().tags.iter().any(|tag| legend.header().tags.contains(tag))
}

/// A card with no domain is in every Domain Identity (103.2.b.5).
fn outside_identity(copies: &Copies<'_>, legend: &Copies<'_>) -> Option<Diagnostic> {
    let identity = &legend.card.header().domains;
    let foreign = foreign_domain(copies.card, legend.card)?;
    let identity = identity.iter().map(|domain| domain.word()).collect::<Vec<_>>().join(" and ");
    let message = format!("{} has the domain {}, which the legend does not", copies.card.name(), foreign.word());
    let problem = at(copies, &codes::OUTSIDE_IDENTITY, message).labelled(foreign.word());
    (!matches!(copies.section, Section::Legend | Section::AdditionalLegends))
        .then(|| problem.related(legend.span.clone(), identity).rule(cite::DOMAIN_IDENTITY))
}

fn foreign_signature(copies: &Copies<'_>, legend: &Copies<'_>) -> Option<Diagnostic> {
    let message = format!("{} is another legend's signature card", copies.card.name());
    is_foreign_signature(copies.card, legend.card)
        .then(|| with_legend(copies, legend, message).rule(cite::SIGNATURE_TAG))
}

fn wrong_champion(copies: &Copies<'_>, legend: &Copies<'_>) -> Option<Diagnostic> {
    let message = format!("{} is not a champion unit with the legend's tag", copies.card.name());
    let is_wrong = copies.section == Section::Champion && !can_be_chosen(copies.card, legend.card);
    is_wrong.then(|| with_legend(copies, legend, message).rule(cite::CHAMPION_TAG))
}

fn with_legend(copies: &Copies<'_>, legend: &Copies<'_>, message: String) -> Diagnostic {
    let tags = legend.card.header().tags.iter().map(|tag| tag.as_str()).collect::<Vec<_>>().join(", ");
    at(copies, &codes::WRONG_CHAMPION, message).related(legend.span.clone(), format!("the legend's tag is {tags}"))
}
