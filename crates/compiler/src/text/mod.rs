//! Compiles one card's text to IR.
//!
//! The passes, in order: `lower` turns each line's tree into IR with a placeholder for every back-reference;
//! `resolve` finds what those stand for; `check` tests the types; `link` joins up instructions that speak of one
//! thing and settles when choices are made; `canon` gives equal meanings equal IR.

mod build;
mod canon;
mod check;
mod discourse;
mod link;
mod lower;
mod problem;
mod resolve;
mod scope;
mod sort;
mod unreadable;
mod vocabulary;

pub use problem::{Field, Label, Problem, ProblemKind, Repair, Span, Verdict};
use rift_ir::{Ability, CardType, Domain, Instances, KeywordDefinition, Name, ParameterType};
use rift_ir1::bridge::{newer, older};
pub use vocabulary::{TokenFacts, Vocabulary};

use self::lower::{Host, Lowerer};
use self::sort::Kinds;
pub(crate) use self::vocabulary::NamesInScope;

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
pub fn compile_card(card: &CardText<'_>, vocabulary: &Vocabulary) -> Result<Compiled, Vec<Problem>> {
    let names = NamesInScope { vocabulary, own: Some(card.name.into()), parameter: None };
    let compile = |source: &str, host| Lowerer::new(source, names, host).compile(0..source.len());
    let text = compile(card.text, Host::Card(Kinds::of_types(card.types)));
    let effect = compile(card.effect, Host::Wearer).map_err(|problems| {
        problems.into_iter().map(|problem| Problem { field: Field::Effect, ..problem }).collect::<Vec<_>>()
    });
    match (text, effect) {
        (Ok(text), Ok(effect)) => {
            let in_effect =
                effect.references.into_iter().map(|reference| Reference { field: Field::Effect, ..reference });
            let references = text.references.into_iter().chain(in_effect).collect();
            let notes = Notes { abilities: text.spans, effect: effect.spans, references };
            Ok(Compiled {
                abilities: current(&text.abilities, card.text)?,
                effect: current(&effect.abilities, card.effect)?,
                notes,
            })
        }
        (text, effect) => Err(text.err().into_iter().chain(effect.err()).flatten().collect()),
    }
}

/// Compiles what a keyword is short for.
pub fn compile_keyword(keyword: &KeywordText<'_>, vocabulary: &Vocabulary) -> Result<KeywordDefinition, Vec<Problem>> {
    let KeywordText { name, parameter, on, instances, text } = *keyword;
    let host = Host::Card(Kinds::of_types(if on.is_empty() { &CardType::ALL } else { on }));
    let expansion =
        Lowerer::new(text, NamesInScope { vocabulary, own: None, parameter }, host).compile(0..text.len())?;
    Ok(KeywordDefinition {
        name,
        parameter,
        on: on.to_vec(),
        instances,
        expansion: current(&expansion.abilities, text)?,
    })
}

/// Gives equal meanings equal IR.
pub fn canonicalise(abilities: &mut Vec<Ability>) {
    if let Ok(mut old) = older(abilities) {
        canon::canonicalise(&mut old);
        newer(&old).into_iter().for_each(|canonical| *abilities = canonical);
    }
}

/// The passes write format 1.
fn current(abilities: &Vec<rift_ir1::Ability>, text: &str) -> Result<Vec<Ability>, Vec<Problem>> {
    if abilities.is_empty() {
        return Ok(Vec::new());
    }
    newer(abilities).map_err(|error| vec![Problem::new(ProblemKind::Unsupported, 0..text.len(), error.to_string())])
}
