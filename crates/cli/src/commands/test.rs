use std::path::{Path, PathBuf};

use clap::Args;
use rift_compiler::set::Set;
use rift_scenario::{CardOutcome, Likeness, Snapshot, Suite, TestOutcome};
use rift_syntax::{Colors, Diagnostic, name_key, printable};
use serde::Serialize;

use crate::report::{DiagnosticJson, counted};
use crate::snapshots::{Orphan, orphans};
use crate::watch::watch;
use crate::{Context, Embedded, Failure, Format, Inputs, Outcome, Status, inputs};

/// Run written tests and generated probes, and compare each card with its snapshot
#[derive(Args)]
pub struct Test {
    #[command(flatten)]
    inputs: Inputs,
    /// Only the tests and cards whose name contains this
    #[arg(long, short, visible_alias = "name", value_name = "TEXT")]
    filter: Option<String>,
    /// Store the snapshots that are new, have changed or are in an old format, and remove those of cards that are gone
    #[arg(long, conflicts_with = "no_snapshots")]
    accept: bool,
    /// The folder of the snapshots [default: `snapshots` beside each card's file]
    #[arg(long, value_name = "DIR")]
    snapshots: Option<PathBuf>,
    /// Run without comparing snapshots
    #[arg(long)]
    no_snapshots: bool,
    /// Test again whenever a file changes
    #[arg(long)]
    watch: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// How a card's snapshot compares with the stored one.
#[derive(Serialize)]
#[serde(tag = "snapshot", rename_all = "snake_case")]
enum Comparison {
    Skipped,
    Same,
    #[serde(rename = "same")]
    SameInOldFormat,
    Stored,
    Missing,
    Different {
        diff: String,
        /// The version of the Core Rules that it was recorded under, if that is not this program's.
        #[serde(skip_serializing_if = "Option::is_none")]
        rules: Option<rift_ir::Name>,
    },
}

struct Run {
    errors: Vec<Diagnostic>,
    tests: Vec<TestOutcome>,
    cards: Vec<(CardOutcome, Comparison)>,
    orphans: Vec<Orphan>,
}

#[derive(Serialize)]
struct Json<'a> {
    tests: Vec<TestJson<'a>>,
    cards: Vec<CardJson<'a>>,
    orphans: &'a [Orphan],
    /// Why cards did not compile, and why tests failed.
    diagnostics: Vec<DiagnosticJson<'a>>,
}

#[derive(Serialize)]
struct TestJson<'a> {
    name: &'a str,
    ok: bool,
    message: Option<&'a str>,
}

#[derive(Serialize)]
struct CardJson<'a> {
    name: &'a str,
    nodes: usize,
    executed: usize,
    written_tests: usize,
    probes: usize,
    unreached: &'a [String],
    #[serde(flatten)]
    comparison: &'a Comparison,
}

impl Test {
    pub fn run(self, context: &Context) -> Outcome {
        if self.accept {
            self.inputs.require_files("--accept")?;
        }
        if self.watch { watch(context, &self.inputs.all(), || self.once(context)) } else { self.once(context) }
    }

    fn once(&self, context: &Context) -> Outcome {
        let run = self.execute(&inputs::set_of(&self.inputs.files_to_judge(context)?, context), context)?;
        match self.format {
            Format::Text => run.print(context)?,
            Format::Json => context.json(&run.json())?,
        }
        let has_faults = run.faults().next().is_some() || run.cards.iter().any(|(_, comparison)| comparison.fails());
        Ok(if has_faults { Status::Faulty } else { Status::Clean })
    }

    fn selects(&self, name: &str) -> bool {
        self.filter.as_ref().is_none_or(|filter| name_key(name).contains(&name_key(filter)))
    }

