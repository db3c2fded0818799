//! Where the files that a designer drops on the page belong in the set. Nothing is written yet.

use std::collections::{HashMap, HashSet};

use rift_import::{Format, Manifest, ReadError};
use rift_syntax::{File, Kind, limits};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::manifest::Written;
use super::{PRINTED, SetFile, file_name, zip};
use crate::{FileKind, Project, Refusal, paths, picture};

/// A set of the designer's own may have a few cards with printed names, such as reprints.
const FEWEST_PRINTED: usize = 20;

#[derive(Deserialize, TS)]
pub(crate) struct Dropped {
    /// Each with its name, or with its path if it was in a dropped folder.
    files: Vec<SetFile>,
    /// Where single files go. If it is empty, each goes where its kind belongs.
    folder: String,
}

#[derive(Default, Serialize, TS)]
pub(crate) struct Arrivals {
    files: Vec<SetFile>,
    /// The paths at which the set has something else.
    taken: Vec<String>,
    /// Whether they are the folder of a whole set.
    is_set: bool,
    /// Whether the printed cards are among them.
    has_printed: bool,
    /// What is left out, and why.
    notes: Vec<String>,
}

pub(crate) fn sort(project: &Project, dropped: Dropped) -> Result<Arrivals, Refusal> {
    let mut arrivals = Arrivals::default();
    let (mut single, mut folder, mut room) = (Vec::new(), Vec::new(), zip::MOST_UNPACKED_BYTES);
    for file in dropped.files.into_iter().filter(|file| !zip::is_clutter(&file.path)) {
        if file.path.to_lowercase().ends_with(".zip") {
            let files = zip::unpack(&file, &mut room, &mut arrivals.notes)?;
            arrivals.take_folder(files, &mut single);
        } else if let Some(reason) = zip::unfit(&file.path) {
            arrivals.notes.push(format!("{} is left out: {reason}", file.path));
        } else if file.path.contains('/') {
            folder.push(file);
        } else {
            single.push(file);
        }
    }
    arrivals.take_folder(folder, &mut single);

    // Pictures come last, since the cards that arrive with them say where they go.
    let (pictures, others): (Vec<_>, _) = single.into_iter().partition(|it| kind_of(it) == Some(FileKind::Picture));
    others.into_iter().for_each(|file| arrivals.take_single(file, &dropped.folder));
    let named = arrivals.named_art(project);
    for file in pictures {
        let name = file_name(&file.path);
        let path = match named.get(&name.to_lowercase()) {
            _ if !dropped.folder.is_empty() => format!("{}/{name}", dropped.folder),
            Some(path) => path.clone(),
            None if file.path.contains('/') => file.path,
            None => format!("art/{name}"),
        };
        arrivals.take(SetFile { path, base64: file.base64 });
    }
    arrivals.settle_manifest(project)?;
    arrivals.compare_with(project);
    Ok(arrivals)
}

impl Arrivals {
    /// A folder with cards keeps its layout. The files of any other are sorted as `single` ones.
    fn take_folder(&mut self, mut files: Vec<SetFile>, single: &mut Vec<SetFile>) {
        let marks_set = |file: &SetFile| file_name(&file.path) == Manifest::NAME;
        if !files.iter().any(|file| marks_set(file) || Format::of_name(&file.path).is_some()) {
            return single.extend(files);
        }
        while let Some(outer) = common_folder(&files) {
            files.iter_mut().for_each(|file| _ = file.path.drain(..outer));
        }
        let is_download = |file: &SetFile| cards_in(file).is_some_and(|cards| cards.is_ok_and(|it| are_printed(&it)));
        let has_manifest = files.iter().any(|file| file.path == Manifest::NAME);
        for file in files {
            if !has_manifest && is_download(&file) {
                single.push(file);
            } else {
                self.is_set = true;
                self.take(file);
            }
        }
    }

