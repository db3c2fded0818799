//! Repairs, as quick fixes.

use gen_lsp_types::{CodeAction, CodeActionKind, Range, TextEdit, WorkspaceEdit};
use rift_syntax::{Diagnostic, Repair, Safety};

use super::{View, diagnostics};
use crate::position::range_of;

/// `only` are the kinds of action that the editor wants, if it says. It asks for others when it saves.
pub fn actions(view: &View<'_>, selection: Range, only: Option<&[CodeActionKind]>) -> Vec<CodeAction> {
    let is_ours = |kind: &CodeActionKind| matches!(kind, CodeActionKind::QuickFix | CodeActionKind::Empty);
    if only.is_some_and(|kinds| !kinds.iter().any(is_ours)) {
        return Vec::new();
    }
    let is_selected = |range: Range| selection.start <= range.end && range.start <= selection.end;
    let action = |diagnostic: &Diagnostic| {
        let repair = diagnostic.repair.as_ref().filter(|repair| repair.span.file() == &**view.source.name())?;
        let edit = TextEdit { range: range_of(&repair.span), new_text: repair.replacement.clone() };
        let uri = view.workspace.uri(repair.span.file())?;
        (is_selected(edit.range) || is_selected(range_of(&diagnostic.label.span))).then(|| CodeAction {
            title: title(repair),
            kind: Some(CodeActionKind::QuickFix),
            is_preferred: Some(repair.safety == Safety::Safe),
            diagnostics: diagnostics::converted(view.workspace, diagnostic).map(|(_, converted)| vec![converted]),
            edit: Some(WorkspaceEdit { changes: Some([(uri, vec![edit])].into()), ..WorkspaceEdit::default() }),
            ..CodeAction::default()
        })
    };
    view.workspace.diagnostics().iter().filter_map(action).collect()
}

fn title(repair: &Repair) -> String {
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    match (one_line(repair.span.text()).as_str(), one_line(&repair.replacement).as_str()) {
        ("", "") => "Mend the layout".to_owned(),
        ("", new) => format!("Add \"{new}\""),
        (old, "") => format!("Remove \"{old}\""),
        (old, new) => format!("Change \"{old}\" to \"{new}\""),
    }
}
