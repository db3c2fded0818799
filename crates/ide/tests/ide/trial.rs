//! Trying a card: what is asked, what is told, and the test that is saved.

use serde_json::{Value, json};

use crate::table::{items, log, options, question, said};
use crate::{Bench, SPARK};

struct Trial {
    bench: Bench,
    draft: Value,
    givens: Vec<String>,
    state: Value,
}

impl Trial {
    /// The card that is tried is called Spark, whatever it is.
    fn new(cards: &str, givens: &[&str]) -> Self {
        let mut bench = Bench::new(&[("set.rift", cards)]);
        let draft = bench.open("Spark");
        let givens = givens.iter().map(|line| format!("given {line}")).collect();
        let mut trial = Self { bench, draft, givens, state: json!({ "history": [] }) };
        trial.take(json!({ "kind": "look" }));
        trial
    }

    fn ask(&mut self, route: &str, mut body: Value) -> Value {
        (body["draft"], body["givens"], body["history"]) =
            (self.draft.clone(), json!(self.givens), self.state["history"].clone());
        self.bench.ask(route, body)
    }

    fn take(&mut self, step: Value) -> &mut Self {
        self.state = self.ask("trial", json!({ "step": step }));
        self
    }

    /// Takes the first option that has these words.
    #[track_caller]
    fn click(&mut self, words: &str) -> &mut Self {
        let labels = options(&self.state);
        let option = labels.iter().position(|label| label.contains(words));
        self.take(json!({ "kind": "answer", "option": option.unwrap_or_else(|| panic!("no {words} in {labels:?}")) }))
    }

    fn resolve(&mut self) -> &mut Self {
        self.take(json!({ "kind": "pass" }))
    }

    fn edit(&mut self, from: &str, to: &str) -> &mut Self {
        self.draft["text"] = self.draft["text"].as_str().unwrap().replace(from, to).into();
        self.take(json!({ "kind": "look" }))
    }

    /// The question, its notes and its listed options.
    fn prompt(&self) -> Vec<String> {
        let prompt = &self.state["scene"]["prompt"];
        let listed = options(&self.state).into_iter().take(items(&prompt["options"]).len()).map(|it| format!("- {it}"));
        [question(&self.state)].into_iter().chain(items(&prompt["notes"]).iter().map(said)).chain(listed).collect()
    }

    fn log(&self) -> Vec<String> {
        log(&self.state)
    }

    fn facts(&mut self) -> Vec<String> {
        serde_json::from_value(self.ask("expectations", json!({}))).unwrap()
    }

    fn save(&mut self, expectations: &[String]) -> Value {
        self.ask("test", json!({ "title": "Spark works", "expectations": expectations }))
    }
}

fn unit(name: &str, text: &str) -> String {
    format!("card {name}\n  type: Unit\n  cost: [2]\n  domain: Fury\n  might: 2\n  text: {text}\n\n")
}

const IN_HAND: &str = "you have \"Spark\" in hand";

#[test]
fn twins_are_told_apart_and_deflect_says_what_it_costs() {
    let twins = "opponent has 2 \"Recruit\" tokens at base";
    let mut trial = Trial::new(SPARK, &[IN_HAND, twins, "opponent has a 3 [M] unit with [Deflect] as shy at left"]);
    assert_eq!(
        trial.click("Play Spark for [1]").prompt(),
        [
            "Your Spark: choose a unit.",
            "“Deal 2 to a unit.”",
            "- The opponent's Recruit #1 at the opponent's base (1 [M])",
            "- The opponent's Recruit #2 at the opponent's base (1 [M])",
            "- The opponent's shy at the left battlefield (3 [M]), paying [1][A] in all with its [Deflect]",
        ]
    );
    assert_eq!(
        trial.click("#2").resolve().log(),
        [
            "You play Spark.",
            "You choose the opponent's Recruit #2.",
            "You pay [1].",
            "Your Spark resolves.",
            "The opponent's Recruit #2 takes 2 damage.",
            "The opponent's Recruit #2 dies.",
        ]
    );
}

#[test]
fn a_trigger_with_a_cost_says_what_it_is_for() {
    let cards = unit("Spark", "When you play me, you may discard 1 to deal 2 to an enemy unit.");
    let givens = [
        IN_HAND,
        "you have a gear in hand",
        "you have a spell in hand",
        "opponent has a 3 [M] unit with [Deflect] as shy at base",
    ];
    let mut trial = Trial::new(&cards, &givens);
    let words = "“When you play me, you may discard 1 to deal 2 to an enemy unit.”";
    assert_eq!(
        trial.click("Play Spark").prompt(),
        ["Use your Spark's ability, at the cost of “discard 1”?", words, "- Yes", "- No"]
    );
    assert_eq!(
        trial.click("Yes").prompt(),
        ["Your Spark's ability: choose a card for “discard 1”.", words, "- Gear in your hand", "- Spell in your hand"]
    );
    let prompt = trial.click("Gear").prompt();
    assert_eq!(prompt[0], "Pay [A] for your Spark's ability?");
}

