//! Writes arrivals into the set.

use std::collections::HashSet;

use rift_import::Manifest;
use serde::Deserialize;
use ts_rs::TS;

use super::manifest::Written;
use super::{SetFile, file_name};
use crate::{Project, Refusal};

#[derive(Deserialize, TS)]
pub(crate) struct Adding {
    files: Vec<SetFile>,
    /// The paths that the designer has agreed to replace. Any other file gets a numbered name if its own is taken.
    replacing: Vec<String>,
}

/// Gives the path that each file now has. A `rift.toml` is joined with the set's own.
pub(crate) fn add(project: &mut Project, adding: Adding) -> Result<Vec<String>, Refusal> {
    let replacing: HashSet<_> = adding.replacing.iter().collect();
    let all = project.all_paths().chain(adding.files.iter().map(|file| file.path.as_str()));
    let mut taken: HashSet<_> = all.map(str::to_lowercase).collect();
    let (mut files, mut added) = (Vec::new(), Vec::new());
    for SetFile { mut path, mut base64 } in adding.files {
        let is_taken = project.has(&path) && !project.bytes(&path).is_ok_and(|old| old == base64);
        if is_taken && path == Manifest::NAME {
            let mut own = Written::of(project)?;
            own.join(Written::read(&base64)?.says);
            base64 = own.text.into();
        } else if is_taken && !replacing.contains(&path) {
            path = numbered(&path, &mut taken);
        }
        added.extend((path != Manifest::NAME).then(|| path.clone()));
        files.push((path, Some(base64)));
    }
    let title = match &added[..] {
        [only] => format!("Add {}", file_name(only)),
        all => format!("Add {} files", all.len()),
    };
    project.change(&title, files)?;
    Ok(added)
}

fn numbered(path: &str, taken: &mut HashSet<String>) -> String {
    let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
    let mut names = (2..).map(|number| format!("{stem}-{number}.{extension}"));
    names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}
