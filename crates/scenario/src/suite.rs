//! Runs written tests and probes, and reports on each test and each card.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;
use rift_compiler::set::{Entry, Set};
use rift_ir::{Card, Name};
use rift_syntax::name_key;
use rift_syntax::{Diagnostic, Test};

use crate::coverage::{self, NodeMap, NodeSet};
use crate::run::Runner;
use crate::script::{Script, Statement};
use crate::snapshot::{self, Likeness, Snapshot};
use crate::table::Extent;
use crate::vacuous::require_fallible;
use crate::{Catalog, Failure, blank, probe};

/// What came of a written test.
#[derive(Clone, Debug, Default)]
pub struct TestOutcome {
    pub name: String,
    /// Empty if it passed. There are several only if several lines are not understood.
    pub failures: Vec<Diagnostic>,
    /// The Core Rules that it names.
    pub proves: Vec<String>,
    /// The card whose snapshot holds it.
    subject: Option<Name>,
    section: String,
    executed: BTreeMap<Name, NodeSet>,
    /// The cards that took effect before an `expect`.
    checked: BTreeSet<Name>,
}

/// How well a card is tested.
#[derive(Clone, Debug)]
pub struct CardOutcome {
    pub name: Name,
    /// How many instructions, branches and passives it has.
    pub nodes: usize,
    /// Those that took effect in no passing test and no probe, in the words of the IR.
    pub unreached: Vec<String>,
    /// How many passing written tests check something after it took effect.
    pub written_tests: usize,
    /// Whether every test in its snapshot passed.
    pub is_sound: bool,
    /// The lines of each probe.
    pub probes: Vec<Vec<String>>,
    pub snapshot: Snapshot,
    /// The nodes that its probes execute and its own tests do not.
    pub(crate) probed: NodeSet,
}

/// The checked cards of a set, to be tested.
#[derive(Debug)]
pub struct Suite<'a> {
    catalog: Catalog<'a>,
    cards: Vec<&'a Card>,
    stems: BTreeMap<Name, String>,
}

impl<'a> Suite<'a> {
    pub fn new(set: &'a Set) -> Self {
        let names: Vec<_> = set.checked().map(|card| card.name().as_str()).collect();
        let stems = set.checked().map(Entry::name).zip(snapshot::stems(&names)).collect();
        Self { catalog: Catalog::new(set), cards: set.checked().filter_map(Entry::card).collect(), stems }
    }

