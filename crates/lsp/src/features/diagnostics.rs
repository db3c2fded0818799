//! Errors and warnings, as they are typed.

use std::collections::BTreeMap;

use rift_syntax::{Diagnostic, Label, Severity};
use serde_json::{Value, json};

use crate::workspace::Workspace;

/// Every diagnostic of the workspace, by the name of its file.
pub fn by_file(workspace: &Workspace) -> BTreeMap<String, Vec<Value>> {
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for diagnostic in workspace.diagnostics() {
        files.entry(diagnostic.label.span.file().to_owned()).or_default().extend(converted(workspace, diagnostic));
    }
    files.retain(|_, diagnostics| !diagnostics.is_empty());
    files
}

pub fn converted(workspace: &Workspace, diagnostic: &Diagnostic) -> Option<Value> {
    let related = |label: &Label| Some(json!({ "location": workspace.locate(&label.span)?, "message": label.message }));
    Some(json!({
        "range": workspace.locate(&diagnostic.label.span)?.range,
        "severity": if diagnostic.severity() == Severity::Error { 1 } else { 2 },
        "code": diagnostic.code.id,
        "source": "rift",
        "message": message(diagnostic),
        "relatedInformation": diagnostic.related.iter().filter_map(related).collect::<Vec<_>>(),
    }))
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
