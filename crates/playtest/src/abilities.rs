//! The abilities that a game's tally can show to have been used.

use rift_compiler::set::Entry;
use rift_ir::{Ability, Card};

/// An ability of a library's card, by its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AbilityId(usize);

impl AbilityId {
    pub(crate) fn of(ability: &Ability) -> Self {
        Self(std::ptr::from_ref(ability).addr())
    }
}

/// The abilities that can fire, with their text. `card` is a library's copy of the entry's.
pub(crate) fn that_fire(entry: &Entry, card: &Card) -> Vec<(AbilityId, String)> {
    let Some(notes) = entry.notes() else { return Vec::new() };
    let fields =
        [(&card.abilities, &notes.abilities, entry.text().text), (&card.effect, &notes.effect, entry.text().effect)];
    let mut found = Vec::new();
    for (abilities, spans, text) in fields {
        for (ability, span) in abilities.iter().zip(spans).filter(|(ability, _)| can_fire(ability)) {
            let words: Vec<_> = text.get(span.clone()).unwrap_or(text).split_whitespace().collect();
            found.push((AbilityId::of(ability), words.join(" ")));
        }
    }
    found
}

/// A passive is always on, and so never fires.
fn can_fire(ability: &Ability) -> bool {
    match ability {
        Ability::Passive { .. } => false,
        Ability::Keyword { expansion, .. } => expansion.iter().any(can_fire),
        Ability::While { abilities, otherwise, .. } => abilities.iter().chain(otherwise).any(can_fire),
        Ability::Instructions { .. }
        | Ability::Triggered { .. }
        | Ability::Activated { .. }
        | Ability::Replacement { .. } => true,
    }
}
