//! Failing tests, snapshots and repairs, over a whole set.

use serde_json::{Value, json};

use crate::{Bench, SPARK, column, edited};

const TEST: &str = "test Spark hurts\n  given you have \"Spark\" in hand\n  given opponent has a 5 [M] unit as foe at base\n  \
                    you play \"Spark\"\n  resolve\n  expect foe has 2 damage\n";

#[test]
fn a_test_in_another_file_fails_as_the_card_is_edited() {
    let mut bench = Bench::new(&[("set.rift", SPARK), ("tests.rift", TEST)]);
    let draft = bench.open("Spark");
    assert_eq!(bench.ask("examine", draft.clone())["examined"], json!({ "passed": 1, "elsewhere": [], "untried": 0 }));
    let draft = edited(&draft, "Deal 2", "Deal 3");
    let trouble = bench.ask("examine", draft.clone())["examined"]["elsewhere"][0].clone();
    assert_eq!((&trouble["title"], &trouble["quote"]), (&json!("Spark hurts"), &json!("expect foe has 2 damage")));
    assert_eq!(bench.ask("open", json!({ "key": trouble["key"] }))["text"], TEST.trim_end());

    bench.save(&draft);
    let [result] = &bench.all("tests")[..] else { panic!() };
    assert_eq!((&result["card"], &result["file"]), (&json!("Spark"), &json!("tests.rift")));
    assert!(result["failures"][0]["state"].as_str().unwrap().contains("foe"));
}

#[test]
fn a_broken_token_shows_the_cards_tests_and_decks_that_it_breaks() {
    let mut bench = Bench::example();
    let draft = bench.ask("open", json!({ "kind": "token", "name": "Crab" }));
    assert_eq!(bench.ask("examine", draft.clone())["examined"]["elsewhere"], json!([]));
    let troubles =
        bench.ask("examine", edited(&draft, "[Shield]", "[Shield] and so on"))["examined"]["elsewhere"].clone();
    let has = |test: &dyn Fn(&Value) -> bool| troubles.as_array().unwrap().iter().any(test);
    assert!(has(&|it| it["message"] == "the token Crab has errors of its own"), "{troubles}");
    assert!(has(&|it| it["quote"].as_str().unwrap().starts_with("given")), "{troubles}");
    assert!(has(&|it| it["key"].is_null() && it["file"].as_str().unwrap().starts_with("decks/")), "{troubles}");
}

#[test]
fn a_snapshot_is_seen_and_only_what_was_seen_is_accepted() {
    let mut bench = Bench::new(&[("spells/set.rift", SPARK)]);
    let comparisons = |bench: &mut Bench| column(&json!(bench.all("snapshots")), "comparison");
    assert_eq!(comparisons(&mut bench), json!(["missing"]));
    let first = bench.ask("snapshot", json!({ "card": "Spark" }))["now"].clone();
    let accept = json!({ "snapshots": [{ "card": "Spark", "now": first }] });
    bench.ask("accept", accept.clone());
    assert!(bench.file("spells/snapshots/spark.snap").contains(first.as_str().unwrap()));
    assert_eq!(comparisons(&mut bench), json!(["same"]));

    bench.put("spells/set.rift", &SPARK.replace('2', "3"));
    assert_eq!(comparisons(&mut bench), json!(["different"]));
    let versions = bench.ask("snapshot", json!({ "card": "Spark" }));
    assert!(versions["stored"] == first && versions["now"] != first);
    assert_eq!(bench.try_to("accept", accept).unwrap_err().status(), 409);

    bench.put("tests.rift", TEST);
    assert_eq!(bench.ask("accept", json!({ "snapshots": [{ "card": "Spark" }] }))["refused"], json!(["Spark"]));
}

#[test]
fn a_comparison_is_made_again_when_anything_that_it_depends_on_changes() {
    let set = "keyword Keen\n  text: When I conquer, draw 1.\n\ntoken Imp\n  type: Unit\n  might: 1\n\n\
               card Prop\n  type: Unit\n  cost: [1]\n  might: 3\n\ncard Lord\n  type: Unit\n  cost: [2]\n  might: 2\n  \
               text:\n    [Keen]\n    When you play me, play a 1 [M] Imp unit token.\n\ntest Lord comes\n  \
               given you have \"Lord\" in hand\n  given you have \"Prop\" as prop at base\n  expect prop has 3 [M]\n";
    let mut bench = Bench::new(&[("set.rift", set)]);
    bench.ask("accept", json!({ "snapshots": [{ "card": "Lord" }] }));
    let changes = [("draw 1", "draw 2"), ("might: 3", "might: 4"), ("might: 2", "might: 5"), ("in hand", "in trash")];
    for (from, to) in changes {
        for (text, comparison) in [(set.to_owned(), "same"), (set.replace(from, to), "different")] {
            bench.put("set.rift", &text);
            assert_eq!(bench.all("snapshots")[1], json!({ "card": "Lord", "comparison": comparison }), "{to}");
        }
    }
}

#[test]
fn the_repairs_of_a_spreadsheet_are_reviewed_and_accepted() {
    let sheet = "Name,Type,Cost,Domain,Text\nA,Spell,1,Fury,Deal 2 to a unnit.\nB,Spell,1,Fury,Draw 1.\n\
                 C,Spell,1,Fury,Destroy target creature.\nD,Spell,1,Fury,Zorp the blorp.\nE,Spell,1,Fury,Kill a unnit.\n";
    let mut bench = Bench::new(&[("set.csv", sheet)]);
    let repairs = json!(bench.all("repairs"));
    assert_eq!((column(&repairs, "name"), column(&repairs, "errorsLeft")), (json!(["A", "C", "E"]), json!([0, 0, 0])));
    assert_eq!(repairs[0]["safe"], true);
    assert_eq!(bench.file("set.csv"), sheet);

    let sheet = sheet.replace("Kill a", "Stun a");
    bench.put("set.csv", &sheet);
    assert_eq!(bench.ask("repair", json!({ "repairs": repairs }))["skipped"], json!([repairs[2]["key"]]));
    assert_eq!(
        bench.file("set.csv"),
        sheet.replace("to a unnit", "to a unit").replace("Destroy target creature", "Kill a unit")
    );
    assert_eq!(bench.ask("undo", Value::Null), "Repair 2 cards");
}
