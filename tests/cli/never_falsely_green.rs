//! A run that tested nothing, or an expectation that cannot fail, is not green.

use crate::folder::{Folder, spell};

#[test]
fn what_holds_no_cards_is_named_and_the_rest_is_read() {
    let folder = Folder::with("cards.rift", spell("Zap", "Draw 1."))
        .and("order.csv", "Card,Cost,Qty\nZap,2,3\n")
        .and("tsconfig.json", "{\n  // strict\n  \"compilerOptions\": {}\n}");
    folder.write("report.json", folder.run("check cards.rift --format json").out);
    let ran = folder.run("check .").exits(0).prints("1 of 1 card compiled: 0 errors, 0 warnings");
    assert!(["order.csv", "tsconfig.json", "report.json"].iter().all(|name| ran.err.contains(name)), "{}", ran.err);

    folder.write("karten.csv", "Karte,Kosten\nOchse,1\n");
    folder.write("more.numbers", "");
    assert_eq!(folder.codes("."), ["W0011", "W0011"]);
    folder.write("slip.json", r#"[{"name": "Ox" "energy": 1}]"#);
    folder.run("check .").refuses("slip.json: it is not valid JSON");
}

#[test]
fn reading_nothing_is_a_failure() {
    for (name, contents) in [("a.csv", "Karte,Kosten\nOchse,1\n"), ("a.rift", "# later\n"), ("rift.toml", "")] {
        for command in ["check .", "test .", "compile .", "import .", "soak ."] {
            Folder::with(name, contents).run(command).refuses("no card and no test was found");
        }
    }
    Folder::with("a.rift", "tag Sapper\n").run("test .").refuses("no test and no card to test");
}

#[test]
fn with_no_path_the_cards_at_hand_are_tested() {
    for name in ["a.rift", "cards/a.rift"] {
        Folder::with(name, spell("Zap", "Draw 1.")).run("test").exits(1).prints("Zap has no snapshot yet");
    }
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_read_once() {
    let folder = Folder::with("set/a.rift", spell("Zap", "Draw 1.")).and("far/b.rift", spell("Pond", "Draw 2."));
    for (link, target) in [("set/one", "far"), ("set/two", "far"), ("far/up", ""), ("set/gone.csv", "nowhere")] {
        std::os::unix::fs::symlink(folder.path(target), folder.path(link)).unwrap();
    }
    folder.run("check set").exits(0).prints("2 of 2 cards").prints("gone.csv is not read");
}

#[test]
fn an_expectation_that_cannot_fail_is_an_error() {
    let cards = spell("Snipe", "Kill a unit with 3 [M] or less.") + &spell("Pond", "Draw 1.");
    let board = "given you have \"Snipe\" in hand\n given you have a 2 [M] unit as small at base\n \
                 given you have a 1 [M] unit tagged Sapper at base\n given opponent has a 9 [M] unit as big at base";
    let cases = [
        ("expect you cannot choose big", false),
        ("you play \"Snipe\" choosing small\n expect you cannot choose big", false),
        ("expect small does not have [Tnak]", false),
        ("expect small does not have tag Pooro", false),
        ("expect you have no units tagged Pooro", false),
        ("expect you cannot play \"Snipe\" paying [Acelerate]", false),
        ("expect you cannot activate small [Eqiup]", false),
        ("expect small has at least 0 damage", false),
        ("expect \"Pond\" is not in hand", false),
        ("you play \"Snipe\"\n expect you cannot choose big\n you choose small", true),
        ("expect small does not have [Tank]", true),
        ("expect small does not have tag Sapper", true),
        ("expect you cannot play \"Snipe\" paying [Accelerate]", true),
        ("expect you have no \"Recruit\"", true),
    ];
    let tests: String = cases.iter().map(|(lines, _)| format!("test case\n {board}\n {lines}\n")).collect();
    let report = Folder::with("a.rift", cards + &tests).run("test . --no-snapshots --format json").json();
    for (index, (lines, can_fail)) in cases.into_iter().enumerate() {
        let message = report["tests"][index]["message"].as_str();
        assert_eq!(message.map(|it| it.contains("cannot fail")), (!can_fail).then_some(true), "{lines}: {message:?}");
    }
}
