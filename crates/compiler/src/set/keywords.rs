//! Compiles `keyword` blocks.

use std::sync::Arc;

use rift_ir::{CardType, Instances, KeywordDefinition, KeywordRule, Name, Next, ParameterType, Walk};
use rift_syntax::{Definition, Diagnostic, Key, Role, codes, limits};

use super::header::{one_of, words};
use super::merge::Candidate;
use super::wording;
use crate::teach::review_keyword;
use crate::text::{KeywordText, Problem, ProblemKind, Vocabulary, compile_keyword};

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

/// A keyword block with its fields read.
struct Draft {
    candidate: Candidate,
    name: Name,
    parameter: Option<ParameterType>,
    on: Vec<CardType>,
    instances: Instances,
    rule: Option<KeywordRule>,
}

/// Adds those that compile to the vocabulary. One may use another that is defined later, so the failures are tried
/// again for as long as that helps.
pub(super) fn compile(candidates: Vec<Candidate>, vocabulary: &mut Vocabulary) -> Vec<Keyword> {
    let drafts: Vec<_> = candidates.into_iter().map(Draft::read).collect();
    let mut outcomes: Vec<_> = drafts.iter().map(|draft| draft.attempt(vocabulary)).collect();
    for _ in 0..limits::FORWARD_KEYWORDS {
        let known = vocabulary.keywords().len();
        for (outcome, draft) in outcomes.iter_mut().zip(&drafts).filter(|(outcome, _)| outcome.is_err()) {
            *outcome = draft.attempt(vocabulary);
        }
        if vocabulary.keywords().len() == known {
            break;
        }
    }
    drafts.into_iter().zip(outcomes).map(|(draft, outcome)| draft.finish(outcome, vocabulary)).collect()
}

/// A keyword block's name, and the parameter that follows it.
pub(super) fn split_name(written: &str) -> (&str, Option<ParameterType>) {
    let Some((name, last)) = written.rsplit_once(char::is_whitespace) else { return (written, None) };
    match &*last.to_uppercase() {
        "X" => (name, Some(ParameterType::Number)),
        "COST" => (name, Some(ParameterType::Cost)),
        "EFFECT" => (name, Some(ParameterType::Effect)),
        "OBJECTS" => (name, Some(ParameterType::Objects)),
        _ => (written, None),
    }
}

impl Draft {
    fn read(mut candidate: Candidate) -> Self {
        let (name, Candidate { definition, faults, .. }) = (candidate.name(), &mut candidate);
        let parameter = split_name(definition.name.text()).1;
        let (on, instances) = (types(definition, faults), instances(definition, parameter, faults));
        let rule = rule(definition, parameter, faults);
        if definition.get(Key::Text).is_none() && definition.get(Key::Rule).is_none() {
            let message = format!("the keyword {name} does not say what it is short for");
            let fault = Diagnostic::new(&codes::MISSING_FIELD, definition.name.whole().clone(), message);
            faults.push(fault.help("add \"text:\" with the words that it stands for"));
        }
        Self { candidate, name, parameter, on, instances, rule }
    }

    fn text(&self) -> KeywordText<'_> {
        let Self { name, parameter, instances, rule, .. } = *self;
        KeywordText { name, parameter, on: &self.on, instances, rule, text: self.candidate.definition.text(Key::Text) }
    }

    fn attempt(&self, vocabulary: &mut Vocabulary) -> Result<KeywordDefinition, Vec<Problem>> {
        let compiled = compile_keyword(&self.text(), vocabulary)?;
        // Keywords that each use the one before twice would otherwise double without end.
        let mut parts = 0;
        compiled.walk(&mut |_| {
            parts += 1;
            Next::Descend
        });
        if parts > limits::KEYWORD_PARTS {
            let message = "with the keywords in it spelt out, this is longer than a keyword may be";
            return Err(vec![Problem::new(ProblemKind::Limit, 0..self.text().text.len(), message)]);
        }
        if self.candidate.faults.iter().any(Diagnostic::is_error) {
            return Err(Vec::new());
        }
        vocabulary.add_keyword(compiled.clone());
        Ok(compiled)
    }

    fn finish(self, outcome: Result<KeywordDefinition, Vec<Problem>>, vocabulary: &Vocabulary) -> Keyword {
        let (compiled, lessons) = match outcome {
            Ok(compiled) => (Some(compiled), Vec::new()),
            Err(problems) => (None, review_keyword(&self.text(), problems, vocabulary)),
        };
        let (name, Candidate { definition, role, faults, .. }) = (self.name, self.candidate);
        let faults = faults.into_iter().chain(lessons.iter().map(|lesson| wording::diagnostic(lesson, &definition)));
        let diagnostics = faults.map(|fault| fault.about(&name)).collect();
        Keyword { name, role, definition, compiled, diagnostics }
    }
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

fn rule(
    definition: &Definition,
    parameter: Option<ParameterType>,
    faults: &mut Vec<Diagnostic>,
) -> Option<KeywordRule> {
    let value = definition.get(Key::Rule)?;
    let choices = KeywordRule::ALL.map(|rule| (rule.word(), rule));
    let rule = one_of(value.whole(), &choices, &codes::BAD_VALUE, "a rule that a keyword can carry", faults)?;
    let (wanted, help) = match rule {
        KeywordRule::Deflect | KeywordRule::Level => (Some(ParameterType::Number), "write X after the keyword's name"),
        KeywordRule::Equip => (Some(ParameterType::Cost), "write COST after the keyword's name"),
        _ => (None, "write nothing after the keyword's name"),
    };
    let mut refuse =
        |message, help| faults.push(Diagnostic::new(&codes::BAD_VALUE, value.whole().clone(), message).help(help));
    match definition.get(Key::Text) {
        _ if parameter != wanted => refuse("this rule does not fit what follows the keyword's name", help),
        Some(_) if rule.is_dependent() => refuse("a keyword that is a condition has no text", "leave out \"text:\""),
        None if rule == KeywordRule::Equip => {
            refuse("this rule needs an ability to go with", "add \"text: COST: ...\"")
        }
        _ => {}
    }
    Some(rule)
}
