//! Runs every `.rift` test of the project as a test of its own, and compares each card's snapshot with insta.
//!
//! The printed cards are not part of the project. Without their pool, whatever needs them is reported as ignored.
#![allow(clippy::disallowed_methods, reason = "tests read their own files")]

#[path = "../pool/download.rs"]
mod download;
mod kinds;
#[path = "../pool/mod.rs"]
mod pool;
mod sources;
mod spreadsheet;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

use libtest_mimic::{Arguments, Failed, Trial};
use rift_compiler::set::Set;
use rift_scenario::{CardOutcome, Snapshot, Suite, TestOutcome};
use rift_syntax::{Colors, Diagnostic};

const FOLDERS: [(&str, Kind); 6] = [
    ("cards", Kind::Cards),
    ("tests/language", Kind::Tests),
    ("tests/readings", Kind::Tests),
    ("tests/printed", Kind::PrintedCards),
    ("tests/rules", Kind::TestsOnPool),
    ("tests/rulings", Kind::TestsOnPool),
];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Cards with their tests and snapshots.
    Cards,
    /// The tests and snapshots of the pool's cards.
    PrintedCards,
    /// Tests that define their own cards.
    Tests,
    /// Tests that may name the pool's cards.
    TestsOnPool,
}

/// A folder's set. It is run when the first of its trials asks.
struct Folder {
    path: PathBuf,
    set: Set,
    /// The tests that name a card that a download lacks.
    untestable: Vec<rift_syntax::Test>,
    tests: OnceLock<Vec<TestOutcome>>,
    cards: OnceLock<Vec<CardOutcome>>,
}

fn main() -> Result<ExitCode, rift_disk::Error> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pool = pool::path();
    let (mut trials, mut without_pool) = (Vec::new(), Vec::new());
    for (name, kind) in FOLDERS {
        let path = root.join(name);
        let (mut checked, mut with) = (vec![path.clone()], Vec::new());
        match kind {
            Kind::PrintedCards => checked.extend(pool.clone()),
            Kind::TestsOnPool => with.extend(pool.clone()),
            Kind::Cards | Kind::Tests => {}
        }
        let set = Set::new(&rift_disk::load(&checked, &with)?);
        let is_untestable = |test: &&rift_syntax::Test| quoted(test).any(|name| download::lacks(&set, name));
        let untestable = set.tests().iter().filter(is_untestable).cloned().collect();
        let folder = Arc::new(Folder { path, set, untestable, tests: OnceLock::new(), cards: OnceLock::new() });
        without_pool.extend(matches!(kind, Kind::Cards | Kind::Tests).then(|| Arc::clone(&folder)));
        let lacks_pool = pool.is_none() && matches!(kind, Kind::PrintedCards | Kind::TestsOnPool);
        for (index, test) in folder.set.tests().iter().enumerate() {
            let is_ignored = (lacks_pool && names_outside_card(test, &folder.set))
                || quoted(test).any(|name| download::lacks(&folder.set, name));
            let title = format!("{name}: {}", test.name.text());
            trials
                .push(folder.trial(title, move |it| passes(&it.tests()[index].failures)).with_ignored_flag(is_ignored));
        }
        trials
            .push(folder.trial(format!("{name}: every card compiles"), Folder::compiles).with_ignored_flag(lacks_pool));
        if matches!(kind, Kind::Cards | Kind::PrintedCards) {
            for card in folder.set.checked().map(|card| card.name()) {
                let trial = folder.trial(format!("{name}: snapshot of {card}"), move |it| it.matches_snapshot(&card));
                let is_ignored = lacks_pool || folder.lacks_cards_for(&card);
                trials.push(trial.with_ignored_flag(is_ignored));
            }
        }
    }
    trials.push(Trial::test("the project's own cards execute every kind of IR node", move || {
        executes_every_kind(&without_pool)
    }));
    trials.push(sources::trial(pool.as_deref()));
    trials.push(spreadsheet::trial(pool.as_deref()));
    let mut arguments = Arguments::from_args();
    arguments.quiet |= arguments.format.is_none() && arguments.filter.is_none() && !arguments.list;
    Ok(libtest_mimic::run(&arguments, trials).exit_code())
}

