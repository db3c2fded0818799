use clap::Args;
use serde::Serialize;

use crate::decks::Decks;
use crate::report::{DiagnosticJson, counted};
use crate::{Context, Format, Outcome, Status};

/// Check deck lists against the rules of deck construction
#[derive(Args)]
pub struct Deck {
    #[command(flatten)]
    decks: Decks,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Json<'a> {
    decks: Vec<DeckJson<'a>>,
}

#[derive(Serialize)]
struct DeckJson<'a> {
    file: &'a str,
    ok: bool,
    /// The errors.
    problems: Vec<DiagnosticJson<'a>>,
    warnings: Vec<DiagnosticJson<'a>>,
}

impl Deck {
    pub fn run(self, context: &Context) -> Outcome {
        let readings = self.decks.read(context, &self.decks.set(context)?)?;
        let mut decks = Vec::new();
        for (file, reading) in &readings {
            let (errors, warnings): (Vec<_>, Vec<_>) = reading.problems.iter().partition(|problem| problem.is_error());
            if self.format == Format::Text {
                context.show(&reading.problems)?;
                context.say(&match errors.len() {
                    0 => format!("{file} is legal."),
                    count => format!("{file} is not legal: {}.", counted(count, "problem")),
                })?;
            }
            let [problems, warnings] =
                [errors, warnings].map(|all| all.into_iter().map(DiagnosticJson::from).collect());
            decks.push(DeckJson { file, ok: reading.is_legal(), problems, warnings });
        }
        if self.format == Format::Json {
            context.json(&Json { decks })?;
        }
        Ok(Status::of(readings.iter().filter(|(_, reading)| !reading.is_legal())))
    }
}
