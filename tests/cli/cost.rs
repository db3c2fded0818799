//! `rift cost` and `rift deck --around`.

use serde_json::{Value, json};

use crate::folder::Folder;

fn unit(name: &str, cost: u32, might: u32, text: &str) -> String {
    let text = if text.is_empty() { String::new() } else { format!(" text: {text}\n") };
    format!("card {name}\n type: Unit\n cost: [{cost}]\n domain: Calm\n might: {might}\n{text}")
}

/// A set in which a unit costs its Might. Its games are quick.
fn plain(more: &str) -> Folder {
    let hands =
        ('A'..='T').zip([2, 3, 4, 5].into_iter().cycle()).map(|(it, size)| unit(&format!("Hand {it}"), size, size, ""));
    let places = ["Moor", "Fen", "Heath"].map(|name| format!("card {name}\n type: Battlefield\n"));
    let leaders = "card Captain\n type: Legend\n domain: Calm\n tags: Ada\n\
                   card Ada, First Mate\n type: Champion Unit\n cost: [3]\n domain: Calm\n might: 3\n tags: Ada\n";
    Folder::with("cards.rift", [hands.collect(), places.concat(), leaders.to_owned(), more.to_owned()].concat())
}

fn report(folder: &Folder, arguments: &str) -> Value {
    folder.run(&format!("cost {arguments} --format json")).exits(0).json()
}

#[test]
fn the_printed_cost_changes_the_verdict_and_nothing_else() {
    let [cheap, fair, dear] =
        [1, 4, 8].map(|cost| report(&plain(&unit("Rower", cost, 4, "")), "rower . --games 40 --bot greedy"));
    assert_eq!([&cheap["verdict"], &fair["verdict"], &dear["verdict"]], ["strong", "fair", "weak"]);
    assert_eq!(json!([fair["card"], fair["cost"], fair["fair_energy"]["best"]]), json!(["Rower", 4, 4]));
    for field in ["fair_energy", "nearest", "curve", "model"] {
        assert_eq!([&cheap[field], &dear[field]], [&fair[field]; 2], "{field}");
    }
    let nearest = fair["nearest"].as_array().unwrap();
    assert!(nearest[..5].iter().all(|it| it["cost"] == 4 && it["name"] != "Rower"), "{nearest:?}");
}

#[test]
fn a_larger_effect_is_guessed_dearer_though_no_other_card_has_one() {
    let [small, large] = [1, 4].map(|cards| {
        let folder = plain(&unit("Rower", 3, 3, &format!("When you play me, draw {cards}.")));
        report(&folder, "Rower . --games 0")["from_similar_cards"]["best"].as_u64().unwrap()
    });
    assert!(3 <= small && small + 2 <= large, "{small}, {large}");
}

#[test]
fn games_overturn_what_similar_cards_suggest() {
    let folder = plain(&unit("Rower", 3, 3, "Your units have +6 [M]."));
    let report = report(&folder, "Rower . --games 80 --bot greedy");
    assert_eq!(report["from_similar_cards"]["best"], 3);
    assert_eq!(report["verdict"], "strong");
    assert!(report["fair_energy"]["low"].as_u64().unwrap() >= 6, "{report}");
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_threads() {
    let folder = plain("");
    let run = |options| report(&folder, &format!("\"Hand A\" . --games 24 --bot random {options}"));
    assert_eq!(run("--seed 5 --threads 1"), run("--seed 5 --threads 3"));
    assert_ne!(run("--seed 5")["curve"], run("--seed 6")["curve"]);
}

#[test]
fn an_unclear_verdict_says_why() {
    let barred = unit("Rower", 1, 4, "").replace("[1]", &format!("[1]{}", "[G]".repeat(13)));
    let folder = plain(&(barred + &unit("Bell-Ringer", 9, 4, "When you discard a card, draw 3.")));
    for (arguments, cause) in [
        ("Rower . --games 40", "The bot did not use the card"),
        ("Bell-Ringer . --games 40", "hardly ever used this: When you discard"),
        ("\"Hand A\" . --games 8", "Too few games"),
    ] {
        let report = report(&folder, &format!("{arguments} --bot random"));
        assert_eq!(report["verdict"], "unclear");
        assert!(report["reason"].as_str().unwrap().contains(cause), "{report}");
    }
}

#[test]
fn a_whole_set_has_its_outliers_first() {
    let folder = plain(&(unit("Bargain", 1, 5, "") + &unit("Typo", 2, 2, "Frolic wildly.")));
    let ranking = folder.run("cost . --games 0 --format json").exits(1).json();
    assert_eq!([&ranking["cards"][0]["card"], &ranking["skipped"][0]["card"]], ["Bargain", "Typo"]);
    assert_eq!(ranking["cards"].as_array().unwrap().len(), 22);
}

#[test]
fn the_report_has_a_chart_and_keeps_names_as_text() {
    let folder = plain(&unit("<b>Bold</b>", 2, 2, "")).and("Hand A/notes.md", "");
    folder
        .run("cost \"Hand A\" . --games 40 --bot random")
        .exits(0)
        .prints("│ ahead")
        .prints("not loaded")
        .prints("Hand E");
    let page = folder.run("cost <b>Bold</b> . --games 40 --bot random --format html").exits(0);
    let page = page.prints("&lt;b&gt;Bold&lt;/b&gt;").prints("<svg").out;
    assert!(["<b>", "<script", "src=", "href=", "NaN"].iter().all(|markup| !page.contains(markup)));
}

#[test]
fn what_has_no_estimate_is_refused_with_the_cause() {
    let spell = "card Wish\n type: Spell\n cost: [2]\n domain: Calm\n text: Draw 1.\n";
    let folder = plain(
        &[spell, &unit("Typo", 2, 2, "Frolic wildly."), &unit("Stray", 2, 2, "").replace("Calm", "Fury")].concat(),
    );
    for (name, cause) in [
        ("Captin", "did you mean \"Captain\"?"),
        ("Captain", "has no Energy cost"),
        ("Typo", "does not compile"),
        ("Wish", "fewer than 5 other spell cards"),
        ("Stray", "no legend allows it"),
    ] {
        folder.run(&format!("cost {name} .")).refuses(cause);
    }
}

#[test]
fn a_deck_around_a_card_is_legal_and_has_what_the_card_asks_for() {
    let otters = ["Pip", "Kit"].map(|name| unit(name, 3, 3, "") + " tags: Otter\n").concat();
    let folder = plain(&(otters + &unit("Matriarch", 4, 3, "Your Otters have +1 [M].")));
    let lists = [1, 2, 3].map(|seed| folder.run(&format!("deck --around matriarch . --seed {seed}")).exits(0).out);
    assert_ne!(lists[0], lists[1]);
    for list in lists {
        assert!(["3 Matriarch\n", " Pip\n", " Kit\n"].iter().all(|line| list.contains(line)), "{list}");
        folder.write("deck.txt", list);
        folder.run("deck deck.txt --with cards.rift").exits(0).prints("is legal.");
    }
}
