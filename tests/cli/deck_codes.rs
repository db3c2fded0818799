//! Deck codes, bans and additional legends in `rift deck`.

use serde_json::{Value, json};

use crate::folder::Folder;

/// A code of the format's own test vectors: 20 VEN-097 and 3 VEN-001, which is the champion; 4 VEN-050 in the
/// sideboard; and the additional legends VEN-SP1, OGN-280 and RAD-005.
const VERSION_6: &str = "CYAQEFABAECQAADBAMAQCBIAAAAQCBABAECQAABSAECQAAABAMCQAAQBAAAABGACAYAAABI";

fn deck(folder: &Folder, arguments: &str) -> Value {
    folder.run(&format!("deck {arguments} --format json")).json()["decks"][0].clone()
}

fn messages(deck: &Value, list: &str) -> Vec<String> {
    deck[list].as_array().unwrap().iter().map(|it| it["message"].as_str().unwrap().to_owned()).collect()
}

fn new_set() -> Folder {
    let folder = Folder::new();
    folder.run("new .").exits(0);
    folder
}

#[test]
fn a_code_puts_each_card_in_its_part_of_the_deck() {
    let sheet = "Name,Type,Cost,Might,Id\nRat,Unit,1,1,VEN-097\nOdo,Champion Unit,1,1,VEN-001\nNap,Spell,1,,VEN-050\n\
                 One,Legend,,,VEN-SP1\nTwo,Legend,,,OGN-280\nThree,Legend,,,RAD-005\n";
    let folder = Folder::with("cards.csv", sheet);
    for pasted in [VERSION_6.to_owned(), format!("\u{feff} {}\r\n", VERSION_6.to_lowercase())] {
        folder.write("deck.txt", pasted);
        assert_eq!(
            deck(&folder, "deck.txt --with cards.csv")["cards"],
            json!({"legend": null, "champion": "Odo", "main": {"Odo": 2, "Rat": 20}, "runes": {}, "battlefields": {},
                   "sideboard": {"Nap": 4}, "additional_legends": {"One": 1, "Three": 1, "Two": 1}})
        );
    }
}

#[test]
fn a_code_that_cannot_be_used_says_why() {
    let says = |code: &str, cause| Folder::with("deck.txt", code).run("deck deck.txt").exits(1).prints(cause);
    says(&VERSION_6[..40], "E0501");
    says(&VERSION_6.replacen("CY", "C4", 1), "version 7");
    says(VERSION_6, "it is a printed card");
}

#[test]
fn a_banned_card_is_a_warning_with_the_date_of_the_list() {
    let folder = new_set();
    folder.write("more.csv", "Name,Type,Cost,Domain\nScrapheap,Gear,1,Fury\n");
    folder.write("deck.txt", folder.read("decks/starter.txt") + "Sideboard:\n1 Scrapheap\n");
    let warnings = |options: &str| messages(&deck(&folder, &format!("deck.txt {options}")), "warnings");
    assert_eq!(warnings(""), ["Scrapheap is banned, by the list of 2026-11-23"]);
    folder.run("deck deck.txt").exits(0).prints("legal but for 1 banned card");

    folder.write(
        "ours.json",
        r#"{"as_of": "2027-01-05", "standard_and_2v2": ["forge pup"], "2v2_only": ["Slag Brute"]}"#,
    );
    assert_eq!(warnings("--bans ours.json"), ["Forge Pup is banned, by the list of 2027-01-05"]);
    assert!(warnings("--bans ours.json --mode teams").concat().contains("Slag Brute is banned in 2v2"));
    folder.write("rift.toml", "bans = \"ours.json\"");
    assert_eq!(warnings(""), warnings("--bans ours.json"));

    folder.write(
        "legality.json",
        r#"{"retrieved": "2027-02-01", "entries": [{"format": "constructed", "name": "Slag Brute"}]}"#,
    );
    assert_eq!(warnings("--bans legality.json"), ["Slag Brute is banned, by the list of 2027-02-01"]);
}

