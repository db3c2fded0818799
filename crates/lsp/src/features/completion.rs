//! What can be typed next.

use gen_lsp_types::{CompletionItem, CompletionItemKind, CompletionList, TextEdit};
use rift_compiler::teach::{Completion, CompletionKind};
use rift_ide::language;
use rift_syntax::Span;

use super::View;
use crate::position::range_of;

/// The list is asked for again at each key, so the rest appear as it narrows.
const MAX_ITEMS: usize = 100;

pub fn complete(view: &View<'_>, offset: usize) -> CompletionList {
    let item = |(rank, (replaced, Completion { text, kind })): (usize, (Span, Completion))| CompletionItem {
        label: text.trim_end().to_owned(),
        kind: Some(icon(kind)),
        // The items are filtered and ranked already, and the editor must do neither again.
        sort_text: Some(format!("{rank:03}")),
        filter_text: Some(replaced.part(0..offset - replaced.range().start).text().to_owned()),
        text_edit: Some(TextEdit { range: range_of(&replaced), new_text: text }.into()),
        ..CompletionItem::default()
    };
    let items =
        language::complete(&view.document(), offset).into_iter().take(MAX_ITEMS).enumerate().map(item).collect();
    CompletionList { is_incomplete: true, items, ..CompletionList::default() }
}

fn icon(kind: CompletionKind) -> CompletionItemKind {
    match kind {
        CompletionKind::Word => CompletionItemKind::Text,
        CompletionKind::Field => CompletionItemKind::Field,
        CompletionKind::Card => CompletionItemKind::Class,
        CompletionKind::Keyword => CompletionItemKind::Keyword,
        CompletionKind::Tag => CompletionItemKind::EnumMember,
        CompletionKind::Symbol => CompletionItemKind::Operator,
    }
}
