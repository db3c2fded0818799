//! The life of a session, and which feature answers which message.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use gen_lsp_types::{
    Diagnostic, DidChangeWorkspaceFoldersParams, InitializeResult, MessageType, PublishDiagnosticsParams, ServerInfo,
    ShowMessageParams, Uri,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use rift_disk::Watcher;
use rift_import::ReadError;
use rift_syntax::{File, Source, limits};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::features::{self, View, diagnostics};
use crate::params::{About, Change, Initialize, Resource};
use crate::position::offset_of;
use crate::workspace::{Folder, Open};
use crate::workspaces::Workspaces;
use crate::{Ending, uri};

pub struct Server {
    stage: Stage,
    workspaces: Workspaces,
    watcher: Result<Watcher, rift_disk::Error>,
    /// The diagnostics that the editor is showing.
    published: BTreeMap<Uri, Vec<Diagnostic>>,
    /// What kept files from being found or watched when they were last looked for. Each is said once.
    obstacles: BTreeSet<String>,
    outbox: Vec<Message>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    New,
    Running,
    ShutDown,
}

struct Refusal(ErrorCode, String);

impl Server {
    pub fn new(references: Vec<PathBuf>, watcher: Result<Watcher, rift_disk::Error>) -> Self {
        let (published, obstacles, outbox) = Default::default();
        let workspaces = Workspaces { references, ..Workspaces::default() };
        Self { stage: Stage::New, workspaces, watcher, published, obstacles, outbox }
    }

    pub fn ending(&self) -> Ending {
        if self.stage == Stage::ShutDown { Ending::Orderly } else { Ending::Abrupt }
    }

    /// The messages to send in return.
    pub fn handle(&mut self, message: Message) -> Vec<Message> {
        match message {
            Message::Request(Request { id, method, params }) => {
                let response = match self.answer(&method, params) {
                    Ok(result) => Response { id, response_result: Ok(result) },
                    Err(Refusal(code, reason)) => Response::new_err(id, code as i32, reason),
                };
                self.outbox.push(response.into());
            }
            Message::Notification(Notification { method, params }) if self.stage == Stage::Running => {
                if let Err(Refusal(_, reason)) = self.notice(&method, params) {
                    self.outbox.push(complaint(format!("{method}: {reason}")));
                }
            }
            Message::Notification(_) | Message::Response(_) => {}
        }
        std::mem::take(&mut self.outbox)
    }

    /// The messages to send now that a file may have changed.
    pub fn look_at_disk(&mut self) -> Vec<Message> {
        if self.stage == Stage::Running {
            self.list();
            if self.compile() {
                self.publish(None);
            }
        }
        std::mem::take(&mut self.outbox)
    }

