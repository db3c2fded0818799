//! rift replaces no file that it did not write, and no work of the user's, unless it is told to.

use std::fs;

use crate::folder::{Folder, spell};

#[test]
fn printing_replaces_only_what_rift_wrote_and_nobody_changed() {
    let folder = Folder::with("c.rift", spell("Eel", "Draw 1."));
    for out in ["out.svg", "out.png", "out.pdf"] {
        let print = |options: &str| folder.run(&format!("print c.rift --out {out} {options}"));
        print("").exits(0);
        print("").exits(0);
        let edited = [fs::read(folder.path(out)).unwrap(), b"\n".to_vec()].concat();
        folder.write(out, &edited);
        print("").refuses("add --force");
        assert_eq!(fs::read(folder.path(out)).unwrap(), edited);
        print("--force").exits(0);
    }
    folder.write("c.rift", spell("Eel", "Draw 1.") + "  art: out.png\n");
    folder.run("print c.rift --out ./out.png").refuses("is the art of Eel");
    folder.write("deck-back.png", "mine");
    folder.run("print c.rift --tabletop --out deck.png").refuses("deck-back.png exists already");
    assert!(!folder.path("deck.png").exists() && folder.read("deck-back.png") == "mine");
}

#[test]
fn a_saved_game_never_replaces_another_nor_costs_the_report() {
    let folder = Folder::with("taken", "");
    let play = |options: &str| folder.run(&format!("playtest --bot random --games 1 --save 1 {options}"));
    play("").exits(0);
    let first = folder.read("replays/playtest-1-1.replay");
    play("").exits(0);
    assert!(play("--mode match").exits(0).err.contains("playtest-1-1.2.replay"));
    assert_eq!(folder.read("replays/playtest-1-1.replay"), first);
    assert_eq!(fs::read_dir(folder.path("replays")).unwrap().count(), 2);
    assert_eq!(play("--replays taken --format json").exits(2).json()["games"], 1);
}

#[test]
fn two_cards_never_share_a_snapshot() {
    let folder = Folder::with("a.rift", spell("Oak Old", "Draw 1.")).and("b.rift", spell("Oak-Old", "Draw 2."));
    folder.run("test a.rift --accept").exits(0);
    folder.run("test b.rift --accept").exits(0);
    for paths in ["a.rift", "b.rift", "."] {
        assert!(!folder.run(&format!("test {paths}")).exits(0).out.contains("orphan"));
    }
    let folder = Folder::with("a.rift", spell("Oak", "Draw 1.")).and("snapshots/oak.snap", "mine");
    folder.run("test . --accept").exits(0);
    assert_eq!(folder.read("snapshots/oak.snap"), "mine");
}

#[test]
fn an_orphaned_snapshot_is_reported_and_removed_once_nothing_could_hide_its_card() {
    let folder = Folder::with("a.rift", spell("Oak", "Draw 1.") + &spell("Elm", "Draw 2."));
    folder.run("test . --accept").exits(0);
    folder.write("a.rift", spell("Oak", "Draw 1.") + &spell("Elm", "Draw 2.").replace("card", "crad"));
    folder.run("test . --accept").exits(1);
    folder.write("a.rift", spell("Oak", "Draw 1."));
    folder.run("test . --accept --filter oak").exits(0);
    folder.run("test .").exits(0).prints("snapshots/elm.snap is an orphan");
    assert_eq!(folder.run("test a.rift --accept --format json").exits(0).json()["orphans"][0]["card"], "Elm");
    assert!(!folder.path("snapshots/elm.snap").exists() && folder.path("snapshots/oak.snap").exists());
}

#[test]
fn errata_neither_race_nor_make_new_cards() {
    let erratum = |name, text| spell(name, text) + "  errata: yes\n";
    let folder = Folder::with("base.rift", spell("Pond", "Draw 1.")).and("errata-2.rift", erratum("Pond", "Draw 2."));
    folder.run("import . --out .merged.rift").exits(0);
    folder.run("check .merged.rift").exits(0);
    folder.write("errata-10.rift", erratum("Pond", "Draw 3."));
    folder.run("check .").exits(1).prints("both are errata");
    folder.run("check errata-10.rift --with base.rift --with errata-2.rift").exits(0);
    folder.write("errata-10.rift", erratum("Pnod", "Draw 3."));
    assert_eq!(folder.codes("."), ["E0119"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf_8_and_a_hard_link_both_work() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::with("other-name", spell("Pond", "Drwa 1."));
    let set = folder.path("").join(std::ffi::OsStr::from_bytes(b"caf\xe9"));
    fs::create_dir(&set).unwrap();
    fs::hard_link(folder.path("other-name"), set.join("a.rift")).unwrap();
    folder.run("check . --fix").exits(0);
    folder.run("test . --accept").exits(0);
    folder.run("test .").exits(0).prints("1 unchanged");
    assert!(folder.read("other-name").contains("Draw 1.") && set.join("snapshots/pond.snap").exists());
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}