/// A kind counts if it is in a card that has a passing written test, and of which every part is executed.
fn executes_every_kind(folders: &[Arc<Folder>]) -> Result<(), Failed> {
    let schema = kinds::Schema(rift_ir::Document::schema());
    let mut missing = schema.kinds();
    assert!(missing.contains("Effect::perform"), "the schema was not understood");
    for folder in folders {
        if missing.is_empty() {
            break;
        }
        let proved = folder.cards().iter().filter(|card| card.written_tests > 0 && card.unreached.is_empty());
        let document = folder.set.document_of(proved.filter_map(|card| folder.set.card(&card.name)));
        schema.cross_off(&serde_json::to_value(document)?, &mut missing);
    }
    if missing.is_empty() { Ok(()) } else { Err(format!("no tested card has {missing:?}").into()) }
}

fn names_outside_card(test: &rift_syntax::Test, set: &Set) -> bool {
    quoted(test).any(|name| set.entry(name).is_none())
}

/// The names in a test. Any line may have one: a player can choose the name of a card that is in no zone (762).
fn quoted(test: &rift_syntax::Test) -> impl Iterator<Item = &str> {
    let quoted = test.lines.iter().flat_map(|line| line.text().split('"').skip(1).step_by(2));
    let is_text_of_blank = |quoted: &&str| quoted.ends_with('.');
    quoted.filter(move |it| !is_text_of_blank(it))
}

fn passes(faults: &[Diagnostic]) -> Result<(), Failed> {
    let reports: String = faults.iter().filter(|it| it.is_error()).map(|it| it.render(Colors::Plain)).collect();
    if reports.is_empty() { Ok(()) } else { Err(reports.into()) }
}

impl Folder {
    fn trial(
        self: &Arc<Self>,
        name: String,
        check: impl FnOnce(&Self) -> Result<(), Failed> + Send + 'static,
    ) -> Trial {
        let folder = Arc::clone(self);
        Trial::test(name, move || check(&folder))
    }

    fn tests(&self) -> &[TestOutcome] {
        self.tests.get_or_init(|| Suite::new(&self.set).run_tests(self.set.tests()))
    }

    fn cards(&self) -> &[CardOutcome] {
        self.cards.get_or_init(|| Suite::new(&self.set).run_cards(self.tests(), |_| true))
    }

    /// Whether a download lacks this card, or another that one of its tests names.
    fn lacks_cards_for(&self, card: &str) -> bool {
        download::lacks(&self.set, card) || self.untestable.iter().any(|test| quoted(test).any(|name| name == card))
    }

    fn compiles(&self) -> Result<(), Failed> {
        let mut faults = self.set.diagnostics();
        faults.retain(|fault| !fault.card.as_deref().is_some_and(|card| download::lacks(&self.set, card)));
        passes(&faults)?;
        let invalid = |card: &rift_ir::Card| Some(format!("{}: {}\n", card.name, rift_ir::validate(card).err()?));
        let invalid: String = self.set.document().cards.iter().filter_map(invalid).collect();
        if invalid.is_empty() { Ok(()) } else { Err(invalid.into()) }
    }

    fn matches_snapshot(&self, name: &str) -> Result<(), Failed> {
        let card = self.cards().iter().find(|card| card.name == name).ok_or("it does not compile")?;
        let Snapshot { stem, body } = &card.snapshot;
        insta::with_settings!({
            snapshot_path => self.path.join(Snapshot::FOLDER),
            prepend_module_to_snapshot => false,
            omit_expression => true,
            description => format!("Core Rules {}", rift_ir::RULES_VERSION),
        }, { insta::assert_snapshot!(stem.as_str(), body) });
        match &card.unreached[..] {
            [] => Ok(()),
            nodes => Err(format!("nothing executes {}", nodes.join(", nor ")).into()),
        }
    }
}
