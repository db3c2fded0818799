//! One ability under inspection, and the search for its words.

use rift_ir::{Ability, CardType, Effect, Next, Node, Walk};

use super::{Lint, Warning};
use rift_text::{CardText, Field, Label, Span};

pub(super) struct Site<'a> {
    pub card: &'a CardText<'a>,
    pub field: Field,
    /// The whole of the field.
    pub text: &'a str,
    /// The ability's part of `text`.
    pub span: Span,
    pub ability: &'a Ability,
    /// The ability's place among `siblings`.
    pub index: usize,
    pub siblings: &'a [Ability],
}

impl<'a> Site<'a> {
    pub fn warn(&self, lint: Lint, span: Span, message: impl Into<String>, label: impl Into<String>) -> Warning {
        let label = Label { span, message: label.into() };
        Warning { lint, field: self.field, message: message.into(), label, help: None, rule: None, repair: None }
    }

    /// Whether "I" in this ability has the type. In effect text it is the unit that wears the card (136.2.c).
    pub fn is(&self, card_type: CardType) -> bool {
        match self.field {
            Field::Text => self.card.types.contains(&card_type),
            Field::Effect => card_type == CardType::Unit,
        }
    }

    pub fn has_keyword(&self, rule: rift_ir::KeywordRule) -> bool {
        let is_keyword =
            |node: Node<'_>| matches!(node, Node::Ability(ability) if ability.keyword_rule() == Some(rule));
        self.siblings.iter().any(|ability| ability.contains_node(is_keyword))
    }

    /// The ability, and those that it holds under a condition or as a keyword. "I" is the same card in all of them.
    pub fn own_abilities(&self) -> Vec<&'a Ability> {
        let mut found = Vec::new();
        self.ability.walk(&mut |node| match node {
            Node::Ability(ability) => {
                found.push(ability);
                if matches!(ability, Ability::While { .. } | Ability::Keyword { .. }) {
                    Next::Descend
                } else {
                    Next::Skip
                }
            }
            _ => Next::Skip,
        });
        found
    }

    /// Every instruction, in the order of the text.
    pub fn effects(&self) -> Vec<&'a Effect> {
        effects_in(self.ability)
    }

    /// Each place where the ability has this phrase, in any letter case and outside reminder text.
    pub fn occurrences(&self, phrase: &str) -> Vec<Span> {
        let Some(own) = self.text.get(self.span.clone()) else { return Vec::new() };
        let is_word = |c: char| c.is_alphanumeric();
        let (own, phrase) = (own.to_ascii_lowercase(), phrase.to_ascii_lowercase());
        own.match_indices(&phrase)
            .map(|(start, _)| start..start + phrase.len())
            .filter(|found| {
                let (before, after) = (&own[..found.start], &own[found.end..]);
                let in_reminder = before.matches('(').count() > before.matches(')').count();
                let joins_left = phrase.starts_with(is_word) && before.ends_with(is_word);
                let joins_right = phrase.ends_with(is_word) && after.starts_with(is_word);
                !(in_reminder || joins_left || joins_right)
            })
            .map(|found| self.span.start + found.start..self.span.start + found.end)
            .collect()
    }

    /// The first of these phrases that the ability has, or else the whole ability.
    pub fn words(&self, phrases: &[&str]) -> Span {
        phrases.iter().find_map(|phrase| self.occurrences(phrase).into_iter().next()).unwrap_or(self.span.clone())
    }

    /// From the first of these phrases to the end of its clause, or else the whole ability.
    pub fn clause(&self, openings: &[&str]) -> Span {
        self.to_end_of_clause(self.words(openings))
    }

    pub fn to_end_of_clause(&self, start: Span) -> Span {
        let rest = self.text.get(start.end..self.span.end).unwrap_or_default();
        let length = rest.find([',', '.', ':', '(', '\n']).unwrap_or(rest.len());
        start.start..start.end + rest[..length].trim_end().len()
    }
}

pub(super) fn effects_in(root: &impl Walk) -> Vec<&Effect> {
    let mut found = Vec::new();
    root.walk(&mut |node| {
        if let Node::Effect(effect) = node {
            found.push(effect);
        }
        Next::Descend
    });
    found
}

/// The instructions that are carried out whenever the effect is, with no choice or condition in the way.
pub(super) fn certain(effect: &Effect) -> Vec<&Effect> {
    match effect {
        Effect::Sequence { effects } | Effect::Together { effects } => effects.iter().flat_map(certain).collect(),
        Effect::Record { effect, .. } => certain(effect),
        Effect::Act { objects: None, text, .. } => std::iter::once(effect).chain(certain(&text.effect)).collect(),
        _ => vec![effect],
    }
}
