//! The whole set as a zip, which stands alone.

use rift_compiler::set::Set;
use rift_import::Manifest;
use rift_syntax::{File, Role};

use super::manifest::Written;
use super::{PRINTED, SetFile, zip};
use crate::bytes::Download;
use crate::{Project, Refusal};

pub(crate) fn archive(project: &Project) -> Result<Download, Refusal> {
    let (mut files, mut warnings) = (Vec::new(), Vec::new());
    for path in project.all_paths() {
        match project.bytes(path) {
            Ok(bytes) => files.push(SetFile::new(path, bytes)),
            Err(refusal) => warnings.push(refusal.to_string()),
        }
    }
    // A set's file that cannot be read goes as it is, to be mended elsewhere.
    if let Ok(mut manifest) = Written::of(project) {
        let before = manifest.says.clone();
        manifest.keep_within(&project.all_paths().collect::<Vec<_>>());
        if before.bans != manifest.says.bans {
            warnings.push("the set's ban list is not in its folder, so it is not in the zip".to_owned());
        }
        if let Some(cards) = outside_cards(project) {
            let mut names = (1..).map(|number| format!("{PRINTED}/cards-{number}.rift"));
            files.extend(names.find(|name| !project.has(name)).map(|name| SetFile::new(name, cards)));
            manifest.build_on(PRINTED);
        }
        if manifest.says != before || !project.has(Manifest::NAME) {
            files.retain(|file| file.path != Manifest::NAME);
            files.push(SetFile::new(Manifest::NAME, manifest.text));
        }
    }
    let folder = rift_export::file_stem(project.name());
    files.iter_mut().for_each(|file| file.path.insert_str(0, &format!("{folder}/")));
    Ok(Download { name: format!("{folder}.zip"), base64: zip::pack(&files)?.into(), warnings })
}

/// What the set builds on from outside its folder, as one `.rift` file.
fn outside_cards(project: &Project) -> Option<String> {
    let is_outside = |file: &&File| file.definitions.first().is_some_and(|first| !project.has(first.span.file()));
    let outside = project.files().iter().map(|(_, file)| file).filter(is_outside);
    let files: Vec<_> = outside.map(|file| (Role::Checked, File { tests: Vec::new(), ..file.clone() })).collect();
    (!files.is_empty()).then(|| rift_export::as_rift(&Set::new(&files), &files).0)
}
