//! How each card's tests and snapshot stand.

use std::collections::BTreeMap;
use std::path::Path;

use rift_compiler::set::Entry;
use rift_scenario::{CardOutcome, Likeness, Suite};
use serde::Serialize;
use ts_rs::TS;

use crate::{Folder, Refusal, STACK_BYTES};

type ByCard<T> = BTreeMap<&'static str, T>;

#[derive(Default, Serialize, TS)]
pub(crate) struct Standing {
    passed: usize,
    failed: usize,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Comparison {
    Same,
    Different,
    Missing,
}

/// Tests that belong to no card are counted under the empty name.
pub(crate) fn tests(folder: &Folder) -> Result<ByCard<Standing>, Refusal> {
    let contents = folder.contents()?;
    let (set, suite) = (&contents.set, Suite::new(&contents.set));
    let mut standings: ByCard<_> = set.checked().map(|card| (card.name().as_str(), Standing::default())).collect();
    for (test, outcome) in set.tests().iter().zip(aside(|| suite.run_tests(set.tests()))?) {
        let standing = standings.entry(suite.subject(test).map_or("", |card| card.as_str())).or_default();
        *if outcome.failures.is_empty() { &mut standing.passed } else { &mut standing.failed } += 1;
    }
    Ok(standings)
}

pub(crate) fn snapshots(folder: &Folder) -> Result<ByCard<Comparison>, Refusal> {
    let contents = folder.contents()?;
    let (set, suite) = (&contents.set, Suite::new(&contents.set));
    let compare = |card: CardOutcome| {
        let file = set.card(&card.name).map(Entry::definition).map_or("", |definition| definition.span.file());
        let read = |path: &Path| {
            let stored = folder.holds(&rift_disk::path_of(path)).then(|| rift_disk::read_text(path).ok()).flatten();
            Ok::<_, std::convert::Infallible>(stored.map(|(text, _)| text))
        };
        let Ok((_, stored)) =
            card.snapshot.locate(&Path::new(file).with_file_name(rift_scenario::Snapshot::FOLDER), read);
        let comparison = match stored {
            None => Comparison::Missing,
            Some(stored) if matches!(suite.compare(&card, &stored), Likeness::Different(_)) => Comparison::Different,
            Some(_) => Comparison::Same,
        };
        (card.name.as_str(), comparison)
    };
    // Once a file has changed the page wants this no more, and the remaining cards are skipped.
    let outcomes = aside(|| suite.run_cards(&suite.run_tests(set.tests()), |_| folder.is_current(&contents)))?;
    Ok(outcomes.into_iter().map(compare).collect())
}

/// Runs a long job on threads of its own, so that the tests of the card being typed do not queue behind it.
fn aside<T: Send>(job: impl FnOnce() -> T + Send) -> Result<T, Refusal> {
    Ok(rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().map_err(Refusal::impossible)?.install(job))
}
