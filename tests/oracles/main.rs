//! Tests of what cards mean that need no one to say what the IR should be. `docs/oracles.md` describes them.
#![allow(clippy::disallowed_methods, reason = "tests read their own files and settings")]

#[path = "../pool/download.rs"]
mod download;
mod effect;
mod games;
mod grammar;
mod one_word;
mod paraphrase;
#[path = "../pool/mod.rs"]
mod pool;
mod reminder;
mod sample;
mod search;

/// The lines of a table that is kept as text, without its comments.
fn rows(table: &str) -> impl Iterator<Item = &str> {
    table.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// A regular expression that ignores letter case.
fn pattern(source: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(&format!("(?i){source}")).unwrap()
}
