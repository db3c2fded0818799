//! Renaming, duplicating and deleting, with every reference following.

use serde_json::{Value, json};

use crate::{Bench, column, edited};

const SET: &str = r#"card Spark
  type: Spell
  cost: [1]
  domain: Fury
  text: Deal 2 to a unit.
  flavor: A Spark flies.

test Spark deals 2
  given you have "Spark" as spark in hand
  given opponent has a 3 [M] unit as foe at base
  you play spark
  resolve
  expect foe has 2 damage

token Crab
  type: Unit
  might: 1
  tags: Crab

test Spark Jolt makes one beside Spark
  given you have "Spark Jolt" in hand
  given you have "spark" in hand
  you play "Spark Jolt"
  resolve
  expect you have 1 "Crab" token

card Spark Jolt
  type: Spell
  cost: [1]
  domain: Fury
  text: Play a 1 [M] Crab unit token. (The Crab token is exhausted.)

card Crab King
  type: Unit
  cost: [5]
  domain: Fury
  might: 5
  text: Your Crabs have +1 [M].
"#;

fn bench() -> Bench {
    let bans = r#"{"as_of": "2026-01-01", "standard_and_2v2": ["Spark"]}"#;
    let deck = "MainDeck:\r\n3x spark (OGN) 1 # burn\r\n2 Spark Jolt\r\n";
    let mut bench = Bench::new(&[
        ("set.rift", SET),
        ("deck.txt", deck),
        ("bans.json", bans),
        ("rift.toml", "bans = \"bans.json\""),
    ]);
    let snapshots = ["Spark", "Spark Jolt", "Crab King"].map(|card| json!({ "card": card }));
    assert_eq!(bench.ask("accept", json!({ "snapshots": snapshots }))["refused"], json!([]));
    bench
}

#[track_caller]
fn rename(bench: &mut Bench, old: &str, new: &str) {
    bench.ask("rename", json!({ "target": { "name": old }, "name": new }));
}

/// No errors, no failing test, and a snapshot that holds for each card and for nothing else.
#[track_caller]
fn assert_green(bench: &mut Bench) {
    assert_eq!(bench.entries().iter().find(|entry| entry["errors"] != 0), None);
    assert_eq!(bench.all("tests").iter().find(|test| test["failures"] != json!([])), None);
    let snapshots = bench.all("snapshots");
    assert_eq!(snapshots.iter().find(|it| it["comparison"] != "same"), None);
    assert_eq!(bench.project.all_paths().filter(|path| path.ends_with(".snap")).count(), snapshots.len());
}

#[test]
fn a_card_is_renamed_in_tests_decks_bans_and_snapshots() {
    let mut bench = bench();
    let before = bench.files();
    rename(&mut bench, "spark", "Ember");
    let expected = SET.replace("card Spark\n", "card Ember\n").replace("test Spark deals", "test Ember deals");
    let expected = expected
        .replace("\"Spark\"", "\"Ember\"")
        .replace("\"spark\"", "\"Ember\"")
        .replace("beside Spark", "beside Ember");
    assert_eq!(bench.file("set.rift"), expected);
    assert_eq!(bench.file("deck.txt"), "MainDeck:\r\n3x Ember (OGN) 1 # burn\r\n2 Spark Jolt\r\n");
    assert!(bench.file("bans.json").contains("[\"Ember\"]"));
    assert_green(&mut bench);
    assert_eq!(bench.ask("undo", Value::Null), "Rename Spark to Ember");
    assert!(bench.files() == before);
}

#[test]
fn a_token_is_renamed_and_the_tag_of_its_name_is_not() {
    let mut bench = bench();
    rename(&mut bench, "Crab", "Eel");
    let expected = SET.replace("token Crab", "token Eel").replace("\"Crab\"", "\"Eel\"");
    assert_eq!(bench.file("set.rift"), expected.replace("Crab unit", "Eel unit").replace("Crab token", "Eel token"));
    assert_green(&mut bench);
}

#[test]
fn words_keep_their_forms_and_articles() {
    let set = |verb: [&str; 4], counter: &str, forms: &str| {
        let [base, mid, third, past] = verb;
        format!(
            "action {base} X{forms}\n  text: Gain X XP.\n\ncounter {}\n  on: Unit\n\n\
             card Diver\n  type: Unit\n  cost: [2]\n  domain: Fury\n  might: 2\n  text:\n    When I attack, {mid} 2.\n    \
             When an opponent {third}, put {counter} counter on me.\n    When I hold, if you've {past} this turn, draw 1.\n",
            counter.split_once(' ').unwrap().1
        )
    };
    let old = set(["Weave", "weave", "weaves", "woven"], "a Knot", "\n  forms: weaves, wove, woven, weaving");
    let mut bench = Bench::new(&[("set.rift", &old)]);
    assert_eq!(column(&json!(bench.entries()), "errors"), json!([0, 0, 0]));
    rename(&mut bench, "Weave", "Ply");
    rename(&mut bench, "Knot", "Ember");
    assert_eq!(bench.file("set.rift"), set(["Ply", "ply", "plies", "plied"], "an Ember", ""));
}

