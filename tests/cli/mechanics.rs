//! A set's own actions and keywords, in every command.

use serde_json::{Value, json};

use crate::folder::{Folder, spell};

const SEAR: &str = "action Sear X UNIT\n  text: Deal X to UNIT.\n";

#[test]
fn a_set_with_every_kind_of_mechanic_passes_and_survives_each_round_trip() {
    let folder = Folder::with("a.rift", include_str!("../sets/mechanics.rift"));
    folder.run("test a.rift --no-snapshots").exits(0);
    let compiled = folder.run("compile a.rift").exits(0).out;
    folder.write("ir/a.json", &compiled);
    folder.write("back.rift", folder.run("render ir/a.json").exits(0).out);
    assert_eq!(folder.run("compile back.rift").exits(0).out, compiled);
    folder.run("fmt a.rift").exits(0);
    assert_eq!(folder.run("compile a.rift").exits(0).out, compiled);
}

#[test]
#[ignore = "needs a designer's cards, which are not part of the project: name their file in RIFT_HARROWING"]
fn a_designers_set_compiles_with_its_definitions() {
    let text = std::fs::read(std::env::var_os("RIFT_HARROWING").expect("RIFT_HARROWING is set")).unwrap();
    let mut cards: Vec<Value> = serde_json::from_slice(&text).unwrap();
    cards.retain(|card| card["style"] == "official");
    let backs = [("Viego, Heartbroken", "Viego"), ("Elise, Spider Queen", "Elise"), ("Camavoran Squire", "Squire")];
    for (front, back) in backs {
        cards.iter_mut().find(|card| card["name"] == front).unwrap()["back"] = json!(format!("Ruined {back}"));
    }
    let folder =
        Folder::with("cards.json", json!(cards).to_string()).and("a.rift", include_str!("../sets/harrowing.rift"));
    let report = folder.run("check cards.json a.rift --format json").json();
    // No rule stops a unit from defending, and nothing says what a numeral before a line waits for.
    let lacking = ["Cursed Keeper", "The Fall of Helia"];
    let is_wrong = |card: &&Value| card["ok"] == false && !lacking.iter().any(|name| card["name"] == *name);
    let refused: Vec<_> = report["cards"].as_array().unwrap().iter().filter(is_wrong).collect();
    assert!(cards.len() == 60 && refused.is_empty(), "{refused:?}");
    folder.run("test a.rift --with cards.json --no-snapshots").exits(0);
}

#[test]
fn four_hundred_mechanics_that_use_one_another_check_and_soak() {
    let name = |stem: &str, n: u8| format!("{stem}{}{}k", char::from(b'a' + n / 20), char::from(b'a' + n % 20));
    let mut set = String::new();
    for n in 0..200 {
        let (keyword, action) = (name("Kw", n), name("Zr", n % 100));
        let (counter, status) = (name("Ct", n % 50), name("St", n % 50));
        set += &format!(
            "keyword {keyword} X COST\n on: Unit\n text:\n  You may pay COST as an additional cost to play me.\n  \
             When you play me, if you paid the [{keyword}] cost, [{action} X] a unit.\n\
             card Unit {n}\n type: Unit\n cost: [1]\n domain: Mind\n might: 2\n text:\n  [{keyword} 2] [1]\n  \
             When you {action} a {status} unit, gain 1 XP.\n"
        );
        // Most actions use one that is defined after them.
        let next = if n % 4 == 3 { String::new() } else { format!(" {} it.", name("Zr", n + 1)) };
        if n < 100 {
            set += &format!("action {action} X UNIT\n text: Put X {counter} counters on UNIT.{next}\n");
        }
        if n < 50 {
            set += &format!(
                "counter {counter}\n on: Unit\nstatus {status}\n on: Unit\n while: I have a {counter} counter.\n"
            );
        }
    }
    let folder = Folder::with("a.rift", set);
    folder.run("check a.rift").exits(0).prints("200 of 200 cards compiled: 0 errors");
    let report = folder.run("soak a.rift --games 6 --format json").exits(0).json();
    assert_eq!([&report["finished"], &report["faults"]], [&json!(6), &json!([])]);
}

#[test]
fn a_faulty_definition_is_refused_with_its_cause() {
    let cases = [
        ("action Ebb\n text: Flood.\naction Flood\n text: Ebb.\n", &["E0124", "E0124"][..]),
        ("keyword Again\n on: Unit\n text: [Again]\n", &["E0124"]),
        ("action Draw X\n text: Gain X XP.\n", &["E0121"]),
        ("action Sear X UNIT\n text: Deal 1 to UNIT.\n", &["E0122"]),
        ("keyword Toll COST\n on: Unit\n text: When I attack, draw 1.\n", &["E0122"]),
        ("action Rouse\n text: Buff a ready exhausted unit.\n", &["E0123"]),
    ];
    for (text, codes) in cases {
        assert_eq!(Folder::with("a.rift", text).codes("a.rift"), codes, "{text}");
    }
}

#[test]
fn an_action_that_is_not_defined_is_offered_as_a_block() {
    let found = Folder::with("a.rift", spell("Hex", "[Befoul 2] a gear.")).diagnostics("a.rift");
    assert_eq!(found[0]["message"], "this set has no action called Befoul");
    assert!(found[0].to_string().contains("`action Befoul X GEAR`"), "{}", found[0]);
}

#[test]
fn an_action_is_explained_and_said_back() {
    let folder = Folder::with("a.rift", SEAR.to_owned() + &spell("Brand", "Sear 2 a unit."));
    folder.run("explain Brand a.rift").exits(0).prints("[Sear 2] a unit.").prints("To sear X a unit: Deal X to that");
    folder.run("explain sear a.rift").exits(0).prints(SEAR);
    let said = json!([{"name": "Sear", "kind": "action", "ok": true, "reads_as": SEAR}]);
    assert_eq!(folder.run("check a.rift --format json").json()["mechanics"], said);
}

#[test]
fn a_changed_action_changes_the_cards_that_do_it() {
    let old = SEAR.to_owned() + &spell("Brand", "Sear a unit.") + &spell("Other", "Draw 1.");
    let folder = Folder::with("new.rift", old.replace("UNIT.", "UNIT. Stun it.")).and("old.rift", old);
    let changed = json!([{"name": "Brand", "change": "changed", "fields": ["action"]}]);
    assert_eq!(folder.run("diff old.rift new.rift --format json").exits(0).json()["cards"], changed);
}

#[test]
fn an_action_that_sets_itself_off_is_warned_of() {
    let card = "action Muse\n text: Gain 1 XP.\ncard Poet\n type: Gear\n cost: [1]\n text: When you muse, muse.\n";
    assert_eq!(Folder::with("a.rift", card).codes("a.rift"), ["W0305"]);
}

#[test]
fn reminder_text_is_printed_only_when_it_is_asked_for() {
    let keyword = "keyword Study X\n on: Spell\n text: Gain X XP.\n";
    let folder = Folder::with("a.rift", [SEAR, keyword, &spell("Brand", "Sear a unit.\n   [Study 2]")].concat());
    for (flag, is_there) in [("", false), ("--reminders", true)] {
        folder.run(&format!("print a.rift --out {is_there}.svg {flag}")).exits(0);
        let drawn = folder.read(&format!("{is_there}.svg"));
        assert_eq!([drawn.contains("Deal"), drawn.contains("XP")], [is_there; 2]);
    }
}
