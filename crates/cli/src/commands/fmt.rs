use std::path::{Path, PathBuf};

use clap::Args;
use rift_import::Format;
use rift_syntax::Source;

use crate::{Context, Failure, Outcome, Status, inputs};

/// Lay .rift files out in the standard way
#[derive(Args)]
pub struct Fmt {
    /// .rift files, or folders of them [default: the set that you are in]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing, and fail if a file would change
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub fn run(mut self, context: &Context) -> Outcome {
        if self.paths.is_empty() {
            let outside = || Failure::new("this needs a <PATH> outside a set's folder; use . for this folder");
            self.paths.push(inputs::current_set().ok_or_else(outside)?);
        }
        let is_rift = |name: &str| Format::of_name(name) == Some(Format::Rift);
        let mut paths = Vec::new();
        for root in &self.paths {
            let found = rift_disk::files_under(root, is_rift)?;
            if !found.first().is_some_and(|path| is_rift(&path.to_string_lossy())) {
                let root = root.display();
                return Err(Failure::new(format!(
                    "there is no .rift file at {root}; `rift import` converts other formats"
                )));
            }
            paths.extend(found);
        }
        paths.iter().try_fold(Status::Clean, |status, path| Ok(status.max(self.format(path, context)?)))
    }

    fn format(&self, path: &Path, context: &Context) -> Outcome {
        let (text, encoding) = rift_disk::read_text(path)?;
        let source = Source::new(rift_disk::name_of(path), text);
        let formatted = match rift_syntax::format(&source) {
            Ok(formatted) => formatted,
            Err(mistakes) => {
                context.show(&mistakes)?;
                context.say(&format!("{} was left as it is, because of these mistakes.", source.name()))?;
                return Ok(Status::Faulty);
            }
        };
        if formatted == source.text() {
            return Ok(Status::Clean);
        }
        if self.check {
            context.say(&format!("{} would change.", source.name()))?;
            return Ok(Status::Faulty);
        }
        rift_disk::write_atomically(path, &encoding.encode(&formatted))?;
        context.say(&format!("Formatted {}.", source.name()))?;
        Ok(Status::Clean)
    }
}
