//! Drives the workbench in headless Chromium, with `crates/workbench/tests/browser.js`.
//!
//! It is ignored unless Chromium, Node and that folder's packages are installed, which `.ci/workbench` sees to.
#![allow(clippy::disallowed_methods, reason = "it looks for programs and runs one")]

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Failed, Trial};

fn main() -> ExitCode {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/workbench");
    let browsers = ["chromium", "chromium-browser", "google-chrome"];
    let chromium = env::var_os("RIFT_CHROMIUM").map(PathBuf::from).or_else(|| browsers.into_iter().find_map(on_path));
    let can_run = chromium.is_some() && on_path("node").is_some() && folder.join("node_modules").is_dir();
    let trial = Trial::test("a_card_is_written_repaired_played_and_tested", move || drive(&folder, chromium));
    libtest_mimic::run(&Arguments::from_args(), vec![trial.with_ignored_flag(!can_run)]).exit_code()
}

fn drive(folder: &Path, chromium: Option<PathBuf>) -> Result<(), Failed> {
    let mut node = Command::new("node");
    node.arg(folder.join("tests/browser.js")).arg(env!("CARGO_BIN_EXE_rift")).arg(chromium.ok_or("no Chromium")?);
    let output = node.output()?;
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

fn on_path(program: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(program)).find(|path| path.is_file())
}