#[test]
fn a_faulty_ban_list_is_never_taken_for_an_empty_one() {
    let folder = new_set();
    for (list, cause) in [
        (r#"{"as_of": "2027-01-05", "banned": ["Forge Pup"]}"#, "standard_and_2v2"),
        (r#"{"as_of": "5/1/27", "standard_and_2v2": []}"#, "its date is"),
        ("Forge Pup", "not a ban list"),
    ] {
        folder.write(".bans.json", list);
        folder.run("deck --bans .bans.json").refuses(cause);
    }
    folder.write(".bans.json", r#"{"as_of": "2027-01-05", "standard_and_2v2": ["Froge Pup"]}"#);
    assert!(folder.run("deck --bans .bans.json").exits(0).err.contains("\"Froge Pup\", which is no card's name"));
}

#[test]
fn additional_legends_need_a_card_that_allows_them() {
    let folder = new_set();
    folder.write("more.csv", "Name,Type,Domain\nOne,Legend,Calm\n");
    folder.write("deck.txt", folder.read("decks/starter.txt") + "Additional Legends:\n1 One\n");
    assert_eq!(
        messages(&deck(&folder, "deck.txt"), "problems"),
        ["no card in this deck lets it have additional legends"]
    );
}

/// A new set, whose deck has three copies of a card that allows this number of legends.
fn allowing(number: &str) -> (Folder, String) {
    let folder = new_set();
    folder.write(
        "more.rift",
        format!(
            "card Mimic\n type: Unit\n cost: 0\n might: 1\n text:\n  \
             If Mimic is in your deck, choose {number} different legends in addition to your starting legend.\n  \
             When you play me, choose one of those legends and add it to your Legend Zone.\n"
        ),
    );
    folder.write("legends.csv", "Name,Type,Domain\nOne,Legend,Calm\nTwo,Legend,Mind\nThree,Legend,Order\n");
    let list = folder.read("decks/starter.txt").replace("3 Forge Pup", "3 Mimic");
    (folder, list)
}

#[test]
fn a_card_allows_its_legends_once_and_of_any_domain() {
    let problems = |(folder, _): &(Folder, String), list: String| {
        folder.write("deck.txt", list);
        let deck = deck(folder, "deck.txt");
        [messages(&deck, "problems"), messages(&deck, "warnings")].concat().concat()
    };
    let set = allowing("up to 2");
    let with = |lines: &str| problems(&set, set.1.clone() + lines);
    for legal in ["", "Additional Legends:\n1 One\n1 Two\n", "Sideboard:\n1 One\n1 Two\n"] {
        assert_eq!(with(legal), "", "{legal}");
    }
    assert_eq!(problems(&set, set.1.replace("Legend:\n", "Legend:\n1 One\n")), "");
    assert!(
        with("Additional Legends:\n1 One\n1 Two\n1 Three\n").contains("at most 2 additional legends, and it has 3")
    );
    assert!(with("Additional Legends:\n2 One\n").contains("must all be different"));
    assert!(with("Additional Legends:\n1 Tamsin, Keeper of the Forge\n").contains("must all be different"));

    let set = allowing("2");
    assert!(problems(&set, set.1.clone() + "Additional Legends:\n1 One\n").contains("at least 2"));
}

#[test]
fn additional_legends_reach_the_game_and_its_replay() {
    let (folder, list) = allowing("up to 2");
    folder.write("deck.txt", list + "Additional Legends:\n1 Three\n");
    folder.run("playtest deck.txt deck.txt --games 1 --seed 1 --save 1").exits(0);
    let saved = rift_disk::files_under(&folder.path(""), |name| name.ends_with(".replay")).unwrap();
    let ran = folder.run(&format!("replay \"{}\"", saved[0].display())).exits(0);
    ran.prints("Mimic").prints("Three");
}
