//! A card said back to its designer.

use serde::Serialize;

use super::render_text;
use rift_compiler::set::{Entry, Set};
use rift_compiler::text::Field;

/// A card in official wording, from its IR. Each text compiles to that same IR.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ReadsAs {
    /// The rules text. `None` if the card does not compile, or if no wording says exactly what it does.
    #[serde(rename = "reads_as")]
    pub text: Option<String>,
    /// The effect text, if there is one.
    #[serde(rename = "effect_reads_as", skip_serializing_if = "Option::is_none")]
    pub effect: Option<String>,
}

impl ReadsAs {
    pub fn of(entry: &Entry, set: &Set) -> Self {
        let Some(card) = entry.card() else { return Self::default() };
        let [text, effect] = [Field::Text, Field::Effect].map(|field| render_text(card, field, set.vocabulary()));
        if !(text.is_exact && effect.is_exact) {
            return Self::default();
        }
        Self { text: Some(text.text), effect: Some(effect.text).filter(|effect| !effect.is_empty()) }
    }

    /// The texts that are not empty, each with a heading.
    pub fn parts(&self) -> impl Iterator<Item = (Field, &'static str, &str)> {
        let parts = [(Field::Text, "Reads as", &self.text), (Field::Effect, "Effect reads as", &self.effect)];
        parts
            .into_iter()
            .filter_map(|(field, heading, text)| Some((field, heading, text.as_deref()?)))
            .filter(|(.., text)| !text.is_empty())
    }
}
