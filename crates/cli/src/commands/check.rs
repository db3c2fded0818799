use clap::{ArgGroup, Args, ValueEnum};
use rift_compiler::set::{Entry, Set};
use rift_english::render::ReadsAs;
use rift_syntax::{Diagnostic, name_key};
use serde::Serialize;

use crate::fix::{self, Change, Fixed, Level};
use crate::report::{self, DiagnosticJson, counted};
use crate::watch::watch;
use crate::{Context, Failure, Inputs, Outcome, Status};

/// Say what is wrong with each card
#[derive(Args)]
#[command(group = ArgGroup::new("repairs").multiple(true))]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,
    /// Only the cards whose name contains this
    #[arg(long, short, visible_alias = "name", value_name = "TEXT")]
    filter: Option<String>,
    /// Apply the repairs that are safe, in place, and show each change
    #[arg(long, group = "repairs")]
    fix: bool,
    /// Show the changes that --fix would make, and write nothing
    #[arg(long, group = "repairs")]
    diff: bool,
    /// With --fix or --diff, also the repairs that are only the likeliest reading
    #[arg(long = "unsafe", requires = "repairs")]
    guesses: bool,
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    mechanics: Vec<rift_english::render::Definition>,
    diagnostics: Vec<DiagnosticJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repairs: Option<&'a [Change]>,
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
        if self.fix || self.diff {
            self.inputs.require_files(if self.diff { "--diff" } else { "--fix" })?;
        }
        if self.watch { watch(context, &self.inputs.all(), || self.once(context)) } else { self.once(context) }
    }

    fn once(&self, context: &Context) -> Outcome {
        let fixed = (self.fix || self.diff).then(|| self.fixed(context)).transpose()?;
        let (set, changes) = match fixed {
            Some(Fixed { set, changes, .. }) => (set, Some(changes)),
            None => (Set::new(&self.inputs.files_to_judge(context)?), None),
        };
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
                mechanics: rift_english::render::definitions(&set, |name, role| {
                    role == rift_syntax::Role::Checked && self.selects(Some(&name))
                }),
                diagnostics: diagnostics.iter().map(DiagnosticJson::from).collect(),
                repairs: changes.as_deref(),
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

    /// Repairs the files, or with `--diff` only copies of them, and shows the changes.
    fn fixed(&self, context: &Context) -> Result<Fixed, Failure> {
        let mut files = self.inputs.files_to_judge(context)?;
        files.extend(fix::definitions_beside(&self.inputs.checked(), &files));
        let level = if self.guesses { Level::Offered } else { Level::Safe };
        let fixed = Fixed::new(files, level, &|diagnostic| self.selects(diagnostic.card.as_deref()))?;
        if !self.diff {
            fixed.write()?;
        }
        if !matches!(self.format, CheckFormat::Json) {
            fixed.changes.iter().try_for_each(|change| context.say(&change.to_string()))?;
        }
        for (file, count) in fixed.counts() {
            let verb = if self.diff { "Would make" } else { "Made" };
            context.remark(&format!("{verb} {} in {file}.", counted(count, "repair")));
        }
        Ok(fixed)
    }
}

fn summary(cards: &[&Entry], diagnostics: &[Diagnostic]) -> String {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let compiled = cards.iter().filter(|card| card.card().is_some()).count();
    let (warnings, all) = (counted(diagnostics.len() - errors, "warning"), counted(cards.len(), "card"));
    let mut lines = vec![format!("{compiled} of {all} compiled: {}, {warnings}.", counted(errors, "error"))];
    let [safe, all] = [Level::Safe, Level::Offered].map(|it| diagnostics.iter().filter_map(|d| it.repair(d)).count());
    if safe > 0 {
        lines.push(format!("Add --fix to make {}.", counted(safe, "repair")));
    }
    if all > safe {
        let offered = counted(all - safe, "offered repair");
        lines.push(format!("Add --diff --unsafe to review {offered}, and --fix --unsafe to accept."));
    }
    if let Some(first) = diagnostics.first() {
        lines.push(format!("To learn more about a code, run `rift explain {}`.", first.code.id));
    }
    lines.join("\n")
}
