//! Coins and dice, which are a house rule.

use macro_rules_attribute::apply;

use crate::Comparison;

/// The amount of an `Action::Flip` that came up heads.
pub const HEADS: i32 = 1;
pub const TAILS: i32 = 0;

/// The number that is read off some coins or dice.
#[apply(part!)]
pub enum Reading {
    /// How many of the coins are heads.
    Heads,
    Tails,
    /// How many of the dice show such a number.
    Showing {
        is: Box<Comparison>,
    },
    /// This and the next two are null if no die was rolled.
    Total,
    Highest,
    Lowest,
}
