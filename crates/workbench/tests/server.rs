//! The server over a real socket: nothing is lost, and nobody is let in.
#![allow(clippy::disallowed_methods, reason = "these tests are about files and sockets")]

use std::fs;
use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::path::PathBuf;

use rift_workbench::Workbench;
use serde_json::{Value, json};
use tempfile::TempDir;

const SPARK: &str = "card Spark\n  type: Spell\n  cost: [1]\n  domain: Fury\n  text: Deal 2 to a unit.";

struct Bench {
    /// Holds the set's folder, and so is outside it.
    outside: TempDir,
    host: String,
}

impl Bench {
    fn new(contents: &str) -> Self {
        let mut bench = Self { outside: TempDir::new().unwrap(), host: String::new() };
        fs::create_dir(bench.path("")).unwrap();
        fs::write(bench.path("set.rift"), contents).unwrap();
        let workbench = Workbench::new(&bench.path(""), &[], 0).unwrap();
        bench.host = workbench.url().replace("http:", "").replace('/', "");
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
        stream.write_all(request.replace("HOST", &self.host).as_bytes()).unwrap();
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
        let headers = format!("Host: HOST\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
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
    let post = "POST /api/save HTTP/1.1\r\nHost: HOST\r\nContent-Type: application/json\r\nContent-Length:";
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
    assert_eq!(bench.post("trial", &json!({ "draft": bench.edited("", ""), "givens": [], "step": step })).0, 400);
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
fn saving_keeps_comments_line_ends_and_the_byte_order_mark() {
    let file = format!("\u{feff}# Before.\n{SPARK}\n\n# After.\ncard Other\n  type: Gear\n").replace('\n', "\r\n");
    let bench = Bench::new(&file);
    bench.ask("save", &bench.edited("Deal 2", "Draw 1.\n    Deal 3"));
    assert_eq!(bench.stored(), file.replace("Deal 2", "Draw 1.\r\n    Deal 3"));
}

#[test]
fn a_file_that_changed_or_went_away_is_not_overwritten() {
    let bench = Bench::new(SPARK);
    let (draft, theirs) = (bench.edited("2", "3"), format!("{SPARK}\n# A note.\n"));
    fs::write(bench.path("set.rift"), &theirs).unwrap();
    assert_eq!(
        bench.post("save", &draft),
        (409, "set.rift has been changed elsewhere, so nothing was saved".to_owned())
    );
    assert_eq!(bench.stored(), theirs);
    fs::remove_file(bench.path("set.rift")).unwrap();
    assert_eq!(bench.post("save", &draft).0, 409);
    assert!(!bench.path("set.rift").exists());
}

#[test]
fn new_cards_follow_one_another() {
    let bench = Bench::new(SPARK);
    for name in ["One", "Two"] {
        let mut draft = bench.ask("new", &Value::Null);
        draft["text"] = format!("card {name}\n  type: Gear").into();
        bench.ask("save", &draft);
    }
    let stored = fs::read_to_string(bench.path("new-cards.rift")).unwrap();
    assert_eq!(stored, "card One\n  type: Gear\n\ncard Two\n  type: Gear\n");
}

#[test]
fn nothing_outside_the_folder_is_touched() {
    let bench = Bench::new(SPARK);
    let elsewhere = bench.outside.path().join("elsewhere.rift");
    fs::write(&elsewhere, SPARK).unwrap();
    let mut draft = bench.edited("2", "3");
    #[cfg(unix)]
    std::os::unix::fs::symlink(&elsewhere, bench.path("link.rift")).unwrap();
    for file in ["../elsewhere.rift", elsewhere.to_str().unwrap(), "link.rift"] {
        draft["file"] = file.into();
        assert_ne!(bench.post("save", &draft).0, 200, "{file}");
    }
    assert_eq!(fs::read_to_string(&elsewhere).unwrap(), SPARK);

    fs::write(bench.outside.path().join("art.png"), rift_print::png(&rift_print::back()).unwrap()).unwrap();
    let review = bench.ask("review", &bench.edited("  text:", "  art: ../art.png\n  text:"));
    assert!(!review["svg"].as_str().unwrap().contains("<image"));
    fs::rename(bench.outside.path().join("art.png"), bench.path("art.png")).unwrap();
    let review = bench.ask("review", &bench.edited("  text:", "  art: art.png\n  text:"));
    assert!(review["svg"].as_str().unwrap().contains("<image"));
}

#[test]
fn problems_are_placed_in_the_units_that_a_browser_counts() {
    let bench = Bench::new(&format!("# Übung\n{SPARK}"));
    let draft = bench.edited("Deal 2 to a unit", "(Zap — 🔥.) Deal 2 to a unnit");
    let problem = &bench.ask("review", &draft)["problems"][0];
    let units: Vec<_> = draft["text"].as_str().unwrap().encode_utf16().collect();
    let [start, end] = ["start", "end"].map(|key| problem[key].as_u64().unwrap() as usize);
    assert_eq!(String::from_utf16(&units[start..end]).unwrap(), "unnit");
}

#[test]
fn a_draft_is_said_back_in_official_wording() {
    let bench = Bench::new(SPARK);
    let review = bench.ask("review", &bench.edited("Deal 2 to a unit", "Deal 2 damage to each unit"));
    assert_eq!(review["explanation"][0], json!({ "title": "Reads as", "text": "Deal 2 to all units.", "points": [] }));
}

#[test]
fn answers_are_not_replayed_on_a_card_that_changed() {
    let bench = Bench::new(SPARK);
    let givens = ["given you have \"Spark\" in hand", "given opponent has a 3 [M] unit as foe at left"];
    let turn = |draft, history: &Value, step| {
        bench.ask("trial", &json!({ "draft": draft, "givens": givens, "history": history, "step": step }))
    };
    let look = || json!({ "kind": "look" });
    let start = turn(bench.edited("", ""), &Value::Null, look());
    let play = start["prompt"]["options"].as_array().unwrap().iter().position(|it| it["label"] == "play \"Spark\"");
    let played = turn(bench.edited("", ""), &start["history"], json!({ "kind": "answer", "option": play }));
    assert_eq!(played["chain"], json!(["\"Spark\" choosing foe"]));
    assert_eq!(turn(bench.edited("unit.", "unit. (Zap.)"), &played["history"], look())["chain"], played["chain"]);
    let changed = turn(bench.edited("Deal 2", "Deal 3"), &played["history"], look());
    assert_eq!((&changed["restarted"], &changed["chain"]), (&json!(true), &json!([])));
}

#[test]
fn a_payment_by_hand_is_written_down_as_a_test_that_passes() {
    let bench = Bench::new(SPARK);
    let givens = [
        "given you have a spell costing [1][A] as s in hand",
        "given you have 2 Fury runes",
        "given you have 1 Calm rune",
    ];
    let trial = |history: &Value| json!({ "draft": bench.edited("", ""), "givens": givens, "history": history });
    let step = |history: &Value, step| {
        let mut turn = trial(history);
        turn["step"] = step;
        bench.ask("trial", &turn)
    };
    let mut scene = step(&Value::Null, json!({ "kind": "look" }));
    for label in ["exhaust a Fury rune", "decide by hand", "play s", "recycle a Calm rune", "pay"] {
        let offered = ["options", "further"].into_iter().flat_map(|list| scene["prompt"][list].as_array().unwrap());
        let option = offered.map(|it| &it["label"]).position(|it| it == label).expect(label);
        scene = step(&scene["history"], json!({ "kind": "answer", "option": option }));
    }
    let played = ["you exhaust a Fury rune", "you decide by hand", "you play s", "you recycle a Calm rune", "you pay"];
    assert_eq!(scene["played"], json!(played));
    let facts = bench.ask("expectations", &trial(&scene["history"]));
    assert!(facts.to_string().contains("expect you paid [1][A]"), "{facts}");
}

#[test]
fn the_bots_hand_and_draws_are_not_sent() {
    let example = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../cards");
    let cards = rift_disk::files_under(&example, |name| name.ends_with(".rift")).unwrap();
    let bench = Bench::new(&cards.iter().map(|path| fs::read_to_string(path).unwrap() + "\n").collect::<String>());
    let decks = ["oriel.txt", "brannoch.txt"];
    decks.iter().for_each(|deck| _ = fs::copy(example.join("decks").join(deck), bench.path(deck)).unwrap());
    let scene = bench.ask("game", &json!({ "decks": decks, "seed": 1, "step": { "kind": "look" } }));
    assert_eq!(scene["seats"][1]["hand"].as_array().unwrap().len(), 4);

    let list = fs::read_to_string(bench.path("brannoch.txt")).unwrap();
    let main_deck = list.split("MainDeck:\n").nth(1).unwrap().lines().map_while(|line| line.split_once(' '));
    let (sent, names) = (scene.to_string(), main_deck.map(|(_, name)| name).collect::<Vec<_>>());
    assert!(names.len() > 10);
    assert_eq!(names.into_iter().find(|name| sent.contains(name)), None);
}
