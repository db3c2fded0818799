//! Reads a card back in plain words: what is decided when, what its pronouns mean and how long things last.
//!
//! Every statement is derived from the IR, so it tells how the card will really be played. Invariant: it quotes only
//! words that compile to that IR, and a part that has no such words is spoken of without them or not at all.

mod abilities;
mod choices;
mod durations;
mod effects;
mod house;
mod keywords;
mod marks;
mod own_actions;
mod passives;
mod reader;
mod reminder;
mod triggers;

use std::fmt;

use rift_ir::{Ability, cite};
use serde::Serialize;

use self::reader::Reader;
pub use self::reminder::reminders;
use crate::render::{Phrases, ReadsAs};
use rift_compiler::set::{Entry, Set};
use rift_compiler::text::{Field, Span};

/// A card, ability by ability.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Explanation {
    pub name: String,
    #[serde(flatten)]
    pub reads_as: ReadsAs,
    pub abilities: Vec<ExplainedAbility>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub back: Option<Box<Explanation>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ExplainedAbility {
    /// The ability as the card words it.
    pub text: String,
    pub kind: AbilityKind,
    /// Whether it is in an Equipment's effect text.
    pub in_effect_text: bool,
    /// Where `text` is, in bytes of the card's text or effect text.
    #[serde(skip)]
    pub span: Span,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AbilityKind {
    Keyword,
    Instructions,
    Triggered,
    Activated,
    Replacement,
    Passive,
}

/// One fact about an ability.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Point {
    pub topic: Topic,
    pub text: String,
    /// The numbers of the Core Rules that say so.
    pub rules: Vec<&'static str>,
}

/// What a point is about. An ability's points come in this order, which is the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Meaning,
    Timing,
    Condition,
    Decision,
    Target,
    Cost,
    Resolution,
    Reference,
    Duration,
    Mistarget,
}

/// Explains a card or a token of the set, if it compiles.
pub fn explain(entry: &Entry, set: &Set) -> Option<Explanation> {
    let (card, source, notes, vocabulary) = (entry.card()?, entry.text(), entry.notes()?, set.vocabulary());
    let fields = [
        (Field::Text, source.text, &card.abilities, &notes.abilities),
        (Field::Effect, source.effect, &card.effect, &notes.effect),
    ];
    let mut explained = Vec::new();
    for (field, text, abilities, spans) in fields {
        let words = |span: &Span| text.get(span.clone()).unwrap_or_default();
        let phrases = Phrases::new(card, field, vocabulary);
        for (ability, span) in abilities.iter().zip(spans) {
            let mut reader = Reader::new(card, field, vocabulary, &phrases);
            if field == Field::Effect {
                let text = "This works only while the card is attached. The unit that wears it has the ability, and \
                            is its \"I\" and \"me\".";
                reader.say(Topic::Meaning, text, &[cite::EFFECT_TEXT_IS_INACTIVE, cite::EFFECT_TEXT_IS_APPENDED]);
            }
            reader.ability(ability);
            reader.house_rules(ability);
            set.actions_behind(ability).into_iter().for_each(|action| reader.own_action(action));
            set.marks_behind(ability).into_iter().for_each(|mark| reader.mark(mark));
            for found in notes.references.iter().filter(|r| r.field == field && span.contains(&r.pronoun.start)) {
                let text = format!("\"{}\" means \"{}\".", words(&found.pronoun), words(&found.referent));
                reader.say(Topic::Reference, text, &[]);
            }
            reader.points.sort_by_key(|point| point.topic);
            explained.push(ExplainedAbility {
                text: words(span).to_owned(),
                kind: AbilityKind::of(ability),
                in_effect_text: field == Field::Effect,
                span: span.clone(),
                points: reader.points,
            });
        }
    }
    let back = entry.back().and_then(|back| explain(back, set)).map(Box::new);
    Some(Explanation { name: card.name.to_string(), reads_as: ReadsAs::of(entry, set), abilities: explained, back })
}

impl AbilityKind {
    fn of(ability: &Ability) -> Self {
        match ability {
            Ability::Keyword { .. } => Self::Keyword,
            Ability::Instructions { .. } => Self::Instructions,
            Ability::Triggered { .. } => Self::Triggered,
            Ability::Activated { .. } => Self::Activated,
            Ability::Replacement { .. } => Self::Replacement,
            Ability::Passive { .. } => Self::Passive,
            Ability::While { abilities, .. } => abilities.first().map_or(Self::Passive, Self::of),
        }
    }

    /// What a person calls it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Keyword => "Keyword",
            Self::Instructions => "Spell instructions",
            Self::Triggered => "Triggered ability",
            Self::Activated => "Activated ability",
            Self::Replacement => "Replacement effect",
            Self::Passive => "Passive ability",
        }
    }
}

impl Topic {
    /// A heading for the point.
    pub fn title(self) -> &'static str {
        match self {
            Self::Meaning => "Meaning",
            Self::Timing => "When",
            Self::Condition => "Only if",
            Self::Decision => "Decision",
            Self::Target => "Target",
            Self::Cost => "Cost",
            Self::Resolution => "Resolving",
            Self::Reference => "Words",
            Self::Duration => "Lasts",
            Self::Mistarget => "Target gone",
        }
    }
}

/// The text, then the rule numbers in parentheses.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rules.as_slice() {
            [] => f.write_str(&self.text),
            [rule] => write!(f, "{} (rule {rule})", self.text),
            rules => write!(f, "{} (rules {})", self.text, rules.join(", ")),
        }
    }
}
