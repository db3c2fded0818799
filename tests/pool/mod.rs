//! Where the tests and benchmarks find the printed cards, which are not part of the project.

use std::path::{Path, PathBuf};

/// The file that `RIFT_POOL` names, or else the usual one if it is there.
pub fn path() -> Option<PathBuf> {
    let usual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/pool/six-sets.json");
    std::env::var_os("RIFT_POOL").map(PathBuf::from).or_else(|| usual.is_file().then_some(usual))
}
