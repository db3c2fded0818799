//! Decks, playtests and costs.

use serde_json::{Value, json};

use crate::Bench;

fn unit(name: &str, size: u32) -> String {
    format!("card {name}\n  type: Unit\n  cost: [{size}]\n  domain: Calm\n  might: {size}\n")
}

fn bench() -> Bench {
    let hands = ('A'..='T').zip((2..=5).cycle()).map(|(letter, size)| unit(&format!("Hand {letter}"), size));
    let places = ["Moor", "Fen", "Heath"].map(|name| format!("card {name}\n  type: Battlefield\n"));
    let champions =
        ["Ada, Mate", "Ada, Pilot"].map(|name| unit(name, 3).replace("Unit", "Champion Unit") + "  tags: Ada\n");
    let legend = "card Captain\n  type: Legend\n  domain: Calm\n  tags: Ada\n";
    let cards = [hands.collect(), places.concat(), champions.concat(), legend.to_owned(), crate::SPARK.to_owned()];
    Bench::new(&[("cards.rift", &cards.concat())])
}

fn change(bench: &mut Bench, card: &str, pile: &str, adds: bool) -> Value {
    bench.ask("changeDeck", json!({"file": "decks/a.txt", "card": card, "pile": pile, "adds": adds}))
}

fn around(bench: &mut Bench, title: &str, card: &str) {
    bench.ask("newDeck", json!({"title": title, "source": {"around": card}}));
}

#[test]
fn each_change_of_a_deck_is_saved_and_judged() {
    let mut bench = bench();
    around(&mut bench, "a", "Hand A");
    let legal = bench.file("decks/a.txt");
    let view = change(&mut bench, "Spark", "main", true);
    assert_eq!(json!([view["problems"][0]["card"], view["problems"][0]["isError"]]), json!(["Spark", true]));
    assert!(!view["allowed"].as_array().unwrap().contains(&json!("Spark")));
    assert_eq!(bench.ask("deckLists", json!(null))[0]["errors"], 1);
    assert_eq!(change(&mut bench, "Spark", "main", false)["problems"], json!([]));
    assert_eq!(bench.file("decks/a.txt"), legal);
}

#[test]
fn a_change_keeps_comments_and_the_champion_that_was_chosen() {
    let mut bench = bench();
    bench.put("decks/a.txt", "// Fast\r\n1 Captain\r\n1 Ada, Mate\r\n2 Ada, Pilot # try three\r\n");
    change(&mut bench, "Ada, Pilot", "champion", true);
    let expected = "// Fast\n# 2 Ada, Pilot # try three\n\nLegend:\n1 Captain\n\nChampion:\n1 Ada, Pilot\n\n\
                    MainDeck:\n1 Ada, Pilot\n1 Ada, Mate\n";
    assert_eq!(bench.file("decks/a.txt"), expected);
}

#[test]
fn no_list_and_no_line_is_lost() {
    let mut bench = bench();
    bench.put("decks/a.txt", "3 Hnad A\n");
    for (route, body, cause) in [
        ("changeDeck", json!({"file": "decks/a.txt", "card": "Moor", "pile": "battlefields", "adds": true}), "Hnad A"),
        ("writeDeck", json!({"file": "decks/a.txt", "before": "3 Hand A\n", "text": null}), "changed elsewhere"),
        ("writeDeck", json!({"file": "cards.rift", "before": bench.file("cards.rift"), "text": ""}), "no deck list"),
        ("newDeck", json!({"title": "A", "source": {"text": ""}}), "already"),
        ("newDeck", json!({"title": "../a", "source": {"text": ""}}), "short name"),
    ] {
        let refusal = bench.try_to(route, body).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(bench.file("decks/a.txt"), "3 Hnad A\n");
}

#[test]
fn a_playtest_is_the_same_in_any_steps_and_needs_legal_decks() {
    let mut bench = bench();
    around(&mut bench, "a", "Hand A");
    around(&mut bench, "b", "Hand D");
    let plan = |job| json!({"job": job, "decks": ["decks/a.txt", "decks/b.txt"], "mode": "duel", "bot": "random", "seed": 4, "swap": null});
    let [stepped, whole] = [("one", &[1, 2, 3][..]), ("two", &[6])].map(|(job, steps)| {
        bench.ask("startPlaytest", plan(job));
        steps.iter().for_each(|games| _ = bench.ask("playtest", json!({"job": job, "games": games})));
        bench.ask("playtestReport", json!(job))
    });
    assert_eq!(stepped, whole);
    assert!(whole.to_string().contains("6 of 6 games finished"));
    change(&mut bench, "Hand A", "main", false);
    assert!(bench.try_to("startPlaytest", plan("three")).unwrap_err().to_string().contains("decks/a.txt is not legal"));
}

#[test]
fn the_cost_is_of_the_card_as_it_is_typed() {
    let mut bench = bench();
    let mut draft = bench.ask("open", json!({"kind": "card", "name": "Hand A"}));
    draft["text"] = draft["text"].as_str().unwrap().replace("might: 2", "might: 5").into();
    bench.ask("startCost", json!({"job": "one", "draft": draft}));
    let progress = bench.ask("cost", json!({"job": "one", "games": 4}));
    assert_eq!(json!([progress["played"], progress["done"]]), json!([4, false]));
    assert_eq!(json!(["cost", "best", "verdict"].map(|it| &progress["answer"][it])), json!([2, 5, "unclear"]));
}
