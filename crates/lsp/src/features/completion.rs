//! What can be typed next.

use gen_lsp_types::{CompletionItem, CompletionItemKind, CompletionList, TextEdit};
use rift_compiler::complete;
use rift_compiler::teach::{Completion, CompletionKind};

use super::View;
use crate::position::range_of;

/// The list is asked for again at each key, so the rest appear as it narrows.
const MAX_ITEMS: usize = 100;

pub fn complete(view: &View<'_>, offset: usize) -> CompletionList {
    let found = complete::complete(view.set, view.file, view.source, offset);
    let typed = view.source.span(offset - found.typed..offset);
    let item = |(rank, Completion { text, kind }): (usize, Completion)| CompletionItem {
        label: text.trim_end().to_owned(),
        kind: Some(icon(kind)),
        // The items are filtered and ranked already, and the editor must do neither again.
        sort_text: Some(format!("{rank:03}")),
        filter_text: Some(typed.text().to_owned()),
        text_edit: Some(TextEdit { range: range_of(&typed), new_text: text }.into()),
        ..CompletionItem::default()
    };
    let items = found.items.into_iter().take(MAX_ITEMS).enumerate().map(item).collect();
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
