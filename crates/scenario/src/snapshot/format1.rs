//! Compares a card with a snapshot of format 1, which outlines IR of another shape.
//!
//! What counts is the card's header and how it plays. Probes are built from the IR, so today's may be other games than
//! the stored ones: the stored ones are played again, line by line.

use super::{stored_probe, unified_diff};
use crate::{CardOutcome, Catalog};

/// How the body of such a snapshot starts.
pub(super) const START: &str = "snapshot format 1\n\n";

const HEADER_FIELDS: [&str; 8] = ["name", "supertype", "types", "domains", "cost", "might", "bonus", "tags"];

/// How the card differs from a stored body, given without its [`START`].
pub(super) fn diff(stored: &str, outcome: &CardOutcome, catalog: &Catalog) -> Option<String> {
    let (_format, today) = outcome.snapshot.body.split_once("\n\n").unwrap_or_default();
    let (stored, today) = (Parts::of(stored), Parts::of(today));

    let mut unrecorded = outcome.probed.clone();
    let mut probes = Vec::new();
    for section in &stored.probes {
        let heading = section.lines().next().unwrap_or_default();
        match stored_probe(section, catalog) {
            Ok((section, mut executed)) => {
                unrecorded = &unrecorded - &executed.remove(&outcome.name).unwrap_or_default();
                probes.push(section);
            }
            Err(reason) => probes.push(format!("{heading}\n  fails: {reason}")),
        }
    }
    // No stored game need show an ability that was added since. Either sign alone could come from the IR's shape.
    let abilities = catalog.card(&outcome.name).map_or(0, |card| card.abilities.len() + card.effect.len());
    if abilities > stored.abilities() && !unrecorded.is_empty() {
        probes.extend(today.probes.iter().filter(|probe| !stored.probes.contains(probe)).cloned());
    }
    unified_diff(&stored.compared(), &Parts { probes, ..today }.compared())
}

/// A snapshot's body, taken apart.
struct Parts<'a> {
    outline: &'a str,
    tests: Vec<String>,
    probes: Vec<String>,
}

impl<'a> Parts<'a> {
    fn of(body: &'a str) -> Self {
        let mut sections = body.split("\n\n");
        let outline = sections.next().unwrap_or_default();
        let (probes, tests) = sections.map(str::to_owned).partition(|section| section.starts_with("probe "));
        Self { outline, tests, probes }
    }

    /// All but the outline of the abilities.
    fn compared(&self) -> String {
        let header = self.lines_of(&HEADER_FIELDS).join("\n");
        [&[header], &self.tests[..], &self.probes[..]].concat().join("\n\n")
    }

    /// The lines of some fields of the card. A long field goes on in indented lines.
    fn lines_of(&self, fields: &[&str]) -> Vec<&'a str> {
        let mut field = "";
        let is_wanted = |line: &&'a str| {
            if !line.starts_with(' ') {
                field = line.split(':').next().unwrap_or_default();
            }
            fields.contains(&field)
        };
        self.outline.lines().filter(is_wanted).collect()
    }

    /// How many abilities the outline has. They are listed as `abilities: [a, b]`, or each after a dash.
    fn abilities(&self) -> usize {
        let count = |line: &str| match line.split_once(": [") {
            Some((field, list)) if !field.starts_with(' ') => items_in(list),
            _ => usize::from(line.starts_with("  - ")),
        };
        self.lines_of(&["abilities", "effect"]).into_iter().map(count).sum()
    }
}

/// How many items a list has, given what follows its opening bracket.
fn items_in(list: &str) -> usize {
    let (mut depth, mut items) = (0, 1);
    for letter in list.split('"').step_by(2).flat_map(str::chars) {
        match letter {
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            ',' if depth == 0 => items += 1,
            _ => {}
        }
    }
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn abilities_are_counted_in_either_layout() {
        let outline = "tags: [\"A\", \"B\"]\nabilities:\n  - one\n    of: [a, b]\n    - inner\n  - two(of: [a, b])\n\
                       effect: [three(name: \"), (\", of: [a, b]), four]";
        assert_eq!(Parts::of(outline).abilities(), 4);
    }
}
