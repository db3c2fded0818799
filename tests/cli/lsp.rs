//! `rift lsp`, driven as an editor drives it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::folder::{Folder, spell};

const WORDS: &str = "keyword Scorch X\n  on: Unit\n  text: When I attack, deal X to an enemy unit here.\n\n\
                     token Cinder\n  type: Unit\n  might: 1\n";

const CARDS: &str = "# Fire
card Kiln Keeper
  type: Unit
  cost: [2]
  might: 2
  text:
    [Scorch 2] (Hot — to the touch.)
    When I hold, play a 1 [M] Cinder unit token. Buff it.

test It holds
  given you have \"Kiln Keeper\" as keeper at base
  expect keeper is ready
";

pub struct Editor {
    pub folder: Folder,
    server: Child,
    replies: BufReader<ChildStdout>,
    /// The text of `set.rift`, which is open.
    text: String,
    diagnostics: Vec<Value>,
}

impl Editor {
    pub fn start(folder: Folder) -> Self {
        let mut server = folder.command("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        Self { folder, server, replies, text: String::new(), diagnostics: Vec::new() }
    }

    /// In a folder that defines [`WORDS`].
    fn editing(text: &str) -> Self {
        let mut editor = Self::start(Folder::with("my words.rift", WORDS));
        editor.ask("initialize", json!({ "rootUri": editor.uri("") }));
        editor.tell("initialized", json!({}));
        editor.open(text);
        editor
    }

    fn open(&mut self, text: &str) {
        text.clone_into(&mut self.text);
        self.tell("textDocument/didOpen", json!({ "textDocument": { "uri": self.uri("set.rift"), "text": text } }));
        self.diagnostics = self.published("set.rift");
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.folder.path(name).display().to_string().replace('\\', "/").replace(' ', "%20");
        format!("file:///{}", path.trim_start_matches('/'))
    }

    fn send(&mut self, body: &str) {
        write!(self.server.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    pub fn receive(&mut self) -> Value {
        let header: Vec<_> = (&mut self.replies).lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
        let mut body = vec![0; header[0].strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
        self.replies.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(&json!({ "jsonrpc": "2.0", "id": 7, "method": method, "params": params }).to_string());
        self.receive()
    }

    /// Each list of diagnostics that is sent before the server answers again. All must be about this file.
    fn all_published(&mut self, name: &str) -> Vec<Vec<Value>> {
        let (mut message, mut lists) = (self.ask("$/idle", json!({})), Vec::new());
        while message.get("id").is_none() {
            assert!(message["params"]["uri"].as_str().unwrap().ends_with(name), "{message}");
            lists.push(message["params"]["diagnostics"].as_array().unwrap().clone());
            message = self.receive();
        }
        lists
    }

    fn published(&mut self, name: &str) -> Vec<Value> {
        self.all_published(name).pop().unwrap()
    }

    /// Asks about the place just after these words.
    fn ask_after(&mut self, feature: &str, words: &str) -> Value {
        let before = &self.text[..self.text.rfind(words).unwrap() + words.len()];
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let at = json!({ "line": before.matches('\n').count(), "character": character });
        let document = json!({ "uri": self.uri("set.rift") });
        let params = json!({ "textDocument": document, "position": at, "range": { "start": at, "end": at } });
        let response = self.ask(&format!("textDocument/{feature}"), params);
        response.get("result").unwrap_or_else(|| panic!("{response}")).clone()
    }

    fn completions(&mut self, words: &str) -> Vec<String> {
        let list = self.ask_after("completion", words);
        list["items"].as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap().to_owned()).collect()
    }

    fn hover(&mut self, words: &str) -> String {
        self.ask_after("hover", words)["contents"]["value"].as_str().unwrap().to_owned()
    }

    fn bytes(&self, range: &Value) -> std::ops::Range<usize> {
        let offset = |position: &Value| {
            let [line, character] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
            let start: usize = self.text.split_inclusive('\n').take(line).map(str::len).sum();
            let units: Vec<_> = self.text[start..].encode_utf16().take(character).collect();
            start + String::from_utf16(&units).unwrap().len()
        };
        offset(&range["start"])..offset(&range["end"])
    }

    fn apply(&mut self, edit: &Value) {
        self.text.replace_range(self.bytes(&edit["range"]), edit["newText"].as_str().unwrap());
        let change = json!({ "range": edit["range"], "text": edit["newText"] });
        let document = json!({ "uri": self.uri("set.rift"), "version": 2 });
        self.tell("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
        self.diagnostics = self.published("set.rift");
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}

#[test]
fn a_mistake_after_wide_characters_is_placed_and_repaired() {
    let mut editor = Editor::editing(&spell("Spark", "(Très — 🔥 hot.) Destroy a unit.").replace('\n', "\r\n"));
    let [diagnostic] = &editor.diagnostics[..] else { panic!("{:?}", editor.diagnostics) };
    assert_eq!(&editor.text[editor.bytes(&diagnostic["range"])], "Destroy");
    assert_eq!((&diagnostic["code"], &diagnostic["severity"]), (&json!("E0231"), &json!(1)));

    assert_eq!(editor.ask_after("codeAction", "a uni"), json!([]));
    let action = editor.ask_after("codeAction", "Destr")[0].clone();
    assert_eq!((&action["title"], &action["isPreferred"]), (&json!("Change \"Destroy\" to \"Kill\""), &json!(true)));
    editor.apply(&action["edit"]["changes"][editor.uri("set.rift")][0]);
    assert!(editor.text.contains("hot.) Kill a unit."), "{}", editor.text);
    assert_eq!(editor.diagnostics, [] as [Value; 0]);
}

#[test]
fn a_lone_carriage_return_ends_a_line() {
    let editor = Editor::editing(&spell("Spark", "Destroy a unit.").replace('\n', "\r"));
    assert_eq!(editor.diagnostics[0]["range"]["start"], json!({ "line": 3, "character": 8 }));
}

#[test]
fn a_repair_is_offered_only_if_quick_fixes_are_asked_for() {
    let mut editor = Editor::editing(&spell("Spark", "Destroy a unit."));
    for (only, offered) in [("quickfix", 1), ("source.fixAll", 0), ("refactor", 0)] {
        let (document, range) = (json!({ "uri": editor.uri("set.rift") }), &editor.diagnostics[0]["range"]);
        let params = json!({ "textDocument": document, "range": range, "context": { "only": [only] } });
        assert_eq!(
            editor.ask("textDocument/codeAction", params)["result"].as_array().unwrap().len(),
            offered,
            "{only}"
        );
    }
}

#[test]
fn an_error_is_shown_before_its_repair_is_searched_for() {
    let mut editor = Editor::editing("");
    let mut messages = |text: &str| -> Vec<String> {
        let (document, change) = (json!({ "uri": editor.uri("set.rift") }), json!({ "text": spell("Spark", text) }));
        editor.tell("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
        let lists = editor.all_published("set.rift");
        lists.iter().map(|list| list.iter().filter_map(|it| it["message"].as_str()).collect()).collect()
    };
    let [first, second] = &messages("Kill a freindly unit.")[..] else { panic!("not published twice") };
    assert!(first.contains("freindly") && !first.contains("friendly"), "{first}");
    assert!(second.contains("did you mean \"friendly\"?"), "{second}");
    assert_eq!(messages("Kill a friendly unit."), [""]);
}

#[test]
fn a_line_of_a_test_that_is_not_understood_is_reported() {
    let editor = Editor::editing("test Odd\n  you juggle\n");
    assert_eq!(&editor.text[editor.bytes(&editor.diagnostics[0]["range"])], "juggle");
}

#[test]
fn completion_offers_what_can_come_next() {
    let mut editor = Editor::editing(&format!("{CARDS}\n{}", spell("Spark", "Deal 2 to an en")));
    let words = editor.completions("to an ");
    assert!(words.contains(&"enemy".to_owned()) && !words.contains(&"friendly".to_owned()), "{words:?}");
    assert!(!words.contains(&"if".to_owned()), "{words:?}");
    assert_eq!(editor.completions("    [Sc"), ["[Scorch]"]);
    assert_eq!(editor.completions("have \"Kil"), ["Kiln Keeper"]);
    assert_eq!(editor.completions("type: Sp"), ["Spell"]);

    let item = editor.ask_after("completion", "to an en")["items"][0].clone();
    editor.apply(&item["textEdit"]);
    assert!(editor.text.contains("Deal 2 to an enemy\n"), "{}", editor.text);
}

#[test]
fn hover_explains_pronouns_abilities_keywords_and_cards() {
    let mut editor = Editor::editing(CARDS);
    assert_eq!(editor.diagnostics, [] as [Value; 0]);
    let pronoun = editor.hover("Buff i");
    assert!(pronoun.starts_with("\"it\" means **") && pronoun.ends_with("\\[M\\] Cinder unit token**"), "{pronoun}");
    assert!(editor.hover("When I ho").starts_with("**Triggered ability**"));
    assert!(editor.hover("[Sco").contains("When I attack, deal X to an enemy unit here."));
    assert!(editor.hover("\"Kiln").starts_with("**Kiln Keeper** · Unit"));
    for place in ["When I ho", "\"Kiln"] {
        let hover = editor.hover(place);
        assert!(hover.contains("**Reads as**\n\n> \\[Scorch 2\\]  \n> When I hold, play"), "{hover}");
    }
    assert_eq!(editor.ask_after("hover", "# Fi"), Value::Null);
}

#[test]
fn definitions_are_found_across_files() {
    let mut editor = Editor::editing(CARDS);
    for (words, file, line) in [
        ("[Sco", "my%20words.rift", 0),
        ("Cin", "my%20words.rift", 4),
        ("\"Kiln", "set.rift", 1),
        ("expect kee", "set.rift", 10),
    ] {
        let found = editor.ask_after("definition", words);
        assert!(found["uri"].as_str().unwrap().ends_with(file), "{words}: {found}");
        assert_eq!(found["range"]["start"]["line"], line, "{words}");
    }
}

#[test]
fn words_are_coloured_by_what_they_mean() {
    let mut editor = Editor::start(Folder::with("words.rift", WORDS));
    let capabilities = editor.ask("initialize", json!({ "rootUri": editor.uri("") }))["result"]["capabilities"].clone();
    let legend = &capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
    editor.open(CARDS);
    let data: Vec<usize> = serde_json::from_value(editor.ask_after("semanticTokens/full", "")["data"].clone()).unwrap();
    let (mut line, mut column, mut coloured) = (0, 0, Vec::new());
    for token in data.chunks(5) {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        let at = |character| json!({ "line": line, "character": character });
        let range = editor.bytes(&json!({ "start": at(column), "end": at(column + token[2]) }));
        coloured.push((&editor.text[range], legend[token[3]].as_str().unwrap()));
    }
    for expected in [
        ("# Fire", "comment"),
        ("card", "keyword"),
        ("Kiln Keeper", "class"),
        ("might", "property"),
        ("[Scorch 2]", "macro"),
        ("(Hot — to the touch.)", "comment"),
        ("play", "function"),
        ("[M]", "number"),
        ("Cinder", "type"),
        ("it", "variable"),
        ("Kiln Keeper", "string"),
    ] {
        assert!(coloured.contains(&expected), "{expected:?} is not in {coloured:?}");
    }
}

#[test]
fn a_document_is_formatted_and_outlined() {
    let mut editor = Editor::editing(&CARDS.replace("  type:", "  Type:   "));
    let edit = editor.ask_after("formatting", "")[0].clone();
    editor.apply(&edit);
    assert_eq!(editor.text, CARDS);
    assert_eq!(editor.ask_after("formatting", ""), json!([]));

    let outline = editor.ask_after("documentSymbol", "");
    let names: Vec<_> =
        outline.as_array().unwrap().iter().map(|it| (it["name"].clone(), it["detail"].clone())).collect();
    assert_eq!(names, [(json!("Kiln Keeper"), json!("Unit")), (json!("It holds"), json!("test"))]);
}

#[test]
fn changes_on_disk_reach_open_documents_and_closing_forgets_unsaved_text() {
    let mut editor = Editor::editing(CARDS);
    editor.folder.write("my words.rift", WORDS.replace("Cinder", "Ashling"));
    editor.tell("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": editor.uri("my words.rift") }] }));
    assert_eq!(editor.published("set.rift")[0]["code"], "E0207");
    editor.tell("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri("set.rift") } }));
    assert_eq!(editor.published("set.rift"), [] as [Value; 0]);
}

#[test]
fn reference_cards_are_known_but_not_checked() {
    let mut editor = Editor::start(Folder::with("old.rift", format!("{WORDS}\n{}", spell("Broken", "Juggle."))));
    let options = json!({ "with": ["old.rift", "absent.rift"] });
    editor.ask("initialize", json!({ "rootUri": editor.uri(""), "initializationOptions": options }));
    editor.tell("initialized", json!({}));
    assert!(editor.receive()["params"]["message"].as_str().unwrap().contains("absent.rift"));
    editor.open(CARDS);
    assert_eq!(editor.diagnostics, [] as [Value; 0]);
}

#[test]
fn the_sets_file_is_obeyed_and_read_again_when_it_changes() {
    let folder = Folder::with("old.rift", format!("{WORDS}\n{}", spell("Broken", "Juggle.")));
    let mut editor = Editor::start(folder.and("my/rift.toml", "with = [\"../old.rift\"]"));
    editor.ask("initialize", json!({ "rootUri": editor.uri("my") }));
    editor.tell("initialized", json!({}));
    editor.tell("textDocument/didOpen", json!({ "textDocument": { "uri": editor.uri("my/set.rift"), "text": CARDS } }));
    assert_eq!(editor.published("set.rift"), [] as [Value; 0]);
    editor.folder.write("my/rift.toml", "with = []");
    editor.tell("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": editor.uri("my/rift.toml") }] }));
    assert_eq!(editor.published("set.rift")[0]["severity"], 1);
}

