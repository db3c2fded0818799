//! Finds the wording of a card that compiles back to its IR.
//!
//! English offers several ways to say most things ("it", "that unit", "the enemy unit"), and which of them is
//! unambiguous depends on the whole card. So the writer marks each such place as a fork, with the most natural wording
//! first, and the compiler is the judge: forks are turned until the text means exactly what the IR does.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};
use std::hash::Hash;

/// How many wordings of one card are compiled before the closest is accepted.
const ATTEMPTS: usize = 200;

/// A place where there is more than one way to say something. It keeps its identity when other forks are turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Fork {
    ability: usize,
    name: &'static str,
    /// How many forks of this name come before it in the ability.
    ordinal: usize,
}

/// The ways to take at forks, and a record of the forks that were met.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Forks {
    turned: BTreeMap<Fork, usize>,
    met: Vec<(Fork, usize)>,
    ability: usize,
}

impl Forks {
    pub fn next_ability(&mut self) {
        self.ability += 1;
    }

    /// Which of several ways to take. It is 0 unless the search says otherwise.
    pub fn take(&mut self, name: &'static str, ways: usize) -> usize {
        let ordinal = self.met.iter().filter(|(fork, _)| fork.ability == self.ability && fork.name == name).count();
        let fork = Fork { ability: self.ability, name, ordinal };
        self.met.push((fork, ways));
        self.turned.get(&fork).copied().filter(|way| *way < ways).unwrap_or(0)
    }

    /// Every way of turning one more fork.
    fn neighbours(&self) -> impl Iterator<Item = Self> {
        let untouched = self.met.iter().filter(|(fork, _)| !self.turned.contains_key(fork));
        untouched.flat_map(|(fork, ways)| (1..*ways).map(move |way| (*fork, way))).map(|(fork, way)| {
            let mut turned = self.turned.clone();
            turned.insert(fork, way);
            Self { turned, ..Self::default() }
        })
    }
}

/// How far a text is from meaning what it should.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Distance {
    Exact,
    /// It compiles, and this many nodes of the IR differ.
    Differs(usize),
    /// It is refused, with this many problems, the first of them this far from the end.
    Refused(usize, usize),
}

/// The first exact wording that a best-first search finds, with the ways that lead to it, or else the most natural one.
pub(super) fn search<Text: Clone + Eq + Hash>(
    write: impl Fn(&mut Forks) -> Text,
    distance: impl Fn(&Text) -> Distance,
) -> Result<(Text, Forks), Text> {
    let mut start = Forks::default();
    let natural = write(&mut start);
    let first = distance(&natural);
    if first == Distance::Exact {
        return Ok((natural, Forks::default()));
    }
    let mut seen = HashSet::from([natural.clone()]);
    let mut frontier = BinaryHeap::from([Reverse((first, 0, start))]);
    while let Some(Reverse((_, _, forks))) = frontier.pop() {
        for mut next in forks.neighbours() {
            let text = write(&mut next);
            if !seen.insert(text.clone()) {
                continue;
            }
            match distance(&text) {
                Distance::Exact => return Ok((text, Forks { turned: next.turned, ..Forks::default() })),
                _ if seen.len() >= ATTEMPTS => return Err(natural),
                far => frontier.push(Reverse((far, next.turned.len(), next))),
            }
        }
    }
    Err(natural)
}
