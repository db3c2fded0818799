//! What stands at a place in a document.

use rift_compiler::set::{Action, Entry, Keyword, Mark};
use rift_compiler::teach::{TermKind, terms};
use rift_compiler::text::Field;
use rift_syntax::{Definition, Key, Kind, Span, Test, Value, name_key, plain};

use super::View;

/// Something with a definition.
pub enum Named<'a> {
    /// A card or a token.
    Entry(&'a Entry),
    Keyword(&'a Keyword),
    Mark(&'a Mark),
    Action(&'a Action),
}

/// A place in one of a definition's two texts.
pub struct InText<'a> {
    pub definition: &'a Definition,
    pub field: Field,
    pub value: &'a Value,
    /// A byte of the value.
    pub offset: usize,
}

pub fn covers(span: &Span, offset: usize) -> bool {
    (span.range().start..=span.range().end).contains(&offset)
}

/// The names between quotation marks in a line of a test.
pub fn quoted(line: &Span) -> impl Iterator<Item = Span> {
    line.text().split(|letter| plain(letter) == '"').skip(1).step_by(2).map(|name| line.source().span_of(name))
}

impl<'a> View<'a> {
    /// The card, token or keyword that is named here, and the words that name it.
    pub fn named_at(&self, offset: usize) -> Option<(Named<'a>, Span)> {
        if let Some(definition) = self.file.definitions.iter().find(|it| covers(it.name.whole(), offset)) {
            return Some((self.defined_by(definition)?, definition.name.whole().clone()));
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

    pub fn test_at(&self, offset: usize) -> Option<&'a Test> {
        self.file.tests.iter().find(|test| covers(&test.span, offset))
    }

    pub fn text_at(&self, offset: usize) -> Option<InText<'a>> {
        let definition = self.file.definitions.iter().find(|definition| covers(&definition.span, offset))?;
        [(Key::Text, Field::Text), (Key::While, Field::Text), (Key::Effect, Field::Effect)].into_iter().find_map(
            |(key, field)| {
                let value = definition.get(key)?;
                Some(InText { definition, field, value, offset: value.offset_at(offset)? })
            },
        )
    }

    /// What the set made of a definition, unless another of the same name replaced it.
    pub fn defined_by(&self, definition: &Definition) -> Option<Named<'a>> {
        let is_it = |other: &Definition| other.span.contains(&definition.span);

        match definition.kind {
            Kind::Keyword => self.set.keywords().iter().find(|it| is_it(&it.definition)).map(Named::Keyword),
            Kind::Action => self.set.actions().iter().find(|it| is_it(&it.definition)).map(Named::Action),
            Kind::Counter | Kind::Status => self.set.marks().iter().find(|it| is_it(&it.definition)).map(Named::Mark),
            Kind::Tag => None,
            Kind::Card | Kind::Token | Kind::Face => {
                self.set.entries().find(|entry| is_it(entry.definition())).map(Named::Entry)
            }
        }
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
