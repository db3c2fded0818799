//! The parts of an editor's messages that the server reads. The protocol's own types would refuse a whole message for
//! a fault in a part that it has no use for.

use std::path::PathBuf;

use gen_lsp_types::{CodeActionKind, Position, Range, Uri};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Initialize {
    workspace_folders: Option<Vec<Resource>>,
    root_uri: Option<Uri>,
    root_path: Option<PathBuf>,
    pub initialization_options: Option<Options>,
}

#[derive(Default, Deserialize)]
pub struct Options {
    #[serde(default)]
    pub with: Vec<PathBuf>,
}

#[derive(Deserialize)]
pub struct Resource {
    pub uri: Uri,
    #[serde(default)]
    pub version: i32,
    pub text: Option<String>,
}

/// Any message about one document.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct About {
    pub text_document: Resource,
    pub position: Option<Position>,
    pub range: Option<Range>,
    #[serde(default)]
    pub context: Context,
    #[serde(default)]
    pub content_changes: Vec<Change>,
}

#[derive(Default, Deserialize)]
pub struct Context {
    pub only: Option<Vec<CodeActionKind>>,
}

#[derive(Deserialize)]
pub struct Change {
    pub range: Option<Range>,
    pub text: String,
}

impl Initialize {
    /// The protocol has had three ways to name the editor's folders, and each is in use.
    pub fn folders(&self) -> Vec<Uri> {
        let folders: Vec<_> = self.workspace_folders.iter().flatten().map(|folder| folder.uri.clone()).collect();
        let root = || self.root_uri.clone().or_else(|| Uri::from_file_path(self.root_path.as_ref()?).ok());
        if folders.is_empty() { root().into_iter().collect() } else { folders }
    }
}
