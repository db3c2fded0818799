//! The life of a session, and which feature answers which message.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use rift_syntax::{Role, Source};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::features::{self, View, diagnostics};
use crate::position::{Position, Range};
use crate::workspace::{Open, Repairs, Workspace};
use crate::{Ending, uri};

const CARD_FILES: &str = "**/*.{rift,json,csv,tsv,xlsx,toml}";

pub struct Server {
    stage: Stage,
    references: Vec<PathBuf>,
    workspace: Workspace,
    repairs: Repairs,
    /// The diagnostics that the editor is showing, by the name of their file.
    published: BTreeMap<String, Vec<Value>>,
    outbox: Vec<Message>,
    /// What to send when the editor is ready for it.
    greeting: Vec<Message>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    New,
    Running,
    ShutDown,
}

struct Refusal(ErrorCode, String);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Initialize {
    root_uri: Option<String>,
    workspace_folders: Option<Vec<Resource>>,
    initialization_options: Option<Options>,
    #[serde(default)]
    capabilities: Value,
}

#[derive(Default, Deserialize)]
struct Options {
    #[serde(default)]
    with: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Resource {
    uri: String,
    #[serde(default)]
    version: i64,
    text: Option<String>,
}

/// The parameters of every message that is about one document.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct About {
    text_document: Resource,
    position: Option<Position>,
    range: Option<Range>,
    #[serde(default)]
    content_changes: Vec<Change>,
}

#[derive(Deserialize)]
struct Change {
    range: Option<Range>,
    text: String,
}

#[derive(Deserialize)]
struct FileEvents {
    changes: Vec<Resource>,
}

