use std::collections::BTreeMap;
use std::path::Path;

use clap::{Args, ValueEnum};
use rift_compiler::set::{Entry, Set};
use rift_english::render::ReadsAs;
use rift_syntax::{Diagnostic, Repair, Safety, name_key};
use serde::Serialize;

use crate::report::{self, DiagnosticJson, counted};
use crate::watch::watch;
use crate::{Context, Failure, Inputs, Outcome, Status};

/// A repair often uncovers the next mistake in its card, so `--fix` goes round again, at most this many times.
const FIX_ROUNDS: usize = 50;

/// Say what is wrong with each card
#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,
    /// Only the cards whose name contains this
    #[arg(long, short, visible_alias = "name", value_name = "TEXT")]
    filter: Option<String>,
    /// Apply the repairs that are safe, in place
    #[arg(long)]
    fix: bool,
    /// Check again whenever a file changes
    #[arg(long)]
    watch: bool,
    #[arg(long, value_enum, default_value_t)]
    format: CheckFormat,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum CheckFormat {
    /// For people
    #[default]
    Text,
    /// One JSON document
    Json,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(Serialize)]
struct Json<'a> {
    cards: Vec<CardJson>,
    diagnostics: Vec<DiagnosticJson<'a>>,
}

#[derive(Serialize)]
struct CardJson {
    name: &'static str,
    ok: bool,
    #[serde(flatten)]
    reads_as: ReadsAs,
}

impl CardJson {
    fn new(card: &Entry, set: &Set) -> Self {
        Self { name: card.name().as_str(), ok: card.card().is_some(), reads_as: ReadsAs::of(card, set) }
    }
}

impl Check {
    pub fn run(self, context: &Context) -> Outcome {
        if self.fix {
            self.inputs.require_files("--fix")?;
        }
        if self.watch { watch(context, &self.inputs.all(), || self.once(context)) } else { self.once(context) }
    }

    fn once(&self, context: &Context) -> Outcome {
        let set = if self.fix { self.fixed(context)? } else { Set::new(&self.inputs.files_to_judge(context)?) };
        let cards: Vec<_> = set.checked().filter(|card| self.selects(Some(&card.name()))).collect();
        let diagnostics = self.diagnostics(&set);
        if let Some(filter) = self.filter.as_ref().filter(|_| cards.is_empty() && diagnostics.is_empty()) {
            return Err(Failure::new(format!("no card's name contains \"{filter}\"")));
        }
        match self.format {
            CheckFormat::Text => {
                context.show(&diagnostics)?;
                context.say(&summary(&cards, &diagnostics))?;
            }
            CheckFormat::Json => context.json(&Json {
                cards: cards.iter().map(|card| CardJson::new(card, &set)).collect(),
                diagnostics: diagnostics.iter().map(DiagnosticJson::from).collect(),
            })?,
            CheckFormat::Github => {
                context.print(&diagnostics.iter().map(report::github).collect::<String>())?;
                context.say(&summary(&cards, &diagnostics))?;
            }
        }
        Ok(Status::of(diagnostics.iter().filter(|diagnostic| diagnostic.is_error())))
    }

    fn selects(&self, name: Option<&str>) -> bool {
        self.filter.as_ref().is_none_or(|filter| name.is_some_and(|name| name_key(name).contains(&name_key(filter))))
    }

    fn diagnostics(&self, set: &Set) -> Vec<Diagnostic> {
        let mut diagnostics = set.diagnostics();
        diagnostics.extend(set.tests().iter().filter_map(|test| rift_scenario::Script::of(test).err()).flatten());
        diagnostics.retain(|diagnostic| self.selects(diagnostic.card.as_deref()));
        diagnostics
    }

    /// Repairs the files, and returns what they then hold.
    fn fixed(&self, context: &Context) -> Result<Set, Failure> {
        let mut set = Set::new(&self.inputs.files_to_judge(context)?);
        let mut totals = BTreeMap::<String, usize>::new();
        for _ in 0..FIX_ROUNDS {
            let diagnostics = self.diagnostics(&set);
            let mut by_file = BTreeMap::<_, Vec<_>>::new();
            safe_repairs(&diagnostics).for_each(|repair| by_file.entry(repair.span.file()).or_default().push(repair));
            let mut changed = false;
            for (file, repairs) in by_file {
                let (text, encoding) = rift_disk::read_text(Path::new(file))?;
                let (repaired, count) = rift_import::repair(&text, &repairs).ok_or_else(|| {
                    Failure::new(format!("{file} changed while it was being checked; run this again"))
                })?;
                if repaired != text {
                    rift_disk::write_atomically(Path::new(file), &encoding.encode(&repaired))?;
                    *totals.entry(file.to_owned()).or_default() += count;
                    changed = true;
                }
            }
            if !changed {
                break;
            }
            set = set.updated(&self.inputs.files(context)?);
        }
        for (file, count) in totals {
            context.remark(&format!("Made {} in {file}.", counted(count, "repair")));
        }
        Ok(set)
    }
}

fn safe_repairs(diagnostics: &[Diagnostic]) -> impl Iterator<Item = &Repair> {
    let repairs = diagnostics.iter().filter_map(|diagnostic| diagnostic.repair.as_ref());
    repairs.filter(|repair| repair.safety == Safety::Safe && rift_import::can_repair(repair))
}

fn summary(cards: &[&Entry], diagnostics: &[Diagnostic]) -> String {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let compiled = cards.iter().filter(|card| card.card().is_some()).count();
    let (warnings, all) = (counted(diagnostics.len() - errors, "warning"), counted(cards.len(), "card"));
    let mut lines = vec![format!("{compiled} of {all} compiled: {}, {warnings}.", counted(errors, "error"))];
    if let count @ 1.. = safe_repairs(diagnostics).count() {
        lines.push(format!("Add --fix to make {}.", counted(count, "repair")));
    }
    if let Some(first) = diagnostics.first() {
        lines.push(format!("To learn more about a code, run `rift explain {}`.", first.code.id));
    }
    lines.join("\n")
}
