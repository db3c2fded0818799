//! The card language, through the examples of its reference and pairs of wordings.

use std::sync::LazyLock;

use rift_compiler::set::Set;
use rift_compiler::text::{CardText, Problem, ProblemKind, compile_card};
use rift_ir::{Ability, CardType};

static PRELUDE: LazyLock<Set> = LazyLock::new(|| Set::new(&[]));

fn compile(card_type: &str, text: &str) -> Result<Vec<Ability>, Vec<Problem>> {
    let types = [CardType::ALL.into_iter().find(|is| is.word() == card_type).expect("a card type")];
    let text = text.replace(" ¶ ", "\n");
    let card = CardText { name: "Sample Card", types: &types, domains: &[], tags: &[], text: &text, effect: "" };
    compile_card(&card, PRELUDE.vocabulary()).map(|compiled| compiled.abilities)
}

/// The type and the text of each line in the reference's blocks of one kind.
fn examples(kind: &str) -> Vec<(&'static str, &'static str)> {
    let blocks = include_str!("../../../docs/language.md").split("```").filter_map(|block| block.strip_prefix(kind));
    let found: Vec<_> = blocks.flat_map(str::lines).filter_map(|line| line.split_once(": ")).collect();
    assert!(!found.is_empty());
    found
}

#[test]
fn the_references_examples_compile() {
    let failures = examples("card").into_iter().filter_map(|(on, text)| Some((text, compile(on, text).err()?)));
    let failures: Vec<_> = failures.map(|(text, problems)| format!("{text}: {}", problems[0].message)).collect();
    assert_eq!(failures, [""; 0]);
}

#[test]
fn the_references_refusals_are_refused() {
    for (on, text) in examples("refused") {
        assert!(compile(on, text).is_err(), "{text}");
    }
}

#[test]
fn text_that_could_only_be_run_wrongly_is_refused_for_its_cause() {
    use ProblemKind::*;
    for (on, text, kind) in [
        ("Unit", "When you conquer a battlefield that was not uncontrolled, draw 1.", Ambiguous),
        ("Unit", "Friendly units have [Deflect] if you have conquered already.", NothingBefore),
        ("Spell", "Stun a unit or gear.", WrongObject),
        ("Spell", "[Action] ¶ Draw 1. ¶ [Level 6][>] I cost [1] less instead.", NothingBefore),
        ("Spell", "Kill an enemy unit and gear.", Ambiguous),
        ("Spell", "Draw 1 and gain 1 XP or burn 2.", Ambiguous),
        ("Spell", "Choose a friendly unit. Deal 2 to each enemy unit unless it's buffed.", Ambiguous),
        ("Unit", "While you controlled a gear, I have +1 [M].", Ambiguous),
        ("Unit", "[Deathknell][>] If I attacked alone, draw 1.", Unfinished),
        ("Unit", "I can't be dealt damage unless I'm to combat.", Unfinished),
        ("Spell", "Reveal cards from the top of your Main Deck until you banish a unit.", Unsupported),
    ] {
        assert_eq!(compile(on, text).map_err(|problems| problems[0].kind), Err(kind), "{text}");
    }
}

#[test]
fn wordings_give_the_same_ir_only_if_they_mean_the_same() {
    let lines = include_str!("wordings.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let holds = |line: &&str| {
        let (on, pair) = line.split_once(": ").expect("a card type");
        let (left, right) = pair.split_once(" == ").or_else(|| pair.split_once(" != ")).expect("a pair");
        matches!((compile(on, left), compile(on, right)), (Ok(left), Ok(right)) if (left == right) == pair.contains(" == "))
    };
    assert_eq!(lines.filter(|line| !holds(line)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn texts_that_would_mislead_are_refused() {
    let lines = include_str!("refusals.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let is_refused = |line: &&str| {
        let (on, text) = line.split_once(": ").expect("a card type");
        compile(on, text).is_err()
    };
    assert_eq!(lines.filter(|line| !is_refused(line)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn text_past_a_limit_is_refused() {
    let deep = format!("Kill a unit{}.", " attached to a unit".repeat(40));
    for text in ["Draw 1000.".into(), "Draw 1. ".repeat(200), "Draw 1.\n".repeat(2_000), deep] {
        assert_eq!(compile("Spell", &text).expect_err(&text)[0].kind, ProblemKind::Limit, "{text}");
    }
}

#[test]
fn any_two_examples_spliced_together_give_ir_or_problems_inside_the_text() {
    let examples = examples("card");
    for (index, (on, first)) in examples.iter().enumerate() {
        let (first, second): (Vec<_>, Vec<_>) =
            (first.split(' ').collect(), examples[(index * 7 + 3) % examples.len()].1.split(' ').collect());
        for cut in 0..first.len() {
            let text = [&first[..cut], &second[cut.min(second.len())..]].concat().join(" ").replace(" ¶ ", "\n");
            for problem in compile(on, &text).err().into_iter().flatten() {
                assert!(text.get(problem.label.span).is_some(), "{text}");
            }
        }
    }
}
