//! The cards' own words for the parts of them that a game points at.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ptr;

use rift_compiler::set::Set;
use rift_engine::Index;
use rift_english::render::Passage;
use rift_ir::{Ability, Card, Choice, Cost, Effect, KeywordRule, MarkDefinition, Name, Next, Node, Walk};
use rift_syntax::{Definition, Key};

use super::text::{capitalized, quoted};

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
    set: &'l Set,
    found: RefCell<HashMap<(u8, usize), Passage>>,
}

impl<'l> Quotes<'l> {
    pub fn new(index: &'l Index<'l>, set: &'l Set) -> Self {
        Self { index, set, found: RefCell::default() }
    }

    pub fn passage(&self, part: Part<'l>) -> Passage {
        let find = || {
            let passage = self.faces().find_map(|card| Passage::of(card, self.set.vocabulary(), |node| part.is(node)));
            let passage = passage.unwrap_or_else(|| Passage { ability: self.of_mark(part), ..Passage::default() });
            Passage { ability: passage.ability.as_deref().map(sentence), ..passage }
        };
        self.found.borrow_mut().entry(part.key()).or_insert_with(find).clone()
    }

    /// The definition of the set's own action that a part lies inside, whose card gives only its name.
    pub fn action_around(&self, part: Part<'l>) -> Option<String> {
        let mut verb = None;
        let visit = &mut |node| {
            if let Node::Effect(Effect::Act { verb: own, text, .. }) = node
                && text.effect.contains_node(|node| part.is(node))
            {
                verb = Some(own.name.to_string());
            }
            Next::Descend
        };
        self.faces().for_each(|card| card.walk(visit));
        let action = self.set.actions().iter().find(|it| Some(it.name.as_str()) == verb.as_deref())?;
        Some(format!("[{}] means {}", action.definition.name.text(), quoted(&text_of(&action.definition)?)))
    }

    /// The text of the counter or status that has a part. The library has a copy of it, so it is found by value.
    fn of_mark(&self, part: Part<'l>) -> Option<String> {
        let has_it =
            |it: &MarkDefinition| it.texts().any(|text| text.abilities.contains_node(|node| part.equals(node)));
        let mark = self.set.marks().iter().find(|mark| mark.compiled.as_ref().is_some_and(has_it))?;
        Some(format!("{}: {}", mark.name, text_of(&mark.definition)?))
    }

    fn faces(&self) -> impl Iterator<Item = &'l Card> {
        self.index.cards().chain(self.index.tokens()).flat_map(|(_, card)| card.faces())
    }

    pub fn rule_of(&self, keyword: Name) -> Option<KeywordRule> {
        self.set.vocabulary().rule_of(keyword)
    }

    pub fn ability(&self, ability: Option<&'l Ability>) -> Option<String> {
        self.passage(Part::Ability(ability?)).ability
    }

    pub fn instruction(&self, effect: &'l Effect) -> Option<String> {
        let passage = self.passage(Part::Effect(effect));
        passage.instruction.or(passage.ability)
    }
}

fn text_of(definition: &Definition) -> Option<String> {
    Some(definition.get(Key::Text)?.text().split_whitespace().collect::<Vec<_>>().join(" "))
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

    fn equals(self, node: Node<'_>) -> bool {
        match (self, node) {
            (Self::Ability(wanted), Node::Ability(it)) => wanted == it,
            (Self::Effect(wanted), Node::Effect(it)) => wanted == it,
            (Self::Choice(wanted), Node::Choice(it)) => wanted == it,
            (Self::Cost(wanted), _) => node.cost() == Some(wanted),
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
