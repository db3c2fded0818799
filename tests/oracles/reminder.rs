//! Reminder text changes nothing, wherever it stands and whatever it says (135.2.d.3).

use crate::sample::{Sample, one_line};
use crate::search::{Fault, Verdict, hold};

/// Full of what would matter outside parentheses.
const REMINDERS: [&str; 4] = [
    "(It matters.)",
    "(nobody wins the game, instead, if you do not, this turn)",
    "(You may pay [1][R], [E]: Kill all other enemy units here. Then draw 2 — or don't.)",
    "(each of them has \"[Tank]\" and +1 [M] until it's my turn; up to two)",
];

/// A name that is cut in two may be unknown, but must not be misread.
const IN_A_NAME: &str = "in a name";

#[test]
fn reminder_text_changes_nothing() {
    hold(judge, 60);
}

fn judge(sample: &Sample) -> Verdict {
    let meaning = sample.meaning(&sample.texts());
    let mut verdict = Verdict::default();
    for (texts, place) in sample.variants(insertions).into_iter().chain([(sample.printed(), "as it is printed")]) {
        verdict.claims += 1;
        let result = match (&meaning, sample.meaning(&texts)) {
            (without, with) if *without == with => continue,
            (None, _) => "lets a refused card compile",
            (_, None) if place == IN_A_NAME => continue,
            (_, None) => "is refused",
            _ => "changes the IR",
        };
        verdict.faults.push(Fault { kind: format!("reminder text {place} {result}"), evidence: one_line(&texts) });
    }
    verdict
}

/// The text with a reminder in each gap between its words, and in what sort of gap.
fn insertions(text: &str) -> Vec<(String, &'static str)> {
    let is_capital = |word: Option<&str>| word.is_some_and(|word| word.starts_with(char::is_uppercase));
    let mut insertions = Vec::new();
    let (mut is_in_brackets, mut previous) = (false, '\n');
    for (at, next) in text.char_indices().chain([(text.len(), '\n')]) {
        let (before, after) = text.split_at(at);
        let gaps: &[_] = match (previous, next) {
            _ if is_in_brackets => &[],
            // The dash of a mode has to start its line.
            ('\n', '-') => &[("", "\n", "on a line of its own")],
            ('\n', _) => &[("", "\n", "on a line of its own"), ("", " ", "at the start of a line")],
            (_, '\n') => &[(" ", "", "at the end of a line")],
            (_, ' ') if is_capital(before.rsplit(' ').next()) && is_capital(after.get(1..)) => &[(" ", "", IN_A_NAME)],
            (_, ' ') => &[(" ", "", "between words")],
            (_, '.' | ',' | ':') => &[(" ", "", "before punctuation")],
            _ => &[],
        };
        for &(lead, trail, place) in gaps {
            insertions.extend(REMINDERS.map(|reminder| ([before, lead, reminder, trail, after].concat(), place)));
        }
        is_in_brackets = next == '[' || is_in_brackets && next != ']';
        previous = next;
    }
    insertions
}
