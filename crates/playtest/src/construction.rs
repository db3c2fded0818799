//! What building a deck has to respect (103).

use rift_ir::{Ability, Card, Rule, Supertype};

use crate::series::Part;

/// Without the Chosen Champion.
pub(crate) const MAIN_DECK: usize = 39;
pub(crate) const RUNES: usize = 12;
pub(crate) const BATTLEFIELDS: usize = 3;
pub(crate) const COPIES: usize = 3;
/// 103.3.d
pub(crate) const SIGNATURE_CARDS: usize = 3;

#[derive(Debug)]
pub(crate) struct Facts {
    pub part: Part,
    pub copies: usize,
    pub is_signature: bool,
    /// How many additional legends it lets its deck have.
    pub legends: usize,
}

impl Facts {
    pub(crate) fn of(card: &Card) -> Self {
        let limit = |ability: &Ability| match ability {
            Ability::Keyword { rule: Some(rift_ir::KeywordRule::Unique), .. } => Some(1),
            Ability::Passive { rule: Rule::Copies { limit } } => Some(limit.map_or(4 * COPIES, |limit| limit as usize)),
            _ => None,
        };
        let legends = |ability: &Ability| match ability {
            Ability::Passive { rule: Rule::Legends { most, .. } } => Some(*most as usize),
            _ => None,
        };
        Self {
            legends: card.abilities.iter().filter_map(legends).sum(),
            part: Part::of(&card.types),
            copies: card.abilities.iter().find_map(limit).unwrap_or(COPIES),
            is_signature: card.supertype == Some(Supertype::Signature),
        }
    }
}
