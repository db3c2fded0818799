//! The `rift` command line. Each command is one file of `commands/`.
#![allow(clippy::disallowed_methods, reason = "the command line is where files and terminals are touched")]

mod commands;
mod context;
mod decks;
mod fix;
mod games;
mod inputs;
mod outcome;
mod replacing;
mod report;
mod snapshots;
mod watch;

use std::process::ExitCode;

use clap::Parser;
use context::Context;
pub use context::Embedded;
use inputs::Inputs;
use outcome::{Failure, Outcome, Status};
use report::Format;

/// Write a Riftbound card as it will be printed; rift checks it, plays it by the rules and tests it.
#[derive(Parser)]
#[command(name = "rift", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const AFTER_HELP: &str = "Start with `rift new my-set`. Exit status: 0 clean or only warnings, 1 errors or failed \
                          tests, 2 could not run.";

/// Runs the command that the process was started with. `example` is the set that is used when no path is given.
pub fn main(example: Embedded) -> ExitCode {
    let context = Context::new(example);
    match Cli::parse().command.run(&context) {
        Ok(status) => status.into(),
        Err(failure) => failure.report(&context),
    }
}
