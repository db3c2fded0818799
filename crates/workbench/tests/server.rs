//! The server over a real socket: nothing is lost, and nobody is let in.
#![allow(clippy::disallowed_methods, reason = "these tests are about files and sockets")]

use std::fs;
use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::path::PathBuf;

use rift_workbench::{Folder, Workbench};
use serde_json::{Value, json};
use tempfile::TempDir;

const HEADERS: &str = "Host: HOST\r\nAuthorization: Bearer SECRET\r\nContent-Type: application/json\r\n";
const SPARK: &str = "card Spark\n  type: Spell\n  cost: [1]\n  domain: Fury\n  text: Deal 2 to a unit.";

fn host_and_secret(workbench: &Workbench) -> (String, String) {
    let url = workbench.url().replace("http://", "");
    url.split_once("/#secret=").map(|(host, secret)| (host.to_owned(), secret.to_owned())).unwrap()
}

struct Bench {
    /// Holds the set's folder, and so is outside it.
    outside: TempDir,
    host: String,
    secret: String,
}

impl Bench {
    fn new(contents: &str) -> Self {
        let mut bench = Self { outside: TempDir::new().unwrap(), host: String::new(), secret: String::new() };
        fs::create_dir(bench.path("")).unwrap();
        fs::write(bench.path("set.rift"), contents).unwrap();
        let workbench = Workbench::new(&bench.path(""), &[], Some(0)).unwrap();
        (bench.host, bench.secret) = host_and_secret(&workbench);
        std::thread::spawn(move || workbench.serve());
        bench
    }

    fn path(&self, name: &str) -> PathBuf {
        self.outside.path().join("set").join(name)
    }

    fn stored(&self) -> String {
        fs::read_to_string(self.path("set.rift")).unwrap()
    }

