//! Wording as fans type it becomes official wording, and never another card.

use serde_json::Value;

use crate::folder::Folder;

/// `tests/loose.txt` says how it is laid out.
const CASES: &str = include_str!("../loose.txt");

fn card(name: &str, kind: &str, text: &str) -> String {
    let cost = if matches!(kind, "Legend" | "Battlefield") { "" } else { "  cost: [2]\n" };
    let might = if kind == "Unit" { "  might: 2\n" } else { "" };
    format!("card {name}\n  type: {kind}\n{cost}{might}  text:\n    {}\n\n", text.replace(" ¶ ", "\n    "))
}

fn only_diagnostic(kind: &str, text: &str) -> Value {
    let found = Folder::with("set.rift", card("Sample", kind, text)).diagnostics("set.rift");
    assert_eq!(found.len(), 1, "{found:#?}");
    found[0].clone()
}

#[test]
fn each_text_gets_its_repair_at_its_level() {
    let lines: Vec<_> = CASES.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let cases: Vec<_> = lines.chunks(2).map(|pair| (pair[0].split_once(": ").unwrap(), pair[1].trim())).collect();
    let cards = cases.iter().enumerate().map(|(index, ((kind, text), _))| card(&format!("Sample {index}"), kind, text));
    let found = Folder::with("set.rift", cards.collect::<String>()).diagnostics("set.rift");
    let mut faults = Vec::new();
    for (index, ((_, text), expected)) in cases.into_iter().enumerate() {
        let own: Vec<_> = found.iter().filter(|it| it["card"] == format!("Sample {index}")).collect();
        let level = if own.iter().all(|it| it["fixable"] == true) { "safe" } else { "offered" };
        let told = match (own.iter().find_map(|it| it["fixed_text"].as_str()), &own[..]) {
            (Some(fixed), _) => format!("{level}: {}", fixed.replace('\n', " ¶ ")),
            (None, []) => "quiet".to_owned(),
            (None, all) => {
                format!("told: {}", all.iter().filter_map(|it| it["message"].as_str()).collect::<Vec<_>>().join("; "))
            }
        };
        if told != expected {
            faults.push(format!("{text}\n  expected {expected}\n  found    {told}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn another_language_draws_one_message_that_names_the_printed_field() {
    for text in ["Quand vous me jouez, piochez une carte.", "Wenn ich angreife, ziehe eine Karte.", "カードを1枚引く。"]
    {
        let found = only_diagnostic("Unit", text);
        assert_eq!(found["code"], "E0251", "{text}");
        assert!(found["help"].as_str().unwrap().contains("`printed`"));
    }
}

#[test]
fn a_rule_in_parentheses_refuses_the_card_unless_it_is_allowed() {
    let text = "Stun a unit (with 3 [M] or less).";
    assert_eq!(only_diagnostic("Spell", text)["code"], "E0252");
    let compiled = |card: String| Folder::with("set.rift", card).run("compile set.rift").out.contains("Sample");
    assert!(!compiled(card("Sample", "Spell", text)));
    let allowed = card("Sample", "Spell", text).replace("  text:", "  allow: rule-in-parentheses\n  text:");
    assert!(compiled(allowed.clone()));
    assert_eq!(Folder::with("set.rift", allowed).codes("set.rift"), [""; 0]);
}

#[test]
fn a_doubled_word_that_may_be_a_mistyped_one_is_not_fixed_unasked() {
    let found = only_diagnostic("Unit", "When I hold, if I'm a a battlefield, draw 1.");
    assert_eq!(found["fixable"], false);
    assert_eq!(found["fixed_text"], "When I hold, if I'm at a battlefield, draw 1.");
}

#[test]
fn a_name_that_the_set_declares_is_not_taken_for_another_games() {
    let keyword = "keyword Taunt\n  on: Unit\n  text: When I defend, draw 1.\n\n";
    let folder = Folder::with("set.rift", keyword.to_owned() + &card("Sample", "Unit", "Taunt. Battlecry: Gain 1 XP."));
    assert_eq!(folder.diagnostics("set.rift")[0]["fixed_text"], "[Taunt]\nWhen you play me, gain 1 XP.");
}

#[test]
fn every_diagnostic_of_a_card_has_the_text_with_all_its_repairs() {
    let folder =
        Folder::with("set.rift", card("Sample", "Unit", "When I atack, draw 1. ¶ When I hold, stun an enemmy unit."));
    let found = folder.diagnostics("set.rift");
    let fixed: Vec<_> = found.iter().map(|it| it["fixed_text"].as_str()).collect();
    assert_eq!(fixed, [Some("When I attack, draw 1.\nWhen I hold, stun an enemy unit."); 2]);
}
