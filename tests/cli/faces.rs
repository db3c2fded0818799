//! Back faces and printed text, in every format and command.

use crate::folder::Folder;

const PUP: &str = "card Pup\n  type: Unit\n  cost: [2]\n  domain: Body\n  might: 1\n  back: Wolf\n  \
                   text: [1]: Transform me.\n  printed: [1] : Retournez-moi.\n";
const WOLF: &str = "\nface Wolf\n  might: 4\n  text: [Ganking]\n";

fn both() -> Folder {
    Folder::with("a.rift", [PUP, WOLF].concat())
}

#[test]
fn every_format_gives_the_same_card() {
    let sheet = "Name,Type,Cost,Domain,Might,Back,Text,Printed\n\
                 Pup,Unit,[2],Body,1,Wolf,[1]: Transform me.,[1] : Retournez-moi.\nWolf,Face,,,4,,[Ganking],\n";
    let json = r#"[{"name": "Wolf", "type": "Face Unit", "might": 4, "text": "[Ganking]", "printed": true},
        {"name": "Pup", "type": "Unit", "energy": 2, "domains": ["Body"], "might": 1, "back": "Wolf",
         "text": "[1]: Transform me.", "printed": "[1] : Retournez-moi."}]"#;
    let folder = both().and("b.csv", sheet).and("c.json", json);
    let cards = folder.cards("a.rift");
    assert_eq!((&cards[0]["back"]["cost"], &cards[0]["back"]["domains"]), (&cards[0]["cost"], &cards[0]["domains"]));
    folder.run("import b.csv --out d.rift").exits(0);
    for other in ["b.csv", "c.json", "d.rift"] {
        assert_eq!(folder.cards(other), cards, "{other}");
        folder.run(&format!("diff a.rift {other}")).exits(0);
    }
    folder.run("fmt --check a.rift d.rift").exits(0);
}

#[test]
fn a_change_to_the_back_or_the_printed_text_is_a_change_to_the_card() {
    let folder = both().and("b.rift", [PUP.replace("Retournez", "Tournez"), WOLF.replace('4', "5")].concat());
    folder.run("diff a.rift b.rift").prints("Wolf's might: 5").prints("Tournez-moi");
}

#[test]
fn both_faces_are_drawn_and_the_printed_text_stands_for_the_text() {
    let folder = both().and("deck.txt", "3 Pup\n");
    folder.run("print a.rift --out all.pdf").exits(0).prints("Wrote 2 cards");
    folder.run("print a.rift --deck deck.txt --out deck.pdf").exits(0).prints("Wrote 6 cards");
    folder.run("print a.rift --card Pup --out front.svg").exits(0);
    folder.run("print a.rift --card Wolf --out back.svg").exits(0);
    let (front, back) = (folder.read("front.svg"), folder.read("back.svg"));
    assert!(front.contains("Retournez-moi") && !front.contains("Transform"));
    assert!(back.to_lowercase().contains("unit"));
}

#[test]
fn a_card_is_explained_with_its_back() {
    both().run("explain Pup a.rift").exits(0).prints("This is a house rule").prints("Its back:").prints("Ganking");
}

#[test]
fn a_back_that_is_missing_or_unfit_keeps_its_front_from_compiling() {
    let codes = |text: String| Folder::with("a.rift", text).codes("a.rift");
    assert_eq!(codes(PUP.to_owned()), ["E0130"]);
    assert_eq!(codes(format!("{PUP}face Wolf\n  type: Legend\n")), ["E0130"]);
    assert_eq!(codes(format!("{PUP}face Wolf\n")), ["E0108", "E0101"]);
    assert_eq!(codes(format!("{}{WOLF}  type: Unit\n", PUP.replace("  back: Wolf\n", ""))), ["W0131", "W0131"]);
}

#[test]
fn a_test_is_told_what_cannot_be_set_up() {
    let roll =
        "given the dice are 7\n  given you have a spell with \"Roll a die.\" as x in hand\n  you play x\n  resolve";
    let faults = [("given you have \"Wolf\" at base", "is a back face"), (roll, "a 7 for a die with 6 sides")];
    for (lines, reason) in faults {
        let folder = both().and("b.rift", format!("test It\n  {lines}\n  expect you have 0 XP\n"));
        folder.run("test a.rift b.rift --no-snapshots").exits(1).prints(reason);
    }
}
