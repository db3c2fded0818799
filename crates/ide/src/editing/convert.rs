//! Turns a workbook, a spreadsheet or JSON into a `.rift` file.

use rift_compiler::set::Set;
use rift_syntax::Role;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Project, Refusal, paths};

#[derive(Deserialize, TS)]
pub(crate) struct Conversion {
    file: String,
}

#[derive(Serialize, TS)]
pub(crate) struct Converted {
    file: String,
    /// What could not be carried over.
    warnings: Vec<String>,
}

/// The original is kept beside it, under a name that no command reads, so that no card is defined twice.
pub(crate) fn convert(project: &mut Project, Conversion { file }: &Conversion) -> Result<Converted, Refusal> {
    if !project.parts().iter().any(|part| part.file() == file && part.is_data()) {
        return Err(Refusal::Missing(format!("spreadsheet or JSON file of cards called {file} in the set")));
    } else if project.is_one_file() {
        return Err(Refusal::Impossible(format!("open the folder that holds {file}, and convert it there")));
    }
    let original = project.bytes(file)?;
    let files =
        [(Role::Checked, rift_import::read(file, &original).map_err(|error| Refusal::unreadable(file, error))?)];
    let (text, losses) = rift_export::as_rift(&Set::new(&files), &files);
    let base = paths::without_extension(file);
    let free = |ending: &str| {
        let mut names =
            (1..).map(|count| if count == 1 { format!("{base}{ending}") } else { format!("{base}-{count}{ending}") });
        names.find(|path| !project.has(path)).unwrap_or_default()
    };
    let (rift, kept) = (free(".rift"), free(&format!("{}.{}", &file[base.len()..], paths::ORIGINAL)));
    let changes = vec![(rift.clone(), Some(text.into())), (kept, Some(original)), (file.clone(), None)];
    project.change(&format!("Convert {file}"), changes)?;
    let warnings = losses.iter().map(|loss| format!("{}: {}", loss.label.span.address(), loss.message));
    Ok(Converted { file: rift, warnings: warnings.collect() })
}
