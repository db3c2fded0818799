use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use rift_disk::SetFile;
use rift_import::Format;

use crate::{Context, Outcome, Status};

/// How long a browser is given to start.
const BROWSER_START: Duration = Duration::from_secs(60);

/// Write, see and play cards in the browser
#[derive(Args)]
pub struct Workbench {
    /// The set's folder, or one file of cards [default: the set that you are in, or this folder]
    #[arg(value_name = "PATH")]
    path: Option<PathBuf>,
    /// More cards to refer to, without checking or testing them
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,
    /// The port to listen on [default: the set's own, or any that is free]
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
        let workbench = rift_workbench::Workbench::new(&set.unwrap_or(path), &self.with, self.port)?;
        context.say(&format!("The workbench is at {}", workbench.url()))?;
        context.remark("If no page opens, open that address yourself. Keep it private, and press Ctrl-C to stop.");
        let opened = (!self.no_open).then(|| open_privately(&workbench.url()));
        if let Some(Err(_)) = opened {
            context.remark("note: no browser could be started");
        }
        workbench.serve();
        Ok(Status::Clean)
    }
}

/// A browser's arguments can be read by every account on the machine, and the address holds the secret. So the browser
/// is given a file that only this account can read, which sends it on.
fn open_privately(url: &str) -> io::Result<()> {
    let mut page = tempfile::Builder::new().prefix("rift-workbench-").suffix(".html").tempfile()?;
    write!(
        page,
        "<!doctype html><meta http-equiv=\"refresh\" content=\"0;url={url}\"><a href=\"{url}\">The workbench</a>"
    )?;
    open::that_detached(page.path())?;
    std::thread::spawn(move || {
        std::thread::sleep(BROWSER_START);
        drop(page);
    });
    Ok(())
}
