//! Drives the workbench in headless Chromium: one test for each file of `crates/workbench/tests/journeys`.
//!
//! They are ignored unless Chromium, Node and that crate's packages are installed, which `.ci/workbench` sees to.
#![allow(clippy::disallowed_methods, reason = "it looks for programs and runs one")]

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, io};

use libtest_mimic::{Arguments, Failed, Trial};

fn main() -> io::Result<ExitCode> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/workbench");
    let browsers = ["chromium", "chromium-browser", "google-chrome"];
    let chromium = env::var_os("RIFT_CHROMIUM").map(PathBuf::from).or_else(|| browsers.into_iter().find_map(on_path));
    let can_run = chromium.is_some() && on_path("node").is_some() && folder.join("node_modules").is_dir();
    let mut trials = Vec::new();
    for entry in fs::read_dir(folder.join("tests/journeys"))? {
        let (file, chromium) = (entry?.path(), chromium.clone());
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        trials.push(Trial::test(name, move || drive(&file, chromium)).with_ignored_flag(!can_run));
    }
    trials.sort_by(|one, other| one.name().cmp(other.name()));
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn drive(journeys: &Path, chromium: Option<PathBuf>) -> Result<(), Failed> {
    let mut node = Command::new("node");
    node.arg("--test-reporter=spec").arg(journeys);
    node.env("RIFT", env!("CARGO_BIN_EXE_rift")).env("RIFT_CHROMIUM", chromium.ok_or("no Chromium")?);
    let output = node.output()?;
    let printed = [output.stdout, output.stderr].concat();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&printed).into()) }
}

fn on_path(program: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(program)).find(|path| path.is_file())
}
