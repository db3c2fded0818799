//! The written tests of a whole set.

use rift_scenario::Suite;
use rift_syntax::Diagnostic;
use serde::Serialize;
use ts_rs::TS;

use crate::Project;
use crate::pages::{Page, Step};

const AT_ONCE: usize = 8;

#[derive(Serialize, TS)]
pub(crate) struct TestResult {
    name: String,
    /// That of the part which holds it.
    key: String,
    file: String,
    line: usize,
    /// The card whose test it is.
    card: Option<String>,
    failures: Vec<Failure>,
}

#[derive(Serialize, TS)]
pub(crate) struct Failure {
    message: String,
    /// The words at fault.
    quote: String,
    notes: Vec<String>,
    /// The board, where a test failed.
    state: Option<String>,
}

pub(crate) fn run(project: &Project, Step { from }: Step) -> Page<TestResult> {
    let all = project.parts().iter().flat_map(|part| part.tests.iter().map(move |test| (part, test)));
    let (tests, suite): (Vec<_>, _) = (all.skip(from).take(AT_ONCE).collect(), Suite::new(project.set()));
    let outcomes = suite.run_tests(tests.iter().map(|(_, test)| *test));
    let results = tests.iter().zip(outcomes).map(|((part, test), outcome)| {
        // A card with errors is the subject of no test, but those that follow it are still its own.
        let own = || (part.kind == "card" && !outcome.failures.is_empty()).then(|| part.name.clone());
        TestResult {
            key: part.key.clone(),
            file: part.file().to_owned(),
            line: test.span.place().numbers().0,
            card: suite.subject(test).map(|card| card.to_string()).or_else(own),
            failures: outcome.failures.iter().map(Failure::new).collect(),
            name: outcome.name,
        }
    });
    Page::new(project, from.saturating_add(AT_ONCE), project.set().tests().len(), results.collect())
}

impl Failure {
    pub fn new(diagnostic: &Diagnostic) -> Self {
        let (state, notes) = state_and_notes(diagnostic);
        Self { message: diagnostic.message.clone(), quote: diagnostic.label.span.text().to_owned(), notes, state }
    }
}

/// The board that a diagnostic shows, and its help, its other notes and its rule.
pub(super) fn state_and_notes(diagnostic: &Diagnostic) -> (Option<String>, Vec<String>) {
    let (states, remarks): (Vec<_>, Vec<_>) = diagnostic.notes.iter().cloned().partition(|note| note.contains('\n'));
    let rule = diagnostic.rule.map(|rule| format!("see Core Rule {rule}"));
    (states.into_iter().next(), diagnostic.help.iter().cloned().chain(remarks).chain(rule).collect())
}
