//! The names that one text can use.

use rift_ir::{Name, ParameterType};
use rift_syntax::text::{MarkField, NameClass, Names};

use super::Vocabulary;

#[derive(Clone, Copy)]
pub struct NamesInScope<'a> {
    pub vocabulary: &'a Vocabulary,
    own: Option<Name>,
    /// What a champion's name says before its comma.
    pub short_name: Option<Name>,
    parameter: Option<ParameterType>,
    field: MarkField,
}

impl<'a> NamesInScope<'a> {
    pub fn of_card(name: &str, vocabulary: &'a Vocabulary) -> Self {
        let short_name = name.split_once(", ").map(|(short, _)| short.into());
        Self { vocabulary, own: Some(name.into()), short_name, parameter: None, field: MarkField::default() }
    }

    pub fn of_keyword(parameter: Option<ParameterType>, vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, own: None, short_name: None, parameter, field: MarkField::default() }
    }

    pub fn of_mark(field: MarkField, vocabulary: &'a Vocabulary) -> Self {
        Self { field, ..Self::of_keyword(None, vocabulary) }
    }
}

impl Names for NamesInScope<'_> {
    fn starting_with(&self, letter: char) -> Vec<(Name, NameClass)> {
        let starts = |name: &Name| name.chars().next().is_some_and(|first| first.eq_ignore_ascii_case(&letter));
        let own = self.own.into_iter().chain(self.short_name).filter(starts).map(|name| (name, NameClass::Own));
        self.vocabulary.starting_with(letter).chain(own).collect()
    }

    fn field(&self) -> MarkField {
        self.field
    }

    fn parameter(&self) -> Option<ParameterType> {
        self.parameter
    }
}
