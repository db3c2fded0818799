//! The list of a set, and the editor.

use serde_json::{Value, json};

use crate::{Bench, SPARK, column, edited};

#[test]
fn every_row_of_the_example_set_opens() {
    let mut bench = Bench::example();
    let entries = bench.entries();
    for kind in ["card", "token", "face", "keyword", "action", "counter", "status"] {
        assert!(entries.iter().any(|entry| entry["kind"] == kind), "{kind}");
    }
    for entry in entries {
        let draft = bench.ask("open", json!({ "key": entry["key"] }));
        let start = format!("{} {}", entry["kind"].as_str().unwrap(), entry["name"].as_str().unwrap());
        assert!(draft["text"].as_str().unwrap().starts_with(&start), "{draft}");
    }
}

#[test]
fn twins_mistyped_blocks_and_lone_tests_open() {
    let blocks = [
        "test Alone\n  expect you have 0 points",
        SPARK.trim_end(),
        "card Spark\n  type: Gear\n  cost: [2]",
        "crad Typo\n  type: Gear\n\ntest Of the typo\n  expect you have 0 points",
        "card\n  type: Gear",
        "tag Sapper",
    ];
    let mut bench = Bench::new(&[("set.rift", &blocks.join("\n\n# A heading.\n"))]);
    let mut entries = bench.entries();
    entries.sort_by_key(|entry| entry["line"].as_u64());
    let texts: Vec<_> =
        entries.iter().map(|it| bench.ask("open", json!({ "key": it["key"] }))["text"].clone()).collect();
    assert_eq!(texts, blocks);
    assert_eq!(column(&json!(entries), "errors"), json!([0, 0, 1, 1, 1, 0]));

    let typo = bench.ask("open", json!({ "key": entries[3]["key"] }));
    assert_eq!(bench.save(&edited(&typo, "crad", "card"))["draft"]["text"], blocks[3].replace("crad", "card"));
}

#[test]
fn a_file_that_cannot_be_read_is_a_message() {
    let mut bench = Bench::new(&[("set.rift", SPARK), ("junk.rift", "\0\0"), ("rift.toml", "with = 3")]);
    bench.project.put_lazily("locked.csv", || Err("permission denied".to_owned()));
    let overview = bench.ask("overview", Value::Null);
    assert_eq!(column(&overview["entries"], "name"), json!(["Spark"]));
    let faults = overview["faults"].to_string();
    for said in [
        "cannot use rift.toml: line 1",
        "cannot read junk.rift: it is not a text file",
        "locked.csv: permission denied",
    ] {
        assert!(faults.contains(said), "{faults}");
    }
}

#[test]
fn cards_that_the_set_builds_on_are_not_its_own() {
    let mut bench = Bench::new(&[("printed/old.rift", SPARK), ("rift.toml", "with = [\"printed\", \"../gone.json\"]")]);
    let overview = bench.ask("overview", Value::Null);
    assert_eq!(overview["entries"], json!([]));
    assert_eq!(overview["faults"], json!(["the set builds on the cards of \"../gone.json\", which are not here"]));
    let mut draft = bench.ask("new", json!({ "kind": "card" }));
    for file in
        ["printed/old.rift", "../out.rift", "/out.rift", ".git/x.rift", "a\\..\\..\\x.rift", "C:/x.rift", "rift.toml"]
    {
        draft["file"] = file.into();
        assert_eq!(bench.try_to("save", json!({ "draft": draft })).unwrap_err().status(), 403, "{file}");
    }
}

#[test]
fn each_kind_of_new_part_is_sound_and_gets_a_free_name() {
    let mut bench = Bench::new(&[]);
    for kind in ["card", "token", "face", "keyword", "action", "counter", "status", "tag", "test"].repeat(2) {
        let draft = bench.ask("new", json!({ "kind": kind }));
        let problems = bench.ask("examine", draft.clone())["problems"].clone();
        assert!(problems.as_array().unwrap().iter().all(|it| it["severity"] != "error"), "{kind}: {problems}");
        bench.save(&draft);
    }
    assert_eq!(bench.entries().len(), 16);
}

fn applied(text: &str, edit: &Value) -> String {
    let mut units: Vec<_> = text.encode_utf16().collect();
    let [start, end] = ["start", "end"].map(|key| edit[key].as_u64().unwrap() as usize);
    units.splice(start..end, edit["text"].as_str().unwrap().encode_utf16());
    String::from_utf16(&units).unwrap()
}

#[test]
fn a_field_is_set_and_the_rest_stays() {
    let card =
        "card Señor 🔥\n\ttype: Unit\n\tText:\n\t\t[Tank]\n\t\t# Too strong?\n\t\t[Shield]\n\ntest It\n  resolve";
    let mut bench = Bench::new(&[("set.rift", card)]);
    let mut set = |key, value| applied(card, &bench.ask("field", json!({ "text": card, "key": key, "value": value })));
    assert_eq!(set("name", " Other  One"), card.replace("Señor 🔥", "Other One"));
    assert_eq!(set("type", ""), card.replace("\n\ttype: Unit", ""));
    assert_eq!(set("might", "3"), card.replace("Unit", "Unit\n\tmight: 3"));
    assert_eq!(set("tags", "Poro\nmight: 9"), card.replace("Unit", "Unit\n\ttags: Poro, might: 9"));
    let text = "card Señor 🔥\n\ttype: Unit\n\t\t# Too strong?\n\ttext:\n\t  One.\n\t  Two.\n\ntest It\n  resolve";
    assert_eq!(set("text", "One.\n\nTwo."), text);

    let draft = bench.open("Señor 🔥");
    let fields = bench.ask("review", draft)["fields"].as_array().unwrap().clone();
    assert!(fields.contains(&json!({ "key": "text", "value": "[Tank]\n[Shield]", "isProse": true })), "{fields:?}");
    assert!(fields.contains(&json!({ "key": "might", "value": "", "isProse": false })));
}