impl Server {
    pub fn new(references: Vec<PathBuf>) -> Self {
        let (published, outbox, greeting) = Default::default();
        Self {
            stage: Stage::New,
            references,
            workspace: Workspace::new(),
            repairs: Repairs::Found,
            published,
            outbox,
            greeting,
        }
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
                    self.outbox.push(complaint(&format!("{method}: {reason}")));
                }
            }
            Message::Notification(_) | Message::Response(_) => {}
        }
        std::mem::take(&mut self.outbox)
    }

    /// Searches for repairs, once the errors have been sent, and gives the diagnostics that then say more.
    pub fn follow_up(&mut self) -> Vec<Message> {
        if std::mem::replace(&mut self.repairs, Repairs::Found) == Repairs::Pending {
            self.workspace.find_repairs();
            self.publish(None);
        }
        std::mem::take(&mut self.outbox)
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        let refuse = |code, reason: &str| Err(Refusal(code, reason.to_owned()));
        match (self.stage, method) {
            (Stage::New, "initialize") => Ok(self.initialize(parsed(params)?)),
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
                let view = View::new(&self.workspace, &uri::to_name(&about.text_document.uri));
                let view = view.ok_or_else(|| not_open(&about.text_document))?;
                feature.answer(&view, about.position, about.range).ok_or_else(|| invalid("the place is missing"))
            }
        }
    }

    fn initialize(&mut self, params: Initialize) -> Value {
        let folders = params.workspace_folders.map(|folders| folders.into_iter().map(|folder| folder.uri).collect());
        let folders: Vec<String> = folders.unwrap_or_else(|| params.root_uri.into_iter().collect());
        let folders: Vec<_> = folders.iter().filter_map(|uri| uri::to_path(uri)).map(PathBuf::from).collect();
        let base = folders.first().cloned().unwrap_or_default();
        let configured = params.initialization_options.unwrap_or_default().with.into_iter().map(|path| base.join(path));
        let references = self.references.drain(..).chain(configured).map(|path| (path, Role::Reference));
        let roots = folders.into_iter().map(|folder| (folder, Role::Checked)).chain(references);
        let roots = roots.map(|(root, role)| (std::path::absolute(&root).unwrap_or(root), role));
        self.greeting.extend(self.workspace.start(roots.collect()).iter().map(|error| complaint(&error.to_string())));
        if params.capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
            let watch = json!({ "registrations": [{
                "id": "cards",
                "method": "workspace/didChangeWatchedFiles",
                "registerOptions": { "watchers": [{ "globPattern": CARD_FILES }] },
            }] });
            self.greeting.push(Request::new(0.into(), "client/registerCapability".into(), watch).into());
        }
        self.stage = Stage::Running;
        json!({
            "capabilities": features::capabilities(),
            "serverInfo": { "name": "rift", "version": env!("CARGO_PKG_VERSION") },
        })
    }

    fn notice(&mut self, method: &str, params: Value) -> Result<(), Refusal> {
        let (mut edited, mut sets_changed) = (None, false);
        let outcome = match method {
            "initialized" => {
                self.outbox.append(&mut self.greeting);
                Ok(())
            }
            "textDocument/didOpen" | "textDocument/didChange" => {
                let open = self.text_after(parsed(params)?)?;
                edited = Some(open.source.name().to_string());
                sets_changed = method.ends_with("didOpen") && self.workspace.changes_sets(open.source.name());
                self.workspace.edit(open)
            }
            "textDocument/didClose" => self.workspace.close(&uri::to_name(&parsed::<About>(params)?.text_document.uri)),
            "workspace/didChangeWatchedFiles" => {
                let events: FileEvents = parsed(params)?;
                sets_changed = events.changes.iter().any(|file| self.workspace.changes_sets(&uri::to_name(&file.uri)));
                let reloaded = events.changes.iter().map(|file| self.workspace.reload(&uri::to_name(&file.uri)));
                reloaded.collect::<Vec<_>>().into_iter().collect()
            }
            _ => return Ok(()),
        };
        if sets_changed {
            self.outbox.extend(self.workspace.scan().iter().map(|error| complaint(&error.to_string())));
        }
        self.repairs = self.workspace.compile();
        self.publish(edited.as_deref());
        outcome.map_err(|error| invalid(error.to_string()))
    }

    /// A document as it is opened, or as it is after some changes.
    fn text_after(&self, About { text_document, content_changes, .. }: About) -> Result<Open, Refusal> {
        let name = uri::to_name(&text_document.uri);
        let mut source = match (&text_document.text, View::new(&self.workspace, &name)) {
            (Some(text), _) => Source::new(name.as_str(), text),
            (None, Some(view)) => view.source.clone(),
            (None, None) => return Err(not_open(&text_document)),
        };
        for Change { range, text } in content_changes {
            let (old, whole) = (source.text(), (0, source.text().len()));
            let (start, end) = range.map_or(whole, |range| (range.start.offset(&source), range.end.offset(&source)));
            source = Source::new(name.as_str(), [&old[..start], &text, &old[end.max(start)..]].concat());
        }
        Ok(Open { uri: text_document.uri, version: text_document.version, source })
    }

    /// Sends the diagnostics of the document that was edited, and of any other file where they changed.
    fn publish(&mut self, edited: Option<&str>) {
        let current = diagnostics::by_file(&self.workspace);
        let names: BTreeSet<_> =
            self.published.keys().chain(current.keys()).map(String::as_str).chain(edited).collect();
        for name in names {
            if Some(name) != edited && self.published.get(name) == current.get(name) {
                continue;
            }
            let shown = current.get(name).map_or(&[][..], Vec::as_slice);
            let mut params = json!({ "uri": self.workspace.uri(name), "diagnostics": shown });
            if let Some(open) = self.workspace.document(name).and_then(|document| document.open.as_ref()) {
                params["version"] = open.version.into();
            }
            self.outbox.push(Notification { method: "textDocument/publishDiagnostics".into(), params }.into());
        }
        self.published = current;
    }
}

fn parsed<T: DeserializeOwned>(params: Value) -> Result<T, Refusal> {
    serde_json::from_value(params).map_err(|error| invalid(error.to_string()))
}

fn invalid(reason: impl Into<String>) -> Refusal {
    Refusal(ErrorCode::InvalidParams, reason.into())
}

fn not_open(document: &Resource) -> Refusal {
    invalid(format!("{} is not open", document.uri))
}

/// An error that is no answer to a request, for the editor to show.
fn complaint(message: &str) -> Message {
    const ERROR: u8 = 1;
    Notification::new("window/showMessage".into(), json!({ "type": ERROR, "message": message })).into()
}
