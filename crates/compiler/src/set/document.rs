//! A set's IR as one document.

use std::collections::HashSet;

use rift_ir::{Ability, Card, Document, Effect, Name, Next, Node, Walk};
use rift_syntax::Role;

use super::{Entry, Set};
use crate::text::{TokenFacts, Vocabulary};

impl Set {
    /// The checked cards that compile. It stands alone, as [`Self::document_of`] does.
    pub fn document(&self) -> Document {
        self.document_of(self.checked())
    }

    /// Those of these cards that compile, with the tokens and keywords that the files define and those of the prelude
    /// that they use.
    pub fn document_of<'a>(&self, cards: impl IntoIterator<Item = &'a Entry>) -> Document {
        let mut document = Document {
            format: rift_ir::FORMAT,
            rules: rift_ir::RULES_VERSION.into(),
            cards: cards.into_iter().filter_map(Entry::card).cloned().collect(),
            tokens: self.tokens_where(|token| token.role() != Role::Prelude),
            keywords: self
                .keywords
                .iter()
                .filter(|k| k.role != Role::Prelude)
                .filter_map(|k| k.compiled.clone())
                .collect(),
            marks: self.compiled_marks(),
            actions: self.vocabulary.actions().to_vec(),
        };
        loop {
            let made: HashSet<_> = tokens_made(&document).into_iter().collect();
            let tokens = self.tokens_where(|token| token.role() != Role::Prelude || made.contains(&token.name()));
            if tokens.len() == std::mem::replace(&mut document.tokens, tokens.clone()).len() {
                break;
            }
        }
        let used = keywords_used(&document);
        let needed =
            self.keywords.iter().filter(|keyword| keyword.role != Role::Prelude || used.contains(&keyword.name));
        document.keywords = needed.filter_map(|keyword| keyword.compiled.clone()).collect();
        document
    }

    /// Everything that compiles, whatever its role, except names that are defined twice.
    pub fn library(&self) -> Document {
        let is_meant = |card: &&Entry| self.card(&card.name()).is_some_and(|meant| std::ptr::eq(meant, *card));
        Document {
            format: rift_ir::FORMAT,
            rules: rift_ir::RULES_VERSION.into(),
            cards: self.cards.iter().filter(is_meant).filter_map(Entry::card).cloned().collect(),
            tokens: self.tokens_where(|_| true),
            keywords: self.keywords.iter().filter_map(|keyword| keyword.compiled.clone()).collect(),
            marks: self.compiled_marks(),
            actions: self.vocabulary.actions().to_vec(),
        }
    }

    /// The counters and statuses that compile. A status can apply without any card naming it, so a game needs them all.
    pub fn compiled_marks(&self) -> Vec<rift_ir::MarkDefinition> {
        self.marks.iter().filter_map(|mark| mark.compiled.clone()).collect()
    }

    fn tokens_where(&self, wanted: impl Fn(&Entry) -> bool) -> Vec<Card> {
        self.tokens.iter().filter(|token| wanted(token)).filter_map(Entry::card).cloned().collect()
    }
}

/// The words that a document's cards were compiled with, as far as the document shows them.
pub fn vocabulary_of(document: &Document) -> Vocabulary {
    let mut vocabulary = Set::new(&[]).vocabulary().clone();
    let mut known: HashSet<_> = vocabulary.tags().iter().copied().collect();
    for tag in document.cards.iter().chain(&document.tokens).flat_map(Card::faces).flat_map(|card| &card.tags) {
        if known.insert(*tag) {
            vocabulary.add_tag(*tag);
        }
    }
    for Card { name, types, might, tags, abilities, .. } in &document.tokens {
        vocabulary.add_token(TokenFacts {
            name: *name,
            types: types.clone(),
            might: *might,
            tags: tags.clone(),
            abilities: abilities.clone(),
        });
    }
    document.marks.iter().for_each(|mark| vocabulary.add_mark(mark.clone()));
    for keyword in &document.keywords {
        if !vocabulary.keywords().contains(keyword) {
            vocabulary.add_keyword(keyword.clone());
        }
    }
    for action in &document.actions {
        vocabulary.add_verb(action.verb, action.takes(), &action.forms);
        vocabulary.add_action(action.clone());
    }
    vocabulary
}

/// The names of the tokens that this part of the IR makes.
pub fn tokens_made(part: &impl Walk) -> Vec<Name> {
    let mut names = Vec::new();
    part.walk(&mut |node| {
        if let Node::Effect(
            Effect::PlayToken { token, .. } | Effect::Create { token, .. } | Effect::Replace { token: Some(token), .. },
        ) = node
            && !names.contains(token)
        {
            names.push(*token);
        }
        Next::Descend
    });
    names
}

fn keywords_used(document: &Document) -> HashSet<Name> {
    let mut names = HashSet::new();
    document.walk(&mut |node| {
        if let Node::Ability(Ability::Keyword { name, .. }) | Node::Filter(rift_ir::Filter::Keyword { name }) = node {
            names.insert(*name);
        }
        Next::Descend
    });
    names
}
