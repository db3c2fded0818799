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
