//! Colours, from what the words mean in this set.

use std::ops::Range;

use rift_compiler::teach::{TermKind, terms};
use rift_syntax::{Key, Span, Value};
use serde::Serialize;
use ts_rs::TS;

use super::View;
use super::pointer::quoted;

#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Colour {
    /// The first word of a block or of a test's statement.
    Opening,
    Title,
    Field,
    Comment,
    Keyword,
    Tag,
    Symbol,
    Action,
    Pronoun,
    CardName,
}

/// Bytes of the document with their colours, in order. None overlaps another.
pub fn colours(view: &View<'_>) -> Vec<(Range<usize>, Colour)> {
    let (mut marks, mut covered) = (marks(view), 0);
    marks.sort_by_key(|(span, _)| span.start);
    marks.retain(|(span, _)| {
        let is_clear = span.start >= covered;
        covered = if is_clear { span.end } else { covered };
        is_clear
    });
    marks
}

fn marks(view: &View<'_>) -> Vec<(Range<usize>, Colour)> {
    let first_word = |span: &Span| span.part(0..span.text().find(char::is_whitespace).unwrap_or(usize::MAX)).range();
    let comments = view.source.text().split(['\n', '\r']).map(str::trim).filter(|line| line.starts_with('#'));
    let mut marks: Vec<_> = comments.map(|line| (view.source.span_of(line).range(), Colour::Comment)).collect();
    for definition in &view.file.definitions {
        marks.extend([
            (first_word(&definition.span), Colour::Opening),
            (definition.name.whole().range(), Colour::Title),
        ]);
        for field in &definition.fields {
            marks.push((field.key_span.range(), Colour::Field));
            match field.key {
                Key::Flavor => marks.push((field.value.whole().range(), Colour::Comment)),
                Key::Back => marks.push((field.value.whole().range(), Colour::Title)),
                Key::Id | Key::Art | Key::Allow | Key::Printed => {}
                _ => marks.extend(in_value(view, &field.value)),
            }
        }
    }
    for test in &view.file.tests {
        marks.extend([(first_word(&test.span), Colour::Opening), (test.name.range(), Colour::Title)]);
        for line in &test.lines {
            marks.push((first_word(line), Colour::Opening));
            marks.extend(quoted(line).map(|name| (name.range(), Colour::CardName)));
            marks.extend(in_value(view, &Value::new(line.clone())));
        }
    }
    marks
}

fn in_value(view: &View<'_>, value: &Value) -> Vec<(Range<usize>, Colour)> {
    let colour = |kind| match kind {
        TermKind::Keyword(_) | TermKind::Mark(_) => Colour::Keyword,
        TermKind::Token(_) | TermKind::Tag => Colour::Tag,
        TermKind::Symbol => Colour::Symbol,
        TermKind::Action | TermKind::OwnAction(_) => Colour::Action,
        TermKind::Pronoun => Colour::Pronoun,
        TermKind::Reminder => Colour::Comment,
    };
    let terms = terms(value.text(), view.set.vocabulary());
    terms.into_iter().map(|term| (value.span(term.span).range(), colour(term.kind))).collect()
}