    fn take_single(&mut self, file: SetFile, folder: &str) {
        let name = file_name(&file.path);
        let folder = match (kind_of(&file), cards_in(&file)) {
            (_, Some(Err(error))) => return self.notes.push(format!("{name} is left out: {error}")),
            (Some(FileKind::Cards), None) => {
                return self.notes.push(format!("{name} is left out: rift cannot read it; save it as .xlsx or .csv"));
            }
            (_, Some(Ok(cards))) if are_printed(&cards) => PRINTED,
            _ if !folder.is_empty() => folder,
            (Some(FileKind::Text), _) => "decks",
            (Some(FileKind::Snapshot), _) => "snapshots",
            _ => "",
        };
        self.has_printed |= folder == PRINTED;
        let path = if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") };
        self.take(SetFile { path, base64: file.base64 });
    }

    fn take(&mut self, file: SetFile) {
        if file.base64.len() > limits::FILE_BYTES {
            self.notes.push(format!("{} is left out: {}", file.path, ReadError::TooLarge));
        } else if kind_of(&file).is_none() {
            self.notes.push(format!("{} is left out: it belongs to another set, inside this one", file.path));
        } else {
            self.files.push(file);
        }
    }

    /// The pictures that cards name, by their files' names in small letters.
    fn named_art(&self, project: &Project) -> HashMap<String, String> {
        let arriving: Vec<_> = self.files.iter().filter_map(|file| cards_in(file)?.ok()).collect();
        let files = project.files().iter().map(|(_, file)| file).chain(&arriving);
        let paths = files.flat_map(|file| &file.definitions).filter_map(|definition| picture::art_path(definition));
        paths.map(|path| (file_name(&path).to_lowercase(), path)).collect()
    }

    /// Names the printed cards in `rift.toml`. One from someone else must not have rift read what is outside the set.
    fn settle_manifest(&mut self, project: &Project) -> Result<(), Refusal> {
        let given = self.files.extract_if(.., |file| file.path == Manifest::NAME).last();
        let mut manifest = match given {
            Some(file) => Written::read(&file.base64)?,
            None if self.has_printed => Written::new(),
            None => return Ok(()),
        };
        let own = project.all_paths().filter(|_| !self.is_set);
        let present: Vec<_> = self.files.iter().map(|file| file.path.as_str()).chain(own).collect();
        let note = |path| format!("the set builds on \"{path}\", which did not come with it; add that file too");
        self.notes.extend(manifest.keep_within(&present).iter().map(note));
        if self.has_printed {
            manifest.build_on(PRINTED);
        }
        self.files.insert(0, SetFile::new(Manifest::NAME, manifest.text));
        Ok(())
    }

    /// Most disks take names that differ only in capitals for one.
    fn compare_with(&mut self, project: &Project) {
        let known: HashMap<_, _> = project.all_paths().map(|path| (path.to_lowercase(), path)).collect();
        let mut seen = HashSet::new();
        for mut file in std::mem::take(&mut self.files) {
            let key = file.path.to_lowercase();
            if let Some(&path) = known.get(&key).filter(|_| !project.has(&file.path)) {
                file.path = path.to_owned();
            }
            if !seen.insert(key) {
                self.notes.push(format!("a second file called {} is left out", file.path));
                continue;
            }
            let is_other = project.has(&file.path) && !project.bytes(&file.path).is_ok_and(|old| old == file.base64);
            if is_other && file.path != Manifest::NAME {
                self.taken.push(file.path.clone());
            }
            self.files.push(file);
        }
    }
}

fn kind_of(file: &SetFile) -> Option<FileKind> {
    FileKind::of(&file.path)
}

fn cards_in(file: &SetFile) -> Option<Result<File, ReadError>> {
    Format::of_name(&file.path).map(|_| rift_import::read(&file.path, &file.base64))
}

/// Whether it is a download from a card database, or most of its cards have printed names.
fn are_printed(file: &File) -> bool {
    let cards: Vec<_> = file.definitions.iter().filter(|definition| definition.kind == Kind::Card).collect();
    let printed = cards.iter().filter(|card| rift_printed::named(card.name.text()).is_some()).count();
    let is_download = cards.iter().any(|card| card.printing.is_some());
    printed >= if is_download { 1 } else { FEWEST_PRINTED.max(cards.len() * 3 / 4) }
}

/// The length, with its slash, of the outermost folder's name, if all the files are in that folder.
fn common_folder(files: &[SetFile]) -> Option<usize> {
    let (folder, _) = files.first()?.path.split_once('/')?;
    files.iter().all(|file| file.path != folder && paths::is_within(&file.path, folder)).then_some(folder.len() + 1)
}
