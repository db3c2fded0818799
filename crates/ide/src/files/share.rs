//! What a friend gets of a set: its cards, their art and its decks. Tests, snapshots, comments, a spreadsheet's notes
//! and other sheets, and pictures that no card shows stay with the designer.

use rift_deck::Catalog;
use rift_import::Manifest;
use rift_syntax::{Definition, Diagnostic, File, Role, Source, write_block};
use serde::Serialize;
use ts_rs::TS;

use super::SetFile;
use super::manifest::Written;
use crate::{FileKind, Project, Refusal, picture};

#[derive(Serialize, TS)]
pub(crate) struct SharedSet {
    name: String,
    files: Vec<SetFile>,
    warnings: Vec<String>,
}

pub(crate) fn share(project: &Project) -> Result<SharedSet, Refusal> {
    let (set, mut warnings) = (project.set(), project.faults().to_vec());
    let copy = |path: &str| project.bytes(path).map(|bytes| SetFile::new(path, bytes));
    let mut files = Vec::new();
    for (role, file) in project.files() {
        let Some(path) = file.definitions.first().map(|first| first.span.file()) else { continue };
        // A download is public, and is read in ways of its own.
        let is_download = file.definitions.iter().any(|it| it.printing.is_some() || !it.unknowable.is_empty());
        files.push(match role {
            Role::Checked if !is_download => SetFile::new(format!("{path}.rift"), bare(file)),
            _ => copy(path)?,
        });
    }

    let catalog = Catalog::new(set);
    let read = |path| Some((path, rift_deck::read(&Source::new(path, project.text(path).ok()?.0), &catalog)));
    let decks: Vec<_> =
        project.paths(FileKind::Text).filter_map(read).filter(|it| it.1.deck.legend.is_some()).collect();
    if !decks.iter().any(|(_, reading)| reading.is_legal()) {
        warnings.push("the set has no legal deck, so your friends can read its cards and cannot play".to_owned());
    }
    let art = set.entries().filter_map(|entry| picture::art_path(entry.definition()));
    let mut others: Vec<_> = art.chain(project.bans_path()).chain(decks.iter().map(|it| it.0.to_owned())).collect();
    others.sort();
    others.dedup();
    files.extend(others.iter().filter_map(|path| copy(path).ok()));

    let mut manifest = Written::of(project)?;
    manifest.keep_within(&files.iter().map(|file| file.path.as_str()).collect::<Vec<_>>());
    files.push(SetFile::new(Manifest::NAME, manifest.says.text()));
    require_same_cards(project, &files)?;
    Ok(SharedSet { name: project.name().to_owned(), files, warnings })
}

/// A file's definitions and nothing else. One that was read only in part might compile as another card.
fn bare(file: &File) -> String {
    let block =
        |it: &Definition| write_block(it.kind, it.name.text(), it.fields.iter().map(|it| (it.key, it.value.text())));
    let whole = file.definitions.iter().filter(|it| !it.diagnostics.iter().any(Diagnostic::is_error));
    whole.map(|definition| block(definition)).collect::<Vec<_>>().join("\n")
}

fn require_same_cards(project: &Project, files: &[SetFile]) -> Result<(), Refusal> {
    let mut shared = Project::new(project.name());
    files.iter().for_each(|file| shared.put(&file.path, file.base64.to_vec()));
    shared.compile();
    let differs = |name: &rift_ir::Name| {
        let [before, after] = [project, &shared].map(|it| it.set().entry(name).and_then(|entry| entry.card()));
        before != after
    };
    match project.set().entries().map(|entry| entry.name()).find(differs) {
        Some(name) => {
            Err(Refusal::Impossible(format!("{name} would not be the same card when shared; check it first")))
        }
        None => Ok(()),
    }
}
