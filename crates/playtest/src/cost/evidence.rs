//! Which games of a study count, and whether they say anything of the card.

use rift_ir::Name;
use rustc_hash::FxHashMap;

use super::fit::Line;
use super::trial::{Deal, STEP, Usage};
use crate::playtest::is_used;

const FEWEST_DEALS: usize = 10;
/// An ability is idle if it fired in fewer than one in this many of the games in which its card was played.
const IDLE: usize = 20;

pub(super) struct Evidence<'d> {
    /// Those against rivals that the bot plays. To beat a dead card proves nothing.
    pub deals: Vec<&'d Deal>,
    /// One for each cost that games were played around.
    pub lines: Vec<Line>,
    /// Of the card, where it was cheapest.
    pub usage: Uses,
    pub flaw: Option<Flaw>,
}

/// Why the games say nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    Faults,
    TooFewGames,
    CardUnused,
    RivalsUnused,
}

/// In how many games a card was at hand, and in how many it was played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(super) struct Uses {
    pub drawn: u64,
    pub played: u64,
}

impl Uses {
    fn add(&mut self, Usage { drawn, played }: Usage) {
        self.drawn += u64::from(drawn || played);
        self.played += u64::from(played);
    }

    fn are_enough(self) -> bool {
        is_used(self.played, self.drawn)
    }
}

impl<'d> Evidence<'d> {
    /// `dealt` counts the deals with a fault too.
    pub(super) fn new(all: &'d [Deal], dealt: u64, guesses: &[u32]) -> Self {
        let (mut usage, mut rivals) = (Uses::default(), FxHashMap::<Name, Uses>::default());
        for deal in all {
            if guesses.iter().all(|guess| deal.cost <= *guess) {
                deal.games[0].iter().for_each(|game| usage.add(game.card));
            }
            deal.outcomes().for_each(|game| rivals.entry(deal.rival).or_default().add(game.rival));
        }
        let deals: Vec<_> = all.iter().filter(|deal| rivals[&deal.rival].are_enough()).collect();
        let line = |guess: &u32| {
            let near: Vec<_> = deals.iter().copied().filter(|deal| guess.abs_diff(deal.cost + STEP / 2) <= 1).collect();
            Line::through(&near).filter(|_| near.len() >= FEWEST_DEALS)
        };
        let lines: Vec<_> = guesses.iter().filter_map(line).collect();
        let flaws = [
            (Flaw::Faults, 4 * (all.len() as u64) < 3 * dealt),
            (Flaw::TooFewGames, all.len() < FEWEST_DEALS),
            (Flaw::CardUnused, !usage.are_enough()),
            (Flaw::RivalsUnused, lines.is_empty()),
        ];
        let flaw = flaws.into_iter().find_map(|(flaw, holds)| holds.then_some(flaw));
        Self { lines, deals, usage, flaw }
    }

    /// Whether the card's nth ability that can fire hardly ever did.
    pub(super) fn is_idle(&self, nth: usize) -> bool {
        let games = || self.deals.iter().flat_map(|deal| deal.outcomes());
        IDLE * games().filter(|game| game.fired[nth]).count() < games().filter(|game| game.card.played).count()
    }
}
