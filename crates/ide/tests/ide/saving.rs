//! Saving and undoing, while other programs change the same files.

use serde_json::{Value, json};

use crate::{Bench, SPARK, column, edited};

const OTHER: &str = "card Other\n  type: Gear\n  cost: [4]\n";

fn spark() -> (Bench, Value) {
    let mut bench = Bench::new(&[("set.rift", SPARK)]);
    let draft = bench.open("Spark");
    (bench, draft)
}

#[test]
fn changes_on_different_lines_merge() {
    let (mut bench, draft) = spark();
    bench.put("set.rift", &format!("{OTHER}\n{}", SPARK.replace("Fury", "Calm")));
    let saved = bench.save(&edited(&draft, "Deal 2", "Deal 3"));
    let both = SPARK.replace("Fury", "Calm").replace("Deal 2", "Deal 3");
    assert_eq!((&saved["merged"], &saved["draft"]["text"]), (&json!(true), &json!(both.trim_end())));
    assert_eq!(bench.file("set.rift"), format!("{OTHER}\n{both}"));
}

#[test]
fn a_change_to_another_card_or_a_move_to_another_file_is_no_conflict() {
    let (mut bench, draft) = spark();
    bench.put("set.rift", OTHER);
    bench.put("moved.rift", &format!("# Spells\n{SPARK}"));
    assert_eq!(bench.save(&edited(&draft, "Deal 2", "Deal 3"))["merged"], false);
    assert_eq!(
        [bench.file("set.rift"), bench.file("moved.rift")],
        [OTHER, &format!("# Spells\n{}", SPARK.replace('2', "3"))]
    );
}

#[test]
fn both_sides_of_a_conflict_can_be_kept_and_either_choice_undone() {
    let (mut bench, draft) = spark();
    let (mine, theirs) = (edited(&draft, "Deal 2", "Deal 3"), SPARK.replace('2', "4"));
    bench.put("set.rift", &theirs);
    let conflict = bench.save(&mine);
    assert_eq!((&conflict["outcome"], &conflict["base"]), (&json!("conflict"), &draft["text"]));
    assert_eq!(conflict["theirs"]["text"], theirs.trim_end());
    assert_eq!(bench.file("set.rift"), theirs);

    bench.ask("duplicate", mine);
    assert_eq!(bench.file("set.rift"), format!("{theirs}\n{}", SPARK.replace('2', "3").replace("Spark", "Spark Copy")));
    assert_eq!(bench.ask("undo", Value::Null), "Duplicate Spark");
    bench.save(&conflict["overwrite"]);
    assert_eq!(bench.file("set.rift"), SPARK.replace('2', "3"));
    bench.ask("undo", Value::Null);
    assert_eq!(bench.file("set.rift"), theirs);
}

#[test]
fn different_lines_added_in_one_place_conflict() {
    let (mut bench, draft) = spark();
    bench.put("set.rift", &SPARK.replace("  text", "  tags: Poro\n  text"));
    assert_eq!(bench.save(&edited(&draft, "  text", "  tags: Mech\n  text"))["outcome"], "conflict");
    assert_eq!(bench.save(&edited(&draft, "  text", "  tags: Poro\n  text"))["outcome"], "saved");
    assert_eq!(bench.file("set.rift").matches("tags").count(), 1);
}

#[test]
fn a_card_that_was_deleted_elsewhere_is_not_said_to_be_saved() {
    let (mut bench, draft) = spark();
    bench.put("set.rift", OTHER);
    let conflict = bench.save(&draft);
    assert_eq!((&conflict["outcome"], &conflict["theirs"]), (&json!("conflict"), &Value::Null));
    bench.save(&conflict["overwrite"]);
    assert_eq!(bench.file("set.rift"), format!("{OTHER}\n{SPARK}"));
}

#[test]
fn saving_twice_is_saving_once() {
    let (mut bench, draft) = spark();
    let new = bench.ask("new", json!({ "kind": "card" }));
    for draft in
        [new, edited(&draft, "Deal 2", "Deal 3"), edited(&edited(&draft, "Deal 2", "Deal 3"), "Spark", "Flash")]
    {
        let first = bench.save(&draft);
        let files = bench.files();
        assert_eq!((bench.save(&draft)["draft"].clone(), bench.files()), (first["draft"].clone(), files));
    }
    assert_eq!(column(&json!(bench.entries()), "name"), json!(["Flash", "New Card"]));
}

