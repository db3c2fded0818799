//! The blocks of a document.

use gen_lsp_types::{DocumentSymbol, SymbolKind};
use rift_syntax::{Key, Kind, Span};

use super::View;
use crate::position::range_of;

pub fn symbols(view: &View<'_>) -> Vec<DocumentSymbol> {
    let definitions = view.file.definitions.iter().map(|definition| {
        let icon = match definition.kind {
            Kind::Card => SymbolKind::Class,
            Kind::Token | Kind::Face => SymbolKind::Object,
            Kind::Keyword | Kind::Action | Kind::Counter | Kind::Status | Kind::Tag => SymbolKind::Constant,
        };
        let detail = if definition.kind == Kind::Card { definition.text(Key::Type) } else { definition.kind.word() };
        (&definition.span, definition.name.whole(), detail, icon)
    });
    let tests = view.file.tests.iter().map(|test| (&test.span, &test.name, "test", SymbolKind::Method));
    let mut blocks: Vec<_> = definitions.chain(tests).collect();
    blocks.sort_by_key(|(span, ..)| span.range().start);
    let symbol = |(span, name, detail, icon): (&Span, &Span, &str, SymbolKind)| {
        let (words, detail) = (name.text().to_owned(), Some(detail.to_owned()));
        DocumentSymbol::new(words, detail, icon, None, None, range_of(span), range_of(name), None)
    };
    blocks.into_iter().map(symbol).collect()
}
