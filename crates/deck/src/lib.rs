//! Reads deck lists as players paste them, and checks them against the rules of deck construction (103).

mod bans;
mod catalog;
mod code;
mod construction;
mod legends;
mod list;
mod sections;
mod write;

use std::sync::Arc;

pub use bans::{Bans, BansError, Format};
pub use catalog::Catalog;
pub use construction::allows;
use list::Section;
use rift_ir::Name;
use rift_syntax::{Diagnostic, Source, Span, codes};
pub use sections::can_be_chosen;
pub use write::copies;

/// The cards of a deck, with a name for each copy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck {
    pub legend: Option<Name>,
    /// Those that a card lets the deck have besides (103.1). They start in no zone.
    pub additional_legends: Vec<Name>,
    pub champion: Option<Name>,
    /// Without the copy that is the Chosen Champion.
    pub main: Vec<Name>,
    pub runes: Vec<Name>,
    pub battlefields: Vec<Name>,
    pub sideboard: Vec<Name>,
}

/// A deck list, with what is wrong with it.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The cards that were recognised.
    pub deck: Deck,
    /// In the order of their lines.
    pub problems: Vec<Diagnostic>,
    /// Where the list names each card.
    pub mentions: Vec<(Name, Span)>,
}

/// Reads a list, Tabletop Simulator codes or a Piltover Archive deck code.
pub fn read(source: &Arc<Source>, catalog: &Catalog<'_>) -> Reading {
    let mut problems = Vec::new();
    let list = list::parse(source, catalog, &mut problems);
    let placed = sections::place(&list.items, &mut problems);
    construction::check(&placed, &list, &mut problems);
    problems.sort_by_key(|problem| problem.label.span.order());

    let names = |section| {
        let copies = placed.iter().filter(move |copies| copies.section == section);
        copies.flat_map(|copies| std::iter::repeat_n(copies.card.name(), copies.count))
    };
    let deck = Deck {
        legend: names(Section::Legend).next(),
        additional_legends: names(Section::AdditionalLegends).collect(),
        champion: names(Section::Champion).next(),
        main: names(Section::Champion).skip(1).chain(names(Section::Main)).collect(),
        runes: names(Section::Runes).collect(),
        battlefields: names(Section::Battlefields).collect(),
        sideboard: names(Section::Sideboard).collect(),
    };
    let mentions = placed.iter().map(|copies| (copies.card.name(), copies.span.clone())).collect();
    Reading { deck, problems, mentions }
}

impl Deck {
    /// Every copy, the sideboard and the additional legends included.
    pub fn cards(&self) -> impl Iterator<Item = Name> {
        let piles = [&self.main, &self.runes, &self.battlefields, &self.sideboard, &self.additional_legends];
        self.legend.into_iter().chain(self.champion).chain(piles.into_iter().flatten().copied())
    }
}

impl Reading {
    /// Whether it obeys the rules of deck construction.
    pub fn is_legal(&self) -> bool {
        !self.problems.iter().any(Diagnostic::is_error)
    }

    /// The problems that keep it from being played even as an unfinished deck: lines that were not understood, and
    /// cards that do not compile.
    pub fn obstacles(&self) -> impl Iterator<Item = &Diagnostic> {
        let fatal = [&codes::BAD_DECK_LINE, &codes::UNKNOWN_CARD, &codes::UNPLAYABLE_CARD].map(|code| code.id);
        self.problems.iter().filter(move |problem| fatal.contains(&problem.code.id))
    }
}
