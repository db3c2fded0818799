//! What the server can do for one open document.

mod completion;
pub mod diagnostics;
mod formatting;
mod highlight;
mod hover;
mod outline;
mod repairs;

use std::sync::Arc;

use gen_lsp_types::{
    ChangeNotifications, CodeActionKind, CodeActionOptions, CompletionOptions, Location, PositionEncodingKind, Range,
    SemanticTokensLegend, SemanticTokensOptions, ServerCapabilities, TextDocumentSyncKind, TextDocumentSyncOptions,
    WorkspaceFoldersServerCapabilities, WorkspaceOptions,
};
use rift_compiler::set::Set;
use rift_ide::language;
use rift_syntax::{File, Source};
use serde_json::{Value, json};

use crate::params::About;
use crate::position::offset_of;
use crate::workspace::{Open, Workspace};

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
    Selection(fn(&View<'_>, Range, Option<&[CodeActionKind]>) -> Value),
}

pub fn named(method: &str) -> Option<Feature> {
    Some(match method.strip_prefix("textDocument/")? {
        "codeAction" => Feature::Selection(|view, range, only| json!(repairs::actions(view, range, only))),
        "completion" => Feature::Place(|view, offset| json!(completion::complete(view, offset))),
        "definition" => Feature::Place(|view, offset| json!(view.definition(offset))),
        "documentSymbol" => Feature::Document(|view| json!(outline::symbols(view))),
        "formatting" => Feature::Document(|view| json!(formatting::edits(view))),
        "hover" => Feature::Place(|view, offset| json!(hover::describe(view, offset))),
        "semanticTokens/full" => Feature::Document(|view| json!(highlight::tokens(view))),
        _ => return None,
    })
}

pub fn capabilities() -> ServerCapabilities {
    let (open_close, change) = (Some(true), Some(TextDocumentSyncKind::Incremental));
    let code_action_kinds = Some(vec![CodeActionKind::QuickFix]);
    let trigger_characters = Some([" ", "[", "\""].map(String::from).into());
    let legend = SemanticTokensLegend { token_types: highlight::LEGEND.map(String::from).into(), ..Default::default() };
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(ChangeNotifications::Bool(true)),
    };
    ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        text_document_sync: Some(TextDocumentSyncOptions { open_close, change, ..Default::default() }.into()),
        code_action_provider: Some(CodeActionOptions { code_action_kinds, ..Default::default() }.into()),
        completion_provider: Some(CompletionOptions { trigger_characters, ..Default::default() }),
        definition_provider: Some(true.into()),
        document_symbol_provider: Some(true.into()),
        document_formatting_provider: Some(true.into()),
        hover_provider: Some(true.into()),
        semantic_tokens_provider: Some(
            SemanticTokensOptions { legend, full: Some(true.into()), ..Default::default() }.into(),
        ),
        workspace: Some(WorkspaceOptions { workspace_folders: Some(folders), ..Default::default() }),
        ..Default::default()
    }
}

impl<'a> View<'a> {
    pub fn new(workspace: &'a Workspace, open: &'a Open) -> Self {
        Self { workspace, set: workspace.set(), file: &open.file, source: &open.source }
    }

    fn document(&self) -> language::View<'a> {
        language::View { set: self.set, file: self.file, source: self.source }
    }

    fn definition(&self, offset: usize) -> Option<Location> {
        self.workspace.locate(&language::definition(&self.document(), offset)?)
    }
}

impl Feature {
    /// `None` if the request lacks the place that it is about.
    pub fn answer(&self, view: &View<'_>, about: &About) -> Option<Value> {
        Some(match self {
            Self::Document(answer) => answer(view),
            Self::Place(answer) => answer(view, offset_of(view.source, about.position?)),
            Self::Selection(answer) => answer(view, about.range?, about.context.only.as_deref()),
        })
    }
}
