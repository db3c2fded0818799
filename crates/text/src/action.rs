//! Compiles the text of an `action` block.

use rift_ir::{ActionDefinition, CardType, Kinds, Name, Node, OwnAction, Parameters, Selector, Walk};
use rift_meaning::{Host, lower_action};

use crate::{NamesInScope, Problem, Vocabulary, compile_with};

/// An `action` block.
#[derive(Clone, Copy, Debug)]
pub struct ActionSource<'a> {
    pub verb: OwnAction,
    pub parameters: Parameters,
    /// Empty for a regular verb.
    pub forms: &'a [Name],
    pub text: &'a str,
}

/// Compiles what an action does.
pub fn compile_action(action: &ActionSource<'_>, vocabulary: &Vocabulary) -> Result<ActionDefinition, Vec<Problem>> {
    let ActionSource { verb, parameters, forms, text: source } = *action;
    let used_by = |types: &[CardType]| {
        let (names, host) = (NamesInScope::of_definition(parameters, vocabulary), Host::Card(Kinds::of_types(types)));
        compile_with(source, names, host, |lines, setting| lower_action(lines, verb, setting))
    };
    let text = used_by(&CardType::ALL)?;
    let mut on = Vec::new();
    if text.contains_node(|node| matches!(node, Node::Selector(Selector::This))) {
        on.extend(CardType::ALL.into_iter().filter(|user| used_by(&[*user]).is_ok()));
    }
    if on.len() == CardType::ALL.len() {
        on.clear();
    }
    Ok(ActionDefinition { verb, parameters: parameters.types().collect(), forms: forms.to_vec(), on, text })
}
