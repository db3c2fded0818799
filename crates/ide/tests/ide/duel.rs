//! Whole games, as the page asks for them.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::Bench;
use crate::table::{items, log, options, question, said};

struct Sitting {
    bench: Bench,
    deal: Value,
    seat: Value,
    state: Value,
}

impl Sitting {
    fn new(players: Value) -> Self {
        let deal = json!({ "decks": ["decks/oriel.txt", "decks/brannoch.txt"], "seed": 1, "players": players });
        let mut sitting = Self { bench: Bench::example(), deal, seat: Value::Null, state: json!({ "history": [] }) };
        sitting.take(json!({ "kind": "look" }));
        sitting
    }

    fn take(&mut self, step: Value) {
        let turn = json!({ "deal": self.deal, "history": self.state["history"], "seat": self.seat, "step": step });
        self.state = self.bench.ask("game", turn);
    }

    fn answer(&mut self, option: usize) {
        self.take(json!({ "kind": "answer", "option": option }));
    }

    fn waiting(&self) -> &str {
        self.state["waiting"]["kind"].as_str().unwrap()
    }

    fn is_over(&self) -> bool {
        !self.state["scene"]["ending"].is_null()
    }

    fn listed(&self) -> usize {
        items(&self.state["scene"]["prompt"]["options"]).len()
    }

    /// How many cards can be read in the near hand, and in the far one.
    fn faces_in_hands(&self) -> [usize; 2] {
        [0, 1].map(|seat| {
            items(&self.state["scene"]["seats"][seat]["hand"]).iter().filter(|it| !it["face"].is_null()).count()
        })
    }
}

#[test]
fn you_end_each_of_your_turns_and_the_bot_acts_a_step_at_a_time() {
    let (mut sitting, mut rng) = (Sitting::new(Value::Null), Rng::with_seed(2));
    let (mut turns_ended, mut ended_with_nothing_left) = (0, false);
    while !sitting.is_over() {
        let known = log(&sitting.state).len();
        if sitting.waiting() == "next" {
            sitting.take(json!({ "kind": "next" }));
        } else {
            let (labels, option) = (options(&sitting.state), rng.u32(..sitting.listed() as u32) as usize);
            assert!(labels.iter().enumerate().all(|(place, it)| !labels[..place].contains(it)), "{labels:?}");
            turns_ended += usize::from(labels[option] == "End the turn");
            ended_with_nothing_left |= question(&sitting.state) == "There is nothing left to do but end the turn.";
            sitting.answer(option);
        }
        let news = log(&sitting.state).into_iter().skip(known);
        assert!(news.filter(|line| line.starts_with("The bot moves") || line == "The bot ends the turn.").count() <= 1);
    }
    let lines = log(&sitting.state);
    assert_eq!(lines.iter().filter(|line| *line == "You end the turn.").count(), turns_ended);
    assert!(ended_with_nothing_left && lines.contains(&"The bot draws a card.".to_owned()));
    assert_eq!(said(&sitting.state["scene"]["ending"]), "The bot won the game.");
}

#[test]
fn a_game_is_taken_up_again_from_its_history_alone() {
    let mut sitting = Sitting::new(Value::Null);
    for _ in 0..25 {
        match sitting.waiting() {
            "next" => sitting.take(json!({ "kind": "next" })),
            _ => sitting.answer(0),
        }
    }
    let before = sitting.state.clone();
    sitting.bench = Bench::example();
    sitting.take(json!({ "kind": "look" }));
    assert_eq!(sitting.state, before);
}

#[test]
fn between_two_people_a_hand_is_shown_only_to_the_one_who_asks_for_it() {
    let (mut sitting, mut rng) = (Sitting::new(json!(["Ana", "Bo"])), Rng::with_seed(3));
    let mut passes_unseen = 0;
    for _ in 0..150 {
        if sitting.waiting() != "curtain" {
            assert_eq!(sitting.faces_in_hands()[1], 0);
            assert_eq!(sitting.state["scene"]["prompt"]["who"], ["Ana", "Bo"][sitting.seat.as_u64().unwrap() as usize]);
            sitting.answer(rng.u32(..sitting.listed() as u32) as usize);
            continue;
        }
        assert_eq!((sitting.faces_in_hands(), sitting.listed()), ([0, 0], 0));
        let draws = log(&sitting.state)
            .into_iter()
            .filter(|line| line.starts_with("Ana draws") || line.starts_with("Bo draws"));
        draws.for_each(|line| assert!(line.ends_with("card.") || line.ends_with("cards."), "{line}"));
        let can_pass = sitting.state["waiting"]["canPass"] == true;
        passes_unseen += usize::from(can_pass);
        sitting.seat = if can_pass { Value::Null } else { sitting.state["waiting"]["seat"].clone() };
        sitting.take(json!({ "kind": if can_pass { "pass" } else { "look" } }));
        if sitting.is_over() {
            break;
        }
    }
    assert!(passes_unseen > 0);
}

#[test]
fn a_deck_beside_the_cards_that_a_set_builds_on_can_be_played() {
    let mut sitting = Sitting::new(Value::Null);
    let list = sitting.bench.file("decks/marrow.txt");
    sitting.bench.project.refer_to_decks(vec![("/printed/marrow.txt".to_owned(), list)]);
    let decks = sitting.bench.ask("playable", Value::Null);
    assert_eq!((&decks[4]["file"], &decks[4]["problems"]), (&json!("/printed/marrow.txt"), &json!([])));
    (sitting.deal["decks"][0], sitting.state["history"]) = (decks[4]["file"].clone(), json!([]));
    sitting.take(json!({ "kind": "look" }));
    assert_eq!(sitting.state["scene"]["seats"][0]["legend"][0]["face"]["card"], decks[4]["legend"]);
}
