use rift_scenario::Suite;

use crate::{Cards, Diagnostic};

/// What came of a `test` block.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestResult {
    /// The rest of the block's first line.
    pub name: String,
    /// Why it failed. It passed if there is nothing here.
    pub failures: Vec<Diagnostic>,
}

impl Cards {
    /// Runs the `test` blocks of the files, and gives their results in the same order.
    pub fn test(&self) -> Vec<TestResult> {
        let result = |outcome: rift_scenario::TestOutcome| TestResult {
            name: outcome.name,
            failures: outcome.failures.into_iter().map(Diagnostic).collect(),
        };
        Suite::new(&self.set).run_tests(self.set.tests()).into_iter().map(result).collect()
    }
}
