//! Errors and warnings, as they are typed.

use std::collections::BTreeMap;

use gen_lsp_types::{self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, Uri};
use rift_syntax::{Diagnostic, Label, Severity};

use crate::workspace::Workspace;
use crate::workspaces::Workspaces;

/// The diagnostics of each file, as the set that speaks for it sees them.
pub fn by_file(workspaces: &Workspaces) -> BTreeMap<Uri, Vec<lsp::Diagnostic>> {
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for (index, workspace) in workspaces.all.iter().enumerate() {
        let own = workspace.diagnostics().iter().filter(|it| workspaces.home(it.label.span.file()) == index);
        for (uri, diagnostic) in own.filter_map(|diagnostic| converted(workspace, diagnostic)) {
            files.entry(uri).or_default().push(diagnostic);
        }
    }
    files
}

pub fn converted(workspace: &Workspace, diagnostic: &Diagnostic) -> Option<(Uri, lsp::Diagnostic)> {
    let related = |label: &Label| {
        Some(DiagnosticRelatedInformation { location: workspace.locate(&label.span)?, message: label.message.clone() })
    };
    let is_error = diagnostic.severity() == Severity::Error;
    let location = workspace.locate(&diagnostic.label.span)?;
    let converted = lsp::Diagnostic {
        range: location.range,
        severity: Some(if is_error { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning }),
        code: Some(diagnostic.code.id.into()),
        source: Some("rift".into()),
        message: message(diagnostic).into(),
        related_information: Some(diagnostic.related.iter().filter_map(related).collect()),
        ..lsp::Diagnostic::default()
    };
    Some((location.uri, converted))
}

/// All that a terminal would show around the source, a line each.
fn message(diagnostic: &Diagnostic) -> String {
    let mut lines = vec![diagnostic.message.clone()];
    lines.extend(Some(diagnostic.label.message.clone()).filter(|label| !label.is_empty()));
    lines.extend(diagnostic.help.iter().map(|help| format!("Help: {help}")));
    lines.extend(diagnostic.notes.iter().map(|note| format!("Note: {note}")));
    lines.extend(diagnostic.rule.map(|rule| format!("See rule {rule}")));
    lines.join("\n")
}
