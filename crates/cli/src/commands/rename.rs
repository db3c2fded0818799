use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;
use rift_disk::SetFile;
use rift_workbench::Folder;
use serde::Deserialize;
use serde_json::json;

use crate::report::counted;
use crate::{Context, Failure, Inputs, Outcome, Status};

/// Rename a card, token or mechanic in texts, tests, decks and snapshots
#[derive(Args)]
pub struct Rename {
    /// Its name now
    old: String,
    /// The name that it is to have
    new: String,
    #[command(flatten)]
    inputs: Inputs,
    /// Which is meant, if several kinds of thing have the name
    #[arg(long, value_parser = ["card", "token", "face", "keyword", "action", "counter", "status"])]
    kind: Option<String>,
}

#[derive(Deserialize)]
struct Overview {
    unreadable: Vec<String>,
}

#[derive(Deserialize)]
struct Renamed {
    files: Vec<String>,
}

impl Rename {
    pub fn run(self, context: &Context) -> Outcome {
        self.inputs.require_files("rift rename")?;
        // Any file of a set may refer to the name.
        let whole = |path: PathBuf| SetFile::folder_of(&path).filter(|_| path.exists()).unwrap_or(path);
        let paths: BTreeSet<_> = self.inputs.checked().into_iter().map(whole).collect();
        let mut folder = Folder::open(&Vec::from_iter(paths), &self.inputs.with)?;
        let Overview { unreadable } = serde_json::from_str(&folder.answer("overview", b"null")?)?;
        if let Some(fault) = unreadable.first() {
            return Err(Failure::new(fault));
        }
        let request = json!({ "target": { "kind": self.kind, "name": self.old }, "name": self.new });
        let Renamed { files } = serde_json::from_str(&folder.answer("rename", request.to_string().as_bytes())?)?;
        context.say(&format!("Renamed {} to {} in {}.", self.old, self.new, counted(files.len(), "file")))?;
        files.iter().try_for_each(|file| context.say(&format!("  {file}")))?;
        Ok(Status::Clean)
    }
}
