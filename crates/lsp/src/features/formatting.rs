//! The layout of `rift fmt`.

use gen_lsp_types::TextEdit;

use super::View;
use crate::position::range_of;

/// None for a document whose layout has mistakes, which its diagnostics already show.
pub fn edits(view: &View<'_>) -> Option<Vec<TextEdit>> {
    let new_text = rift_syntax::format(view.source).ok()?;
    let whole = view.source.span(0..view.source.text().len());
    let edit = (new_text != whole.text()).then(|| TextEdit { range: range_of(&whole), new_text });
    Some(Vec::from_iter(edit))
}
