//! `rift check` and `rift compile`: exit statuses and forms of output.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::folder::{Folder, Ran, spell};

fn one_good_one_bad() -> Folder {
    Folder::with("set.rift", spell("Good", "Draw 1.") + &spell("Bad", "[Action]\n    Draw 1. Frolic."))
}

#[test]
fn one_bad_card_blocks_no_other() {
    let folder = one_good_one_bad();
    let report = folder.run("check set.rift --format json").exits(1).json();
    assert_eq!(
        report["cards"],
        json!([{"name": "Good", "ok": true, "reads_as": "Draw 1."}, {"name": "Bad", "ok": false, "reads_as": null}])
    );
    let found = &report["diagnostics"][0];
    let place = ["severity", "card", "file", "line", "column", "underlined"].map(|key| found[key].clone());
    assert_eq!(json!(place), json!(["error", "Bad", "set.rift", 9, 13, "Frolic"]));

    let document = folder.run("compile set.rift").exits(1).json();
    assert_eq!(document["format"], 2);
    assert_eq!(document["cards"].as_array().unwrap().len(), 1);
}

#[test]
fn warnings_alone_succeed_and_can_be_silenced() {
    let champion = "card Pup, the Bold\n  type: Champion Unit\n  cost: [1]\n  might: 1\n";
    Folder::with("a.rift", champion).run("check a.rift").exits(0).prints("0 errors, 1 warning");
    assert!(Folder::with("a.rift", format!("{champion}  allow: W0110\n")).codes("a.rift").is_empty());
}

#[test]
fn the_example_set_is_the_default_and_is_clean() {
    Folder::new().run("check").exits(0).prints("0 errors, 0 warnings");
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let folder = Folder::with("art.rift", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
        .and("cut.json", "[{\"name\": \"Pup\",\n \"type\"")
        .and("other/notes.txt", "")
        .and("package.json", r#"{"name": "site", "version": "1.0.0", "type": "module"}"#);
    folder.run("check gone.rift").refuses("gone.rift: there is no such file");
    folder.run("check art.rift").refuses("not a text file");
    folder.run("check cut.json").refuses("at line 2");
    folder.run("check other").refuses("there are no cards in other");
    folder.run("check package.json").refuses("it holds no cards");
}

#[test]
fn a_folder_stands_for_its_files_of_cards_each_once() {
    let folder = Folder::with("set/a.rift", spell("One", "Draw 1."))
        .and("set/more/b.csv", "Name,Type,Cost,Text\nTwo,Spell,1,Draw 2.\n")
        .and("set/.old/a.rift", spell("One", "Draw 3."))
        .and("set/settings.json", r#"{"theme": "dark"}"#);
    folder.run("check set set/a.rift --with set").exits(0).prints("2 of 2 cards");
}

#[test]
fn a_filter_selects_cards_by_part_of_their_name() {
    let folder = one_good_one_bad();
    folder.run("check set.rift --filter goo").exits(0).prints("1 of 1 card ");
    folder.run("check set.rift --filter BAD").exits(1).prints("0 of 1 card ");
    folder.run("check set.rift --filter ugly").refuses("no card's name contains");
}

#[test]
fn a_name_is_never_a_workflow_command_or_a_terminal_escape() {
    let cards = json!([{"name": "A, B::c%\u{1b}[2J ##[group]", "type": "Unit\n::stop-commands::x", "energy": 1}]);
    let folder = Folder::with("a.json", cards.to_string());
    let github = folder.run("check a.json --format github").exits(1).prints("::error file=a.json,line=1,");
    assert!(github.out.contains("A%2C B%3A%3Ac%25?[2J") && !github.out.contains("##["), "{}", github.out);
    assert!(!github.out.lines().any(|line| line.trim_start().starts_with("::stop")));
    for command in ["check a.json", "import a.json", "diff a.json a.json"] {
        let ran = folder.run(command);
        assert!(!(ran.out + &ran.err).contains('\u{1b}'), "{command}");
    }
}

#[test]
fn no_color_wins() {
    let folder = one_good_one_bad();
    let mut command = folder.command("check set.rift");
    assert!(Ran::of(command.env("CLICOLOR_FORCE", "1")).out.contains('\u{1b}'));
    assert!(!Ran::of(command.env("NO_COLOR", "1")).out.contains('\u{1b}'));
}

#[test]
fn watching_checks_again_after_a_change() {
    let folder = Folder::with("set/a.rift", spell("One", "Draw 1."));
    let mut child = folder.command("check set --watch").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut totals = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first = totals.next();
    folder.write("set/b.tmp", spell("Two", "Draw 2."));
    std::fs::rename(folder.path("set/b.tmp"), folder.path("set/b.rift")).unwrap();
    let second = totals.next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(first.unwrap().starts_with("1 of 1 card"));
    assert!(second.unwrap().starts_with("2 of 2 cards"));
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Folder::new().run(&format!("completions {shell}")).exits(0).prints("import");
    }
}
