//! Writes repairs back into the text of the file that a card came from.

use std::ops::Range;
use std::sync::Arc;

use rift_syntax::{Origin, Repair, Span, lines_of};

/// Whether the repair can be written to its file. One in a workbook or in HTML cannot.
pub fn can_repair(repair: &Repair) -> bool {
    edit(repair).is_some()
}

/// The file's text after these repairs, and how many were made. Of those that overlap only the first is made.
///
/// Returns `None` if `text` is no longer what the repairs were found in.
pub fn repair(text: &str, repairs: &[&Repair]) -> Option<(String, usize)> {
    let mut edits: Vec<_> = repairs.iter().copied().filter_map(edit).collect();
    edits.sort_by_key(|(span, _)| span.range().start);
    let source = edits.first().map(|(span, _)| Arc::clone(span.source()));
    if source.is_some_and(|source| source.text() != text) {
        return None;
    }
    let (mut result, mut done, mut count) = (String::new(), 0, 0);
    for (span, replacement) in edits {
        let Range { start, end } = span.range();
        if count == 0 || start > done {
            result.extend([text.get(done..start)?, &replacement]);
            (done, count) = (end, count + 1);
        }
    }
    Some((result + text.get(done..)?, count))
}

/// The bytes of the file that change, and what replaces them.
fn edit(repair: &Repair) -> Option<(Span, String)> {
    let value = || {
        let (whole, range) = (repair.span.field()?, repair.span.range());
        let text = whole.source().text();
        let edited =
            [text.get(whole.range().start..range.start)?, &repair.replacement, text.get(range.end..whole.range().end)?];
        Some(lines_of(&edited.concat()).collect::<Vec<_>>().join("\n"))
    };
    match repair.span.origin() {
        None => Some((repair.span.clone(), repair.replacement.clone())),
        Some(Origin::Json(raw)) => Some((raw.clone(), serde_json::to_string(&value()?).ok()?)),
        Some(Origin::Cell(_, Some(raw))) => Some((raw.clone(), cell(&value()?)?)),
        Some(Origin::Converted(_) | Origin::Cell(_, None)) => None,
    }
}

/// A quoted cell, unless a spreadsheet would take it for a formula.
fn cell(value: &str) -> Option<String> {
    (!value.starts_with(['=', '+', '-', '@'])).then(|| format!("\"{}\"", value.replace('"', "\"\"")))
}
