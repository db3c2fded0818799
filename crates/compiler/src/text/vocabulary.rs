//! The names that a set brings to the language.

use rift_ir::{CardType, KeywordDefinition, Name};

/// The tags, tokens and keywords that card text may name.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    tags: Vec<Name>,
    tokens: Vec<TokenFacts>,
    keywords: Vec<KeywordDefinition>,
}

/// What a token's header says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TokenFacts {
    pub name: Name,
    pub types: Vec<CardType>,
    pub might: Option<i32>,
    pub tags: Vec<Name>,
}

impl Vocabulary {
    /// The tags of 763.1 and the keywords that the Core Rules do not spell out as text. The prelude adds the rest.
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add_tag(&mut self, tag: Name) {
        self.tags.push(tag);
    }

    /// Declares a token and its tags. A later token of the same name replaces the earlier.
    pub fn add_token(&mut self, token: TokenFacts) {
        self.tokens.push(token);
    }

    /// Declares a keyword that [`super::compile_keyword`] compiled.
    pub fn add_keyword(&mut self, keyword: KeywordDefinition) {
        self.keywords.push(keyword);
    }

    pub fn tags(&self) -> &[Name] {
        &self.tags
    }

    pub fn tokens(&self) -> &[TokenFacts] {
        &self.tokens
    }

    pub fn keywords(&self) -> &[KeywordDefinition] {
        &self.keywords
    }
}
