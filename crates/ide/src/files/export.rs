//! `rift export` for the page: one file, or a zip of several.

use std::path::Path;

use rift_deck::{Catalog, Deck};
use rift_export::{Painter, Request, Target};
use rift_syntax::{Source, codes};
use serde::Deserialize;
use ts_rs::TS;

use super::{SetFile, zip};
use crate::bytes::Download;
use crate::{Project, Refusal, paths};

#[derive(Deserialize, TS)]
pub(crate) struct Exporting {
    to: ExportTarget,
    /// The path of a deck list.
    deck: Option<String>,
    /// Where Tabletop Simulator will find the pictures.
    folder: String,
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum ExportTarget {
    Tabletop,
    Cockatrice,
    Images,
    Csv,
}

pub(crate) fn export(project: &Project, exporting: &Exporting) -> Result<Download, Refusal> {
    let (target, suffix) = match exporting.to {
        ExportTarget::Tabletop => (Target::Tabletop, "-tabletop.zip"),
        ExportTarget::Cockatrice => (Target::Cockatrice, "-cockatrice.zip"),
        ExportTarget::Images => (Target::Images, "-pictures.zip"),
        ExportTarget::Csv => (Target::Csv, ".csv"),
    };
    let deck = exporting.deck.as_deref().map(|path| whole_deck(project, path)).transpose()?;
    let name = exporting.deck.as_deref().map_or(project.name(), paths::stem);
    let (set, files) = (project.set(), project.files());
    let request = Request { set, files, deck: deck.as_ref(), name, pictures_at: &exporting.folder };
    let read_art = |path: &Path| {
        let path = paths::beside("", &path.to_string_lossy()).ok_or("it is not in the set's folder")?;
        project.bytes(&path).map(|bytes| bytes.to_vec()).map_err(|refusal| refusal.to_string())
    };
    let export = rift_export::export(&request, target, Painter::new(&read_art)).map_err(Refusal::impossible)?;

    let made = |file: &rift_export::File| Ok(SetFile::new(&file.path, file.bytes().map_err(Refusal::impossible)?));
    let files = export.main.iter().chain(&export.pictures).map(made).collect::<Result<Vec<_>, Refusal>>()?;
    let base64 = match &files[..] {
        [only] if target == Target::Csv => only.base64.clone(),
        all => zip::pack(all)?.into(),
    };
    let losses = export.losses.iter().map(|loss| format!("{}: {}", loss.label.span.file(), loss.message));
    let warnings = project.faults().iter().cloned().chain(losses).chain(export.warnings).collect();
    Ok(Download { name: rift_export::file_stem(name) + suffix, base64, warnings })
}

/// A deck need not be legal, but a line that is not understood would leave a card out.
fn whole_deck(project: &Project, path: &str) -> Result<Deck, Refusal> {
    let reading = rift_deck::read(&Source::new(path, project.text(path)?.0), &Catalog::new(project.set()));
    match reading.obstacles().find(|problem| problem.code.id != codes::UNPLAYABLE_CARD.id) {
        Some(problem) => Err(Refusal::unreadable(path, &problem.message)),
        None => Ok(reading.deck.clone()),
    }
}
