//! Whether the downloads among a set's files are whole. Their pages may be in different files.

use std::collections::{BTreeMap, BTreeSet};

use rift_printed::Card;
use rift_syntax::{Diagnostic, File, Page, codes};

/// Beyond this many, gaps and missing cards are not named.
const NAMED: usize = 3;

/// A warning for each download of which a part is missing. `is_loaded` says whether any file has a card.
pub(super) fn partial(files: &[&File], is_loaded: impl Fn(&str) -> bool) -> Vec<Diagnostic> {
    let mut lists = BTreeMap::<_, Vec<_>>::new();
    files.iter().flat_map(|file| &file.pages).for_each(|page| lists.entry(&page.list).or_default().push(page));
    let unpaged = files.iter().copied().filter(|file| file.pages.is_empty());
    lists.into_values().filter_map(missing_pages).chain(missing_cards(unpaged, is_loaded)).collect()
}

fn missing_pages(mut pages: Vec<&Page>) -> Option<Diagnostic> {
    pages.sort_by_key(|page| page.entries.start);
    let total = pages.iter().map(|page| page.total).max()?;
    let (mut gaps, mut reached) = (Vec::new(), 0);
    for entries in pages.iter().map(|page| page.entries.clone()).chain(std::iter::once(total..total)) {
        let start = entries.start.min(total);
        if start > reached {
            gaps.push(format!("{} to {start}", reached + 1));
        }
        reached = reached.max(entries.end);
    }
    let message = format!("this download is partial: of its {total} entries, it lacks {}", some_of(&gaps));
    let warning = Diagnostic::new(&codes::PARTIAL_DOWNLOAD, pages.first()?.span.clone(), message);
    (!gaps.is_empty()).then(|| warning.help("download the rest too, and load all the pages together"))
}

/// Entries that were taken out of their pages no longer say how many there are, so their sets are counted instead.
fn missing_cards<'a>(files: impl Iterator<Item = &'a File>, is_loaded: impl Fn(&str) -> bool) -> Option<Diagnostic> {
    let printings: Vec<_> = files.flat_map(|file| &file.definitions).filter(|it| it.printing.is_some()).collect();
    let first = printings.first()?.name.whole();
    let first_set = |card: &Card| card.numbers().next().map(|number| number.set);
    // A reprint says nothing about the set that the card first appeared in.
    let originals = printings.iter().filter_map(|printing| {
        first_set(rift_printed::named(printing.name.text())?)
            .filter(|set| printing.text(rift_syntax::Key::Id).starts_with(set))
    });
    let sets: BTreeSet<_> = originals.collect();
    let is_missing = |card: &&Card| !is_loaded(card.name) && first_set(card).is_some_and(|set| sets.contains(&set));
    let missing: Vec<_> = rift_printed::all().iter().filter(is_missing).map(|it| format!("\"{}\"", it.name)).collect();
    let message = format!("this download is partial: of the sets that it has cards of, it lacks {}", some_of(&missing));
    let warning = Diagnostic::new(&codes::PARTIAL_DOWNLOAD, first.clone(), message).labelled("in this file");
    (!missing.is_empty()).then(|| warning.help("download it again, with all its pages"))
}

fn some_of(all: &[String]) -> String {
    match all {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] if all.len() <= NAMED => format!("{} and {last}", first.join(", ")),
        _ => format!("{} and {} more", all[..NAMED].join(", "), all.len() - NAMED),
    }
}
