use std::path::PathBuf;

use clap::Args;
use rift_playtest::Log;
use serde::Serialize;

use crate::{Context, Failure, Format, Outcome, Status};

const OUTDATED: &str = "This is the log that was saved. The game no longer goes as it was saved: the file was changed, \
                        or rift's rules have been.";

/// Read a game that `playtest` or `soak` saved, turn by turn
#[derive(Args)]
pub struct Replay {
    /// A .replay file; it holds its own cards
    file: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Json<'a> {
    games: &'a [Log],
}

impl Replay {
    pub fn run(self, context: &Context) -> Outcome {
        let (text, _) = rift_disk::read_text(&self.file)?;
        let logs = rift_playtest::Replay::from_json(&text).and_then(|replay| replay.logs());
        let logs = logs.map_err(|error| Failure::new(format!("{}: {error}", self.file.display())))?;
        match self.format {
            Format::Text => context.say(&describe(&logs))?,
            Format::Json => context.json(&Json { games: &logs })?,
        }
        Ok(Status::of(logs.iter().filter(|log| log.fault.is_some() || log.outdated)))
    }
}

fn describe(logs: &[Log]) -> String {
    let mut parts = Vec::new();
    for (number, log) in (1..).zip(logs) {
        parts.extend((logs.len() > 1).then(|| format!("Game {number} of the match")));
        parts.extend([log.lines.join("\n"), log.board.clone()]);
        parts.extend(log.fault.iter().map(|fault| format!("The game stopped here: {fault}.")));
        parts.extend(log.outdated.then(|| OUTDATED.to_owned()));
    }
    parts.join("\n\n")
}
