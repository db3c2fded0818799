//! What the runner lets pass, and what it does not.

use crate::{CARDS, tests};

#[test]
fn lenient_where_the_language_says_so() {
    for test in tests(&[CARDS, include_str!("passing.rift")].concat()) {
        assert_eq!(test.failures.first().map(|failure| &failure.message), None, "{}", test.name);
    }
}

#[test]
fn each_failure_names_its_cause() {
    for test in tests(&[CARDS, include_str!("failing.rift")].concat()) {
        let message = test.failures.first().map_or("it passed", |failure| &failure.message);
        assert!(message.contains(&test.name), "wanted: {}\ngot: {message}", test.name);
    }
}

#[test]
fn a_failure_points_at_its_line_and_shows_the_game() {
    let lines = "test open\n  given you have \"Jab\" in hand\n  given opponent has 2 3 [M] units as a, b at left\n  \
                 you play \"Jab\"\n  resolve\n  expect a has 1 damage\n";
    let failure = &tests(&[CARDS, lines].concat())[0].failures[0];
    assert_eq!(failure.label.span.text(), "expect a has 1 damage");
    for part in ["opponent: a (3 [M]), b (3 [M])", "chain: \"Jab\"", "pending: you must choose", "options: a, b"] {
        assert!(failure.notes[0].contains(part), "{part} is not in {}", failure.notes[0]);
    }
}

#[test]
fn no_damaged_test_makes_rift_itself_fail() {
    let passing = include_str!("passing.rift");
    let mut words: Vec<_> = passing.split_whitespace().collect();
    words.extend(["9999", "-1", "\"", "[", "'s", "é", "ability 300", "\"\"", "[]", "rival"]);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut damage = |line: &str| {
        let mut parts: Vec<_> = line.split_whitespace().collect();
        if !line.starts_with(' ') || rng.u8(..6) > 0 {
            return format!("{line}\n");
        }
        let at = rng.usize(..parts.len());
        parts[at] = words[rng.usize(..words.len())];
        format!("  {}\n", parts.join(" "))
    };
    for _ in 0..20 {
        let text: String = passing.lines().map(&mut damage).collect();
        let mut failures = tests(&[CARDS, &text].concat()).into_iter().flat_map(|test| test.failures);
        assert!(failures.all(|failure| !failure.message.contains("rift itself")), "{text}");
    }
}