#[test]
fn a_replacement_is_asked_and_told_truly() {
    let cards = SPARK.to_owned() + "\n" + &unit("Bran", "If I would die, you may heal me and recall me instead.");
    let mut trial = Trial::new(&cards, &[IN_HAND, "you have \"Bran\" at left"]);
    assert_eq!(trial.click("Play Spark").resolve().prompt()[0], "Your Bran would die. Use your Bran's ability?");
    let lines = trial.click("Yes").log();
    assert!(
        lines.iter().any(|line| line.starts_with("Your Bran would die, but your Bran's ability replaces that: “If I")),
        "{lines:#?}"
    );
    assert!(
        lines.contains(&"Your Bran is recalled to your base.".to_owned())
            && !lines.contains(&"Your Bran dies.".to_owned())
    );
}

#[test]
fn a_death_is_told_before_what_it_triggers() {
    let cards = SPARK.to_owned() + "\n" + &unit("Martyr", "[Deathknell][>] Draw 1.");
    let lines = Trial::new(&cards, &[IN_HAND, "opponent has \"Martyr\" at base"]).click("Play Spark").resolve().log();
    let told = ["The opponent's Martyr dies.", "The opponent's Martyr's [Deathknell] triggers: “When I die, draw 1.”"];
    assert_eq!(lines[5..7], told);
}

#[test]
fn a_point_is_told_with_its_reason_and_so_is_the_lack_of_one() {
    let conquer = |points: &str| {
        let mut trial = Trial::new(SPARK, &["you have a 2 [M] unit as pal at base", points]);
        trial.click("Move units to the left").resolve().log().split_off(2)
    };
    assert_eq!(conquer("you have 3 points"), ["You conquer the left battlefield for 1 point: now 4 of 8 to win."]);
    assert_eq!(
        conquer("you have 7 points"),
        [
            "You conquer the left battlefield.",
            "A conquer gives the final point only once every battlefield is scored this turn, so you draw a card instead.",
            "You draw blank card.",
        ]
    );
}

#[test]
fn a_card_that_can_be_played_from_two_zones_has_an_option_for_each() {
    let cards = SPARK.replace("Deal 2 to a unit.", "Draw 1.\n    [Flow] [3]");
    let trial = Trial::new(&cards, &[IN_HAND, IN_HAND, "you have \"Spark\" in trash"]);
    assert_eq!(trial.prompt()[1..], ["- Play Spark for [1]", "- Play Spark from your trash for [3]", "- End the turn"]);
    assert_eq!(
        trial.state["scene"]["prompt"]["options"][1]["pieces"][0],
        trial.state["scene"]["seats"][0]["trash"][0]["id"]
    );
}

#[test]
fn a_play_gives_the_price_that_would_be_paid() {
    let cards = unit("Spark", "You may play me for [R].");
    assert_eq!(Trial::new(&cards, &[IN_HAND]).prompt()[1], "- Play Spark for [2] or [R]");
    assert_eq!(Trial::new(&cards, &[IN_HAND, "you have 1 Fury rune"]).prompt()[1], "- Play Spark for [R]");
}

#[test]
fn a_sets_own_action_and_status_are_quoted_when_they_ask() {
    let action = "action Sift X\n  text: Burn X. You may draw 1.\n\n".to_owned();
    let mut trial = Trial::new(&(action + &SPARK.replace("Deal 2 to a unit", "[Sift 2]")), &[IN_HAND]);
    assert_eq!(trial.click("Play Spark").resolve().prompt()[2], "[Sift X] means “Burn X. You may draw 1.”");

    let status = "status Lucky\n  on: Player\n  text: When you play a spell, you may draw 1.\n\n".to_owned();
    let mut trial = Trial::new(&(status + &SPARK.replace("Deal 2 to a unit", "Draw 1")), &[IN_HAND, "you are Lucky"]);
    let prompt = trial.click("Play Spark").resolve().prompt();
    assert_eq!(prompt[..2], ["Use your Lucky's ability?", "“Lucky: When you play a spell, you may draw 1.”"]);
}

