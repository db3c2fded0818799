use std::path::PathBuf;

use clap::Args;
use rift_scenario::{Section, Suite};

use crate::report::counted;
use crate::{Context, Failure, Format, Inputs, Outcome, Status};

/// The list that is read from a folder of tests when none is named.
const UNTESTABLE: &str = "untestable.txt";

/// List the Core Rules that passing tests prove, and those that none does
#[derive(Args)]
pub struct Proofs {
    /// The Core Rules as text, with each entry on a line that starts with its number
    #[arg(long, value_name = "FILE")]
    rules: PathBuf,
    #[command(flatten)]
    inputs: Inputs,
    /// Lines of `RULE[-RULE] reason` for rules that no test can prove [default: untestable.txt in a PATH]
    #[arg(long, value_name = "FILE")]
    untestable: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Proofs {
    pub fn run(self, context: &Context) -> Outcome {
        let (rulebook, _) = rift_disk::read_text(&self.rules)?;
        let beside = || self.inputs.checked().iter().map(|path| path.join(UNTESTABLE)).find(|path| path.is_file());
        let untestable = self.untestable.clone().or_else(beside).map(|path| rift_disk::read_text(&path)).transpose()?;
        let set = self.inputs.load(context)?;
        let tests = Suite::new(&set).run_tests(set.tests());
        let (passed, failed): (Vec<_>, Vec<_>) = tests.iter().partition(|test| test.failures.is_empty());
        let proved = passed.iter().flat_map(|test| &test.proves).map(String::as_str);
        let proofs = rift_scenario::Proofs::tally(&rulebook, untestable.as_ref().map_or("", |(text, _)| text), proved);
        if proofs.sections.is_empty() {
            return Err(Failure::new(format!("{} has no line that starts with a rule's number", self.rules.display())));
        }
        context.show_aside(failed.iter().flat_map(|test| &test.failures));
        match self.format {
            Format::Json => context.json(&proofs)?,
            Format::Text => {
                proofs.sections.iter().try_for_each(|section| context.say(&listing(section)))?;
                if !proofs.unknown.is_empty() {
                    context.say(&format!("Named, but not in the rules: {}", proofs.unknown.join(", ")))?;
                }
                context.say(&format!("{}, by {}.", totals(&proofs.sections), counted(passed.len(), "passing test")))?;
            }
        }
        Ok(Status::of(&failed).max(Status::of(&proofs.unknown)))
    }
}

fn listing(section: &Section) -> String {
    let mut lines = vec![format!("{}: {}", section.heading, totals(std::slice::from_ref(section)))];
    for (title, rules) in [("proved", &section.proved), ("not proved", &section.unproved)] {
        lines.extend((!rules.is_empty()).then(|| format!("  {title}: {}", rules.join(", "))));
    }
    for run in section.untestable.chunk_by(|a, b| a.reason == b.reason) {
        let rules: Vec<_> = run.iter().map(|entry| entry.rule.as_str()).collect();
        lines.push(format!("  untestable ({}): {}", run[0].reason, rules.join(", ")));
    }
    lines.join("\n") + "\n"
}

fn totals(sections: &[Section]) -> String {
    let sum = |count: fn(&Section) -> usize| sections.iter().map(count).sum::<usize>();
    let (proved, untestable) = (sum(|it| it.proved.len()), sum(|it| it.untestable.len()));
    format!("{proved} of {} proved, {untestable} untestable", counted(proved + sum(|it| it.unproved.len()), "rule"))
}
