//! Generated tests. A probe is a board built from a card's IR and a short game on it that executes some of its nodes.
//!
//! The search is seeded, and sees nothing but the card and the tokens that it makes, so its result is stable.

mod board;
mod helpers;
mod needs;
mod policy;
mod witness;

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use rift_ir::Card;

use crate::coverage::{NodeMap, NodeSet};
use crate::run::Runner;
use crate::table::Extent;
use crate::{Catalog, Script, Session, snapshot};
use needs::Needs;
use policy::Policy;

/// How many boards in a row may reach nothing new before the remaining nodes are reported as unreached.
const PATIENCE: u32 = 400;
/// How many decisions are made on one board.
const DECISIONS: usize = 60;

pub(crate) struct Probe {
    pub lines: Vec<String>,
    /// Its part of the card's snapshot.
    pub section: String,
}

/// Finds probes for the nodes that are `left`, and removes those that they reach. A card with no tests at all gets a
/// probe even if it has no nodes, so that its snapshot shows it being played.
pub(crate) fn search(card: &Card, catalog: &Catalog, left: &mut NodeSet, written_tests: usize) -> Vec<Probe> {
    let prober = Prober { card, catalog };
    let mut probes = Vec::new();
    if left.is_empty() {
        probes.extend((written_tests == 0).then(|| prober.finish(board::simplest(card), 1)).flatten());
        return probes;
    }
    let mut needs = Needs::of_nodes(card, catalog, left);
    let (mut seed, mut misses) = (0, 0);
    while !left.is_empty() && misses < PATIENCE {
        let mut rng = Rng::with_seed(seed);
        let focus = &needs[rng.u32(..needs.len() as u32) as usize];
        // A defect in the engine spoils one board, and at worst leaves a node unreached.
        let found = catch_unwind(AssertUnwindSafe(|| prober.try_board(focus, misses, left, &mut rng)));
        match found.ok().flatten().and_then(|(lines, reached)| Some((prober.finish(lines, probes.len() + 1)?, reached)))
        {
            Some((probe, reached)) => {
                probes.push(probe);
                left.retain(|node| !reached.contains(node));
                needs = Needs::of_nodes(card, catalog, left);
                misses = 0;
            }
            None => misses += 1,
        }
        seed += 1;
    }
    probes
}

struct Prober<'a> {
    card: &'a Card,
    catalog: &'a Catalog<'a>,
}

impl Prober<'_> {
    /// Builds a board and plays on it. If that reaches new nodes, gives the fewest lines that still do.
    fn try_board(&self, needs: &Needs, misses: u32, left: &NodeSet, rng: &mut Rng) -> Option<(Vec<String>, NodeSet)> {
        let lines = self.explore(&board::build(self.card, self.catalog, needs, misses, rng), needs, left, rng)?;
        let reached = &self.replay(&lines)? & left;
        (!reached.is_empty()).then(|| (self.shrink(lines, &reached), reached))
    }

    /// Plays at random, and keeps the game up to where it came to rest after the last new node.
    fn explore(&self, board: &[String], needs: &Needs, left: &NodeSet, rng: &mut Rng) -> Option<Vec<String>> {
        let script = Script::parse(board).ok()?;
        let library = self.catalog.library(&script).ok()?;
        let map = NodeMap::new(&library, self.catalog);
        let mut session = Session::start(&library, &script).ok()?;
        let policy = Policy::new(self.card.name, needs, rng);
        let (mut left, mut best, mut has_news) = (left.clone(), None, false);
        let last_turn = session.game().turn_number() + if needs.waits() { 4 } else { 2 };
        for _ in 0..DECISIONS {
            let used = std::mem::take(&mut session.table.used);
            for node in map.executed_of(self.card.name, &used) {
                has_news |= left.remove(&node);
            }
            if has_news && (session.table.is_open() || session.game().is_over()) {
                (best, has_news) = (Some(session.lines()), false);
                if left.is_empty() {
                    break;
                }
            }
            let is_late = session.game().turn_number() > last_turn;
            if is_late && !has_news {
                break;
            }
            let answer = if is_late || left.is_empty() {
                policy.wind_down(session.game(), rng)
            } else {
                policy.answer(session.game(), rng)
            };
            if answer.is_none_or(|answer| session.answer(answer).is_err()) {
                break;
            }
        }
        best
    }

    /// The card's nodes that the lines execute, if they run as a test.
    fn replay(&self, lines: &[String]) -> Option<NodeSet> {
        let script = Script::parse(lines).ok()?;
        let library = self.catalog.library(&script).ok()?;
        let runner = Runner::complete(&library, &script).ok()?;
        let is_at_rest = runner.table.is_open() || runner.table.game.is_over();
        is_at_rest.then(|| NodeMap::new(&library, self.catalog).executed_of(self.card.name, &runner.table.used))
    }

    /// Drops runs of lines, long ones first, for as long as the rest still reaches the nodes.
    fn shrink(&self, mut lines: Vec<String>, nodes: &NodeSet) -> Vec<String> {
        for length in [8, 4, 3, 2, 1] {
            let mut end = lines.len();
            while end >= length {
                let shorter = [&lines[..end - length], &lines[end..]].concat();
                if self.replay(&shorter).is_some_and(|reached| reached.is_superset(nodes)) {
                    lines = shorter;
                    end -= length;
                } else {
                    end -= length.div_ceil(4);
                }
            }
        }
        lines
    }

    fn finish(&self, lines: Vec<String>, number: usize) -> Option<Probe> {
        let script = Script::parse(&lines).ok()?;
        let library = self.catalog.library(&script).ok()?;
        let runner = Runner::complete(&library, &script).ok()?;
        let section = snapshot::section(&format!("probe {number}"), &script, &runner, Extent::Everything);
        Some(Probe { lines, section })
    }
}
