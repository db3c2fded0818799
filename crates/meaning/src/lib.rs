//! From the typed syntax tree of a card's text to its IR.
//!
//! Phrases are read in the order of the text. Each kind of phrase is lowered in one module, whatever sentence it stands
//! in, and a word that refers back is resolved where it stands, from the [`discourse`] so far.
//!
//! **Invariant: nothing here can read a word.** This crate is never given the source. A message names words by their
//! span, with a [`Quote`] that the caller fills in.
//!
//! **Invariant: every part of a phrase is honoured, or the card is refused.** A verb takes the adjuncts that it has a
//! use for out of its clause, and one that is left over is an error.

#[macro_use]
mod clause;

mod ability;
mod action_text;
mod amount;
mod build;
mod condition;
mod context;
mod discourse;
mod event;
mod finish;
mod house;
mod instruction;
mod mark;
mod need;
mod noun;
mod parameter;
mod prelude;
mod problem;
mod quote;
mod statement;
mod vocabulary;

use rift_ir::{Ability, Kinds, Name, Parameters};
use rift_syntax::text::ast::{Line, Span};

pub use action_text::lower_action;
pub use finish::{canonicalise, modernise};
pub use parameter::unused_parameters;
pub use problem::{Field, Label, Problem, ProblemKind, Repair, Verdict};
pub use quote::{Quote, QuoteStyle};
pub use vocabulary::{TokenFacts, Vocabulary};

/// What a text is printed on, as far as its meaning depends on that.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub vocabulary: &'a Vocabulary,
    pub host: Host,
    /// What the card may call itself: "Brannoch", on "Brannoch, Bellringer".
    pub short_name: Option<Name>,
    /// Those of the keyword or the action that the text defines.
    pub parameters: Parameters,
    /// The name of that keyword.
    pub keyword: Option<Name>,
}

/// What "I" is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Card(Kinds),
    /// In effect text, the unit that wears the card (136.2.c).
    Wearer,
}

/// The abilities of one text.
#[derive(Clone, Debug, Default)]
pub struct Meaning {
    pub abilities: Vec<Ability>,
    /// The words of each ability.
    pub spans: Vec<Span>,
    pub references: Vec<Reference>,
}

/// Words that refer back, and the words that they stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reference {
    pub pronoun: Span,
    pub referent: Span,
}

/// Gives a text its meaning, or says what is wrong with each line that has none.
pub fn lower(lines: Vec<Line>, setting: Setting<'_>) -> Result<Meaning, Vec<Problem>> {
    let mut lowerer = context::Lowerer::new(setting);
    let (abilities, spans): (Vec<_>, Vec<_>) = lowerer.lines(lines)?.into_iter().unzip();
    let this = lowerer.this();
    parameter::require_reachable_number(&abilities, &spans).map_err(|problem| vec![*problem])?;
    lowerer
        .finish(abilities, spans)
        .and_then(|meaning| finish::validated(meaning, this))
        .map_err(|problem| vec![*problem])
}

/// The condition that the `while` of a status came to.
pub fn condition_in(meaning: &Meaning) -> Option<&rift_ir::Condition> {
    let [Ability::Instructions { effect: rift_ir::Effect::If { condition, .. } }] = &meaning.abilities[..] else {
        return None;
    };
    Some(condition)
}

/// The duration that the `lasts` of a status came to.
pub fn duration_in(meaning: &Meaning) -> Option<&rift_ir::Duration> {
    let [Ability::Instructions { effect: rift_ir::Effect::AddLegend { duration } }] = &meaning.abilities[..] else {
        return None;
    };
    Some(duration)
}
