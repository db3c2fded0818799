//! What the commands that play many games have in common.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::panic;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};
use rift_playtest::{Finding, Replay, Run};

use crate::{Context, Failure};

/// Faults beyond this many kinds are listed without a replay.
const MOST_REPLAYS: usize = 20;

#[derive(Args, Clone, Debug)]
pub struct Games {
    /// How many games to play in all; a match counts as one
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    games: u64,
    #[command(flatten)]
    dealing: Dealing,
    /// Save these games for `rift replay`, counting from 1; a game with a fault is always saved
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = clap::value_parser!(u64).range(1..))]
    save: Vec<u64>,
    /// The folder that games are saved in
    #[arg(long, value_name = "DIR", default_value = "replays")]
    replays: PathBuf,
}

#[derive(Args, Clone, Copy, Debug)]
pub struct Dealing {
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many games to play at once; it does not change the result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// How a report of games is printed.
#[derive(Clone, Copy, Default, ValueEnum)]
pub enum ReportFormat {
    /// Tables for people
    #[default]
    Text,
    /// One JSON document
    Json,
    /// One self-contained page with charts
    Html,
}

impl Dealing {
    pub fn threads(self) -> Option<NonZeroUsize> {
        self.threads.and_then(|threads| NonZeroUsize::new(threads.into()))
    }
}

/// Calls `play` with a bar of this length, which is drawn only on a terminal.
pub fn with_progress<T>(length: u64, words: &str, play: impl FnOnce(&ProgressBar) -> T) -> Result<T, Failure> {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {words}"))?;
    let bar =
        if io::stderr().is_terminal() { ProgressBar::new(length).with_style(style) } else { ProgressBar::hidden() };
    let result = quietly(|| play(&bar));
    bar.finish_and_clear();
    Ok(result)
}

impl Games {
    /// Calls `play` with the run, and with what to call after each game.
    pub fn play<T>(
        &self,
        play: impl FnOnce(Run, &(dyn Fn() + Sync)) -> Result<T, rift_playtest::Error>,
    ) -> Result<T, Failure> {
        if let Some(game) = self.save.iter().find(|&&game| game > self.games) {
            return Err(Failure::new(format!("game {game} cannot be saved: --games is {}", self.games)));
        }
        let run = Run { games: self.games, seed: self.dealing.seed, threads: self.dealing.threads() };
        Ok(with_progress(self.games, "{human_pos}/{human_len} games, {eta} left", |bar| play(run, &|| bar.inc(1)))??)
    }

    /// Saves the games that were asked for, and one with each fault. `replay` takes a seed and a game's number.
    /// The report is worth printing even if this fails.
    pub fn save(
        &self,
        context: &Context,
        command: &str,
        faults: &mut [Finding],
        replay: impl Fn(u64, u64) -> Replay,
    ) -> Result<(), Failure> {
        let save = |game: u64| -> Result<String, Failure> {
            let path = self.replays.join(format!("{command}-{}-{game}.replay", self.dealing.seed));
            let json = quietly(|| replay(self.dealing.seed, game)).to_json()?;
            Ok(rift_disk::write_without_replacing(&path, json.as_bytes())?.to_string_lossy().into_owned())
        };
        for finding in faults.iter_mut().take(MOST_REPLAYS) {
            finding.replay = Some(save(finding.game)?);
        }
        for &game in &self.save {
            context.remark(&format!("saved game {game} as {}", save(game)?));
        }
        Ok(())
    }
}

/// A panic in a game is reported as a fault of that game, so it is not also printed.
fn quietly<T>(work: impl FnOnce() -> T) -> T {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = work();
    panic::set_hook(usual);
    result
}

/// Reads one of some values by its word.
pub fn one_of<T: Copy + Default + Send + Sync + 'static, const N: usize>(
    values: [T; N],
    word: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |given: String| values.into_iter().find(|&value| word(value) == given).unwrap_or_default();
    PossibleValuesParser::new(values.map(word)).map(find)
}
