//! The runner, probes and snapshots, through the crate's public interface.

mod conventions;
mod probes;
mod sessions;
mod snapshots;

use rift_compiler::set::Set;
use rift_scenario::{CardOutcome, Suite, TestOutcome};
use rift_syntax::{Role, Source};

/// Cards that the test files here share.
const CARDS: &str = include_str!("cards.rift");

fn set(text: &str) -> Set {
    let set = Set::new(&[(Role::Checked, rift_syntax::parse(&Source::new("test.rift", text)))]);
    let errors: Vec<_> = set.diagnostics().into_iter().filter(|it| it.is_error()).map(|it| it.message).collect();
    assert_eq!(errors, [""; 0]);
    set
}

fn tests(text: &str) -> Vec<TestOutcome> {
    let set = set(text);
    Suite::new(&set).run_tests(set.tests())
}

fn cards(text: &str) -> Vec<CardOutcome> {
    let set = set(text);
    let suite = Suite::new(&set);
    suite.run_cards(&suite.run_tests(set.tests()), |_| true)
}