#[test]
fn a_completion_replaces_the_whole_word() {
    let mut bench = Bench::new(&[("set.rift", &format!("{SPARK}\ncard Spark Jolt\n  type: Gear\n  cost: [1]"))]);
    let cases = [
        ("Deal 2 to an enem|y unit.", "enemy", "Deal 2 to an enemy unit."),
        ("Deal 2 to an en|myy unit.", "enemy", "Deal 2 to an enemy unit."),
        ("Deal 2 to an | unit.", "enemy", "Deal 2 to an enemy unit."),
        ("Give a unit [Ta|nk].", "[Tank]", "Give a unit [Tank]."),
        ("Draw 1.\ntest A\n  you play \"Spa|rk Jolt\"", "Spark Jolt", "Draw 1.\ntest A\n  you play \"Spark Jolt\""),
    ];
    for (typed, word, after) in cases {
        let draft = edited(&bench.open("Spark"), "Deal 2 to a unit.", &typed.replace('|', ""));
        let offset = SPARK.find("Deal").unwrap() + typed.find('|').unwrap();
        let edits = bench.ask("complete", json!({ "draft": draft, "offset": offset }));
        let edit = edits.as_array().unwrap().iter().find(|edit| edit["text"] == word).expect(typed);
        assert_eq!(
            applied(draft["text"].as_str().unwrap(), edit),
            SPARK.trim_end().replace("Deal 2 to a unit.", after)
        );
    }
}

#[test]
fn problems_are_placed_in_the_units_that_a_browser_counts() {
    let mut bench = Bench::new(&[("set.rift", &format!("# Übung\n{SPARK}"))]);
    let draft = edited(&bench.open("Spark"), "Deal 2 to a unit", "(Zap — 🔥.) Deal 2 to a unnit");
    let text = draft["text"].as_str().unwrap();
    let mut problem = bench.ask("review", draft.clone())["problems"][0].clone();
    problem["text"] = "HERE".into();
    assert_eq!(applied(text, &problem), text.replace("unnit", "HERE"));
    let repair = &bench.ask("examine", draft.clone())["problems"][0]["repair"];
    assert_eq!(applied(text, repair), text.replace("unnit", "unit"));
}

#[test]
fn a_draft_is_said_back_in_official_wording() {
    let mut bench = Bench::new(&[("set.rift", SPARK)]);
    let draft = edited(&bench.open("Spark"), "Deal 2 to a unit", "Deal 2 damage to each unit");
    let said = json!({ "title": "Reads as", "text": "Deal 2 to all units.", "points": [] });
    assert_eq!(bench.ask("review", draft)["explanation"][0], said);
}

#[test]
fn art_is_chosen_from_the_cards_own_folder_and_printed() {
    let mut bench =
        Bench::new(&[("spells/set.rift", SPARK), ("deck.txt", "3 Spark\n"), ("bad.txt", "3 Spark\n1 Sprak\n")]);
    bench.project.put("art/fire.png", rift_print::png(&rift_print::back()).unwrap());
    let choices = bench.ask("art", json!({ "file": "spells/set.rift" }));
    assert_eq!(choices, json!([{ "path": "art/fire.png", "value": "../art/fire.png" }]));
    let draft = edited(&bench.open("Spark"), "  text:", "  art: ../art/fire.png\n  text:");
    assert!(bench.ask("review", draft.clone())["svg"].as_str().unwrap().contains("<image"));
    bench.save(&draft);

    let mut print = |deck: Option<&str>, format| {
        bench.try_to("print", json!({ "cards": [], "deck": deck, "format": format, "paper": "a4", "reminders": true }))
    };
    let pdf = print(Some("deck.txt"), "pdf").unwrap();
    assert_eq!((&pdf["name"], &pdf["warnings"]), (&json!("deck.pdf"), &json!([])));
    assert!(pdf["base64"].as_str().unwrap().starts_with("JVBERi"));
    let svg = data_encoding::BASE64.decode(print(None, "svg").unwrap()["base64"].as_str().unwrap().as_bytes()).unwrap();
    assert!(String::from_utf8(svg).unwrap().contains("<image"));
    assert!(print(Some("bad.txt"), "pdf").unwrap_err().to_string().contains("Sprak"));
}

#[test]
fn a_cards_words_are_never_markup() {
    let script = "</title></text><script>alert(1)</script>";
    let card = format!("card {script}\n  type: Gear\n  tags: {script}\n  text: {script}\n  flavor: \"><script>");
    let mut bench = Bench::new(&[("set.rift", &card)]);
    let svg = bench.ask("picture", json!({ "picture": "card", "name": script }));
    assert!(!svg.as_str().unwrap().contains("<script") && svg.as_str().unwrap().contains("&lt;script"));
}
