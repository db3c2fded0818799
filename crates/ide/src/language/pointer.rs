//! What stands at a place in a document.

use rift_compiler::teach::{TermKind, terms};
use rift_compiler::text::Field;
use rift_syntax::{Definition, Key, Span, Test, Value, name_key, plain};

use super::{Named, View};

/// A place in one of a definition's two texts.
pub(super) struct InText<'a> {
    pub definition: &'a Definition,
    pub field: Field,
    pub value: &'a Value,
    /// A byte of the value.
    pub offset: usize,
}

pub(super) fn covers(span: &Span, offset: usize) -> bool {
    (span.range().start..=span.range().end).contains(&offset)
}

/// The names between quotation marks in a line of a test.
pub(crate) fn quoted(line: &Span) -> impl Iterator<Item = Span> {
    line.text().split(|letter| plain(letter) == '"').skip(1).step_by(2).map(|name| line.source().span_of(name))
}

impl<'a> View<'a> {
    /// The card, token or keyword that is named here, and the words that name it.
    pub(super) fn named_at(&self, offset: usize) -> Option<(Named<'a>, Span)> {
        if let Some(definition) = self.file.definitions.iter().find(|it| covers(it.name.whole(), offset)) {
            return Some((Named::of(definition, self.set)?, definition.name.whole().clone()));
        }
        let mut backs = self.file.definitions.iter().filter_map(|it| it.get(Key::Back));
        if let Some(back) = backs.find(|back| covers(back.whole(), offset)) {
            return Some((Named::Entry(self.set.face(back.text())?), back.whole().clone()));
        }
        if let Some(text) = self.text_at(offset) {
            return self.term_at(text.value, text.offset);
        }
        let line = self.test_at(offset)?.lines.iter().find(|line| covers(line, offset))?;
        match quoted(line).find(|name| covers(name, offset)) {
            Some(name) => Some((Named::Entry(self.set.entry(name.text())?), name)),
            None => self.term_at(&Value::new(line.clone()), offset - line.range().start),
        }
    }

    pub(super) fn test_at(&self, offset: usize) -> Option<&'a Test> {
        self.file.tests.iter().find(|test| covers(&test.span, offset))
    }

    pub(super) fn text_at(&self, offset: usize) -> Option<InText<'a>> {
        let definition = self.file.definitions.iter().find(|definition| covers(&definition.span, offset))?;
        [(Key::Text, Field::Text), (Key::While, Field::Text), (Key::Effect, Field::Effect)].into_iter().find_map(
            |(key, field)| {
                let value = definition.get(key)?;
                Some(InText { definition, field, value, offset: value.offset_at(offset)? })
            },
        )
    }

    fn term_at(&self, value: &Value, offset: usize) -> Option<(Named<'a>, Span)> {
        let term = terms(value.text(), self.set.vocabulary()).into_iter().find(|term| term.span.contains(&offset))?;
        let named = match term.kind {
            TermKind::Token(name) => Named::Entry(self.set.token(&name)?),
            TermKind::OwnAction(verb) => Named::Action(self.set.action(verb)?),
            TermKind::Mark(name) => Named::Mark(self.set.mark(name)?),
            TermKind::Keyword(name) => {
                Named::Keyword(self.set.keywords().iter().rfind(|keyword| name_key(&keyword.name) == name_key(&name))?)
            }
            _ => return None,
        };
        Some((named, value.span(term.span)))
    }
}
