//! Files that are dropped on the page, and those that it gives.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use data_encoding::BASE64;
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::{Bench, SPARK};

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn bytes_of(file: &Value) -> Vec<u8> {
    BASE64.decode(file["base64"].as_str().unwrap().as_bytes()).unwrap()
}

fn unzipped(download: &Value) -> BTreeMap<String, String> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes_of(download))).unwrap();
    let indexes = 0..zip.len();
    let read = |index| {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().into_owned(), String::from_utf8_lossy(&bytes).into_owned())
    };
    indexes.map(read).collect()
}

fn dropped(files: &[(&str, &[u8])]) -> Value {
    let files: Vec<_> = files.iter().map(|(path, it)| json!({"path": path, "base64": BASE64.encode(it)})).collect();
    json!({"files": files, "folder": ""})
}

fn paths(reply: &Value) -> Vec<&str> {
    reply["files"].as_array().unwrap().iter().map(|file| file["path"].as_str().unwrap()).collect()
}

fn add(bench: &mut Bench, arrivals: &Value, replacing: Value) -> Value {
    bench.ask("add", json!({"files": arrivals["files"], "replacing": replacing}))
}

#[test]
fn each_kind_of_file_goes_where_it_belongs() {
    let sheet = b"Name,Type,Cost,Text,Art\nEel,Spell,1,Draw 1.,pictures/eel.png\n";
    let files: [(_, &[u8]); 7] = [
        ("EEL.png", b"eel"),
        ("owl.jpg", b"owl"),
        ("set.csv", sheet),
        ("list.txt", b"3 Eel"),
        ("notes.docx", b""),
        (".DS_Store", b""),
        ("broken.json", b"[{"),
    ];
    let arrivals = Bench::new(&[]).ask("arrivals", dropped(&files));
    assert_eq!(paths(&arrivals), ["set.csv", "decks/list.txt", "pictures/eel.png", "art/owl.jpg"]);
    let notes = arrivals["notes"].as_array().unwrap().iter().map(|note| note.as_str().unwrap().split(' ').next());
    assert_eq!(notes.flatten().collect::<Vec<_>>(), ["notes.docx", "broken.json"]);
}

#[test]
fn a_file_is_replaced_only_if_that_was_agreed() {
    let (mut bench, other) = (Bench::new(&[("cards.rift", SPARK)]), SPARK.replace("Spark", "Flash"));
    assert_eq!(bench.ask("arrivals", dropped(&[("cards.rift", SPARK.as_bytes())]))["taken"], json!([]));
    let arrivals = bench.ask("arrivals", dropped(&[("Cards.rift", other.as_bytes())]));
    assert_eq!(arrivals["taken"], json!(["cards.rift"]));
    assert_eq!(add(&mut bench, &arrivals, json!([])), json!(["cards-2.rift"]));
    assert_eq!((bench.file("cards.rift"), bench.file("cards-2.rift")), (SPARK.to_owned(), other.clone()));
    add(&mut bench, &arrivals, json!(["cards.rift"]));
    assert_eq!(bench.file("cards.rift"), other);
}

#[test]
fn the_printed_cards_become_what_the_set_builds_on() {
    let mut bench = Bench::new(&[("rift.toml", "# Mine.\nwith = [\n  \"more\",\n]\n# Also mine.\n")]);
    let cards: String = rift_printed::all()[..30].iter().map(|card| SPARK.replace("Spark", card.name)).collect();
    let arrivals = bench.ask("arrivals", dropped(&[("all.rift", cards.as_bytes())]));
    assert_eq!(add(&mut bench, &arrivals, json!([])), json!(["printed/all.rift"]));
    assert_eq!(bench.file("rift.toml"), "# Mine.\nwith = [\"more\", \"printed\"]\n# Also mine.\n");
    assert_eq!(bench.ask("overview", Value::Null)["entries"], json!([]));
}

