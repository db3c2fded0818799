//! Repairs, as quick fixes.

use rift_syntax::{Diagnostic, Repair, Safety};
use serde_json::{Value, json};

use super::{View, diagnostics};
use crate::position::{Range, TextEdit};

pub const KIND: &str = "quickfix";

pub fn actions(view: &View<'_>, selection: Range) -> Value {
    let action = |diagnostic: &Diagnostic| {
        let repair = diagnostic.repair.as_ref().filter(|repair| repair.span.file() == &**view.source.name())?;
        let edit = TextEdit { range: Range::of(&repair.span), new_text: repair.replacement.clone() };
        (selection.touches(edit.range) || selection.touches(Range::of(&diagnostic.label.span))).then(|| {
            json!({
                "title": title(repair),
                "kind": KIND,
                "isPreferred": repair.safety == Safety::Safe,
                "diagnostics": Vec::from_iter(diagnostics::converted(view.workspace, diagnostic)),
                "edit": { "changes": { view.workspace.uri(repair.span.file()): [edit] } },
            })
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
