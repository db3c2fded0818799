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
    rules: &'a str,
    games: &'a [Log],
}

impl Replay {
    pub fn run(self, context: &Context) -> Outcome {
        let (text, _) = rift_disk::read_text(&self.file)?;
        let unreadable = |error| Failure::new(format!("{}: {error}", self.file.display()));
        let replay = rift_playtest::Replay::from_json(&text).map_err(unreadable)?;
        let logs = replay.logs().map_err(unreadable)?;
        match self.format {
            Format::Text => context.say(&describe(&logs, replay.rules()))?,
            Format::Json => context.json(&Json { rules: replay.rules(), games: &logs })?,
        }
        Ok(Status::of(logs.iter().filter(|log| log.fault.is_some() || log.outdated)))
    }
}

fn describe(logs: &[Log], rules: &str) -> String {
    let mut parts = Vec::new();
    for (number, log) in (1..).zip(logs) {
        parts.extend((logs.len() > 1).then(|| format!("Game {number} of the match")));
        parts.extend([log.lines.join("\n"), log.board.clone()]);
        parts.extend(log.fault.iter().map(|fault| format!("The game stopped here: {fault}.")));
        parts.extend(log.outdated.then(|| OUTDATED.to_owned()));
    }
    if rules != rift_ir::RULES_VERSION && logs.iter().any(|log| log.fault.is_some() || log.outdated) {
        parts.push(format!("It was played under Core Rules {rules}, and these are {}.", rift_ir::RULES_VERSION));
    }
    parts.join("\n\n")
}
