//! `rift deck`.

use serde_json::json;

use crate::folder::Folder;

const MORE_CARDS: &str = "\
card Cold Snap\n type: Spell\n cost: 1\n domain: Calm\n
card Rare Find\n type: Gear\n cost: 1\n text: [Unique]\n
card Swarm Rat\n type: Unit\n cost: 1\n might: 1\n text: Your deck can have any number of cards named Swarm Rat.\n
card Odo, Stranger\n type: Champion Unit\n cost: 1\n might: 1\n tags: Odo\n
card Odo's Trick\n type: Signature Spell\n cost: 1\n tags: Odo\n
card Hammer Blow\n type: Signature Spell\n cost: 1\n tags: Tamsin\n
card Tong Grip\n type: Signature Spell\n cost: 1\n tags: Tamsin\n";

/// The set that `rift new` makes, with some more cards, and its legal list.
fn starter() -> (Folder, String) {
    let folder = Folder::with("more.rift", MORE_CARDS);
    folder.run("new .").exits(0);
    let list = folder.read("decks/starter.txt");
    (folder, list)
}

/// The code of each problem, with the text of its line.
fn problems(folder: &Folder, list: &str) -> Vec<String> {
    folder.write("deck.txt", list);
    let ran = folder.run("deck deck.txt --with . --format json");
    let deck = ran.json()["decks"][0].clone();
    let line = |number: u64| list.lines().nth(number as usize - 1).unwrap();
    let found = deck["problems"].as_array().unwrap().iter();
    let found: Vec<_> =
        found.map(|p| format!("{} {}", p["code"].as_str().unwrap(), line(p["line"].as_u64().unwrap()))).collect();
    assert_eq!((&deck["file"], &deck["ok"]), (&json!("deck.txt"), &json!(found.is_empty())));
    ran.exits(i32::from(!found.is_empty()));
    found
}

#[test]
fn the_example_decks_are_the_default_and_are_legal() {
    assert_eq!(Folder::new().run("deck").exits(0).out.matches(" is legal.").count(), 4);
}

#[test]
fn lists_as_players_paste_them() {
    let (folder, list) = starter();
    let each_line = |change: fn(&str) -> String| list.lines().map(|line| change(line) + "\n").collect::<String>();
    let without_headings = each_line(|line| if line.ends_with(':') { String::new() } else { line.to_owned() });
    for variant in [
        list.to_uppercase().replace('\n', "\r\n"),
        list.replace("Tamsin, Keeper", "Keeper").replace("Tamsin, Apprentice", "Tamsin - Apprentice (OGN) 12"),
        list.replace("3 ", "3x ").replace("6 ", "6 x\t").replace("1 ", ""),
        list.replace("MainDeck:", "// Main Deck (39)\n# cheap ones").replace("Runes:", "~~Rune Pool~~"),
        list.replace("Champion:\n1 ", "Champion: "),
        each_line(|line| line.split_once(' ').map_or(line.to_owned(), |(count, name)| format!("{name} x{count}"))),
        without_headings.lines().rev().collect::<Vec<_>>().join("\n"),
        without_headings.clone() + "3 Hammer Blow\n3 Tong Grip\n",
        without_headings,
        list.clone() + "Sideboard:\n10 Swarm Rat\n",
    ] {
        assert_eq!(problems(&folder, &variant), [""; 0], "{variant}");
    }
}

#[test]
fn each_problem_points_at_its_line() {
    let (folder, list) = starter();
    let with = |lines: &str| list.replace("MainDeck:\n", &format!("MainDeck:\n{lines}\n"));
    for (variant, expected) in [
        (list.replace("3 Forge Pup", "2 Forge Pup"), "E0504 MainDeck:"),
        (list.replace("6 Body Rune", "7 Body Rune"), "E0504 7 Body Rune"),
        (list.replace("1 Forge Yard\n", ""), "E0504 Battlefields:"),
        (list.replace("1 Forge Yard", "1 Cooling Pools"), "E0505 1 Cooling Pools"),
        (list.replace("6 Body Rune", "6 Calm Rune"), "E0506 6 Calm Rune"),
        (list.replace("Tamsin, Apprentice", "Odo, Stranger"), "E0507 1 Odo, Stranger"),
        (list.replace("1 Tamsin, Apprentice", "1 Hammer Blow"), "E0507 1 Hammer Blow"),
        (list.replace("3 Forge Pup", "3 Froge Pup"), "E0502 3 Froge Pup"),
        (list.clone() + "1 Rare Find\n", "E0503 1 Rare Find"),
        (list.clone() + "Sideboard:\n1 Forge Pup\n", "E0505 1 Forge Pup"),
        (list.clone() + "Sideboard:\n11 Swarm Rat\n", "E0504 11 Swarm Rat"),
        (with("3 Tamsin, Apprentice"), "E0505 3 Tamsin, Apprentice"),
        (with("2 Rare Find"), "E0505 2 Rare Find"),
        (with("1 Cold Snap"), "E0506 1 Cold Snap"),
        (with("1 Odo's Trick"), "E0507 1 Odo's Trick"),
        (with("2 Hammer Blow\n2 Tong Grip"), "E0505 2 Tong Grip"),
        (with("99999999999999999999 Swarm Rat"), "E0501 99999999999999999999 Swarm Rat"),
        (with("-1 Swarm Rat"), "E0501 -1 Swarm Rat"),
    ] {
        assert_eq!(problems(&folder, &variant), [expected]);
    }
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    Folder::with("deck.txt", "3 lantren eel\n").run("deck deck.txt").exits(1).prints("did you mean \"Lantern Eel\"?");
}

#[test]
fn collector_numbers_find_cards_in_any_printing() {
    let (folder, list) = starter();
    folder.write("ids.rift", "card Forge Pup\n id: ABC-007\n errata: yes\n type: Unit\n cost: 1\n might: 1\n");
    assert_eq!(problems(&folder, &list.replace("3 Forge Pup", "ABC-007-1 abc-7-2 ABC-007a")), [""; 0]);
    assert_eq!(problems(&folder, &list.replace("3 Forge Pup", "ABC-008-1")), ["E0502 ABC-008-1"]);
}

#[test]
fn a_card_that_does_not_compile_is_a_warning() {
    let (folder, _) = starter();
    folder.write("errata.rift", "card Forge Pup\n errata: yes\n type: Unit\n cost: 1\n");
    folder.run("deck decks --with .").exits(0).prints("W0508").prints("has no Might");
}
