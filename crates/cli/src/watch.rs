//! Runs a command again whenever its files change.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::mpsc;

use rift_disk::{SetFile, Stamp, Watcher};

use crate::{Context, Failure, Outcome};

/// Runs `job` now and after each change to the cards at `paths`, until the user interrupts.
pub fn watch(context: &Context, paths: &[PathBuf], mut job: impl FnMut() -> Outcome) -> Outcome {
    if paths.is_empty() {
        return Err(Failure::new("--watch needs a path to watch; use . for this folder"));
    }
    rift_disk::find(paths, &[])?;
    let (sender, changes) = mpsc::sync_channel(0);
    let mut watcher = Watcher::new(move || _ = sender.send(()))?;
    let mut before = None;
    loop {
        let files = rift_disk::watched(paths, &[]);
        let sets = SetFile::all_of(paths.iter().chain(&files).map(PathBuf::as_path)).unwrap_or_default();
        let of_sets = sets.iter().flat_map(|set| set.with.iter().chain([&set.folder]));
        watcher.watch(paths.iter().chain(&files).chain(of_sets))?;
        // Listed again, since a file that came before its folder was watched would never be told of.
        let stamped = rift_disk::watched(paths, &[]).into_iter().map(|file| (Stamp::of(&file), file));
        let now = Some(stamped.collect::<Vec<_>>());
        if now != before {
            before = now;
            if std::io::stdout().is_terminal() {
                context.print("\x1b[2J\x1b[H")?;
            }
            // A file may be missing or half-written just now, and the next change may mend that.
            if let Err(failure) = job() {
                failure.report(context);
            }
            context.remark("Watching for changes. Press Ctrl-C to stop.");
        }
        changes.recv().map_err(|_| Failure::new("the files are no longer watched"))?;
    }
}