#[test]
fn a_zip_reaches_nothing_outside_the_set() {
    let spark = SPARK.as_bytes();
    let zip = zip_of(&[
        ("mine/rift.toml", b"with = [\"../cards.json\", \"/home\"]\nbans = \"~/bans.json\"\n"),
        ("mine\\more\\a.rift", spark),
        ("__MACOSX/mine/._a.rift", b""),
        ("mine/../../b.rift", spark),
        ("/c.rift", spark),
        ("C:/d.rift", spark),
        ("mine/run.sh", b""),
    ]);
    let arrivals = Bench::new(&[]).ask("arrivals", dropped(&[("mine.ZIP", &zip)]));
    assert_eq!(paths(&arrivals), ["rift.toml", "more/a.rift"]);
    assert_eq!(bytes_of(&arrivals["files"][0]), b"with = []\n");
    assert_eq!(arrivals["notes"].as_array().unwrap().len(), 7);

    let outside = json!({"files": [{"path": "../a.rift", "base64": ""}], "replacing": []});
    assert!(Bench::new(&[]).try_to("add", outside).is_err());
}

#[test]
fn a_zip_that_is_damaged_or_unpacks_too_far_is_refused() {
    let mut zip = zip::ZipWriter::new_append(Cursor::new(zip_of(&[("0.png", &vec![0; 16 << 20])]))).unwrap();
    (1..17).for_each(|number| zip.deep_copy_file("0.png", &format!("{number}.png")).unwrap());
    let (large, small) = (zip.finish().unwrap().into_inner(), zip_of(&[("a.rift", SPARK.as_bytes())]));
    for (bytes, reason) in [(&large[..], "more than 256 MiB"), (&small[..small.len() / 2], "cannot read a.zip")] {
        let refusal = Bench::new(&[]).try_to("arrivals", dropped(&[("a.zip", bytes)])).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn the_zip_of_a_set_holds_its_files_and_what_it_builds_on() {
    let mut bench = Bench::new(&[("a.rift", SPARK), ("art/a.png", "art"), ("rift.toml", "with = [\"../b.rift\"]\n")]);
    let flash = SPARK.replace("Spark", "Flash");
    bench.project.refer_to(vec![rift_import::read("/b.rift", flash.as_bytes()).unwrap()], Vec::new());
    let expected = [
        ("a.rift", SPARK),
        ("art/a.png", "art"),
        ("printed/cards-1.rift", &flash),
        ("rift.toml", "with = [\"printed\"]\n"),
    ];
    let expected = expected.map(|(path, text)| (format!("set/{path}"), text.to_owned()));
    assert_eq!(unzipped(&bench.ask("archive", Value::Null)), BTreeMap::from(expected));
}

#[test]
fn a_friend_gets_the_cards_and_none_of_the_designers_notes() {
    let spark = format!("# secret\n{SPARK}  art: eel.png\n\ntest secret\n  expect you have 0 points\n");
    let sheet = "Name,Type,Cost,Text,Notes\nFlash,Spell,1,Draw 1.,secret\n";
    let others = [("more/eel.png", "art"), ("owl.png", "secret"), ("todo.txt", "Spark\nsecret"), ("a.snap", "secret")];
    let mut bench = Bench::new(&[&[("more/a.rift", &*spark), ("b.csv", sheet)], &others[..]].concat());
    let shared = bench.ask("share", Value::Null);
    assert_eq!(paths(&shared), ["b.csv.rift", "more/a.rift.rift", "more/eel.png", "rift.toml"]);
    let text = String::from_utf8(shared["files"].as_array().unwrap().iter().flat_map(bytes_of).collect()).unwrap();
    assert!(text.contains("Draw 1.") && text.contains("Deal 2") && !text.contains("secret"), "{text}");
}

#[test]
fn an_export_of_several_files_is_a_zip() {
    let mut bench = Bench::new(&[("a.rift", SPARK), ("decks/fire.txt", "2 Spark\n")]);
    let export = bench.ask("export", json!({"to": "tabletop", "deck": "decks/fire.txt", "folder": "/games"}));
    let files = unzipped(&export);
    assert_eq!(files.keys().collect::<Vec<_>>(), ["fire-1.png", "fire-back.png", "fire.json"]);
    assert!(files["fire.json"].contains("file:///games/fire-1.png"));
    let sheet = bench.ask("export", json!({"to": "csv", "deck": null, "folder": ""}));
    assert_eq!(bytes_of(&sheet), b"Name,Type,Cost,Domain,Text\nSpark,Spell,[1],Fury,Deal 2 to a unit.\n");
}
