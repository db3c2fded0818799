//! What the server can do for one open document. Each feature gives its result as the protocol's JSON.

mod completion;
mod definition;
pub mod diagnostics;
mod formatting;
mod highlight;
mod hover;
mod outline;
mod pointer;
mod repairs;

use std::sync::Arc;

use rift_compiler::set::Set;
use rift_syntax::{File, Source};
use serde_json::{Value, json};

use crate::position::{Position, Range};
use crate::workspace::Workspace;

/// An open document in its workspace.
pub struct View<'a> {
    pub workspace: &'a Workspace,
    pub set: &'a Set,
    pub file: &'a File,
    pub source: &'a Arc<Source>,
}

/// A feature, by what it is asked about.
pub enum Feature {
    Document(fn(&View<'_>) -> Value),
    /// A byte of the document.
    Place(fn(&View<'_>, usize) -> Value),
    Selection(fn(&View<'_>, Range) -> Value),
}

pub fn named(method: &str) -> Option<Feature> {
    Some(match method.strip_prefix("textDocument/")? {
        "codeAction" => Feature::Selection(repairs::actions),
        "completion" => Feature::Place(completion::complete),
        "definition" => Feature::Place(definition::locate),
        "documentSymbol" => Feature::Document(outline::symbols),
        "formatting" => Feature::Document(formatting::edits),
        "hover" => Feature::Place(hover::describe),
        "semanticTokens/full" => Feature::Document(highlight::tokens),
        _ => return None,
    })
}

pub fn capabilities() -> Value {
    const INCREMENTAL: u8 = 2;
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": INCREMENTAL },
        "codeActionProvider": { "codeActionKinds": [repairs::KIND] },
        "completionProvider": { "triggerCharacters": [" ", "[", "\""] },
        "definitionProvider": true,
        "documentSymbolProvider": true,
        "documentFormattingProvider": true,
        "hoverProvider": true,
        "semanticTokensProvider": { "legend": { "tokenTypes": highlight::LEGEND, "tokenModifiers": [] }, "full": true },
    })
}

impl<'a> View<'a> {
    /// `None` unless the document is open.
    pub fn new(workspace: &'a Workspace, name: &str) -> Option<Self> {
        let document = workspace.document(name)?;
        Some(Self { workspace, set: workspace.set(), file: &document.file, source: &document.open.as_ref()?.source })
    }
}

impl Feature {
    /// `None` if the request lacks the place that it is about.
    pub fn answer(&self, view: &View<'_>, position: Option<Position>, range: Option<Range>) -> Option<Value> {
        Some(match self {
            Self::Document(answer) => answer(view),
            Self::Place(answer) => answer(view, position?.offset(view.source)),
            Self::Selection(answer) => answer(view, range?),
        })
    }
}
