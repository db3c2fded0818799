//! Generated tests. A probe is a board built from a card's IR and a short game on it that executes some of its nodes.
//!
//! The search is seeded, and sees nothing but the card and the tokens that it makes, so its result is stable.

mod board;
mod helpers;
mod needs;
mod policy;
mod witness;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use rift_ir::{Card, Name};

use crate::coverage::{NodeMap, NodeSet};
use crate::run::Runner;
use crate::table::Extent;
use crate::{Catalog, Script, Session, snapshot};
use board::Dice;
use needs::Needs;
use policy::Policy;

/// How many boards in a row may reach nothing new before the remaining nodes are reported as unreached.
const PATIENCE: u32 = 400;
/// The first few tries for a node are the simplest: a fresh board, and no more turns than the card asks for.
const EARLY: u32 = 10;
/// How many decisions are made on one board.
const DECISIONS: usize = 60;

pub(crate) struct Probe {
    pub lines: Vec<String>,
    /// Its part of the card's snapshot.
    pub section: String,
}

/// Finds probes for the nodes that are `left`, and removes those that they reach.
pub(crate) fn search(card: &Card, catalog: &Catalog, left: &mut NodeSet) -> Vec<Probe> {
    let prober = Prober { card, catalog, wanted: left.clone() };
    let mut found: Vec<Run> = Vec::new();
    let mut needs = Needs::of_nodes(card, catalog, left);
    let (mut seed, mut misses) = (0, 0);
    while !left.is_empty() && misses < PATIENCE {
        let rng = &mut Rng::with_seed(seed);
        let Some(focus) = rng.pick(&needs) else { break };
        // A game that reached one node has often come close to the next, so it is also tried with more on the board.
        let board = match rng.pick(&found).filter(|_| misses > EARLY && rng.bool()) {
            Some(run) => board::vary(&run.lines, card, catalog, focus, rng),
            None => board::build(card, catalog, focus, misses, rng),
        };
        let policy = Policy::new(card.name, focus, misses, rng);
        // A defect in the engine spoils one board, and at worst leaves a node unreached.
        match catch_unwind(AssertUnwindSafe(|| prober.try_board(&board, &policy, left, rng))).ok().flatten() {
            Some(run) => {
                left.retain(|node| !run.reached.contains(node));
                found.retain(|earlier| !earlier.reached.is_subset(&run.reached));
                found.push(run);
                (needs, misses) = (Needs::of_nodes(card, catalog, left), 0);
            }
            None => misses += 1,
        }
        seed += 1;
    }
    found.into_iter().zip(1..).filter_map(|(run, number)| finish(catalog, run.lines, number)).collect()
}

/// A probe that just plays a card, for one that has neither nodes nor tests.
pub(crate) fn plain(card: &Card, catalog: &Catalog) -> Option<Probe> {
    finish(catalog, board::simplest(card), 1)
}

fn finish(catalog: &Catalog, lines: Vec<String>, number: usize) -> Option<Probe> {
    let (section, _) = play(catalog, &format!("probe {number}"), &lines).ok()?;
    Some(Probe { lines, section })
}

/// Plays the lines of a probe. Gives its part of a snapshot and the nodes that it executes, or else why it fails.
pub(crate) fn play(
    catalog: &Catalog,
    heading: &str,
    lines: &[impl AsRef<str>],
) -> Result<(String, BTreeMap<Name, NodeSet>), String> {
    let script = Script::parse(lines).map_err(|_| "its lines are not understood")?;
    let library = catalog.library(&script).map_err(|failure| failure.message)?;
    let runner = Runner::complete(&library, &script).map_err(|failure| failure.message)?;
    let executed = NodeMap::new(&library, catalog).executed(&runner.table.used);
    Ok((snapshot::section(heading, &script, &runner, Extent::Everything), executed))
}

struct Run {
    lines: Vec<String>,
    reached: NodeSet,
}

struct Prober<'a> {
    card: &'a Card,
    catalog: &'a Catalog<'a>,
    /// The nodes that the card's tests do not execute.
    wanted: NodeSet,
}

impl Prober<'_> {
    /// Plays on a board. If that reaches nodes that are left, gives the fewest lines that still do.
    fn try_board(&self, board: &[String], policy: &Policy, left: &NodeSet, rng: &mut Rng) -> Option<Run> {
        let lines = self.explore(board, policy, left, rng)?;
        let new = Some(&self.replay(&lines)? & left).filter(|new| !new.is_empty())?;
        let lines = self.shrink(lines, &new);
        Some(Run { reached: &self.replay(&lines)? & &self.wanted, lines })
    }

    /// Plays at random until a node that is left takes effect, and then lets the game come to rest.
    fn explore(&self, board: &[String], policy: &Policy, left: &NodeSet, rng: &mut Rng) -> Option<Vec<String>> {
        let script = Script::parse(board).ok()?;
        let library = self.catalog.library(&script).ok()?;
        let map = NodeMap::new(&library, self.catalog);
        let mut session = match Session::start(&library, &script) {
            Ok(session) => session,
            // A varied game may have taken another course, and is then played on from where it did.
            Err(failure) => Session::start(
                &library,
                &Script::parse(&board[..failure.line.filter(|_| failure.state.is_some())?]).ok()?,
            )
            .ok()?,
        };
        let last_turn = session.game().turn_number() + policy.turns;
        let mut has_news = false;
        for _ in 0..DECISIONS {
            has_news |= !map.executed_of(self.card.name, &std::mem::take(&mut session.table.used)).is_disjoint(left);
            let is_late = session.game().turn_number() > last_turn;
            if (has_news || is_late) && session.table.is_open() || session.game().is_over() {
                return has_news.then(|| session.lines());
            }
            let answer = if has_news || is_late { Policy::wind_down } else { Policy::answer };
            session.answer(answer(policy, session.game(), rng)?).ok()?;
        }
        None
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
        for length in [8, 3, 1, 2, 1] {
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
}
