//! The list of a set's parts.

use rift_compiler::set::{Entry, Set, cost_symbols};
use rift_ir::Name;
use rift_scenario::Script;
use rift_syntax::{Diagnostic, Key, Role};
use serde::Serialize;
use ts_rs::TS;

use crate::Project;
use crate::language::Named;
use crate::part::Part;

#[derive(Serialize, TS)]
pub(crate) struct Overview {
    /// The same whenever this set is opened.
    id: String,
    name: String,
    revision: u64,
    entries: Vec<Listed>,
    /// The cards and tokens that the set builds on.
    others: Vec<Other>,
    /// Files that cannot be read, and errors that lie in no part.
    faults: Vec<String>,
    /// Those of the faults that keep a whole file from being used.
    unreadable: Vec<String>,
    /// Warnings that lie in no part.
    notices: Vec<String>,
    /// The files that can be turned into `.rift` files.
    convertible: Vec<String>,
    undo: Option<String>,
    redo: Option<String>,
}

#[derive(Serialize, TS)]
struct Other {
    kind: &'static str,
    #[ts(as = "String")]
    name: Name,
    r#type: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Listed {
    key: String,
    kind: &'static str,
    name: String,
    r#type: String,
    file: String,
    /// Or its row.
    line: usize,
    domains: Vec<&'static str>,
    energy: Option<u32>,
    cost: String,
    might: Option<i32>,
    tags: Vec<String>,
    text: String,
    errors: usize,
    warnings: usize,
    read_only: bool,
}

pub(crate) fn overview(project: &Project) -> Overview {
    let (set, parts) = (project.set(), project.parts());
    let mut entries: Vec<_> = parts.iter().map(|part| Listed::new(part, set)).collect();
    entries.sort_by_cached_key(|entry| entry.name.to_lowercase());

    let own = project.files().iter().filter(|(role, _)| *role == Role::Checked).flat_map(|(_, file)| &file.diagnostics);
    let loose =
        own.filter(|fault| !parts.iter().any(|part| part.holds(&fault.label.span))).chain(set.partial_downloads());
    let of_others = set.entries().filter(|entry| entry.role() == Role::Reference).flat_map(Entry::header_diagnostics);
    let twice = of_others.filter(|fault| fault.code == &rift_syntax::codes::DEFINED_TWICE);
    let (errors, warnings): (Vec<_>, Vec<_>) = loose.chain(twice).partition(|fault| fault.is_error());
    let said = |fault: &Diagnostic| {
        let help = fault.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
        format!("{}: {}{help}", fault.label.span.address(), fault.message)
    };

    let own_files = project.files().iter().filter(|(role, _)| *role == Role::Checked);
    let passed_over = own_files.flat_map(|(_, file)| &file.passed_over);
    let passed_over = passed_over.map(|name| format!("{name} is passed over, since rift finds no cards in it"));

    let mut convertible: Vec<_> =
        parts.iter().filter(|part| part.is_data()).map(|part| part.file().to_owned()).collect();
    convertible.dedup();
    let other =
        |it: &Entry| Other { kind: it.definition().kind.word(), name: it.name(), r#type: it.header().type_line() };
    let [undo, redo] = project.history.titles();
    Overview {
        id: project.id().to_owned(),
        name: project.name().to_owned(),
        revision: project.revision(),
        entries,
        others: set.entries().filter(|entry| entry.role() != Role::Checked).map(other).collect(),
        faults: project.faults().iter().cloned().chain(errors.into_iter().map(said)).collect(),
        unreadable: project.faults().to_vec(),
        notices: warnings.into_iter().map(said).chain(passed_over).collect(),
        convertible,
        undo,
        redo,
    }
}

impl Listed {
    fn new(part: &Part, set: &Set) -> Self {
        let named = part.named(set);
        let header = named.and_then(Named::entry).map(Entry::header);
        let cost = header.and_then(|header| header.cost.as_ref());
        let field = |key| part.definition.as_ref().map_or("", |definition| definition.text(key));
        let of_layout = || part.definition.iter().flat_map(|it| it.diagnostics.clone()).collect();
        let mut diagnostics = named.map_or_else(of_layout, Named::early_diagnostics);
        diagnostics.extend(part.faults.iter().cloned());
        diagnostics.extend(part.tests.iter().filter_map(|test| Script::of(test).err()).flatten());
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let texts = [Key::Text, Key::Effect, Key::Printed].map(field);
        Self {
            key: part.key.clone(),
            kind: part.kind,
            name: part.name.clone(),
            r#type: header.map_or_else(|| part.kind[..1].to_uppercase() + &part.kind[1..], |header| header.type_line()),
            file: part.file().to_owned(),
            line: part.span.place().numbers().0,
            domains: header.iter().flat_map(|header| &header.domains).map(|domain| domain.word()).collect(),
            energy: cost.map(|cost| cost.energy),
            cost: cost.map_or_else(|| field(Key::Cost).to_owned(), cost_symbols),
            might: header.and_then(|header| header.might),
            tags: header.iter().flat_map(|header| &header.tags).map(Name::to_string).collect(),
            text: match named {
                Some(Named::Mark(mark)) => mark.summary(),
                _ => texts.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n"),
            },
            errors,
            warnings: diagnostics.len() - errors,
            read_only: part.is_read_only(),
        }
    }
}
