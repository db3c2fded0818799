//! Stored files name the version of the Core Rules, and messages take its numbers from one table.

use std::path::Path;

use regex_lite::Regex;
use rift_ir::{RULES_VERSION, cite};
use serde_json::Value;

use crate::folder::Folder;

const PUP: &str = "card Pup\n  type: Unit\n  cost: [1]\n  might: 2\n  text: When you play me, draw 1.\n";

#[test]
fn ir_names_its_rules_and_opens_without_them() {
    let mut ir = Folder::with("cards.rift", PUP).run("compile cards.rift").exits(0).json();
    assert_eq!(ir.as_object_mut().unwrap().remove("rules").unwrap(), RULES_VERSION);
    assert_eq!(rift_import::read_ir(&ir.to_string()).unwrap().rules, "1.4");
}

#[test]
fn a_replay_names_its_rules_and_opens_without_them() {
    let folder = Folder::new();
    folder.run("playtest --bot random --games 1 --save 1 --replays saved").exits(0);
    let file = std::fs::read_dir(folder.path("saved")).unwrap().next().unwrap().unwrap().path();
    let mut saved: Value = serde_json::from_str(&std::fs::read_to_string(file).unwrap()).unwrap();
    let shown = |saved: &Value| {
        Folder::with("game.replay", saved.to_string()).run("replay game.replay --format json").exits(0).json()
    };
    assert_eq!(shown(&saved)["rules"], RULES_VERSION);
    saved.as_object_mut().unwrap().remove("rules");
    assert_eq!(shown(&saved)["rules"], "1.4");
}

#[test]
fn a_snapshot_of_older_rules_passes_while_it_holds_and_says_so_when_it_does_not() {
    let folder = Folder::with("cards.rift", PUP);
    folder.run("test . --accept").exits(0);
    let today = folder.read("snapshots/pup.snap");
    let older = today.replace(&format!("description: Core Rules {RULES_VERSION}\n"), "");
    assert_ne!(older, today);

    folder.write("snapshots/pup.snap", older.replace("might: 2", "might: 3"));
    folder.run("test .").exits(1).prints("stored under Core Rules 1.4");
    folder.write("snapshots/pup.snap", older);
    folder.run("test .").exits(0).prints("1 unchanged");
    folder.run("test . --accept").exits(0);
    assert_eq!(folder.read("snapshots/pup.snap"), today);
}

#[test]
fn no_message_has_a_rule_number_of_its_own() {
    let citation = Regex::new(r#""[^"]*[Rr]ules? \d{3}|"\d{3}(\.[1-9a-z]\d?)*""#).unwrap();
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates");
    let files = walkdir::WalkDir::new(crates).into_iter().map(|entry| entry.unwrap().into_path());
    let is_in = |path: &Path, folder: &str| path.iter().any(|part| part == folder);
    for path in files.filter(|path| is_in(path, "src") && path.extension().is_some_and(|it| it == "rs")) {
        let source = std::fs::read_to_string(&path).unwrap();
        let code = source.lines().take_while(|line| *line != "#[cfg(test)]");
        let cited = code.map(|line| line.split("//").next().unwrap()).find(|line| citation.is_match(line));
        assert!(cited.is_none() || path.ends_with("ir/src/cite.rs"), "{}: {cited:?}", path.display());
    }
}

#[test]
fn the_table_has_each_number_once() {
    let numbers: std::collections::BTreeSet<_> = cite::ALL.iter().map(|&(_, number)| number).collect();
    assert_eq!(numbers.len(), cite::ALL.len());
}