    /// Runs written tests, in parallel.
    pub fn run_tests<'t>(&self, tests: impl IntoIterator<Item = &'t Test>) -> Vec<TestOutcome> {
        tests.into_iter().collect::<Vec<_>>().par_iter().map(|test| self.run_test(test)).collect()
    }

    /// Probes what their own tests leave of the cards that are `wanted`, and reports on them.
    pub fn run_cards(&self, tests: &[TestOutcome], wanted: impl Fn(&str) -> bool + Sync) -> Vec<CardOutcome> {
        let mut by_card: HashMap<Name, Vec<&TestOutcome>> = HashMap::new();
        for test in tests {
            let cards: BTreeSet<_> = test.subject.iter().chain(test.executed.keys()).collect();
            cards.into_iter().for_each(|card| by_card.entry(*card).or_default().push(test));
        }
        let run = |card: &&Card| self.run_card(card, by_card.get(&card.name).map_or(&[][..], Vec::as_slice));
        self.cards.par_iter().filter(|card| wanted(&card.name)).map(run).collect()
    }

    /// Compares a card with the contents of its snapshot file, in any format.
    pub fn compare(&self, card: &CardOutcome, stored: &str) -> Likeness {
        Likeness::of(stored, card, &self.catalog)
    }

    /// The card whose snapshot holds a test: the one in its title, or else the first that it names.
    pub fn subject(&self, test: &Test) -> Option<Name> {
        self.subject_of(test, &Script::of(test).ok()?)
    }

    fn subject_of(&self, test: &Test, script: &Script) -> Option<Name> {
        let title = name_key(test.name.text());
        let named = script.quoted().filter_map(|name| self.catalog.card(name)).map(|card| card.name);
        let place = |name: &Name| {
            let short = name.split(',').next().unwrap_or(name);
            let found = |part: &str| title.find(&name_key(part)).map(|start| (start, usize::MAX - part.len()));
            found(name).or_else(|| found(short)).unwrap_or((usize::MAX, 0))
        };
        named.min_by_key(place).filter(|name| self.stems.contains_key(name))
    }

    fn run_test(&self, test: &Test) -> TestOutcome {
        let name = test.name.text().to_owned();
        let script = match Script::of(test) {
            Ok(script) => script,
            Err(failures) => return TestOutcome { name, failures, ..TestOutcome::default() },
        };
        let mut outcome = TestOutcome {
            name,
            proves: script.proves().map(str::to_owned).collect(),
            subject: self.subject_of(test, &script),
            ..TestOutcome::default()
        };
        let heading = format!("test {}", test.name.text());
        // A defect in the engine fails the test that met it, and spares the others.
        let result = catch_unwind(AssertUnwindSafe(|| self.play(&heading, &script, &mut outcome)));
        if let Err(failure) = result.unwrap_or_else(|_| Err(Failure::of_test("rift itself failed on this test"))) {
            outcome.failures.push(failure.diagnostic(test));
            outcome.section = format!("{heading}\n  fails\n");
        }
        outcome
    }

    fn play(&self, heading: &str, script: &Script, outcome: &mut TestOutcome) -> Result<(), Failure> {
        let library = self.catalog.library(script)?;
        require_fallible(script, &self.catalog)?;
        let runner = Runner::complete(&library, script)?;
        if !script.lines.iter().any(|line| matches!(line.statement, Statement::Expect(_))) {
            return Err(Failure::of_test("this test has no expectation; add an `expect` line"));
        }
        runner.confirm_with_short_cuts(&library, script)?;
        let map = NodeMap::new(&library, &self.catalog);
        outcome.executed = map.executed(&runner.table.used);
        outcome.checked = map.executed(&runner.table.used[..runner.checked]).into_keys().collect();
        if let Some(subject) = outcome.subject {
            // What other cards do is left out, so that changing them leaves this card's snapshot alone.
            let is_alone = library.document().cards.iter().all(|card| card.name == subject || blank::is_blank(card));
            let extent = if is_alone { Extent::Everything } else { Extent::Only(subject) };
            outcome.section = snapshot::section(heading, script, &runner, extent);
        }
        Ok(())
    }

    /// `tests` are those that the card has a part in.
    fn run_card(&self, card: &Card, tests: &[&TestOutcome]) -> CardOutcome {
        let nodes = coverage::nodes(card, &self.catalog);
        let own: Vec<_> = tests.iter().filter(|test| test.subject == Some(card.name)).collect();
        let executed_in = |test: &TestOutcome| test.executed.get(&card.name).cloned().unwrap_or_default();
        // Only its own tests decide what is probed, since the others' come and go with their cards.
        let executed: NodeSet = own.iter().flat_map(|test| executed_in(test)).collect();
        let mut left: NodeSet = (0..nodes.len()).filter(|node| !executed.contains(node)).collect();
        let untested = left.clone();
        let probes = if nodes.is_empty() && own.is_empty() {
            probe::plain(card, &self.catalog).into_iter().collect()
        } else {
            probe::search(card, &self.catalog, &mut left)
        };
        let probed = &untested - &left;

        let mut sections: Vec<_> = own.iter().map(|test| test.section.clone()).collect();
        sections.sort();
        sections.extend(probes.iter().map(|probe| probe.section.clone()));
        tests.iter().copied().flat_map(executed_in).for_each(|node| _ = left.remove(&node));
        CardOutcome {
            name: card.name,
            nodes: nodes.len(),
            unreached: left.iter().map(|&node| coverage::words(nodes[node], card, &self.catalog)).collect(),
            written_tests: tests.iter().filter(|test| test.checked.contains(&card.name)).count(),
            is_sound: own.iter().all(|test| test.failures.is_empty()),
            probes: probes.into_iter().map(|probe| probe.lines).collect(),
            snapshot: Snapshot::new(card, &self.catalog, self.stems[&card.name].clone(), &sections),
            probed,
        }
    }
}
