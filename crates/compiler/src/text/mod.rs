//! Compiles one card's text to IR.

mod problem;
mod vocabulary;

pub use problem::{Field, Label, Problem, ProblemKind, Repair, Span, Verdict};
use rift_ir::{Ability, CardType, Domain, Instances, KeywordDefinition, Name, ParameterType};
pub use vocabulary::{TokenFacts, Vocabulary};

/// A card or a token, as far as the meaning of its text depends on it.
#[derive(Clone, Copy, Debug)]
pub struct CardText<'a> {
    pub name: &'a str,
    pub types: &'a [CardType],
    pub domains: &'a [Domain],
    pub tags: &'a [Name],
    /// Lines are separated by `\n`.
    pub text: &'a str,
    pub effect: &'a str,
}

/// A `keyword` block. Its text calls the parameter `X`, `COST` or `EFFECT`.
#[derive(Clone, Copy, Debug)]
pub struct KeywordText<'a> {
    pub name: Name,
    pub parameter: Option<ParameterType>,
    /// Empty for any type.
    pub on: &'a [CardType],
    pub instances: Instances,
    pub text: &'a str,
}

/// The IR of a card's two texts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Compiled {
    pub abilities: Vec<Ability>,
    pub effect: Vec<Ability>,
    pub notes: Notes,
}

/// Where the IR came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// The words of each of [`Compiled::abilities`].
    pub abilities: Vec<Span>,
    /// The words of each of [`Compiled::effect`].
    pub effect: Vec<Span>,
    pub references: Vec<Reference>,
}

/// A pronoun, and the words that it stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    pub field: Field,
    pub pronoun: Span,
    pub referent: Span,
}

/// Compiles a card whole, or reports everything that is wrong with it.
pub fn compile_card(card: &CardText<'_>, _vocabulary: &Vocabulary) -> Result<Compiled, Vec<Problem>> {
    if card.text.is_empty() && card.effect.is_empty() {
        return Ok(Compiled::default());
    }
    Err(vec![Problem::new(ProblemKind::NotUnderstood, 0..card.text.len(), "this wording is not understood")])
}

/// Compiles what a keyword is short for.
pub fn compile_keyword(keyword: &KeywordText<'_>, _vocabulary: &Vocabulary) -> Result<KeywordDefinition, Vec<Problem>> {
    Err(vec![Problem::new(ProblemKind::NotUnderstood, 0..keyword.text.len(), "this wording is not understood")])
}
