//! Compares a card with a snapshot from before its wording and another were given one IR.

use rift_compiler::text::modernise;

use super::{FORMAT, meaning_of, stored_probe};
use crate::{CardOutcome, Catalog, outline};

/// The format of the IR that a snapshot outlines.
const IR_FORMAT: u32 = 2;

/// Whether the stored IR, brought up to date, is the card's, and every stored game goes as it did. Probes are built from
/// the IR, so today's may be other games than the stored ones.
pub(super) fn holds(stored: &str, outcome: &CardOutcome, catalog: &Catalog) -> bool {
    let (Some(stored), Some(today)) = (Parts::of(stored), Parts::of(&outcome.snapshot.body)) else { return false };
    let plays_the_same = |probe: &&str| stored_probe(probe, catalog).is_ok_and(|(now, _)| now == *probe);
    stored.outlines != today.outlines
        && stored.tests == today.tests
        && stored.modern().is_some_and(|meaning| meaning.trim_end() == today.outlines.join("\n\n"))
        && stored.probes.iter().all(plays_the_same)
}

/// A snapshot's body, taken apart.
struct Parts<'a> {
    /// The card's, and then those of its marks.
    outlines: Vec<&'a str>,
    tests: Vec<&'a str>,
    probes: Vec<&'a str>,
}

impl<'a> Parts<'a> {
    fn of(body: &'a str) -> Option<Self> {
        let sections = body.strip_prefix(&format!("snapshot format {FORMAT}\n\n"))?.split("\n\n");
        let (outlines, games): (_, Vec<_>) = sections.partition(|section| section.starts_with("name: "));
        let (probes, tests) = games.into_iter().partition(|section| section.starts_with("probe "));
        Some(Self { outlines, tests, probes })
    }

    /// The outlines as they would be written now.
    fn modern(&self) -> Option<String> {
        let (card, marks) = self.outlines.split_first()?;
        let mut document = outline::document(IR_FORMAT, card, marks)?;
        modernise(&mut document);
        Some(meaning_of(document.cards.first()?, &document.marks))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[allow(clippy::disallowed_methods, reason = "it reads the project's own snapshots")]
    fn every_stored_outline_is_read_back_as_it_was_written() {
        for folder in ["cards", "tests/printed"] {
            let folder = format!("{}/../../{folder}/snapshots", env!("CARGO_MANIFEST_DIR"));
            for file in std::fs::read_dir(folder).unwrap() {
                let body = super::super::body_of(&std::fs::read_to_string(file.unwrap().path()).unwrap());
                let parts = Parts::of(&body).unwrap();
                assert_eq!(parts.modern().unwrap_or_default().trim_end(), parts.outlines.join("\n\n"));
            }
        }
    }

    #[test]
    fn a_damaged_outline_is_no_ir() {
        let nested = format!("abilities: {}", "[".repeat(100_000));
        for line in ["abilities: [", "abilities: [(]", "abilities: [what]", "tags: [\"é", "might", "- 1", &nested] {
            assert!(outline::document(IR_FORMAT, &format!("name: \"Pup\"\n{line}"), &[]).is_none(), "{line}");
        }
    }
}
