//! `rift fmt`.

use crate::folder::{Folder, spell};

const UNTIDY: &str = "\n\n# About the set\n\n\n# About the pond\nCARD   Pond  \n\tType:Spell\n# why it is cheap\n\tcost :  [1]\n\
                      \ttext: [Action]\n\t\t\tDraw 1.\n\t# still to do\ntest It draws\n      you pass\n\n\n# The end";
const TIDY: &str = "# About the set\n\n# About the pond\ncard Pond\n  type: Spell\n  # why it is cheap\n  cost: [1]\n  \
                    text:\n    [Action]\n    Draw 1.\n  # still to do\n\ntest It draws\n  you pass\n\n# The end\n";

#[test]
fn it_lays_out_keeps_comments_and_changes_no_card() {
    let folder = Folder::with("a.rift", UNTIDY);
    let before = folder.cards("a.rift");
    folder.run("fmt . --check").exits(1).prints("a.rift would change");
    assert_eq!(folder.read("a.rift"), UNTIDY);

    folder.run("fmt .").exits(0);
    assert_eq!(folder.read("a.rift"), TIDY);
    assert_eq!(folder.cards("a.rift"), before);
    folder.run("fmt . --check").exits(0);
}

#[test]
fn it_keeps_windows_line_ends() {
    let folder = Folder::with("a.rift", UNTIDY.replace('\n', "\r\n"));
    folder.run("fmt a.rift").exits(0);
    assert_eq!(folder.read("a.rift"), TIDY.replace('\n', "\r\n"));
}

#[test]
fn a_lone_carriage_return_ends_a_line() {
    let folder = Folder::with("a.rift", TIDY.replace("[Action]\n", "[Action]\r"));
    folder.run("fmt a.rift").exits(0);
    assert_eq!(folder.read("a.rift"), TIDY);
}

#[test]
fn it_leaves_what_it_cannot_be_sure_of() {
    let stray = spell("Pond", "Draw 1.") + "Draw   2.\n";
    let folder = Folder::with("a.rift", &stray).and("a.csv", "Name,Type\n");
    folder.run("fmt a.rift").exits(1).prints("E0001");
    assert_eq!(folder.read("a.rift"), stray);
    folder.run("fmt a.csv").refuses("rift import");
}
