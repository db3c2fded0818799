//! The house rules: what designers bring from other games, and the Core Rules lack. `docs/house-rules.md` states them.
//!
//! Invariant: a game that uses none of them has no [`House`], and pays for nothing but testing that.

mod banish;
mod chance;
mod copy;
mod face;
mod search;

use std::collections::VecDeque;

pub use chance::Misfit;

use crate::play::Item;
use crate::{Game, ObjectId};

/// What the house rules have to keep.
#[derive(Clone, Debug, Default)]
pub(crate) struct House<'l> {
    /// The results that a test has listed, which come before those of the seed.
    coins: VecDeque<i32>,
    dice: VecDeque<i32>,
    misfit: Option<Misfit>,
    was_heads: bool,
    /// The spells and abilities that have left the chain this turn, with their choices.
    pub past_items: Vec<Item<'l>>,
    /// This turn's copies of spells and abilities.
    copies: Vec<ObjectId>,
    sentences: Vec<banish::Sentence>,
}

impl<'l> Game<'l> {
    pub(crate) fn house(&mut self) -> &mut House<'l> {
        self.house.get_or_insert_default()
    }
}

impl House<'_> {
    pub fn forget_turn(&mut self) {
        self.past_items.clear();
        self.copies.clear();
    }

    /// No player knows what a test has listed.
    pub fn forget_results(&mut self) {
        self.coins.clear();
        self.dice.clear();
    }
}
