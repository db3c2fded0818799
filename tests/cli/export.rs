//! `rift export`.

use std::fs;

use serde_json::Value;

use crate::folder::{Folder, spell};

const SET: &str = "\
card Pup\n  type: Unit\n  cost: [2][O]\n  domain: Body\n  might: 1\n  back: Wolf\n  text: [1]: Transform me.\n
face Wolf\n  might: 4\n  text: When I attack, play a Hen unit token.\n
token Hen\n  type: Unit\n  might: 1\n  text: [Deathknell][>] Play a Gold gear token.\n
token Owl\n  type: Unit\n  might: 2\n
card Ford & <Mill>\n  type: Battlefield\n  text: When you hold here, draw 1.\n";
const DECK: &str = "3 Pup\n1 Ford & <Mill>\n";

fn set() -> Folder {
    Folder::with("set/cards.rift", SET).and("set/rift.toml", "").and("set/pups.txt", DECK)
}

fn piles(folder: &Folder, file: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(&folder.read(file)).unwrap()["ObjectStates"].as_array().unwrap().clone()
}

fn nicknames(objects: &[Value]) -> Vec<&str> {
    objects.iter().map(|object| object["Nickname"].as_str().unwrap()).collect()
}

fn listing(folder: &Folder, path: &str) -> Vec<String> {
    let names = fs::read_dir(folder.path(path)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}

#[test]
fn a_saved_object_has_every_copy_each_back_and_the_tokens_that_the_deck_can_make() {
    let folder = set();
    folder.run("export set/pups.txt --to tabletop --out out").exits(0).prints("pups.json and 2 pictures");
    let piles = piles(&folder, "out/pups.json");
    assert_eq!(nicknames(&piles), ["Main Deck", "Ford & <Mill>", "Tokens"]);
    let [main, ford, tokens] = &piles[..] else { unreachable!() };
    assert_eq!(main["DeckIDs"], serde_json::json!([100, 100, 100]));
    let wolf = &main["ContainedObjects"][2]["States"]["2"];
    assert_eq!((wolf["Nickname"].as_str(), wolf["CardID"].as_u64()), (Some("Wolf"), Some(101)));
    assert_eq!((ford["Name"].as_str(), ford["SidewaysCard"].as_bool()), (Some("Card"), Some(true)));
    assert_eq!(nicknames(tokens["ContainedObjects"].as_array().unwrap()), ["Hen", "Gold"]);
    for url in ["FaceURL", "BackURL"].map(|key| main["CustomDeck"]["1"][key].as_str().unwrap()) {
        assert!(fs::read(url.strip_prefix("file://").unwrap()).unwrap().starts_with(b"\x89PNG"), "{url}");
    }
}

#[test]
fn the_seventieth_card_is_on_a_second_sheet() {
    let cards: String = (0..70).map(|number| spell(&format!("Spark {number}"), "Draw 1.")).collect();
    let folder = Folder::with("a.rift", cards);
    folder.run("export a.rift --to tabletop --out \"my set.json\" --pictures-at https://example.org/set/").exits(0);
    let all = &piles(&folder, "my set.json")[0];
    assert_eq!(all["DeckIDs"].as_array().unwrap()[68..], [168, 200]);
    assert_eq!(all["CustomDeck"]["2"]["FaceURL"], "https://example.org/set/my%20set-2.png");
    assert_eq!(listing(&folder, "."), ["a.rift", "my set-1.png", "my set-2.png", "my set-back.png", "my set.json"]);
}

#[test]
fn pictures_are_found_at_a_whole_path_of_any_system() {
    let folder = Folder::with("a.rift", spell("Spark", "Draw 1."));
    folder.run("export a.rift --to tabletop --out a.json --pictures-at C:\\cards\\").exits(0);
    assert_eq!(piles(&folder, "a.json")[0]["CustomDeck"]["1"]["FaceURL"], "file:///C:/cards/a-1.png");
    folder.run("export a.rift --to tabletop --out a.json --pictures-at cards").refuses("whole path");
}

#[test]
fn cockatrice_gets_text_as_text_and_related_cards_that_exist() {
    let folder = set();
    folder.run("export set --to cockatrice --out out").exits(0);
    let database = folder.read("out/customsets/set.xml");
    let card = |name: &str| database.split("<card>").find(|it| it.contains(&format!("<name>{name}</name>"))).unwrap();
    assert!(card("Ford &amp; &lt;Mill&gt;").contains("<landscapeOrientation>1<"));
    assert!(card("Pup").contains("<manacost>2O<") && card("Pup").contains("<related attach=\"transform\">Wolf<"));
    assert!(card("Wolf").contains("<related>Hen<") && card("Hen").contains("<related>Gold<"));
    assert!(card("Gold").contains("<token>1<") && !card("Pup").contains("<token>"));
    let pictures = ["Ford & Mill_RIFTSET_002", "Gold_RIFTSET_T03", "Hen_RIFTSET_T01", "Owl_RIFTSET_T02"];
    let pictures = pictures.into_iter().chain(["Pup_RIFTSET_001", "Wolf_RIFTSET_001b"]).map(|it| format!("{it}.png"));
    assert_eq!(listing(&folder, "out/pics/CUSTOM/RIFTSET"), pictures.collect::<Vec<_>>());
}

#[test]
fn each_card_gets_a_picture_of_its_own_inside_the_folder() {
    let cards: String = ["../Up", "What?", "WHAT", "Con"].map(|name| spell(name, "Draw 1.")).concat();
    let folder = Folder::with("a.rift", cards);
    folder.run("export a.rift --to images --out out").exits(0).prints("Wrote 4 pictures to out.");
    assert_eq!(listing(&folder, "out"), ["Up.png", "WHAT (2).png", "What.png", "card Con.png"]);
    assert_eq!(listing(&folder, "."), ["a.rift", "out"]);
}

#[test]
fn only_what_rift_wrote_is_replaced_and_a_refusal_writes_nothing() {
    for (target, main) in [("tabletop", "a.json"), ("cockatrice", "customsets/a.xml"), ("images", "Spark.png")] {
        let (folder, main) = (Folder::with("a.rift", spell("Spark", "Draw 1.")), format!("out/{main}"));
        let export = format!("export a.rift --to {target} --out out");
        folder.write(&main, "mine");
        folder.run(&export).refuses("is not as rift wrote it");
        assert_eq!((folder.read(&main).as_str(), listing(&folder, "out").len()), ("mine", 1));

        folder.run(&format!("{export} --force")).exits(0);
        let first = fs::read(folder.path(&main)).unwrap();
        folder.write("a.rift", spell("Spark", "Draw 2."));
        folder.run(&export).exits(0);
        assert_ne!(fs::read(folder.path(&main)).unwrap(), first);

        folder.write(&main, [first, b" ".to_vec()].concat().iter().map(u8::to_ascii_lowercase).collect::<Vec<_>>());
        folder.run(&export).refuses("is not as rift wrote it");
    }
    let folder = set();
    folder.run("export set --to csv --out a.csv").exits(0);
    folder.run("export set --to csv --out a.csv").exits(0);
    folder.write("a.csv", folder.read("a.csv").replace("Pup", "Cub"));
    folder.run("export set --to csv --out a.csv").refuses("--force");
}

#[test]
fn a_spreadsheet_reads_back_as_the_same_set() {
    let folder = set();
    let project = |path| format!("\"{}/{path}\"", env!("CARGO_MANIFEST_DIR"));
    for set in ["set".to_owned(), project("cards"), project("tests/sets/mechanics.rift")] {
        folder.run(&format!("export {set} --to csv --out all.csv --force")).exits(0);
        let compiled = |path| folder.run(&format!("compile {path}")).json();
        assert_eq!(compiled("all.csv"), compiled(&set), "{set}");
    }
}

#[test]
fn a_spreadsheet_holds_no_formula() {
    let gear = "card @Blade\n  # Rarity: -x\n  type: Gear\n  cost: [1]\n  bonus: +2\n  flavor: =1+1\n  printed: +5\n";
    let folder = Folder::with("a.rift", gear);
    folder.run("export a.rift --to csv --out a.csv").exits(0);
    assert_eq!(folder.read("a.csv").lines().nth(1), Some("'@Blade,Gear,[1],2,,'+5,'=1+1,'-x"));
    assert_eq!(folder.run("import a.csv").out, folder.run("import a.rift").out);
}

#[test]
fn what_cannot_be_exported_is_refused_with_the_reason() {
    let folder = set().and("odd.rift", spell("Spark", "Draw 1.") + "  flavor: n/a\n").and("odd.txt", "1 Pub\n");
    folder.run("export odd.rift --to csv --out a.csv").refuses("the flavor of Spark would not read back the same");
    folder.run("export set/pups.txt --to csv --out a.csv").refuses("not a deck");
    folder.run("export set --deck odd.txt --to images --out out").refuses("Pub");
    folder.run("export set --to tabletop --out set/cards.rift --force").refuses("end in .json");
    folder.run("export set --to images --out a.png").refuses("must be a folder");
}
