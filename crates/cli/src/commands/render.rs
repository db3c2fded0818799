use std::path::PathBuf;

use clap::Args;
use rift_english::render::render;
use rift_syntax::printable;

use crate::{Context, Failure, Outcome, Status};

/// Print the cards of an IR file as .rift, in official wording
#[derive(Args)]
pub struct Render {
    /// A file that `rift compile` wrote
    #[arg(value_name = "IR.json")]
    path: PathBuf,
}

impl Render {
    pub fn run(self, context: &Context) -> Outcome {
        let (json, _) = rift_disk::read_text(&self.path)?;
        let document =
            rift_import::read_ir(&json).map_err(|error| Failure::new(format!("{}: {error}", self.path.display())))?;
        let rendering = render(&document);
        context.print(&rendering.source.lines().map(|line| printable(line) + "\n").collect::<String>())?;
        for name in &rendering.inexact {
            context.remark(&format!("error: no wording was found for {name} that compiles to the same IR"));
        }
        Ok(if rendering.inexact.is_empty() { Status::Clean } else { Status::Faulty })
    }
}
