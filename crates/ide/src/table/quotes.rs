//! The cards' own words for the parts of them that a game points at.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ptr;

use rift_compiler::text::Vocabulary;
use rift_engine::Index;
use rift_english::render::Passage;
use rift_ir::{Ability, Card, Choice, Cost, Effect, KeywordRule, Name, Node};

use super::text::capitalized;

/// A part of a card of the library, which is known by its address.
#[derive(Clone, Copy)]
pub(super) enum Part<'l> {
    Ability(&'l Ability),
    Effect(&'l Effect),
    Choice(&'l Choice),
    Cost(&'l Cost),
}

#[derive(Clone)]
pub(super) struct Quotes<'l> {
    index: &'l Index<'l>,
    vocabulary: &'l Vocabulary,
    found: RefCell<HashMap<(u8, usize), Passage>>,
}

impl<'l> Quotes<'l> {
    pub fn new(index: &'l Index<'l>, vocabulary: &'l Vocabulary) -> Self {
        Self { index, vocabulary, found: RefCell::default() }
    }

    pub fn passage(&self, part: Part<'l>) -> Passage {
        let find = || {
            let mut faces = self.index.cards().chain(self.index.tokens()).flat_map(|(_, card)| Card::faces(card));
            let passage = faces.find_map(|card| Passage::of(card, self.vocabulary, |node| part.is(node)));
            passage.map(|it| Passage { ability: it.ability.as_deref().map(sentence), ..it }).unwrap_or_default()
        };
        self.found.borrow_mut().entry(part.key()).or_insert_with(find).clone()
    }

    pub fn rule_of(&self, keyword: Name) -> Option<KeywordRule> {
        self.vocabulary.rule_of(keyword)
    }

    pub fn ability(&self, ability: Option<&'l Ability>) -> Option<String> {
        self.passage(Part::Ability(ability?)).ability
    }

    pub fn instruction(&self, effect: &'l Effect) -> Option<String> {
        let passage = self.passage(Part::Effect(effect));
        passage.instruction.or(passage.ability)
    }
}

fn sentence(words: &str) -> String {
    capitalized(words) + if words.trim_end_matches('"').ends_with('.') { "" } else { "." }
}

impl Part<'_> {
    fn is(self, node: Node<'_>) -> bool {
        match (self, node) {
            (Self::Ability(wanted), Node::Ability(it)) => ptr::eq(wanted, it),
            (Self::Effect(wanted), Node::Effect(it)) => ptr::eq(wanted, it),
            (Self::Choice(wanted), Node::Choice(it)) => ptr::eq(wanted, it),
            (Self::Cost(wanted), _) => node.cost().is_some_and(|it| ptr::eq(wanted, it)),
            _ => false,
        }
    }

    fn key(self) -> (u8, usize) {
        match self {
            Self::Ability(it) => (0, ptr::from_ref(it).addr()),
            Self::Effect(it) => (1, ptr::from_ref(it).addr()),
            Self::Choice(it) => (2, ptr::from_ref(it).addr()),
            Self::Cost(it) => (3, ptr::from_ref(it).addr()),
        }
    }
}
