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
    has_printed: bool,
}

/// Gives the path that each file now has.
pub(crate) fn add(project: &mut Project, adding: Adding) -> Result<Vec<String>, Refusal> {
    let replacing: HashSet<_> = adding.replacing.iter().collect();
    let all = project.all_paths().chain(adding.files.iter().map(|file| file.path.as_str()));
    let mut taken: HashSet<_> = all.map(str::to_lowercase).collect();
    let mut files = Vec::new();
    for SetFile { path, base64 } in adding.files {
        let is_free =
            !project.has(&path) || replacing.contains(&path) || project.bytes(&path).is_ok_and(|old| old == base64);
        if is_free {
            files.push((path, Some(base64)));
        } else if path != Manifest::NAME {
            files.push((numbered(&path, &mut taken), Some(base64)));
        }
    }
    let added: Vec<_> = files.iter().map(|(path, _)| path.clone()).collect();

    if adding.has_printed {
        let arriving = files.extract_if(.., |(path, _)| path == Manifest::NAME).find_map(|(_, bytes)| bytes);
        let mut manifest = arriving.map_or_else(|| Written::of(project), |bytes| Written::read(&bytes))?;
        manifest.build_on_printed();
        files.push((Manifest::NAME.to_owned(), Some(manifest.text.into())));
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
