use std::path::{Path, PathBuf};

use clap::Args;
use rift_compiler::set::{Change, Difference, Set};
use rift_disk::{Found, SetFile};
use rift_syntax::Role;
use serde::Serialize;

use crate::report::counted;
use crate::{Context, Failure, Format, Outcome, Status};

/// List the cards whose meaning changed between two versions of a set
#[derive(Args)]
pub struct Diff {
    /// The earlier version: a file or a folder
    old: PathBuf,
    /// The later version
    new: PathBuf,
    /// More cards for both versions to refer to
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Json<'a> {
    cards: Vec<CardJson<'a>>,
}

#[derive(Serialize)]
struct CardJson<'a> {
    name: &'a str,
    change: &'static str,
    fields: Vec<&'static str>,
}

impl Diff {
    pub fn run(self, context: &Context) -> Outcome {
        let differences = self.load(&self.new, &self.old)?.differences_from(&self.load(&self.old, &self.new)?);
        match self.format {
            Format::Text => {
                differences.iter().try_for_each(|difference| context.say(&describe(difference)))?;
                context.say(&match differences.len() {
                    0 => "No card's meaning changed.".to_owned(),
                    count => format!("{} in all.", counted(count, "card")),
                })?;
            }
            Format::Json => context.json(&Json { cards: differences.iter().map(json).collect() })?,
        }
        Ok(Status::of(differences.iter().filter(|difference| difference.change == Change::Broken)))
    }

    /// One version. It never refers to the other, though both may be in one set. A copy that is kept outside any set
    /// refers to the same cards as the other does.
    fn load(&self, path: &Path, other: &Path) -> Result<Set, Failure> {
        let find = |path: &Path| rift_disk::find(&[path.to_owned()], &self.with);
        let (mut found, of_other) = (find(path)?, find(other)?);
        let (others_own, others_references): (Vec<_>, Vec<_>) =
            of_other.into_iter().partition(|file| file.role == Role::Checked);
        let is_among = |files: &[Found], file: &Found| {
            files.iter().any(|known| known.path.canonicalize().ok() == file.path.canonicalize().ok())
        };
        let is_given = |file: &Found| self.with.iter().any(|root| file.path.starts_with(root));
        found.retain(|file| file.role == Role::Checked || is_given(file) || !is_among(&others_own, file));
        if SetFile::folder_of(path).is_none() {
            let borrowed: Vec<_> = others_references.into_iter().filter(|file| !is_among(&found, file)).collect();
            found.extend(borrowed);
        }
        Ok(Set::new(&rift_disk::read_all(found)?))
    }
}

fn word(change: Change) -> &'static str {
    match change {
        Change::Added => "added",
        Change::Removed => "removed",
        Change::Changed => "changed",
        Change::Broken => "broken",
        Change::Mended => "mended",
    }
}

fn describe(difference: &Difference) -> String {
    let mut lines = vec![format!("{:8}{}", word(difference.change), difference.name)];
    for field in &difference.fields {
        lines.push(format!("  {}:", field.name));
        lines.extend(field.old.lines().map(|line| format!("    - {line}")));
        lines.extend(field.new.lines().map(|line| format!("    + {line}")));
    }
    lines.join("\n")
}

fn json(difference: &Difference) -> CardJson<'_> {
    let fields = difference.fields.iter().map(|field| field.name).collect();
    CardJson { name: &difference.name, change: word(difference.change), fields }
}