    fn execute(&self, set: &Set, context: &Context) -> Result<Run, Failure> {
        let mut errors = set.diagnostics();
        errors.retain(|error| error.is_error() && error.card.as_ref().is_none_or(|card| self.selects(card)));
        let suite = Suite::new(set);
        let is_wanted = |test: &&rift_syntax::Test| {
            self.selects(test.name.text()) || suite.subject(test).is_some_and(|card| self.selects(&card))
        };
        let tests = suite.run_tests(set.tests().iter().filter(is_wanted));
        let cards = suite.run_cards(&tests, |name| self.selects(name));
        if tests.is_empty() && cards.is_empty() && errors.is_empty() {
            return Err(Failure::new(match &self.filter {
                Some(filter) => format!("no test's or card's name contains \"{filter}\""),
                None => "there is no test and no card to test".to_owned(),
            }));
        }
        let checked = self.inputs.checked();
        let example = (checked.is_empty() && self.snapshots.is_none()).then_some(context.example);
        let compare = |card| self.compare(&card, set, &suite, example).map(|comparison| (card, comparison));
        let cards = cards.into_iter().map(compare).collect::<Result<_, _>>()?;
        let is_whole = !self.no_snapshots && self.filter.is_none();
        let orphans = if is_whole { orphans(set, &checked, self.snapshots.as_deref())? } else { Vec::new() };
        let mut run = Run { errors, tests, cards, orphans };
        // A mistake in a file may be all that hides a snapshot's card.
        let removes = self.accept && run.faults().next().is_none();
        for orphan in run.orphans.iter_mut().filter(|orphan| removes && orphan.is_removable) {
            std::fs::remove_file(rift_disk::path_of(orphan.file.as_ref()))
                .map_err(|error| Failure::new(format!("cannot remove {}: {error}", orphan.file)))?;
            orphan.removed = true;
        }
        Ok(run)
    }

    /// The snapshots are those of the `example`, if it is given.
    fn compare(
        &self,
        card: &CardOutcome,
        set: &Set,
        suite: &Suite,
        example: Option<Embedded>,
    ) -> Result<Comparison, Failure> {
        let Some(entry) = set.card(&card.name).filter(|_| !self.no_snapshots) else { return Ok(Comparison::Skipped) };
        let beside = || Path::new(entry.definition().span.file()).with_file_name(Snapshot::FOLDER);
        let folder = self.snapshots.as_ref().map_or_else(beside, |folder| rift_disk::name_of(folder).into());
        let read = |path: &Path| match example {
            Some(files) => Ok(files.iter().find(|(name, _)| Path::new(name) == path).map(|(_, it)| (*it).to_owned())),
            None => match rift_disk::read_bytes(path) {
                Err(rift_disk::Error::Missing(_)) => Ok(None),
                bytes => bytes.map(|bytes| Some(String::from_utf8_lossy(&bytes).into_owned())),
            },
        };
        let (path, stored) = card.snapshot.locate(&folder, read)?;
        let rules = stored.as_deref().map(Snapshot::rules_of).filter(|rules| *rules != rift_ir::RULES_VERSION);
        let comparison = match stored.map(|stored| suite.compare(card, &stored)) {
            None => Comparison::Missing,
            Some(Likeness::Same) => Comparison::Same,
            Some(Likeness::SameInOldFormat) => Comparison::SameInOldFormat,
            Some(Likeness::Different(diff)) => Comparison::Different { diff, rules },
        };
        // A failing test has no trace, and storing that would lose the one that it had.
        if self.accept && card.is_sound && (rules.is_some() || !matches!(comparison, Comparison::Same)) {
            rift_disk::write_atomically(&path, card.snapshot.file().as_bytes())?;
            return Ok(Comparison::Stored);
        }
        Ok(comparison)
    }
}

impl Comparison {
    fn fails(&self) -> bool {
        matches!(self, Self::Missing | Self::Different { .. })
    }
}

impl Run {
    /// A new snapshot is shown whole, so that it can be read before it is accepted, unless there are more than this.
    const MOST_SHOWN: usize = 5;

    fn faults(&self) -> impl Iterator<Item = &Diagnostic> {
        self.errors.iter().chain(self.tests.iter().flat_map(|test| &test.failures))
    }

    fn count(&self, wanted: impl Fn(&Comparison) -> bool) -> usize {
        self.cards.iter().filter(|(_, comparison)| wanted(comparison)).count()
    }