#[test]
fn only_the_copy_changes_when_it_has_its_originals_name() {
    let twins = format!("{SPARK}\n{SPARK}");
    let renamed = SPARK.replace("Spark", "Flash");
    let changed = SPARK.replace("Fury", "Calm");
    let cases = [
        (format!("{OTHER}\n{twins}"), format!("{OTHER}\n{SPARK}\n{renamed}")),
        (format!("{SPARK}\n{changed}"), format!("{SPARK}\n{}", changed.replace("Spark", "Flash"))),
        (format!("{changed}\n{SPARK}"), format!("{changed}\n{renamed}")),
    ];
    for (outside, expected) in cases {
        let mut bench = Bench::new(&[("set.rift", &twins), ("deck.txt", "3 Spark\n")]);
        let key = bench.entries()[1]["key"].clone();
        let copy = bench.ask("open", json!({ "key": key }));
        bench.put("set.rift", &outside);
        bench.save(&edited(&copy, "Spark", "Flash"));
        assert_eq!([bench.file("set.rift"), bench.file("deck.txt")], [&expected, "3 Spark\n"]);
    }
}

#[test]
fn a_twin_that_is_gone_does_not_take_the_others_place() {
    let mut bench = Bench::new(&[("set.rift", &format!("{SPARK}\n{}", SPARK.replace('2', "5")))]);
    let key = bench.entries()[0]["key"].clone();
    let first = bench.ask("open", json!({ "key": key }));
    bench.put("set.rift", &SPARK.replace('2', "6"));
    assert_eq!(bench.save(&edited(&first, "[1]", "[3]"))["outcome"], "conflict");
}

#[test]
fn comments_line_ends_and_the_byte_order_mark_stay() {
    let file = format!("\u{feff}# Before.\n{SPARK}\n# After.\n{OTHER}").replace('\n', "\r\n");
    let mut bench = Bench::new(&[("set.rift", &file)]);
    let draft = bench.open("Spark");
    bench.save(&edited(&draft, "Deal 2", "Draw 1.\n    Deal 3"));
    assert_eq!(bench.file("set.rift"), file.replace("Deal 2", "Draw 1.\r\n    Deal 3"));
}

#[test]
fn a_text_that_would_join_the_card_above_is_refused() {
    let mut bench = Bench::new(&[("set.rift", &format!("{OTHER}\n{SPARK}"))]);
    let draft = edited(&bench.open("Spark"), "card Spark\n", "");
    assert!(bench.try_to("save", json!({ "draft": draft })).unwrap_err().to_string().contains("left margin"));
}

#[test]
fn a_first_line_that_is_indented_can_be_mended() {
    let mut bench = Bench::new(&[("set.rift", &format!(" {SPARK}"))]);
    let key = bench.entries()[0]["key"].clone();
    let draft = edited(&bench.ask("open", json!({ "key": key })), " card", "card");
    bench.save(&draft);
    assert_eq!(bench.file("set.rift"), SPARK);
}

#[test]
fn a_name_that_does_not_work_can_be_saved_if_nothing_refers_to_it() {
    let mut bench = Bench::new(&[("set.rift", "action Delve\n  text: Draw 1.\n")]);
    let draft = edited(&bench.open("Delve"), "Delve", "Kill");
    assert_eq!(bench.save(&draft)["draft"]["text"], draft["text"]);
}

#[test]
fn undo_keeps_what_others_did_since_and_redo_brings_the_change_back() {
    let (mut bench, draft) = spark();
    bench.save(&edited(&draft, "Deal 2", "Deal 3"));
    bench.put("set.rift", &format!("{}\n{OTHER}", SPARK.replace('2', "3")));
    assert_eq!(bench.ask("overview", Value::Null)["undo"], "Save Spark");
    bench.ask("undo", Value::Null);
    assert_eq!(bench.file("set.rift"), format!("{SPARK}\n{OTHER}"));
    bench.ask("redo", Value::Null);
    assert_eq!(bench.file("set.rift"), format!("{}\n{OTHER}", SPARK.replace('2', "3")));

    bench.put("set.rift", &SPARK.replace('2', "9"));
    assert_eq!(bench.try_to("undo", Value::Null).unwrap_err().status(), 409);
    assert_eq!(bench.file("set.rift"), SPARK.replace('2', "9"));
}

#[test]
fn writes_that_the_host_could_not_make_leave_no_trace() {
    let (mut bench, draft) = spark();
    let request = json!({ "draft": edited(&draft, "Deal 2", "Deal 3") }).to_string();
    let answer = bench.project.answer("save", request.as_bytes()).unwrap();
    bench.project.withdraw(&answer.writes);
    assert_eq!(bench.file("set.rift"), SPARK);
    assert_eq!(bench.ask("overview", Value::Null)["undo"], Value::Null);
}
