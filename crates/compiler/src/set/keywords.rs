//! Reads `keyword` blocks.

use rift_ir::{CardType, Instances, KeywordDefinition, KeywordRule, ParameterType, Parameters};
use rift_syntax::{Definition, Diagnostic, Key, codes};

use super::header::{one_of, words};
use super::mechanic::{self, Block, Draft, Mechanic};
use super::merge::Candidate;
use crate::teach::{Lesson, review_keyword};
use crate::text::{KeywordText, Problem, Vocabulary, compile_keyword, unused_parameters};

/// A keyword of a set.
pub type Keyword = Mechanic<KeywordDefinition>;

/// A keyword block with its fields read.
pub(super) struct KeywordBlock {
    parameters: Parameters,
    on: Vec<CardType>,
    instances: Instances,
    rule: Option<KeywordRule>,
}

pub(super) fn read(mut candidate: Candidate) -> Draft<KeywordBlock> {
    let (name, Candidate { definition, faults, .. }) = (candidate.name(), &mut candidate);
    let parameters = mechanic::parameters(definition, faults);
    let (on, instances) = (types(definition, faults), instances(definition, parameters, faults));
    let rule = rule(definition, parameters, faults);
    if definition.get(Key::Text).is_none() && definition.get(Key::Rule).is_none() {
        let message = format!("the keyword {name} does not say what it is short for");
        let fault = Diagnostic::new(&codes::MISSING_FIELD, definition.name.whole().clone(), message);
        faults.push(fault.help("add \"text:\" with the words that it stands for"));
    }
    Draft::new(candidate, KeywordBlock { parameters, on, instances, rule })
}

impl KeywordBlock {
    fn text<'a>(&'a self, candidate: &'a Candidate) -> KeywordText<'a> {
        let Self { parameters, ref on, instances, rule } = *self;
        KeywordText {
            name: candidate.name(),
            parameters,
            on,
            instances,
            rule,
            text: candidate.definition.text(Key::Text),
        }
    }
}

impl Block for KeywordBlock {
    type Compiled = KeywordDefinition;

    fn compile(&self, candidate: &Candidate, vocabulary: &Vocabulary) -> Result<KeywordDefinition, Vec<Problem>> {
        compile_keyword(&self.text(candidate), vocabulary)
    }

    /// A rule of the game reads the number of the keyword that carries it.
    fn unused(&self, compiled: &KeywordDefinition) -> Vec<&'static str> {
        let number = self.parameters.number && self.rule.is_none();
        unused_parameters(&compiled.expansion, Parameters { number, ..self.parameters })
    }

    fn abilities(compiled: &KeywordDefinition) -> Vec<rift_ir::Ability> {
        compiled.expansion.clone()
    }

    fn add(compiled: KeywordDefinition, vocabulary: &mut Vocabulary) {
        vocabulary.add_keyword(compiled);
    }

    fn review(&self, candidate: &Candidate, problems: Vec<Problem>, vocabulary: &Vocabulary) -> Vec<Lesson> {
        review_keyword(&self.text(candidate), problems, vocabulary)
    }
}

fn types(definition: &Definition, faults: &mut Vec<Diagnostic>) -> Vec<CardType> {
    let Some(value) = definition.get(Key::On) else { return Vec::new() };
    let choices = CardType::ALL.map(|kind| (kind.word(), kind));
    let read = |word| one_of(&value.span_of(word), &choices, &codes::BAD_TYPE, "a type of card", faults);
    words(value.text()).filter_map(read).collect()
}

fn instances(definition: &Definition, parameters: Parameters, faults: &mut Vec<Diagnostic>) -> Instances {
    let Some(value) = definition.get(Key::Instances) else { return Instances::Separate };
    let choices = [("add", Instances::Add), ("separate", Instances::Separate), ("redundant", Instances::Redundant)];
    let instances = one_of(value.whole(), &choices, &codes::BAD_VALUE, "a way to combine a keyword", faults);
    if instances == Some(Instances::Add) && !parameters.number {
        let fault = Diagnostic::new(&codes::BAD_VALUE, value.whole().clone(), "this keyword has no number to add up");
        faults.push(fault.help("write X after the keyword's name, or use \"separate\" or \"redundant\""));
    }
    if instances == Some(Instances::Add) && parameters.number && parameters.types().count() > 1 {
        let message = "two of this keyword can differ in more than their number, so they cannot be added up";
        faults.push(Diagnostic::new(&codes::BAD_VALUE, value.whole().clone(), message).help("use \"separate\""));
    }
    instances.unwrap_or(Instances::Separate)
}

fn rule(definition: &Definition, parameters: Parameters, faults: &mut Vec<Diagnostic>) -> Option<KeywordRule> {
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
        _ if parameters != Parameters::of(wanted) => {
            refuse("this rule does not fit what follows the keyword's name", help)
        }
        Some(_) if rule.is_dependent() => refuse("a keyword that is a condition has no text", "leave out \"text:\""),
        None if rule == KeywordRule::Equip => {
            refuse("this rule needs an ability to go with", "add \"text: COST: ...\"")
        }
        _ => {}
    }
    Some(rule)
}