    /// Searches for repairs, once the errors have been sent, and gives the diagnostics that then say more.
    pub fn follow_up(&mut self) -> Vec<Message> {
        if self.workspaces.all.iter_mut().fold(false, |any, workspace| workspace.find_repairs() | any) {
            self.publish(None);
        }
        std::mem::take(&mut self.outbox)
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        let refuse = |code, reason: &str| Err(Refusal(code, reason.to_owned()));
        match (self.stage, method) {
            (Stage::New, "initialize") => Ok(json!(self.initialize(parsed(params)?))),
            (Stage::New, _) => refuse(ErrorCode::ServerNotInitialized, "the first request must be \"initialize\""),
            (Stage::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server has been shut down"),
            (_, "initialize") => refuse(ErrorCode::InvalidRequest, "the server is already initialized"),
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            _ => {
                let Some(feature) = features::named(method) else {
                    return refuse(ErrorCode::MethodNotFound, &format!("there is no method \"{method}\""));
                };
                let about: About = parsed(params)?;
                let (name, open) = self.opened(&about.text_document)?;
                let workspace = &self.workspaces.all[self.workspaces.home(name)];
                feature.answer(&View::new(workspace, open), &about).ok_or_else(|| invalid("the place is missing"))
            }
        }
    }

    fn initialize(&mut self, params: Initialize) -> InitializeResult {
        let Workspaces { folders, references, .. } = &mut self.workspaces;
        folders.extend(params.folders().into_iter().filter_map(folder));
        let base = folders.first().map(|folder| folder.path.clone()).unwrap_or_default();
        references.extend(params.initialization_options.unwrap_or_default().with.iter().map(|path| base.join(path)));
        self.stage = Stage::Running;
        let about_us = ServerInfo { name: "rift".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        InitializeResult { capabilities: features::capabilities(), server_info: Some(about_us) }
    }

    fn notice(&mut self, method: &str, params: Value) -> Result<(), Refusal> {
        let mut edited = None;
        match method {
            "initialized" | "workspace/didChangeWatchedFiles" => {}
            "textDocument/didOpen" | "textDocument/didChange" => edited = Some(self.edit(parsed(params)?)?),
            "textDocument/didClose" => {
                let closed = parsed::<About>(params)?.text_document.uri;
                self.workspaces.open.retain(|_, open| open.uri != closed);
            }
            "workspace/didChangeWorkspaceFolders" => {
                let change = parsed::<DidChangeWorkspaceFoldersParams>(params)?.event;
                self.workspaces.folders.retain(|kept| change.removed.iter().all(|gone| gone.uri != kept.uri));
                self.workspaces.folders.extend(change.added.into_iter().filter_map(|added| folder(added.uri)));
            }
            _ => return Ok(()),
        }
        if method != "textDocument/didChange" || self.workspaces.all.is_empty() {
            self.list();
        }
        self.compile();
        self.publish(edited.as_ref());
        Ok(())
    }

    /// A document is known by the URI that it was opened with, even if a link on its path has changed since.
    fn opened(&self, document: &Resource) -> Result<(&String, &Open), Refusal> {
        let open = &self.workspaces.open;
        let found = open.iter().find(|(_, open)| open.uri == document.uri);
        let found = found.or_else(|| open.get_key_value(&uri::to_name(&document.uri)));
        found.map(|(name, open)| (name, &**open)).ok_or_else(|| invalid(format!("{} is not open", document.uri)))
    }

    /// Takes a document as it is opened, or as it is after some changes.
    fn edit(&mut self, About { text_document, content_changes, .. }: About) -> Result<Uri, Refusal> {
        let mut source = match &text_document.text {
            Some(text) => Source::new(uri::to_name(&text_document.uri), text),
            None => self.opened(&text_document)?.1.source.clone(),
        };
        for Change { range, text } in content_changes {
            let (old, whole) = (source.text(), (0, source.text().len()));
            let (start, end) = range.map_or(whole, |it| (offset_of(&source, it.start), offset_of(&source, it.end)));
            source = Source::new(source.name().clone(), [&old[..start], &text, &old[end.max(start)..]].concat());
        }
        let name = source.name().to_string();
        let file = if source.text().len() > limits::FILE_BYTES {
            self.outbox.push(complaint(format!("cannot read {name}: {}", ReadError::TooLarge)));
            File::default()
        } else {
            rift_syntax::parse(&source)
        };
        let Resource { uri, version, .. } = text_document;
        self.workspaces.open.insert(name, Open { uri: uri.clone(), version, source, file }.into());
        Ok(uri)
    }

    /// Finds the files on disk, and watches them.
    fn list(&mut self) {
        self.workspaces.list();
        let listings = || self.workspaces.all.iter().map(|workspace| &workspace.listing);
        let unwatched = match &mut self.watcher {
            Ok(watcher) => watcher.watch(listings().flat_map(|it| it.watched())).err().map(|error| error.to_string()),
            Err(error) => Some(error.to_string()),
        };
        let obstacles: BTreeSet<_> =
            listings().flat_map(|listing| &listing.errors).map(ToString::to_string).chain(unwatched).collect();
        self.outbox.extend(obstacles.difference(&self.obstacles).cloned().map(complaint));
        self.obstacles = obstacles;
    }

    /// Says whether anything had changed.
    fn compile(&mut self) -> bool {
        self.outbox.extend(self.workspaces.read().iter().map(|error| complaint(error.to_string())));
        self.workspaces.all.iter_mut().fold(false, |any, workspace| workspace.compile() | any)
    }

    /// Sends the diagnostics of the document that was edited, and of any other file where they changed.
    fn publish(&mut self, edited: Option<&Uri>) {
        let current = diagnostics::by_file(&self.workspaces);
        let files: BTreeSet<_> = self.published.keys().chain(current.keys()).chain(edited).collect();
        for uri in files {
            if Some(uri) == edited || self.published.get(uri) != current.get(uri) {
                let version = self.workspaces.open.values().find(|open| open.uri == *uri).map(|open| open.version);
                let diagnostics = current.get(uri).cloned().unwrap_or_default();
                let params = PublishDiagnosticsParams { uri: uri.clone(), version, diagnostics };
                self.outbox.push(Notification::new("textDocument/publishDiagnostics".into(), params).into());
            }
        }
        self.published = current;
    }
}

fn folder(uri: Uri) -> Option<Folder> {
    Some(Folder { path: uri::to_path(&uri)?, uri })
}

fn parsed<T: DeserializeOwned>(params: Value) -> Result<T, Refusal> {
    serde_json::from_value(params).map_err(|error| invalid(error.to_string()))
}

fn invalid(reason: impl Into<String>) -> Refusal {
    Refusal(ErrorCode::InvalidParams, reason.into())
}

/// An error that is no answer to a request, for the editor to show.
fn complaint(message: String) -> Message {
    Notification::new("window/showMessage".into(), ShowMessageParams { kind: MessageType::Error, message }).into()
}
