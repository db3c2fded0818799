//! Colours, from what the words mean in this set.

use gen_lsp_types::{Position, SemanticToken, SemanticTokens};
use rift_ide::language;

use super::View;
use crate::position::position_of;

/// The protocol's standard names for [`language::Colour`]'s variants, in their order.
pub const LEGEND: [&str; 10] =
    ["keyword", "class", "property", "comment", "macro", "type", "number", "function", "variable", "string"];

pub fn tokens(view: &View<'_>) -> SemanticTokens {
    let (mut data, mut previous) = (Vec::new(), Position::default());
    for (span, colour) in language::colours(&view.document()) {
        // Not every editor can take a token of several lines.
        for piece in view.source.text()[span].split(['\n', '\r']).map(str::trim).filter(|piece| !piece.is_empty()) {
            let start = position_of(view.source, view.source.span_of(piece).range().start);
            let column = if start.line == previous.line { previous.character } else { 0 };
            data.push(SemanticToken {
                delta_line: start.line - previous.line,
                delta_start: start.character - column,
                length: piece.encode_utf16().count() as u32,
                token_type: colour as u32,
                token_modifiers_bitset: 0,
            });
            previous = start;
        }
    }
    SemanticTokens { result_id: None, data }
}
