//! Compiles one card's text to IR: `rift_syntax` reads it into a typed tree, and `rift_meaning` gives that its meaning.
//!
//! The source stays here. The words that a problem quotes are filled in on the way out.

mod action;
mod mark;
mod names;
mod quotes;
mod unreadable;

use rift_ir::{Ability, Amount, CardType, Domain, Instances, KeywordDefinition, KeywordRule, Kinds, Name, Parameters};
pub use rift_meaning::{
    Field, Label, Problem, ProblemKind, Repair, TokenFacts, Verdict, Vocabulary, canonicalise, modernise,
    unused_parameters,
};
use rift_meaning::{Host, Meaning, Setting};
pub use rift_syntax::text::Span;
use rift_syntax::text::{Names, ast};

pub use self::action::{ActionSource, compile_action};
pub use self::mark::{MarkMeaning, MarkPhrase, compile_mark_field};
pub use self::names::NamesInScope;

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

/// A `keyword` block. Its text calls the parameters `X`, `COST` and `EFFECT`.
#[derive(Clone, Copy, Debug)]
pub struct KeywordText<'a> {
    pub name: Name,
    pub parameters: Parameters,
    /// Empty for any type.
    pub on: &'a [CardType],
    pub instances: Instances,
    pub rule: Option<KeywordRule>,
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
    let names = NamesInScope::of_card(card.name, vocabulary);
    let text = compile(card.text, names, Host::Card(Kinds::of_types(card.types)));
    let effect = compile(card.effect, names, Host::Wearer).map_err(|problems| {
        problems.into_iter().map(|problem| Problem { field: Field::Effect, ..problem }).collect::<Vec<_>>()
    });
    let (text, effect) = match (text, effect) {
        (Ok(text), Ok(effect)) => (text, effect),
        (text, effect) => return Err(text.err().into_iter().chain(effect.err()).flatten().collect()),
    };
    let spans = |meaning: &Meaning| meaning.spans.iter().map(|span| (*span).into()).collect();
    let references = [(Field::Text, &text), (Field::Effect, &effect)].into_iter().flat_map(|(field, meaning)| {
        meaning.references.iter().map(move |it| Reference {
            field,
            pronoun: it.pronoun.into(),
            referent: it.referent.into(),
        })
    });
    let notes = Notes { abilities: spans(&text), effect: spans(&effect), references: references.collect() };
    Ok(Compiled { abilities: text.abilities, effect: effect.abilities, notes })
}

/// Compiles what a keyword is short for.
pub fn compile_keyword(keyword: &KeywordText<'_>, vocabulary: &Vocabulary) -> Result<KeywordDefinition, Vec<Problem>> {
    let KeywordText { name, parameters, on, instances, rule, text } = *keyword;
    let host = Host::Card(Kinds::of_types(if on.is_empty() { &CardType::ALL } else { on }));
    let mut expansion = compile(text, NamesInScope::of_keyword(keyword, vocabulary), host)?.abilities;
    // The game knows each rule by the first keyword to carry it, which a later one then includes, as [Quick-Draw] does.
    let is_had = rule.is_some_and(|rule| !rule.is_dependent() && rule != KeywordRule::Equip);
    let first = vocabulary.keywords().iter().find(|other| is_had && other.rule == rule);
    if let Some(first) =
        first.filter(|first| first.name != name && !expansion.iter().any(|it| it.keyword_rule() == rule))
    {
        expansion.insert(0, first.stated(parameters.number.then_some(Amount::Parameter), first.expansion.clone()));
    }
    let mut types = parameters.types();
    let (parameter, more_parameters) = (types.next(), types.collect());
    Ok(KeywordDefinition { name, parameter, more_parameters, on: on.to_vec(), instances, rule, expansion })
}

fn compile(source: &str, names: NamesInScope<'_>, host: Host) -> Result<Meaning, Vec<Problem>> {
    compile_with(source, names, host, rift_meaning::lower)
}

fn compile_with<'a, T>(
    source: &str,
    names: NamesInScope<'a>,
    host: Host,
    lower: impl FnOnce(Vec<ast::Line>, Setting<'a>) -> Result<T, Vec<Problem>>,
) -> Result<T, Vec<Problem>> {
    let (mut lines, mut problems) = (Vec::new(), Vec::new());
    for line in ast::read(source, 0..source.len(), &names) {
        match line {
            Ok(line) => lines.push(line),
            Err(unread) => problems.extend(unreadable::problems(unread, source, names.vocabulary)),
        }
    }
    let first_unread = problems.first().map(|problem| problem.label.span.start);
    let (vocabulary, short_name, parameters) = (names.vocabulary, names.short_name, names.parameters());
    match lower(lines, Setting { vocabulary, host, short_name, parameters, keyword: names.keyword }) {
        Ok(meaning) if problems.is_empty() => return Ok(meaning),
        Ok(_) => {}
        Err(later) => {
            // After a line that could not be read, a missing referent may well have been in that line.
            let stands = |problem: &Problem| {
                let may_be_lost = matches!(problem.kind, ProblemKind::NoReferent | ProblemKind::NothingBefore);
                !may_be_lost || first_unread.is_none_or(|unread| problem.label.span.end <= unread)
            };
            problems.extend(later.into_iter().filter(stands).map(|problem| quotes::filled(problem, source)));
        }
    }
    problems.sort_by_key(|problem| problem.label.span.start);
    Err(problems)
}