    fn json(&self) -> Json<'_> {
        let tests = self.tests.iter().map(|test| TestJson {
            name: &test.name,
            ok: test.failures.is_empty(),
            message: test.failures.first().map(|failure| failure.message.as_str()),
        });
        let cards = self.cards.iter().map(|(card, comparison)| CardJson {
            name: &card.name,
            nodes: card.nodes,
            executed: card.nodes - card.unreached.len(),
            written_tests: card.written_tests,
            probes: card.probes.len(),
            unreached: &card.unreached,
            comparison,
        });
        let diagnostics = self.faults().map(Into::into).collect();
        Json { tests: tests.collect(), cards: cards.collect(), orphans: &self.orphans, diagnostics }
    }

    fn print(&self, context: &Context) -> Result<(), Failure> {
        let missing = self.count(|it| matches!(it, Comparison::Missing));
        for (card, comparison) in &self.cards {
            let name = card.name;
            match comparison {
                Comparison::Different { diff, rules } => {
                    let now = rift_ir::RULES_VERSION;
                    let since =
                        rules.map(|then| format!(" (it was stored under Core Rules {then}, and these are {now})"));
                    context.say(&format!("The snapshot of {name} has changed{}:", since.unwrap_or_default()))?;
                    context.print(&(painted(diff, context.colors) + "\n"))?;
                }
                Comparison::Missing if missing <= Self::MOST_SHOWN => {
                    context.say(&format!("{name} has no snapshot yet. It would be:\n\n{}\n", card.snapshot.body))?;
                }
                Comparison::Missing => context.say(&format!("{name} has no snapshot yet."))?,
                Comparison::Skipped | Comparison::Same | Comparison::SameInOldFormat | Comparison::Stored => {}
            }
            if !card.unreached.is_empty() {
                let nodes = card.unreached.join("\n  ");
                context
                    .say(&format!("warning: no test or probe made this part of {name} take effect:\n  {nodes}\n"))?;
            }
        }
        for Orphan { file, card, removed, is_removable } in &self.orphans {
            let cure =
                if *is_removable { "--accept removes it once all else passes" } else { "delete it if it is yours" };
            context.say(&match removed {
                true => format!("Removed {file}, the orphaned snapshot of {card}."),
                false => format!("warning: {file} is an orphan: there is no card {card} for it; {cure}."),
            })?;
        }
        context.show(self.faults())?;
        context.say(&self.summary())
    }

    fn summary(&self) -> String {
        let passed = self.tests.iter().filter(|test| test.failures.is_empty()).count();
        let executed = self.cards.iter().filter(|(card, _)| card.unreached.is_empty()).count();
        let probes = counted(self.cards.iter().map(|(card, _)| card.probes.len()).sum(), "probe");
        let mut lines = vec![
            format!("{passed} of {} passed.", counted(self.tests.len(), "test")),
            format!("{executed} of {} had every part executed, with {probes}.", counted(self.cards.len(), "card")),
        ];
        let tallies = [
            (self.count(|it| matches!(it, Comparison::Same | Comparison::SameInOldFormat)), "unchanged"),
            (self.count(|it| matches!(it, Comparison::Stored)), "stored"),
            (self.count(|it| matches!(it, Comparison::Missing)), "missing"),
            (self.count(|it| matches!(it, Comparison::Different { .. })), "changed"),
        ];
        let tallies: Vec<_> =
            tallies.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}")).collect();
        lines.extend((!tallies.is_empty()).then(|| format!("Snapshots: {}.", tallies.join(", "))));
        let old = self.count(|it| matches!(it, Comparison::SameInOldFormat));
        lines.extend((old > 0).then(|| {
            format!(
                "--accept upgrades {} in an old format. In format 1 the IR is not compared.",
                counted(old, "snapshot")
            )
        }));
        let failing = || self.cards.iter().filter(|(_, comparison)| comparison.fails());
        if failing().any(|(card, _)| card.is_sound) {
            lines.push("Read them, and if they are right, run this again with --accept.".to_owned());
        } else if failing().next().is_some() {
            lines.push("A card's snapshot can be accepted once its tests pass.".to_owned());
        }
        lines.extend(
            (!self.errors.is_empty()).then(|| format!("The files have {}.", counted(self.errors.len(), "error"))),
        );
        lines.join("\n")
    }
}

fn painted(diff: &str, colors: Colors) -> String {
    let paint = |line: &str| match (colors, line.chars().next()) {
        (Colors::Ansi, Some('+')) => format!("\x1b[32m{line}\x1b[0m\n"),
        (Colors::Ansi, Some('-')) => format!("\x1b[31m{line}\x1b[0m\n"),
        _ => format!("{line}\n"),
    };
    printable(diff).lines().map(paint).collect()
}
