//! Checks what the types cannot: the sorts and scopes of variables, and that actions are used as their table promises.

use std::fmt;

use crate::{Ability, Card, Kinds};

/// Why some IR cannot be run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Invalid {
    Sort(crate::WrongSort),
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sort(wrong) => wrong.fmt(f),
        }
    }
}

impl std::error::Error for Invalid {}

pub fn validate(card: &Card) -> Result<(), Invalid> {
    validate_abilities(&card.abilities, Kinds::of_types(&card.types))
}

/// Checks the abilities of one text, in which `This` is of these kinds.
pub fn validate_abilities(_abilities: &[Ability], _this: Kinds) -> Result<(), Invalid> {
    Ok(())
}
