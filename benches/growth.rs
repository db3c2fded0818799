//! `cargo bench --bench growth` runs the program on large inputs under a cap on memory, and fails if one misses its
//! figure. `RIFT` names another build to measure. It needs `sh`.
#![allow(clippy::disallowed_methods, reason = "this benchmark makes files and runs the program on them")]

#[path = "../tests/growth/mod.rs"]
mod growth;

use std::process::{Command, ExitCode};
use std::time::Instant;

const GIGABYTE: u32 = 1024;
/// What ten times the size may cost.
const MOST_GROWTH: f64 = 12.0;

fn main() -> ExitCode {
    let (echo, deck) = growth::endless();
    let playtest = ["playtest", "deck.txt", "deck.txt", "--games", "10", "--with", "a.rift", "--with"];
    let playtest = [&playtest[..], &[concat!(env!("CARGO_MANIFEST_DIR"), "/cards")]].concat();
    let endless = seconds(&[("a.rift", echo), ("deck.txt", &deck)], &playtest, GIGABYTE, "loops without end");
    println!("ten endless games: {endless:.2} s");
    let results = [
        endless <= 2.0,
        grows_in_proportion("tokens that die at once", 180, growth::swarm, 100),
        grows_in_proportion("units to choose among", 26, |units| growth::subsets(units, false), GIGABYTE),
        grows_in_proportion("cards with a test each", 1_000, growth::cards, GIGABYTE),
    ];
    if results.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn grows_in_proportion(what: &str, size: usize, set: impl Fn(usize) -> String, megabytes: u32) -> bool {
    let test = |size| seconds(&[("a.rift", &set(size))], &["test", "a.rift", "--no-snapshots"], megabytes, "passed");
    let (small, large) = (test(size), test(10 * size));
    let times = large / small;
    println!("{size} and {} {what}: {small:.3} s and {large:.3} s, {times:.1} times, under {megabytes} MB", 10 * size);
    times <= MOST_GROWTH
}

/// The best of three runs on one thread, each of which must print `expected`.
fn seconds(files: &[(&str, &str)], arguments: &[&str], megabytes: u32, expected: &str) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let program = std::env::var("RIFT").unwrap_or_else(|_| env!("CARGO_BIN_EXE_rift").to_owned());
    let capped = format!("ulimit -d {} && exec \"$0\" \"$@\"", megabytes * 1024);
    let mut command = Command::new("sh");
    command.args(["-c", &capped, &program]).args(arguments).current_dir(&folder).env("RAYON_NUM_THREADS", "1");
    let mut run = || {
        let start = Instant::now();
        let output = command.output().unwrap();
        let (out, err) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        assert!(out.contains(expected) && !out.contains("error["), "{}:\n{out}{err}", output.status);
        start.elapsed().as_secs_f64()
    };
    run().min(run()).min(run())
}
