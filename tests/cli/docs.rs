//! The examples in the docs work as they are written.

use crate::folder::{Folder, Ran};

/// Each fenced block of a page: what follows the opening fence, and the text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

#[test]
fn the_cards_in_the_page_on_input_are_clean() {
    let cards = blocks(include_str!("../../docs/input.md")).filter(|(language, _)| !["sh", "toml"].contains(language));
    let checked = cards.map(|(language, text)| {
        let name = format!("cards.{language}");
        Folder::with(&name, text)
            .run(&format!("check {name}"))
            .exits(0)
            .prints("1 of 1 card compiled: 0 errors, 0 warnings")
    });
    assert_eq!(checked.count(), 4);
}

#[test]
fn the_house_rules_are_played_as_their_page_says() {
    let cards: Vec<_> = blocks(include_str!("../../docs/house-rules.md")).map(|(_, text)| text).collect();
    let folder = Folder::with("a.rift", cards.join("\n"));
    folder.run("check a.rift").exits(0).prints("0 errors, 0 warnings");
    folder.run("test a.rift --no-snapshots").exits(0).prints("5 of 5 tests passed");
}

#[test]
fn the_page_on_mechanics_is_a_set_whose_tests_pass() {
    let set: Vec<_> = blocks(include_str!("../../docs/mechanics.md")).map(|(_, text)| text).collect();
    let folder = Folder::with("a.rift", set.join("\n"));
    folder.run("check a.rift").exits(0).prints("0 errors, 0 warnings");
    folder.run("test a.rift --no-snapshots").exits(0);
}

/// A `rift` block is added to `cards.rift`, a `diff` block edits it, and a `console` block is run.
#[test]
fn the_tutorial_goes_as_it_says() {
    let (folder, mut here, mut commands) = (Folder::new(), String::new(), 0);
    for (language, text) in blocks(include_str!("../../docs/tutorial.md")) {
        match language {
            "rift" => folder.write("my-set/cards.rift", folder.read("my-set/cards.rift") + "\n" + text),
            "diff" => edit(&folder, text),
            "console" => {
                for step in text.split("$ ").skip(1) {
                    let (command, shown) = step.split_once('\n').unwrap();
                    match command.split_once(' ').unwrap() {
                        ("cd", name) => here = name.to_owned(),
                        ("rift", arguments) => {
                            shows(Ran::of(folder.command(arguments).current_dir(folder.path(&here))), shown)
                        }
                        _ => panic!("the tutorial runs {command}"),
                    }
                    commands += 1;
                }
            }
            _ => assert_eq!(language, "sh"),
        }
    }
    assert_eq!(commands, 9);
    folder.run("test my-set").exits(0);
}

/// The first line of a diff names the file.
fn edit(folder: &Folder, diff: &str) {
    let (name, diff) = diff.split_once('\n').unwrap();
    let name = format!("my-set/{}", name.trim_start_matches("# "));
    let side = |sign| diff.lines().filter_map(|line| line.strip_prefix(sign)).collect::<Vec<_>>().join("\n");
    assert_eq!(folder.read(&name).matches(&side('-')).count(), 1, "{diff}");
    folder.write(&name, folder.read(&name).replace(&side('-'), &side('+')));
}

/// Every line that is shown was printed, in that order. `...` stands for lines that are left out.
fn shows(ran: Ran, shown: &str) {
    let output = ran.err + &ran.out;
    let mut printed = output.lines().map(str::trim);
    for line in shown.lines().map(str::trim).filter(|line| !line.is_empty() && *line != "...") {
        assert!(printed.any(|printed| printed == line), "expected {line:?} in\n{output}");
    }
}

#[test]
fn the_card_in_the_readme_passes_its_test() {
    let (_, card) = blocks(include_str!("../../README.md")).find(|(language, _)| *language == "rift").unwrap();
    Folder::with("a.rift", card).run("test a.rift --no-snapshots").exits(0).prints("1 of 1 test passed");
}

#[test]
fn the_page_on_the_command_line_has_every_command() {
    let help = Folder::new().run("--help").exits(0).out;
    let commands =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|line| line.split_whitespace().next());
    let missing = |command: &&str| !include_str!("../../docs/cli.md").contains(&format!("| `rift {command}"));
    assert_eq!(commands.filter(missing).collect::<Vec<_>>(), ["help"]);
}
