//! The list of a set's cards.

use rift_compiler::set::{Entry, Mark, Mechanic};
use rift_ir::Name;
use rift_syntax::{Diagnostic, Key, Kind, Role};
use serde::Serialize;
use ts_rs::TS;

use crate::{Project, Refusal};

#[derive(Serialize, TS)]
pub(crate) struct Overview {
    name: String,
    revision: u64,
    entries: Vec<Listed>,
    others: Vec<Named>,
    faults: Vec<String>,
}

#[derive(Serialize, TS)]
struct Named {
    kind: &'static str,
    #[ts(as = "String")]
    name: Name,
    r#type: String,
}

#[derive(Serialize, TS)]
struct Listed {
    #[serde(flatten)]
    named: Named,
    domains: Vec<&'static str>,
    energy: Option<u32>,
    text: String,
    errors: usize,
    warnings: usize,
}

pub(crate) fn overview(project: &Project) -> Result<Overview, Refusal> {
    let set = project.set();
    let (own, others): (Vec<_>, _) = set.entries().partition(|it| it.role() == Role::Checked);
    let keywords = set.keywords().iter().filter(|keyword| keyword.role == Role::Checked);
    let mut entries: Vec<_> = own.into_iter().map(Listed::card).chain(keywords.map(Listed::mechanic)).collect();
    entries.extend(set.actions().iter().filter(|action| action.role == Role::Checked).map(Listed::mechanic));
    entries.extend(set.marks().iter().filter(|mark| mark.role == Role::Checked).map(Listed::mark));
    entries.sort_by_cached_key(|entry| entry.named.name.to_lowercase());

    let loose = set.diagnostics().into_iter().filter(|fault| fault.is_error() && fault.card.is_none());
    let loose = loose.chain(set.partial_downloads().iter().cloned());
    let faults = loose.map(|fault| format!("{}: {}", fault.label.span.address(), fault.message));
    let others = others.into_iter().map(Named::card).collect();
    Ok(Overview {
        name: project.name().to_owned(),
        revision: project.revision(),
        entries,
        others,
        faults: project.faults().iter().cloned().chain(faults).collect(),
    })
}

impl Named {
    fn card(entry: &Entry) -> Self {
        Self { kind: entry.definition().kind.word(), name: entry.name(), r#type: entry.header().type_line() }
    }
}

impl Listed {
    fn card(entry: &Entry) -> Self {
        let (header, definition) = (entry.header(), entry.definition());
        Self {
            domains: header.domains.iter().map(|domain| domain.word()).collect(),
            energy: header.cost.as_ref().map(|cost| cost.energy),
            text: [Key::Tags, Key::Text, Key::Effect, Key::Printed].map(|key| definition.text(key)).join(" "),
            ..Self::plain(Named::card(entry), entry.diagnostics())
        }
    }

    fn mechanic<T>(Mechanic { name, definition, diagnostics, .. }: &Mechanic<T>) -> Self {
        let r#type = if definition.kind == Kind::Action { "Action" } else { "Keyword" }.to_owned();
        let named = Named { kind: definition.kind.word(), name: *name, r#type };
        Self { text: definition.text(Key::Text).to_owned(), ..Self::plain(named, diagnostics) }
    }

    fn mark(mark: &Mark) -> Self {
        let kind = mark.definition.kind;
        let r#type = if kind == Kind::Counter { "Counter" } else { "Status" }.to_owned();
        Self {
            text: mark.summary(),
            ..Self::plain(Named { kind: kind.word(), name: mark.name, r#type }, &mark.diagnostics)
        }
    }

    fn plain(named: Named, diagnostics: &[Diagnostic]) -> Self {
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let warnings = diagnostics.len() - errors;
        Self { named, domains: Vec::new(), energy: None, text: String::new(), errors, warnings }
    }
}
