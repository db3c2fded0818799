//! `rift rename`.

use std::path::Path;

use crate::folder::{Folder, spell};

const TEST: &str = "test Spark draws\n  given you have \"Spark\" in hand\n  you play \"Spark\"\n  resolve\n  \
                    expect you have 1 card in hand\n";

#[test]
fn the_example_set_stays_green_when_a_legend_a_champion_and_a_token_are_renamed() {
    let (folder, example) = (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("cards"));
    for file in rift_disk::files_under(&example, |_| true).unwrap() {
        folder.write(file.strip_prefix(&example).unwrap().to_str().unwrap(), std::fs::read(&file).unwrap());
    }
    let list = folder.read("decks/oriel.txt");
    let first_under = |heading: &str| list.split(heading).nth(1).unwrap().lines().nth(1).unwrap()[2..].to_owned();
    let (legend, champion) = (first_under("Legend:"), first_under("Champion:"));
    let title = legend.rsplit(", ").next().unwrap();
    for (old, new) in [(title, "Keeper of Bells"), (&champion, "Oriel, Anew"), ("Pearl", "Opal")] {
        let ran = folder.run(&format!("rename \"{old}\" \"{new}\" ."));
        assert_eq!(ran.status, Some(0), "{}", ran.err);
    }
    assert_eq!(
        folder.read("decks/oriel.txt"),
        list.replace(title, "Keeper of Bells").replace(&champion, "Oriel, Anew")
    );
    for command in ["test .", "deck decks --with ."] {
        let ran = folder.run(command);
        assert!(ran.status == Some(0) && !ran.err.contains("warning"), "{command}: {}{}", ran.out, ran.err);
    }
}

#[test]
fn a_file_of_a_set_stands_for_the_set_and_other_files_only_for_themselves() {
    let files =
        || Folder::with("cards/a.rift", spell("Spark", "Draw 1.")).and("tests/b.rift", TEST).and("c.rift", TEST);
    let folder = files();
    let ran = folder.run("rename spark Flash cards/a.rift tests");
    assert_eq!(ran.out, "Renamed spark to Flash in 2 files.\n  cards/a.rift\n  tests/b.rift\n");
    assert_eq!([folder.read("tests/b.rift"), folder.read("c.rift")], [&TEST.replace("Spark", "Flash"), TEST]);

    let folder = files().and("rift.toml", "");
    folder.run("rename Spark Flash cards/a.rift");
    assert_eq!(folder.read("c.rift"), TEST.replace("Spark", "Flash"));
}

#[test]
fn nothing_changes_if_a_reference_could_be_missed_or_the_name_is_in_doubt() {
    let cards = spell("Spark", "Draw 1.") + "counter Spark\n  on: Unit\n";
    let folder = Folder::with("a.rift", &cards);
    let refusal = |command| {
        let ran = folder.run(command);
        assert_eq!((ran.status, folder.read("a.rift")), (Some(2), cards.clone()));
        ran.err
    };
    assert!(refusal("rename Spark Flash .").contains("could be the card at a.rift:1:1 or the counter"));
    assert!(refusal("rename Sparc Flash .").contains("did you mean \"Spark\""));
    folder.write("b.rift", "\0");
    assert!(refusal("rename Spark Flash . --kind counter").contains("cannot read b.rift"));
    folder.write("b.rift", "");
    folder.run("rename Spark Flash . --kind counter");
    assert_eq!(folder.read("a.rift"), cards.replace("counter Spark", "counter Flash"));
}