#[test]
fn a_game_is_played_again_with_an_edited_card_as_far_as_it_can_be() {
    let mut trial = Trial::new(SPARK, &[IN_HAND, "opponent has 2 5 [M] units at left"]);
    trial.click("Play Spark").click("#1").resolve();
    assert!(trial.edit("Deal 2", "Deal 3").log().contains(&"The opponent's 5 [M] unit #1 takes 3 damage.".to_owned()));
    assert!(trial.ask("reading", json!({ "name": "Spark" }))["text"].as_str().unwrap().contains("Deal 3"));
    trial.edit("Deal 3 to a unit", "Draw 1");
    assert_eq!((&trial.state["isCutShort"], &trial.state["played"]), (&json!(true), &json!(["you play \"Spark\""])));
}

#[test]
fn a_saved_test_speaks_of_cards_that_had_no_name() {
    let mut trial = Trial::new(SPARK, &[IN_HAND, "opponent has a 5 [M] unit at left"]);
    let facts = trial.click("Play Spark").resolve().facts();
    assert!(facts.contains(&"expect unit1 has 2 damage".to_owned()), "{facts:#?}");
    let test = trial.save(&facts);
    assert!(
        test["block"].as_str().unwrap().contains("call opponent's 5 [M] unit at left unit1\n")
            && test["provesNothing"] == false
    );
}

#[test]
fn a_saved_test_speaks_of_what_a_passive_makes_true_from_the_start() {
    let cards = unit("Spark", "Other friendly units have +1 [M].");
    let mut trial = Trial::new(&cards, &["you have \"Spark\" at base", "you have a 2 [M] unit at base"]);
    let facts = trial.facts();
    assert_eq!(facts, ["expect unit1 has 3 [M]"]);
    assert_eq!(trial.save(&facts)["provesNothing"], false);
    assert_eq!(trial.save(&["expect you have 2 units".to_owned()])["provesNothing"], true);
}

#[test]
fn every_kind_of_change_is_offered() {
    let changes = [
        ("Stun an enemy unit.", "expect unit1 is stunned"),
        ("Kill an enemy unit.", "expect unit1 is in opponent's trash"),
        ("Return an enemy unit to its owner's hand.", "expect unit1 is in opponent's hand"),
        ("Give an enemy unit [Tank] this turn.", "expect unit1 has [Tank]"),
        ("Take control of an enemy unit.", "expect unit1 is controlled by you"),
        ("Play two 1 [M] Recruit unit tokens.", "expect recruit2 is at your base"),
        ("Channel 1 rune exhausted.", "expect you have 1 rune"),
        ("[Burn 2].", "expect you have 18 cards in deck"),
    ];
    for (text, fact) in changes {
        let mut trial =
            Trial::new(&SPARK.replace("Deal 2 to a unit.", text), &[IN_HAND, "opponent has a 5 [M] unit at base"]);
        let facts = trial.click("Play Spark").resolve().facts();
        assert!(facts.contains(&fact.to_owned()), "{text} {facts:#?}");
        assert_eq!(trial.save(&facts)["provesNothing"], false, "{text}");
    }
}

#[test]
fn a_payment_by_hand_is_written_down_as_a_test_that_passes() {
    let givens = ["you have a spell costing [1][A] as s in hand", "you have 2 Fury runes", "you have 1 Calm rune"];
    let mut trial = Trial::new(SPARK, &givens);
    for words in ["Exhaust Fury Rune", "Ask me how each cost", "Play s", "Recycle Calm Rune", "Pay the rest"] {
        trial.click(words);
    }
    let played = ["you exhaust a Fury rune", "you decide by hand", "you play s", "you recycle a Calm rune", "you pay"];
    assert_eq!(trial.state["played"], json!(played));
    assert!(trial.facts().contains(&"expect you paid [1][A]".to_owned()));
}

#[test]
fn a_mistyped_name_gets_a_suggestion_and_changes_nothing() {
    let mut trial = Trial::new(&(unit("Keg Roller", "[Tank]") + SPARK), &[]);
    let mut place = |what: &str| trial.ask("place", json!({ "what": what, "isYours": true, "place": "at base" }));
    for mistyped in ["Keg Rollr", "keg", "“Keg Rollr”"] {
        assert_eq!(place(mistyped), json!({ "kind": "unknown", "suggestions": ["Keg Roller"] }));
    }
    assert_eq!(place(" keg roller")["givens"], json!(["given you have \"Keg Roller\" at base"]));
    assert_eq!(place("a 3 [M] unit as big")["givens"], json!(["given you have a 3 [M] unit as big at base"]));
}
