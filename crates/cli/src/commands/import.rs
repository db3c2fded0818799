use std::path::{Path, PathBuf};

use clap::Args;
use rift_compiler::set::Set;
use rift_import::Format;
use rift_syntax::{Kind, Role, Source, printable};

use crate::report::counted;
use crate::{Context, Failure, Outcome, Status, inputs};

/// Convert card data or a spreadsheet to a .rift file, or any cards to a spreadsheet
#[derive(Args)]
pub struct Import {
    /// Files or folders of cards: .rift, JSON, CSV, TSV, XLSX, XLS or ODS
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The file to write: .rift, .csv or .tsv [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "out")]
    force: bool,
}

impl Import {
    pub fn run(self, context: &Context) -> Outcome {
        if let Some(out) = self.out.as_ref().filter(|out| !self.force && out.symlink_metadata().is_ok()) {
            return Err(Failure::new(format!("{} exists already; add --force to replace it", out.display())));
        }
        let separator = self.out.as_deref().map(separator_for).transpose()?.flatten();
        let mut found = rift_disk::find(&self.paths, &[])?;
        // What is written must not depend on the other cards of a set.
        found.retain(|file| file.role == Role::Checked);
        let files = rift_disk::read_all(found)?;
        inputs::name_what_is_passed_over(&files, context);
        inputs::require_something(inputs::checked(&files), context)?;
        let set = Set::new(&files);
        let (mut text, losses) = rift_export::as_rift(&set, &files);
        context.show_aside(&losses);
        let mut count = set.checked().count();
        if let Some(separator) = separator {
            let file = rift_syntax::parse(&Source::new("", text));
            if !file.tests.is_empty() {
                let tests = counted(file.tests.len(), "test");
                context.remark(&format!("warning: a spreadsheet has no place for tests, so it lacks {tests}"));
            }
            count = file.definitions.iter().filter(|it| it.kind == Kind::Card).count();
            text = rift_import::write_delimited(&file, separator);
        }
        match &self.out {
            Some(out) => {
                rift_disk::write_atomically(out, text.as_bytes())?;
                context.say(&format!("Wrote {} to {}.", counted(count, "card"), out.display()))?;
            }
            None => context.print(&printable(&text))?,
        }
        Ok(Status::of(losses.iter().filter(|loss| loss.is_error())))
    }
}

/// What separates the cells of this file, or `None` if it is to be `.rift`.
fn separator_for(out: &Path) -> Result<Option<char>, Failure> {
    let name = out.to_string_lossy().to_lowercase();
    match Format::of_name(&name) {
        None | Some(Format::Rift) => Ok(None),
        Some(Format::Delimited) => Ok(Some(if name.ends_with(".tsv") { '\t' } else { ',' })),
        Some(Format::Json | Format::Workbook) => {
            Err(Failure::new(format!("rift cannot write {}; --out may end in .rift, .csv or .tsv", out.display())))
        }
    }
}
