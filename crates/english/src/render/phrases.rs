//! The phrases of a card in official wording, for whatever speaks of one part of it.

use std::hash::Hash;

use rift_ir::{Ability, Card, Condition, Next, Node, Walk};

use super::transcript::{Performer, Transcript};
use super::writer::Writer;
use super::{Wording, card_wording};
use rift_compiler::text::{Field, Vocabulary};

/// One text of a card, and the words in it of each ability, instruction, condition, cost and so on.
///
/// A phrase is always cut from the whole text and never worded alone, where "your hand" or "the rest" could come to
/// mean something else.
#[derive(Clone, Debug)]
pub struct Phrases {
    pub whole: Wording,
    transcript: Transcript,
}

impl Phrases {
    pub fn new(card: &Card, field: Field, vocabulary: &Vocabulary) -> Self {
        Self::of_abilities(field_of(card, field), card, field, vocabulary)
    }

    /// Abilities that a card has without printing them: what one of its keywords is short for.
    pub fn of_abilities(abilities: &[Ability], card: &Card, field: Field, vocabulary: &Vocabulary) -> Self {
        let (whole, forks) = card_wording(abilities, card, field, vocabulary);
        let transcript = Some(Transcript::default());
        let mut writer = Writer { forks, transcript, ..Writer::for_card(card, field, vocabulary) };
        writer.text(abilities);
        Self { whole, transcript: writer.transcript.unwrap_or_default() }
    }

    /// The words of a part. It has none if it is only implied, as the choice of cards is in "discard 2".
    pub fn of<Part: Hash + ?Sized + 'static>(&self, part: &Part) -> Option<&str> {
        self.by(part, Performer::You)
    }

    /// The same, for a part that both you and another player may be told to carry out.
    pub fn by<Part: Hash + ?Sized + 'static>(&self, part: &Part, performer: Performer) -> Option<&str> {
        self.transcript.get(part, performer)
    }

    /// The words of the innermost ability or instruction that has some, and that is or holds the wanted node.
    pub fn around(&self, abilities: &[Ability], is_wanted: impl Fn(Node<'_>) -> bool) -> Option<&str> {
        let mut innermost = None;
        let mut visit = |node: Node<'_>| {
            let (holds_it, words) = match node {
                Node::Ability(ability) => (ability.contains_node(&is_wanted), self.of(ability)),
                Node::Effect(effect) => (effect.contains_node(&is_wanted), self.of(effect)),
                _ => return Next::Descend,
            };
            if !holds_it {
                return Next::Skip;
            }
            innermost = words.or(innermost);
            Next::Descend
        };
        abilities.iter().for_each(|ability| ability.walk(&mut visit));
        innermost
    }
}

/// What a dependent keyword is short for: "you have 4 or more XP".
pub(crate) fn meaning(condition: &Condition, card: &Card, field: Field, vocabulary: &Vocabulary) -> String {
    Writer::for_card(card, field, vocabulary).condition(condition)
}

pub(super) fn field_of(card: &Card, field: Field) -> &[Ability] {
    match field {
        Field::Text => &card.abilities,
        Field::Effect => &card.effect,
    }
}
