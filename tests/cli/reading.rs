//! Cards said back in official wording.

use std::path::Path;

use serde_json::json;

use crate::folder::{Folder, spell};

const BLADE: &str = "card Blade
  type: Gear
  cost: [1]
  tags: Equipment
  bonus: +1
  text: [Equip] [1] (Attach this.)
  effect: When I move, deal 1 damage to each enemy unit here.
";

#[test]
fn check_gives_each_card_as_it_is_read() {
    let plain = "card Pup\n  type: Unit\n  cost: [1]\n  might: 1\n";
    let cards = [&spell("Quake", "[Action]\n    Deal 2 damage to each unit. (Ouch.)"), plain, BLADE].join("\n");
    let report = Folder::with("set.rift", cards).run("check set.rift --format json").exits(0).json();
    let expected = json!([
        {"name": "Quake", "ok": true, "reads_as": "[Action]\nDeal 2 to all units."},
        {"name": "Pup", "ok": true, "reads_as": ""},
        {
            "name": "Blade",
            "ok": true,
            "reads_as": "[Equip] [1]",
            "effect_reads_as": "When I move, deal 1 to all enemy units here.",
        },
    ]);
    assert_eq!(report["cards"], expected);
}

#[test]
fn explain_opens_with_the_card_as_it_is_read() {
    let folder = Folder::with("set.rift", BLADE);
    folder.run("explain Blade set.rift").exits(0).prints(
        "Blade\n\nReads as:\n  [Equip] [1]\n\nEffect reads as:\n  When I move, deal 1 to all enemy units here.\n",
    );
    assert_eq!(folder.run("explain Blade set.rift --format json").json()["reads_as"], "[Equip] [1]");
}

#[test]
fn every_card_in_the_repository_that_compiles_has_a_wording() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for set in ["cards", "tests/language", "tests/rules"] {
        let report = Folder::new().run(&format!("check \"{}\" --format json", root.join(set).display())).json();
        let cards = report["cards"].as_array().unwrap();
        assert!(cards.iter().any(|card| card["ok"] == true), "{set}");
        let unworded: Vec<_> = cards.iter().filter(|card| card["ok"] == true && card["reads_as"].is_null()).collect();
        assert!(unworded.is_empty(), "{set}: {unworded:?}");
    }
}
