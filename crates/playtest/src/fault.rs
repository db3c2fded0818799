//! What went wrong in games.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};

use rift_ir::Name;
use serde::{Deserialize, Serialize};

use crate::run::Merge;

/// Why a game was abandoned.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fault {
    /// What sort of fault it is.
    pub kind: FaultKind,
    /// What happened.
    pub message: String,
    /// The cards involved: those of the loop, or else those on the chain and those that acted last.
    pub cards: Vec<Name>,
}

/// The cards are to blame for the first two. The others are faults of rift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FaultKind {
    /// The game did not end.
    EndlessLoop,
    /// The game outgrew what it can hold.
    TooMany,
    /// The game reached a state that the rules do not allow.
    Invariant,
    /// An option was offered that could not be carried through.
    DeadEnd,
    /// A copy of the game went another way.
    Divergence,
    /// A player could learn something that is hidden from them.
    Privacy,
    /// The program stopped at a bug.
    Panic,
}

/// A fault, with the first game that had it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The fault as it was in that game.
    #[serde(flatten)]
    pub fault: Fault,
    /// That game's number in its run, counted from 1.
    pub game: u64,
    /// The run's seed.
    pub seed: u64,
    /// How many games had it.
    pub count: u64,
    /// Where the caller saved its replay.
    pub replay: Option<String>,
}

/// The faults of a run, with alike ones counted together.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings(BTreeMap<Fault, Finding>);

impl Fault {
    pub(crate) fn new(kind: FaultKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), cards: Vec::new() }
    }

    /// Runs something, and makes a fault of a panic in it.
    pub(crate) fn catching<T>(work: impl FnOnce() -> Result<T, Self>) -> Result<T, Self> {
        panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
            let cause = payload.downcast_ref::<String>().map(String::as_str);
            let cause = cause.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or("unknown");
            Err(Self::new(FaultKind::Panic, format!("rift has a bug: {cause}")))
        })
    }

    /// What alike faults have in common. Only the cards of a loop are known to be its cause.
    fn likeness(&self) -> Self {
        let is_cause = matches!(self.kind, FaultKind::EndlessLoop | FaultKind::TooMany);
        let message = self.message.replace(|c: char| c.is_ascii_digit(), "");
        Self { kind: self.kind, message, cards: if is_cause { self.cards.clone() } else { Vec::new() } }
    }
}

impl From<rift_engine::Fault> for Fault {
    fn from(fault: rift_engine::Fault) -> Self {
        match fault {
            rift_engine::Fault::EndlessLoop { cards, .. } => {
                Self { cards, ..Self::new(FaultKind::EndlessLoop, "the game loops without end") }
            }
            rift_engine::Fault::TooMany { what, cards, .. } => {
                Self { cards, ..Self::new(FaultKind::TooMany, format!("the game made more {what} than it can hold")) }
            }
            other => Self::new(FaultKind::DeadEnd, other.to_string()),
        }
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)?;
        let cards: Vec<_> = self.cards.iter().map(|name| format!("\"{name}\"")).collect();
        if cards.is_empty() { Ok(()) } else { write!(f, "; cards involved: {}", cards.join(", ")) }
    }
}

impl std::fmt::Display for Finding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Game {} of seed {}", self.game, self.seed)?;
        if self.count > 1 {
            write!(f, ", and {} more", self.count - 1)?;
        }
        write!(f, ": {}.", self.fault)?;
        self.replay.iter().try_for_each(|file| write!(f, " To read it: rift replay {file}"))
    }
}

impl Findings {
    pub(crate) fn note(&mut self, fault: Fault, seed: u64, index: u64) {
        self.add(Finding { fault, game: index + 1, seed, count: 1, replay: None });
    }

    fn add(&mut self, new: Finding) {
        let known = self.0.entry(new.fault.likeness()).or_insert_with(|| Finding { count: 0, ..new.clone() });
        let count = known.count + new.count;
        if new.game < known.game {
            *known = new;
        }
        known.count = count;
    }

    /// The most frequent first.
    pub(crate) fn into_list(self) -> Vec<Finding> {
        let mut list: Vec<_> = self.0.into_values().collect();
        list.sort_by_key(|finding| (std::cmp::Reverse(finding.count), finding.game));
        list
    }
}

impl Merge for Findings {
    fn merge(&mut self, other: Self) {
        other.0.into_values().for_each(|finding| self.add(finding));
    }
}
