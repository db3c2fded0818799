//! A download may stand in for the pool. The cards that it lacks, or has only an outdated text of, are left out.

use rift_compiler::set::{Entry, Set};
use rift_syntax::codes;

/// Whether this is a printed card that the set's download cannot supply.
pub fn lacks(set: &Set, name: &str) -> bool {
    let is_downloaded = |card: &Entry| card.definition().printing.is_some();
    let is_refused = |card: &Entry| {
        let causes = [codes::OUTDATED_WORDING.id, codes::INCOMPLETE_SOURCE.id];
        card.header_diagnostics().iter().any(|fault| causes.contains(&fault.code.id))
    };
    match set.card(name) {
        Some(card) => is_downloaded(card) && is_refused(card),
        None => rift_printed::named(name).is_some() && set.cards().iter().any(is_downloaded),
    }
}