#[test]
fn a_bad_message_gets_an_error_and_the_server_goes_on() {
    let mut editor = Editor::editing(CARDS);
    for (body, code) in [("{not json", -32700), ("[1]", -32600), ("{\"id\": 3}", -32600)] {
        editor.send(body);
        assert_eq!(editor.receive()["error"]["code"], code, "{body}");
    }
    write!(editor.server.stdin.as_mut().unwrap(), "Content-Length: many\r\n\r\n{{}}").unwrap();
    assert_eq!(editor.receive()["error"]["code"], -32700);
    assert_eq!(editor.ask("textDocument/juggle", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.ask("textDocument/hover", json!({ "textDocument": 1 }))["error"]["code"], -32602);
    editor.tell("textDocument/didChange", json!({ "textDocument": { "uri": "untitled:other" } }));
    assert_eq!(editor.receive()["method"], "window/showMessage");

    let far = json!({ "textDocument": { "uri": editor.uri("set.rift") }, "position": { "line": 999, "character": 9 } });
    assert_eq!(editor.ask("textDocument/hover", far).get("result"), Some(&Value::Null));
    assert!(editor.hover("Buff i").contains("Cinder"));
}

#[test]
fn the_exit_status_says_whether_the_server_was_shut_down_first() {
    let mut orderly = Editor::editing("");
    orderly.ask("shutdown", Value::Null);
    let mut abrupt = Editor::start(Folder::new());
    assert_eq!(abrupt.ask("shutdown", Value::Null)["error"]["code"], -32002);
    for (mut editor, status) in [(orderly, 0), (abrupt, 1)] {
        editor.tell("exit", Value::Null);
        assert_eq!(editor.server.wait().unwrap().code(), Some(status));
    }
}

#[test]
fn an_action_is_described_found_and_offered() {
    let text = "action Sear X UNIT\n  text: Deal X to UNIT.\n".to_owned() + &spell("Brand", "You may sear a unit.");
    let mut editor = Editor::editing(&text);
    assert_eq!(editor.hover("may se"), "To sear X a unit: Deal X to that unit.");
    assert_eq!(editor.ask_after("definition", "may se")["range"]["start"]["line"], 0);
    assert!(editor.completions("You may se").contains(&"sear".to_owned()));
}
