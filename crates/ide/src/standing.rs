//! How each card's tests and snapshot stand.

use std::collections::BTreeMap;
use std::path::Path;

use rift_compiler::set::Entry;
use rift_scenario::{CardOutcome, Likeness, Suite};
use serde::Serialize;
use ts_rs::TS;

use crate::{Project, Refusal};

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
pub(crate) fn tests(project: &Project) -> Result<ByCard<Standing>, Refusal> {
    let (set, suite) = (project.set(), Suite::new(project.set()));
    let mut standings: ByCard<_> = set.checked().map(|card| (card.name().as_str(), Standing::default())).collect();
    for (test, outcome) in set.tests().iter().zip(suite.run_tests(set.tests())) {
        let standing = standings.entry(suite.subject(test).map_or("", |card| card.as_str())).or_default();
        *if outcome.failures.is_empty() { &mut standing.passed } else { &mut standing.failed } += 1;
    }
    Ok(standings)
}

pub(crate) fn snapshots(project: &Project) -> Result<ByCard<Comparison>, Refusal> {
    let (set, suite) = (project.set(), Suite::new(project.set()));
    let compare = |card: CardOutcome| {
        let file = set.card(&card.name).map(Entry::definition).map_or("", |definition| definition.span.file());
        let read = |path: &Path| {
            let stored = project.text(&path.to_string_lossy().replace('\\', "/")).ok();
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
    let outcomes = suite.run_cards(&suite.run_tests(set.tests()), |_| true);
    Ok(outcomes.into_iter().map(compare).collect())
}
