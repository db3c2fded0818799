use std::path::PathBuf;

use clap::Args;
use rift_disk::SetFile;

use crate::{Context, Failure, Outcome, Status};

const FILES: [(&str, &str); 3] = [
    ("cards.rift", include_str!("cards.rift")),
    ("starter.rift", include_str!("starter.rift")),
    ("decks/starter.txt", include_str!("starter.txt")),
];

/// Start a set with a card, a test and a deck
#[derive(Args)]
pub struct New {
    /// The folder to put it in
    folder: PathBuf,
    /// Cards that the set builds on, such as the printed ones
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,
}

impl New {
    pub fn run(self, context: &Context) -> Outcome {
        let files = FILES.map(|(name, text)| (self.folder.join(name), text));
        let set_file = self.folder.join(SetFile::NAME);
        let mut paths = files.iter().map(|(path, _)| path).chain([&set_file]);
        if let Some(path) = paths.find(|path| path.symlink_metadata().is_ok()) {
            return Err(Failure::new(format!("{} exists already, so nothing was written", path.display())));
        }
        rift_disk::load(&[], &self.with)?;
        for (path, text) in &files {
            rift_disk::write_atomically(path, text.as_bytes())?;
        }
        rift_disk::write_atomically(&set_file, SetFile::text(&self.folder, &self.with).as_bytes())?;
        context.say(&format!(
            "Started a set in {}. Your first card is in cards.rift. In that folder, try:\n  rift check\n  \
             rift test --accept\n  rift deck",
            self.folder.display()
        ))?;
        Ok(Status::Clean)
    }
}
