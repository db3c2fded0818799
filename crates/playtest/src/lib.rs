//! Whole games played by bots: playtests that measure balance, studies of what a card should cost, soaks that look
//! for faults, and replays.
//!
//! Game `n` of a run depends only on the run's seed and on `n`, and every total is a sum of integers. So a run gives
//! the same result on any number of threads, and any one game can be played again by itself.

mod abilities;
mod bot;
mod construction;
mod cost;
mod error;
#[cfg(test)]
mod example;
mod fault;
mod mode;
mod play;
mod playtest;
mod replay;
mod report;
mod run;
mod series;
mod size;
mod soak;

/// What `examples/fit` needs of the expert bot.
#[doc(hidden)]
pub mod fitting {
    pub use crate::bot::expert::{DEEP, Features, HIDDEN, Network, Texts, View, WIDTH};
}

pub use bot::{Bot, Player};
pub use cost::{CardPool, CostReport, Ranking, Study, StudyOptions, Verdict};
pub use error::Error;
pub use fault::{Fault, FaultKind, Finding};
pub use mode::Mode;
pub use playtest::{Entrant, Ongoing, Playtest, Swap};
pub use replay::{Log, Replay};
pub use report::{Markup, Report};
pub use run::Run;
pub use series::Kit;
pub use soak::{Soak, SoakReport};