    fn exchange(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(request.replace("HOST", &self.host).replace("SECRET", &self.secret).as_bytes()).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn send(&self, request: &str) -> (u16, String) {
        let response = self.exchange(request);
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn post(&self, route: &str, body: &Value) -> (u16, String) {
        let body = body.to_string();
        let headers = format!("{HEADERS}Content-Length: {}", body.len());
        self.send(&format!("POST /api/{route} HTTP/1.1\r\n{headers}\r\n\r\n{body}"))
    }

    fn ask(&self, route: &str, body: &Value) -> Value {
        let (status, reply) = self.post(route, body);
        assert_eq!(status, 200, "{reply}");
        serde_json::from_str(&reply).unwrap()
    }

    /// Spark's draft, with some of its text replaced.
    fn edited(&self, from: &str, to: &str) -> Value {
        let mut draft = self.ask("open", &json!({ "kind": "card", "name": "Spark" }));
        draft["text"] = draft["text"].as_str().unwrap().replace(from, to).into();
        draft
    }
}

#[test]
fn only_its_own_page_is_answered() {
    let bench = Bench::new(SPARK);
    let get = |headers: &str| bench.send(&format!("GET / HTTP/1.1\r\n{headers}\r\n")).0;
    assert!(bench.host.starts_with("127.0.0.1:"));
    assert_eq!(get("Host: HOST\r\nOrigin: http://HOST\r\n"), 200);
    let page = bench.exchange("GET / HTTP/1.1\r\nHost: HOST\r\n\r\n");
    assert!(page.contains("frame-ancestors 'none'") && page.contains("Resource-Policy: same-origin"), "{page:.600}");
    for headers in ["", "Host: cards.example\r\n", "Host: 127.0.0.1:1\r\n", "Host: HOST\r\nHost: cards.example\r\n"] {
        assert_eq!(get(headers), 403, "{headers}");
    }
    for origin in ["http://cards.example", "null", "http://127.0.0.1:1", "http://HOST.example"] {
        assert_eq!(get(&format!("Host: HOST\r\nOrigin: {origin}\r\n")), 403, "{origin}");
    }
    let form = "POST /api/new HTTP/1.1\r\nHost: HOST\r\nContent-Type: text/plain\r\nContent-Length: 4\r\n\r\nnull";
    assert_eq!(bench.send(form).0, 400);
}

#[test]
fn a_bad_request_gets_an_error_and_the_server_goes_on() {
    let bench = Bench::new(SPARK);
    let post = "POST /api/save HTTP/1.1\r\n".to_owned() + HEADERS + "Content-Length:";
    let requests = [
        ("\u{1}\u{2} nonsense\r\n\r\n".to_owned(), 400),
        (format!("GET /{} HTTP/1.1\r\n\r\n", "a".repeat(100_000)), 413),
        (format!("{post} 999999999999999\r\n\r\n"), 413),
        (format!("{post} 9000\r\n\r\n{{"), 400),
        (format!("{post} 2\r\n\r\n{{]"), 400),
        ("GET /../set.rift HTTP/1.1\r\nHost: HOST\r\n\r\n".to_owned(), 404),
    ];
    for (request, status) in requests {
        assert_eq!(bench.send(&request).0, status, "{request:.60}");
    }
    assert_eq!(bench.exchange("GET / HTT"), "");
    let step = json!({ "kind": "answer", "option": 99 });
    assert_eq!(
        bench.post("trial", &json!({ "draft": bench.edited("", ""), "givens": [], "history": [], "step": step })).0,
        400
    );
    assert_eq!(bench.ask("overview", &Value::Null)["entries"][0]["name"], "Spark");
}

#[test]
fn the_sets_file_is_obeyed_as_soon_as_it_is_written() {
    let bench = Bench::new(&SPARK.replace("Deal 2 to a unit", "Play a 1 [M] Cinder unit token"));
    let overview = || bench.ask("overview", &Value::Null)["entries"].clone();
    let before = overview();
    fs::write(bench.path("../old.rift"), "token Cinder\n  type: Unit\n  might: 1\n").unwrap();
    fs::write(bench.path("rift.toml"), "with = [\"../old.rift\"]").unwrap();
    let after = overview();
    assert_eq!((&before[0]["errors"], &after[0]["errors"]), (&json!(1), &json!(0)));
    assert_eq!(after.as_array().unwrap().len(), 1);
}

#[test]
fn nothing_of_the_set_is_given_without_the_secret() {
    let bench = Bench::new(SPARK);
    assert!(bench.secret.len() == 32 && bench.secret != Bench::new(SPARK).secret);
    let nearly = format!("Authorization: Bearer {}\r\n", &bench.secret[..31]);
    for header in ["", "Authorization: Bearer \r\n", "Authorization: Bearer SECRET0\r\n", "Cookie: SECRET\r\n", &nearly]
    {
        let headers = format!("Host: HOST\r\n{header}Content-Type: application/json\r\nContent-Length: 4");
        assert_eq!(bench.send(&format!("POST /api/overview HTTP/1.1\r\n{headers}\r\n\r\nnull")).0, 401, "{header}");
    }
    for path in ["/api/overview", "/card.svg?Spark", "/set.rift"] {
        assert_eq!(bench.send(&format!("GET {path} HTTP/1.1\r\nHost: HOST\r\n\r\n")).0, 404, "{path}");
    }
    assert!(!bench.exchange("GET / HTTP/1.1\r\nHost: HOST\r\n\r\n").contains(&bench.secret));
}

#[test]
fn a_set_gets_its_port_again_with_a_new_secret() {
    let folder = TempDir::new().unwrap();
    let start = || Workbench::new(folder.path(), &[], None).unwrap();
    let (first, second) = (start(), start());
    let (host, secret) = host_and_secret(&first);
    assert_ne!(host_and_secret(&second).0, host);
    drop(first);
    // The listener is closed by a thread of its own.
    let pause = |_: &_| std::thread::sleep(std::time::Duration::from_millis(50));
    let again = (0..100).map(|_| host_and_secret(&start())).inspect(pause).find(|(again, _)| *again == host);
    assert_ne!(again.unwrap().1, secret);
}

#[test]
fn changes_on_disk_are_seen_by_the_next_request() {
    let bench = Bench::new(SPARK);
    let draft = bench.edited("Deal 2", "Deal 3");
    fs::write(bench.path("set.rift"), SPARK.replace("Fury", "Order")).unwrap();
    bench.ask("save", &json!({ "draft": draft }));
    assert_eq!(bench.stored(), SPARK.replace("Fury", "Order").replace("Deal 2", "Deal 3"));
    fs::remove_file(bench.path("set.rift")).unwrap();
    assert_eq!(bench.ask("save", &json!({ "draft": draft }))["outcome"], "conflict");
    assert!(!bench.path("set.rift").exists());
}

#[test]
fn a_change_that_leaves_the_size_and_the_time_is_not_overwritten() {
    let bench = Bench::new(SPARK);
    let (draft, theirs) = (bench.edited("Deal 2", "Deal 3"), SPARK.replace("Fury", "Calm"));
    let time = fs::metadata(bench.path("set.rift")).unwrap().modified().unwrap();
    fs::write(bench.path("set.rift"), &theirs).unwrap();
    fs::File::options().write(true).open(bench.path("set.rift")).unwrap().set_modified(time).unwrap();
    assert_eq!(bench.post("save", &json!({ "draft": draft })).0, 409);
    assert_eq!(bench.stored(), theirs);
    assert_eq!(bench.ask("save", &json!({ "draft": draft }))["merged"], true);
}

#[test]
fn a_rename_that_cannot_write_one_file_changes_none() {
    let bench = Bench::new(SPARK);
    fs::write(bench.path("z.txt"), "3 Spark\n").unwrap();
    let mut permissions = fs::metadata(bench.path("z.txt")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(bench.path("z.txt"), permissions).unwrap();
    let (status, reason) = bench.post("rename", &json!({ "target": { "name": "Spark" }, "name": "Flash" }));
    assert!(status == 422 && reason.contains("read-only"), "{reason}");
    assert_eq!(bench.stored(), SPARK);
    assert_eq!(bench.ask("overview", &Value::Null)["entries"][0]["name"], "Spark");
}

#[test]
#[cfg(unix)]
fn no_path_or_link_leads_out_of_the_folder() {
    let bench = Bench::new(SPARK);
    let (outside, picture) = (bench.outside.path(), rift_print::png(&rift_print::back()).unwrap());
    fs::create_dir(outside.join("away")).unwrap();
    fs::write(outside.join("private.rift"), "card Private\n  type: Gear").unwrap();
    fs::write(outside.join("art.png"), &picture).unwrap();
    let links =
        [("link.rift", "private.rift"), ("link.png", "art.png"), ("snapshots", "away"), ("new-cards.rift", "none")];
    links.iter().for_each(|(link, to)| std::os::unix::fs::symlink(outside.join(to), bench.path(link)).unwrap());

    let overview = bench.ask("overview", &Value::Null).to_string();
    assert!(overview.contains("link.rift: it is a link that leads out") && !overview.contains("Private"), "{overview}");
    let mut draft = bench.ask("new", &json!({ "kind": "card" }));
    for file in
        ["new-cards.rift", "link.rift", "snapshots/a.rift", "../a.rift", outside.join("a.rift").to_str().unwrap()]
    {
        draft["file"] = file.into();
        assert_ne!(bench.post("save", &json!({ "draft": draft })).0, 200, "{file}");
    }
    assert_eq!(bench.post("accept", &json!({ "snapshots": [{ "card": "Spark" }] })).0, 403);
    assert_eq!(fs::read_to_string(outside.join("private.rift")).unwrap(), "card Private\n  type: Gear");
    assert_eq!([outside, &outside.join("away")].map(|folder| fs::read_dir(folder).unwrap().count()), [4, 0]);

    fs::write(bench.path("own.png"), &picture).unwrap();
    for art in ["../art.png", "link.png", outside.join("art.png").to_str().unwrap(), "own.png"] {
        let review = bench.ask("review", &bench.edited("  text:", &format!("  art: {art}\n  text:")));
        assert_eq!(review["svg"].as_str().unwrap().contains("<image"), art == "own.png", "{art}");
    }
}

#[test]
fn one_spreadsheet_is_a_set_with_the_tests_beside_it() {
    let folder = TempDir::new().unwrap();
    let sheet = folder.path().join("set.csv");
    fs::write(&sheet, "Name,Type,Cost\nLamp,Gear,1\n").unwrap();
    fs::write(folder.path().join("other.rift"), SPARK).unwrap();
    let mut set = Folder::open(std::slice::from_ref(&sheet), &[]).unwrap();
    let mut ask = |route, body: Value| -> Value {
        serde_json::from_str(&set.answer(route, body.to_string().as_bytes()).unwrap()).unwrap()
    };
    let mut draft = ask("new", json!({ "kind": "card" }));
    draft["text"] = "card Rope\n  type: Gear\n  cost: 2\n\ntest Nothing\n  expect you have 0 points".into();
    ask("save", json!({ "draft": draft }));
    assert_eq!(fs::read_to_string(&sheet).unwrap(), "Name,Type,Cost\nLamp,Gear,1\nRope,Gear,2\n");
    let entries = ask("overview", Value::Null)["entries"].as_array().unwrap().clone();
    assert_eq!(entries.iter().map(|entry| &entry["name"]).collect::<Vec<_>>(), ["Lamp", "Nothing", "Rope"]);
}

#[test]
fn deck_lists_beside_the_cards_that_the_set_builds_on_are_offered() {
    let bench = Bench::new(SPARK);
    fs::create_dir_all(bench.path("../old/decks")).unwrap();
    fs::write(bench.path("../old/cards.rift"), SPARK.replace("Spark", "Ember")).unwrap();
    fs::write(bench.path("rift.toml"), "with = [\"../old\"]").unwrap();
    fs::write(bench.path("../old/notes.txt"), "Buy sleeves").unwrap();
    assert_eq!(bench.ask("playable", &Value::Null), json!([]));
    fs::write(bench.path("../old/decks/burn.txt"), "3 Ember\n2 Spark\n").unwrap();
    assert_eq!(bench.ask("playable", &Value::Null)[0]["cards"], json!([["Ember", 3], ["Spark", 2]]));
}
