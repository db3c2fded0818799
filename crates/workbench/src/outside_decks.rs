//! The deck lists that come with the cards which a set builds on.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rift_disk::Stamp;
use rift_ide::Project;

/// The text files that the project has been given.
#[derive(Default)]
pub(crate) struct OutsideDecks(Vec<(PathBuf, Stamp)>);

impl OutsideDecks {
    /// Looks beside each file of cards, and in a folder called `decks` there.
    pub fn read<'a>(&mut self, cards: impl Iterator<Item = &'a Path>, root: &Path, project: &mut Project) {
        let is_text = |name: &str| name.to_ascii_lowercase().ends_with(".txt");
        let folders: BTreeSet<_> = cards.filter_map(|file| Some(rift_disk::real(file).parent()?.to_owned())).collect();
        let mut files = BTreeSet::new();
        for folder in folders {
            let beside = std::fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
            files.extend(beside.filter(|file| is_text(&file.to_string_lossy()) && file.is_file()));
            files.extend(rift_disk::walk(&folder.join("decks"), is_text).into_iter().flatten());
        }
        let outside = files.into_iter().filter(|file| !file.starts_with(root));
        let found: Vec<_> = outside.map(|file| (file.clone(), Stamp::of(&file))).collect();
        if found != self.0 {
            let texts =
                found.iter().filter_map(|(it, _)| Some((rift_disk::name_of(it), rift_disk::read_text(it).ok()?.0)));
            project.refer_to_decks(texts.collect());
            self.0 = found;
        }
    }
}
