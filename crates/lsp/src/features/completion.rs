//! What can be typed next.

use rift_compiler::complete;
use rift_compiler::teach::{Completion, CompletionKind};
use serde_json::{Value, json};

use super::View;
use crate::position::{Range, TextEdit};

/// The list is asked for again at each key, so the rest appear as it narrows.
const MAX_ITEMS: usize = 100;

pub fn complete(view: &View<'_>, offset: usize) -> Value {
    let found = complete::complete(view.set, view.file, view.source, offset);
    let typed = view.source.span(offset - found.typed..offset);
    let item = |(rank, Completion { text, kind }): (usize, Completion)| {
        json!({
            "label": text.trim_end(),
            "kind": icon(kind),
            // The items are filtered and ranked already, and the editor must do neither again.
            "sortText": format!("{rank:03}"),
            "filterText": typed.text(),
            "textEdit": TextEdit { range: Range::of(&typed), new_text: text },
        })
    };
    let items: Vec<_> = found.items.into_iter().take(MAX_ITEMS).enumerate().map(item).collect();
    json!({ "isIncomplete": true, "items": items })
}

/// The protocol's `CompletionItemKind`.
fn icon(kind: CompletionKind) -> u8 {
    match kind {
        CompletionKind::Word => 1,
        CompletionKind::Field => 5,
        CompletionKind::Card => 7,
        CompletionKind::Keyword => 14,
        CompletionKind::Tag => 20,
        CompletionKind::Symbol => 24,
    }
}
