use std::path::PathBuf;

use clap::Args;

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
}

impl New {
    pub fn run(self, context: &Context) -> Outcome {
        let files = FILES.map(|(name, text)| (self.folder.join(name), text));
        if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(Failure::new(format!("{} exists already, so nothing was written", path.display())));
        }
        for (path, text) in &files {
            rift_disk::write_atomically(path, text.as_bytes())?;
        }
        context.say(&format!(
            "Started a set in {}. Your first card is in cards.rift. In that folder, try:\n  rift check .\n  \
             rift test . --accept\n  rift deck decks --with .",
            self.folder.display()
        ))?;
        Ok(Status::Clean)
    }
}
