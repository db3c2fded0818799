//! The printed cards whose tests are still to be written.

use std::path::Path;

/// Whether `pending.txt` lists the card, and it has no snapshot yet.
pub fn is_pending(name: &str) -> bool {
    let snapshots = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/printed/snapshots");
    include_str!("pending.txt").lines().any(|listed| listed == name)
        && !snapshots.join(rift_disk::file_stem_for(name) + ".snap").is_file()
}
