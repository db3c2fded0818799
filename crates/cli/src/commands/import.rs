use std::path::PathBuf;

use clap::Args;
use rift_compiler::set::Set;
use rift_syntax::{Role, printable};

use crate::report::counted;
use crate::{Context, Failure, Outcome, Status};

/// Convert card data or a spreadsheet to a .rift file
#[derive(Args)]
pub struct Import {
    /// Files or folders of cards: JSON, CSV, TSV or XLSX
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "out")]
    force: bool,
}

impl Import {
    pub fn run(self, context: &Context) -> Outcome {
        if let Some(out) = self.out.as_ref().filter(|out| !self.force && out.exists()) {
            return Err(Failure::new(format!("{} exists already; add --force to replace it", out.display())));
        }
        let mut found = rift_disk::find(&self.paths, &[])?;
        // What is written must not depend on the other cards of a set.
        found.retain(|file| file.role == Role::Checked);
        let set = Set::new(&rift_disk::read_all(found)?);
        let (text, losses) = set.to_rift();
        context.show_aside(&losses);
        match &self.out {
            Some(out) => {
                rift_disk::write_atomically(out, text.as_bytes())?;
                context.say(&format!("Wrote {} to {}.", counted(set.checked().count(), "card"), out.display()))?;
            }
            None => context.print(&printable(&text))?,
        }
        Ok(Status::of(losses.iter().filter(|loss| loss.is_error())))
    }
}
