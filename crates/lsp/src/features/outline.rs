//! The blocks of a document.

use rift_syntax::{Key, Kind, Span};
use serde_json::{Value, json};

use super::View;
use crate::position::Range;

/// The protocol's `SymbolKind`.
#[derive(Clone, Copy)]
enum Icon {
    Class = 5,
    Method = 6,
    Constant = 14,
    Object = 19,
}

pub fn symbols(view: &View<'_>) -> Value {
    let definitions = view.file.definitions.iter().map(|definition| {
        let icon = match definition.kind {
            Kind::Card => Icon::Class,
            Kind::Token | Kind::Face => Icon::Object,
            Kind::Keyword | Kind::Tag => Icon::Constant,
        };
        let detail = if definition.kind == Kind::Card { definition.text(Key::Type) } else { definition.kind.word() };
        (&definition.span, definition.name.whole(), detail, icon)
    });
    let tests = view.file.tests.iter().map(|test| (&test.span, &test.name, "test", Icon::Method));
    let mut blocks: Vec<_> = definitions.chain(tests).collect();
    blocks.sort_by_key(|(span, ..)| span.range().start);
    let symbol = |(span, name, detail, icon): (&Span, &Span, &str, Icon)| {
        json!({
            "name": name.text(),
            "detail": detail,
            "kind": icon as u8,
            "range": Range::of(span),
            "selectionRange": Range::of(name),
        })
    };
    blocks.into_iter().map(symbol).collect()
}
