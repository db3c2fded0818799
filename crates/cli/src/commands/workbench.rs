use std::path::PathBuf;

use clap::Args;
use rift_disk::SetFile;
use rift_import::Format;

use crate::{Context, Outcome, Status};

/// Write, see and play cards in the browser
#[derive(Args)]
pub struct Workbench {
    /// The set's folder, or one file of cards [default: the set that you are in, or this folder]
    #[arg(value_name = "PATH")]
    path: Option<PathBuf>,
    /// More cards to refer to, without checking or testing them
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,
    /// The port to listen on [default: any that is free]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

impl Workbench {
    pub fn run(self, context: &Context) -> Outcome {
        let path = self.path.unwrap_or_else(|| ".".into());
        let is_cards = path.is_file() && Format::of_name(&path.to_string_lossy()).is_some();
        let set = SetFile::folder_of(&path).filter(|_| path.exists() && !is_cards);
        let workbench = rift_workbench::Workbench::new(&set.unwrap_or(path), &self.with, self.port.unwrap_or(0))?;
        context.say(&format!("The workbench is at {}", workbench.url()))?;
        context.remark("Press Ctrl-C to stop it.");
        if !self.no_open && open::that_detached(workbench.url()).is_err() {
            context.remark("note: no browser could be started, so open that address yourself");
        }
        workbench.serve();
        Ok(Status::Clean)
    }
}
