//! Compiles `keyword` blocks.

use std::sync::Arc;

use rift_ir::{CardType, Instances, KeywordDefinition, Name, ParameterType};
use rift_syntax::{Definition, Diagnostic, Key, Role, codes};

use super::header::{one_of, words};
use super::merge::Candidate;
use super::wording;
use crate::teach::review_keyword;
use crate::text::{KeywordText, Vocabulary, compile_keyword};

/// A keyword of a set.
#[derive(Debug)]
pub struct Keyword {
    pub name: Name,
    pub role: Role,
    pub definition: Arc<Definition>,
    /// `None` if it has errors.
    pub compiled: Option<KeywordDefinition>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Adds those that compile to the vocabulary. One may use another that is defined later, so the failures are tried
/// again for as long as that helps.
pub(super) fn compile(candidates: Vec<Candidate>, vocabulary: &mut Vocabulary) -> Vec<Keyword> {
    let mut keywords: Vec<_> = candidates.iter().map(|candidate| attempt(candidate, vocabulary)).collect();
    let mut progress = true;
    while std::mem::take(&mut progress) {
        for (keyword, candidate) in keywords.iter_mut().zip(&candidates) {
            if keyword.compiled.is_none() {
                *keyword = attempt(candidate, vocabulary);
                progress |= keyword.compiled.is_some();
            }
        }
    }
    keywords
}

/// A keyword block's name, and the parameter that follows it.
pub(super) fn split_name(written: &str) -> (&str, Option<ParameterType>) {
    let Some((name, last)) = written.rsplit_once(char::is_whitespace) else { return (written, None) };
    match &*last.to_uppercase() {
        "X" => (name, Some(ParameterType::Number)),
        "COST" => (name, Some(ParameterType::Cost)),
        "EFFECT" => (name, Some(ParameterType::Effect)),
        _ => (written, None),
    }
}

fn attempt(candidate: &Candidate, vocabulary: &mut Vocabulary) -> Keyword {
    let (definition, name, mut faults) = (&candidate.definition, candidate.name(), candidate.faults.clone());
    let parameter = split_name(definition.name.text()).1;
    let on = types(definition, &mut faults);
    let instances = instances(definition, parameter, &mut faults);
    let text = definition.text(Key::Text);
    if text.is_empty() {
        let message = format!("the keyword {name} does not say what it is short for");
        let fault = Diagnostic::new(&codes::MISSING_FIELD, definition.name.whole().clone(), message);
        faults.push(fault.help("add \"text:\" with the words that it stands for"));
    }
    let keyword = KeywordText { name, parameter, on: &on, instances, text };
    let compiled = compile_keyword(&keyword, vocabulary)
        .map_err(|problems| review_keyword(&keyword, problems, vocabulary))
        .map_err(|lessons| faults.extend(lessons.iter().map(|lesson| wording::diagnostic(lesson, definition))))
        .ok()
        .filter(|_| !faults.iter().any(Diagnostic::is_error));
    if let Some(compiled) = &compiled {
        vocabulary.add_keyword(compiled.clone());
    }
    let diagnostics = faults.into_iter().map(|fault| fault.about(&name)).collect();
    Keyword { name, role: candidate.role, definition: Arc::clone(definition), compiled, diagnostics }
}

fn types(definition: &Definition, faults: &mut Vec<Diagnostic>) -> Vec<CardType> {
    let Some(value) = definition.get(Key::On) else { return Vec::new() };
    let choices = CardType::ALL.map(|kind| (kind.word(), kind));
    let read = |word| one_of(&value.span_of(word), &choices, &codes::BAD_TYPE, "a type of card", faults);
    words(value.text()).filter_map(read).collect()
}

fn instances(definition: &Definition, parameter: Option<ParameterType>, faults: &mut Vec<Diagnostic>) -> Instances {
    let Some(value) = definition.get(Key::Instances) else { return Instances::Separate };
    let choices = [("add", Instances::Add), ("separate", Instances::Separate), ("redundant", Instances::Redundant)];
    let instances = one_of(value.whole(), &choices, &codes::BAD_VALUE, "a way to combine a keyword", faults);
    if instances == Some(Instances::Add) && parameter != Some(ParameterType::Number) {
        let fault = Diagnostic::new(&codes::BAD_VALUE, value.whole().clone(), "this keyword has no number to add up");
        faults.push(fault.help("write X after the keyword's name, or use \"separate\" or \"redundant\""));
    }
    instances.unwrap_or(Instances::Separate)
}
