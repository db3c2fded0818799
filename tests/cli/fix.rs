//! `rift check --fix`.

use crate::folder::{Folder, spell};
use crate::workbook::workbook;

#[test]
fn repairs_that_uncover_others_converge_and_keep_the_rest_of_the_file() {
    let broken = "# Mine\r\ncard Pup\r\n\ttpye: Unti\r\n\tcost: [1]\r\n\tdomain: Red\r\n\tmight 1\r\n";
    let folder = Folder::with("a.rift", format!("\u{feff}{broken}"));
    folder.run("check a.rift --fix").exits(0);
    let mended = "\u{feff}# Mine\r\ncard Pup\r\n\ttype: Unit\r\n\tcost: [1]\r\n\tdomain: Fury\r\n\tmight: 1\r\n";
    assert_eq!(folder.read("a.rift"), mended);
    assert_eq!(folder.run("check a.rift --fix").exits(0).err, "");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_guess_is_left_to_the_designer() {
    let card = "card Pup\n  type: Creature\n  cost: [1]\n  might: 1\n";
    let folder = Folder::with("a.rift", card);
    folder.run("check a.rift --fix").exits(1);
    assert_eq!(folder.read("a.rift"), card);
}

#[test]
fn data_files_are_repaired_in_their_own_syntax() {
    let json = "[{\"name\": \"A\",  \"type\": \"Spel\", \"energy\": 1, \"note\": \"\\u00e9\"}]";
    let folder = Folder::with("a.json", json).and("b.csv", "Name;Type;Cost;Domain\nB;Spell;1;\"Fury; Clam\"\n");
    folder.run("check . --fix").exits(0);
    assert_eq!(folder.read("a.json"), json.replace("Spel", "Spell"));
    assert_eq!(folder.read("b.csv"), "Name;Type;Cost;Domain\nB;Spell;1;\"Fury; Calm\"\n");
}

#[test]
fn a_workbook_and_files_behind_with_are_not_written() {
    let (book, theirs) =
        (workbook(&[("Cards", "Name|Type|Cost\nA|Spel|1")]), spell("B", "Draw 1.").replace("Spell", "Spel"));
    let folder = Folder::with("a.xlsx", &book).and("b.rift", &theirs);
    folder.run("check a.xlsx --with b.rift --fix").exits(1);
    assert_eq!((std::fs::read(folder.path("a.xlsx")).unwrap(), folder.read("b.rift")), (book, theirs));
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_permissions_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with("a.rift", spell("A", "Draw 1.").replace("Spell", "Spel"));
    std::fs::set_permissions(folder.path("a.rift"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("a.rift", folder.path("link.rift")).unwrap();
    folder.run("check link.rift --fix").exits(0);
    assert_eq!(folder.read("a.rift"), spell("A", "Draw 1."));
    assert_eq!(folder.path("a.rift").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn each_change_is_shown_and_diff_writes_nothing() {
    let before = spell("Spark", "Destroy target artifact.") + "\n" + &spell("Jolt", "2 dmg to enemy unit");
    let folder = Folder::with("a.rift", &before);
    let safe = "a.rift: Spark: text\n  - Destroy target artifact.\n  + Kill a gear.\n";
    folder.run("check a.rift --diff").exits(1).prints(safe);
    folder.run("check a.rift --diff --unsafe").exits(0).prints("  + Deal 2 to an enemy unit.\n");
    assert_eq!(folder.read("a.rift"), before);
    folder.run("check a.rift --fix").exits(1).prints(safe);
    assert_eq!(folder.read("a.rift"), before.replace("Destroy target artifact", "Kill a gear"));
    let report: serde_json::Value =
        serde_json::from_str(&folder.run("check a.rift --fix --unsafe --format json").exits(0).out).unwrap();
    let repairs = report["repairs"].as_array().unwrap().iter();
    let repairs: Vec<_> = repairs.map(|it| ["card", "before", "after"].map(|key| it[key].as_str().unwrap())).collect();
    assert_eq!(repairs, [["Jolt", "2 dmg to enemy unit", "Deal 2 to an enemy unit."]]);
    assert_eq!(
        folder.read("a.rift"),
        spell("Spark", "Kill a gear.") + "\n" + &spell("Jolt", "Deal 2 to an enemy unit.")
    );
}

#[test]
fn a_name_that_is_defined_beside_a_lone_file_is_kept() {
    let ghost = "card Ghost\n  type: Unit\n  cost: [2]\n  might: 2\n  text: [Haunt 2]\n";
    let keyword = "keyword Haunt X\n  on: Unit\n  text: When I die, each opponent discards X.\n";
    let folder = Folder::with("units.rift", ghost).and("keywords.rift", keyword);
    folder.run("check units.rift --fix --unsafe").exits(0);
    assert_eq!(folder.read("units.rift"), ghost);
}

#[test]
fn unsafe_needs_something_to_apply_to() {
    Folder::with("a.rift", spell("A", "Draw 1.")).run("check a.rift --unsafe").exits(2);
}
