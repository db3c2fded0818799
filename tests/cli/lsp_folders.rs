//! Which files `rift lsp` takes for a set, and how it follows them on disk.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use crate::folder::{Folder, spell};
use crate::lsp::Editor;

const TOKEN: &str = "token Cinder\n  type: Unit\n  might: 1\n";

fn needs_token() -> String {
    spell("Spark", "Play a 1 [M] Cinder unit token.")
}

fn broken() -> String {
    spell("Broken", "Destroy a unit.")
}

/// An editor, and the codes that it shows for each URI.
struct Session(Editor, BTreeMap<String, Vec<Value>>);

impl Session {
    fn new(folder: Folder, initialize: impl FnOnce(&Editor) -> Value) -> Self {
        let mut editor = Editor::start(folder);
        assert!(editor.ask("initialize", initialize(&editor)).get("result").is_some());
        editor.tell("initialized", json!({}));
        Self(editor, BTreeMap::new())
    }

    fn at(root: &str, folder: Folder) -> Self {
        Self::new(folder, |editor| json!({ "rootUri": editor.uri(root) }))
    }

    fn open(&mut self, uri: &str, text: &str) {
        self.0.tell("textDocument/didOpen", json!({ "textDocument": { "uri": uri, "text": text } }));
    }

    fn note(&mut self, message: &Value) {
        if let Some(diagnostics) = message["params"]["diagnostics"].as_array() {
            let codes = diagnostics.iter().map(|it| it["code"].clone()).collect();
            self.1.insert(message["params"]["uri"].as_str().unwrap().to_owned(), codes);
            self.1.retain(|_, codes| !codes.is_empty());
        }
    }

    /// What is shown once the server has dealt with all that it was told, with URIs from the folder.
    fn shown(&mut self) -> Value {
        let mut message = self.0.ask("$/idle", json!({}));
        while message.get("id").is_none() {
            self.note(&message);
            message = self.0.receive();
        }
        self.1.iter().map(|(uri, codes)| (uri.replace(&self.0.uri(""), ""), json!(codes))).collect()
    }

    /// Waits for the server to see a change by itself.
    #[track_caller]
    fn comes_to_show(&mut self, expected: &Value) {
        for _ in 0..3000 {
            if self.shown() == *expected {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        assert_eq!(self.shown(), *expected);
    }
}

#[test]
fn a_folder_may_be_given_as_a_mere_path() {
    let initialize =
        |editor: &Editor| json!({ "rootPath": editor.folder.path(""), "rootUri": null, "workspaceFolders": [] });
    assert_eq!(Session::new(Folder::with("a.rift", broken()), initialize).shown(), json!({ "a.rift": ["E0231"] }));
}

#[test]
fn changes_on_disk_are_seen_without_the_editors_help() {
    let folder = Folder::with("my/a.rift", needs_token()).and("my/rift.toml", "with = [\"../old.rift\"]");
    let mut session = Session::at("my", folder.and("old.rift", TOKEN));
    assert_eq!(session.shown(), json!({}));
    session.0.folder.write("old.rift", "");
    session.comes_to_show(&json!({ "my/a.rift": ["E0207"] }));
    session.0.folder.write("my/new/deep/tokens.rift", TOKEN);
    session.comes_to_show(&json!({}));
}

#[test]
fn a_renamed_folder_takes_its_cards_along_and_hidden_files_are_not_read() {
    let mut session = Session::at("", Folder::with("old/a.rift", broken()));
    assert_eq!(session.shown(), json!({ "old/a.rift": ["E0231"] }));
    for name in ["~$a.rift", ".trash/a.rift"] {
        session.0.folder.write(name, broken());
        session.0.tell("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": session.0.uri(name) }] }));
    }
    fs::rename(session.0.folder.path("old"), session.0.folder.path("new")).unwrap();
    session.comes_to_show(&json!({ "new/a.rift": ["E0231"] }));
}

/// A path that is too long stands for a folder without permission, which a superuser could read.
#[cfg(target_os = "linux")]
#[test]
fn a_folder_that_cannot_be_read_is_named_and_the_rest_is_read() {
    let deep = format!("{}/", "x".repeat(200)).repeat(12);
    let folder = Folder::with("z.rift", broken()).and(&format!("a/{deep}note"), "").and(&format!("b/{deep}note"), "");
    fs::rename(folder.path("b"), folder.path(&format!("a/{deep}b"))).unwrap();
    let mut session = Session::at("", folder);
    assert!(session.0.receive()["params"]["message"].as_str().unwrap().starts_with("cannot read"));
    assert_eq!(session.shown(), json!({ "z.rift": ["E0231"] }));
}

#[test]
fn a_file_that_is_reached_in_two_ways_is_read_once() {
    let folder = Folder::with("my/a.rift", needs_token()).and("ref/tokens.rift", TOKEN);
    let options = json!({ "with": ["../ref", "../my"] });
    let mut session = Session::new(folder, |it| json!({ "rootUri": it.uri("my"), "initializationOptions": options }));
    session.open(&session.0.uri("ref/tokens.rift"), TOKEN);
    assert_eq!(session.shown(), json!({}));
    session.open(&session.0.uri("ref/tokens.rift"), "");
    assert_eq!(session.shown(), json!({ "my/a.rift": ["E0207"] }));
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_one_set_and_keeps_the_editors_spelling() {
    let folder = Folder::with("real/a.rift", needs_token() + TOKEN).and("real/b.rift", broken());
    std::os::unix::fs::symlink(folder.path("real"), folder.path("link")).unwrap();
    let mut session = Session::at("link", folder);
    session.open(&session.0.uri("real/a.rift"), &(needs_token() + TOKEN));
    assert_eq!(session.shown(), json!({ "link/b.rift": ["E0231"] }));
}

#[test]
fn each_of_the_editors_folders_is_a_set_of_its_own() {
    let folder = Folder::with("one/a.rift", needs_token() + TOKEN).and("two/a.rift", needs_token());
    let named = |editor: &Editor, name| json!({ "uri": editor.uri(name), "name": name });
    let mut session = Session::new(folder, |it| json!({ "workspaceFolders": [named(it, "one"), named(it, "two")] }));
    assert_eq!(session.shown(), json!({ "two/a.rift": ["E0207"] }));
    session.0.folder.write("three/a.rift", broken());
    let event = json!({ "added": [named(&session.0, "three")], "removed": [named(&session.0, "two")] });
    session.0.tell("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
    assert_eq!(session.shown(), json!({ "three/a.rift": ["E0231"] }));
}

#[cfg(unix)]
#[test]
fn a_uri_may_name_this_machine() {
    let hosted = |editor: &Editor, name| editor.uri(name).replace("file://", "file://desk");
    let folder = Folder::with("a.rift", needs_token()).and("b.rift", TOKEN);
    let mut session = Session::new(folder, |editor| json!({ "rootUri": hosted(editor, "") }));
    let uri = hosted(&session.0, "a.rift");
    session.open(&uri, &(needs_token() + &broken()));
    assert_eq!(session.shown(), json!({ uri: ["E0231"] }));
}
