//! When a passive of the first two layers is tried.

use rift_ir::{Change, Rule};

use super::{Class, Leaf, Reads};

/// The order in which passives are tried. Each applies to an object once, as soon as it can (478.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(crate) enum Round {
    Traits,
    Abilities,
    /// Those that depend on Might or keywords, and so on the other passives (481).
    Dependent,
}

impl Round {
    /// The class of the passives that are tried in it.
    pub fn class(self) -> Class {
        match self {
            Self::Traits => Class::GRANTS | Class::TRAITS,
            Self::Abilities => Class::GRANTS,
            Self::Dependent => Class::GRANTS | Class::DEPENDENT,
        }
    }
}

pub(super) fn round_of(leaf: &Leaf) -> Round {
    let is_trait = |change: &Change| {
        use Change::*;
        matches!(
            change,
            Copy { .. } | Tag { .. } | Named { .. } | Type { .. } | Domain { .. } | Control { .. } | SetMight { .. }
        )
    };
    match leaf.rule() {
        _ if leaf.reads.contains(Reads::LAYERED) => Round::Dependent,
        Some(Rule::Modify { changes, .. }) if changes.iter().any(is_trait) => Round::Traits,
        Some(Rule::Modify { changes, .. }) if changes.iter().any(|it| matches!(it, Change::Borrow { .. })) => {
            Round::Dependent
        }
        _ => Round::Abilities,
    }
}
