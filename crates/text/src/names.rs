//! The names that one text can use.

use rift_ir::{Name, Parameters};
use rift_syntax::text::{MarkField, NameClass, Names, OwnForm};

use super::Vocabulary;

#[derive(Clone, Copy)]
pub struct NamesInScope<'a> {
    pub vocabulary: &'a Vocabulary,
    own: Option<Name>,
    /// What a champion's name says before its comma.
    pub short_name: Option<Name>,
    parameters: Parameters,
    field: MarkField,
    /// The keyword that the text defines, which it can name.
    pub keyword: Option<Name>,
}

impl<'a> NamesInScope<'a> {
    pub fn of_card(name: &str, vocabulary: &'a Vocabulary) -> Self {
        let short_name = name.split_once(", ").map(|(short, _)| short.into());
        Self { own: Some(name.into()), short_name, ..Self::of_definition(Parameters::default(), vocabulary) }
    }

    pub fn of_definition(parameters: Parameters, vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, own: None, short_name: None, parameters, field: MarkField::default(), keyword: None }
    }

    pub fn of_keyword(keyword: &crate::KeywordText<'_>, vocabulary: &'a Vocabulary) -> Self {
        Self { keyword: Some(keyword.name), ..Self::of_definition(keyword.parameters, vocabulary) }
    }

    pub fn of_mark(field: MarkField, vocabulary: &'a Vocabulary) -> Self {
        Self { field, ..Self::of_definition(Parameters::default(), vocabulary) }
    }
}

impl Names for NamesInScope<'_> {
    fn starting_with(&self, letter: char) -> Vec<(Name, NameClass)> {
        let starts = |name: &Name| name.chars().next().is_some_and(|first| first.eq_ignore_ascii_case(&letter));
        let own = self.own.into_iter().chain(self.short_name).filter(starts).map(|name| (name, NameClass::Own));
        let keyword = self.keyword.filter(starts).map(|name| (name, NameClass::Keyword(self.parameters)));
        self.vocabulary.starting_with(letter).chain(keyword).chain(own).collect()
    }

    fn field(&self) -> MarkField {
        self.field
    }

    fn verbs(&self) -> &[OwnForm] {
        self.vocabulary.verbs()
    }

    fn parameters(&self) -> Parameters {
        self.parameters
    }
}
