//! Runs a command again whenever its files change.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::{Context, Failure, Outcome};

/// Files are polled, which works alike on every system, on network drives, and with editors that save by renaming.
const INTERVAL: Duration = Duration::from_millis(200);

/// Runs `job` now and after each change to the cards at `paths`, until the user interrupts.
pub fn watch(context: &Context, paths: &[PathBuf], mut job: impl FnMut() -> Outcome) -> Outcome {
    if paths.is_empty() {
        return Err(Failure::new("--watch needs a path to watch; use . for this folder"));
    }
    rift_disk::find(paths, &[])?;
    loop {
        let before = stamps(paths);
        if std::io::stdout().is_terminal() {
            context.print("\x1b[2J\x1b[H")?;
        }
        // A file may be missing or half-written just now, and the next change may mend that.
        if let Err(failure) = job() {
            failure.report(context);
        }
        context.remark("Watching for changes. Press Ctrl-C to stop.");
        while stamps(paths) == before {
            std::thread::sleep(INTERVAL);
        }
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
    let files = rift_disk::watched(paths, &[]).into_iter();
    let stamp = |path: &PathBuf| path.metadata().ok().and_then(|data| Some((data.modified().ok()?, data.len())));
    files.map(|path| (path.clone(), stamp(&path))).collect()
}
