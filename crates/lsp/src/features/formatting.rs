//! The layout of `rift fmt`.

use serde_json::{Value, json};

use super::View;
use crate::position::{Range, TextEdit};

/// Null for a document whose layout has mistakes, which its diagnostics already show.
pub fn edits(view: &View<'_>) -> Value {
    let Ok(new_text) = rift_syntax::format(view.source) else { return Value::Null };
    let whole = view.source.span(0..view.source.text().len());
    let edit = (new_text != whole.text()).then(|| TextEdit { range: Range::of(&whole), new_text });
    json!(Vec::from_iter(edit))
}