#[test]
fn a_name_that_cannot_be_changes_nothing() {
    let mut bench = bench();
    let before = bench.files();
    let cases = [
        ("Spark", "crab king", "is taken"),
        ("Spark", " ", "needs a name"),
        ("Sprak", "X", "did you mean \"Spark\""),
        ("Spark", "A \"B", "would fail"),
        ("Spark", "A #1", "deck list"),
    ];
    for (old, new, reason) in cases {
        let refusal =
            bench.try_to("rename", json!({ "target": { "name": old }, "name": new })).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
        assert!(bench.files() == before);
    }
}

#[test]
fn a_rename_does_not_accept_a_difference_that_nobody_has_read() {
    let mut bench = bench();
    bench.put("set.rift", &SET.replace("Crabs have +1", "Crabs have +2"));
    rename(&mut bench, "Crab King", "Crab Queen");
    let snapshot = bench.ask("snapshot", json!({ "card": "Crab Queen" }));
    assert_eq!(snapshot["comparison"], "different");
    assert!(!bench.project.all_paths().any(|path| path.contains("king")));
}

#[test]
fn the_mechanics_of_the_example_set_can_be_renamed() {
    let mut bench = Bench::example();
    let names = [
        ("Undertow", "Riptide"),
        ("Dredge", "Excavate"),
        ("Flood", "Overflow"),
        ("Mired", "Entangled"),
        ("Crab", "Urchin"),
        ("What Came Up", "The Catch"),
    ];
    for (old, new) in names {
        rename(&mut bench, old, new);
    }
    assert_eq!(bench.entries().iter().find(|entry| entry["errors"] != 0), None);
    assert_eq!(bench.all("tests").iter().find(|test| test["failures"] != json!([])), None);
    // The tag of the token's name is all that is left of them.
    let old = ["Undertow", "redg", "Flood c", "Mired", "\"Crab\" token", "token: \"Crab", "What Came Up"];
    for path in bench.project.all_paths().filter(|path| path.ends_with(".snap")) {
        let snapshot = bench.file(path);
        let lines = snapshot.lines().filter(|line| !line.starts_with("test "));
        assert_eq!(lines.into_iter().find(|line| old.iter().any(|name| line.contains(name))), None, "{path}");
    }
}

#[test]
fn a_name_that_is_edited_away_has_its_references_listed_first() {
    let mut bench = bench();
    let draft = edited(&edited(&bench.open("Spark"), "Spark", "Ember"), "A Spark flies", "It glows");
    let reply = bench.save(&draft);
    assert_eq!((&reply["outcome"], &reply["renamedTo"]), (&json!("referred"), &json!("Ember")));
    assert_eq!(column(&reply["references"], "kind"), json!(["test", "deck", "bans", "snapshot"]));
    assert_eq!(bench.file("set.rift"), SET);

    let saved = bench.ask("save", json!({ "draft": draft, "references": "follow" }));
    assert!(saved["draft"]["text"].as_str().unwrap().contains("It glows.\n\ntest Ember deals 2"));
    assert!(bench.file("deck.txt").contains("Ember"));
    assert_eq!(bench.save(&draft)["draft"], saved["draft"]);
    assert_green(&mut bench);
    bench.ask("undo", Value::Null);
    assert_eq!(bench.file("set.rift"), SET);

    let mut emptied = bench.open("Crab");
    emptied["text"] = "".into();
    let reply = bench.save(&emptied);
    assert_eq!((&reply["renamedTo"], column(&reply["references"], "title")), (&Value::Null, json!(["Spark Jolt"])));
}

#[test]
fn a_deleted_card_takes_its_tests_and_snapshot_and_is_replaced_in_decks() {
    let mut bench = bench();
    let target = json!({ "name": "Spark Jolt" });
    assert_eq!(column(&bench.ask("references", target.clone()), "kind"), json!(["ownTest", "deck", "snapshot"]));
    bench.ask("delete", json!({ "target": target, "otherTests": false, "replacement": "crab king" }));
    let (start, end) = (SET.find("test Spark Jolt").unwrap(), SET.find("card Crab King").unwrap());
    assert_eq!(bench.file("set.rift"), [&SET[..start], &SET[end..]].concat());
    assert!(bench.file("deck.txt").ends_with("\r\n2 Crab King\r\n"));
    assert_green(&mut bench);
}

#[test]
fn the_tests_of_other_cards_go_only_when_that_is_asked() {
    let mut bench = bench();
    bench.ask("delete", json!({ "target": { "name": "Crab" }, "otherTests": false }));
    assert_eq!(bench.file("set.rift"), SET.replace("token Crab\n  type: Unit\n  might: 1\n  tags: Crab\n\n", ""));
    bench.ask("undo", Value::Null);

    bench.ask("delete", json!({ "target": { "name": "Spark" }, "otherTests": true }));
    assert!(!bench.file("set.rift").contains("test"));
    assert_eq!(bench.file("deck.txt"), "MainDeck:\r\n2 Spark Jolt\r\n");
    assert_green(&mut bench);
}

#[test]
fn a_copy_has_its_own_name_and_its_own_tests() {
    let mut bench = bench();
    let draft = bench.open("Spark");
    for name in ["Spark Copy", "Spark Copy B"] {
        let copy = bench.ask("duplicate", draft.clone());
        let text = draft["text"].as_str().unwrap().replace("Spark", name).replace(&format!("A {name}"), "A Spark");
        assert_eq!(copy["text"], text);
        assert_eq!(bench.ask("examine", copy)["examined"]["passed"], 1);
    }
    assert_eq!(bench.open("Spark")["text"], draft["text"]);
}
