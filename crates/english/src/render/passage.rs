//! The words around one part of a card, for a game that has to say what it is asking.

use rift_compiler::text::{Field, Vocabulary};
use rift_ir::{Ability, Amount, Card, Name, Next, Node, NodeMut, Selector, Walk};

use super::Phrases;
use super::phrases::field_of;

/// Each is the innermost of its kind that is or holds the part, and that has words of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    /// The keyword that the ability is a part of.
    pub keyword: Option<Name>,
    pub ability: Option<String>,
    pub instruction: Option<String>,
    /// The cost of the ability or instruction.
    pub cost: Option<String>,
    /// What is to be chosen, if the part is a choice.
    pub choice: Option<String>,
}

impl Passage {
    /// The passage around the first node of a card that is wanted, unless the card has no such node.
    pub fn of(card: &Card, vocabulary: &Vocabulary, is_wanted: impl Fn(Node<'_>) -> bool) -> Option<Self> {
        let (field, path) = [Field::Text, Field::Effect].into_iter().find_map(|field| {
            Some((field, field_of(card, field).iter().find_map(|it| path_to(Node::Ability(it), &is_wanted))?))
        })?;
        let mut reading = Reading { phrases: Phrases::new(card, field, vocabulary), value: None };
        let mut passage = Self::default();
        for (depth, &node) in path.iter().enumerate() {
            match node {
                Node::Ability(ability) => passage.ability = reading.words(ability).or(passage.ability),
                Node::Effect(effect) => passage.instruction = reading.words(effect).or(passage.instruction),
                Node::Selector(selector @ Selector::Chosen { .. }) => passage.choice = reading.words(selector),
                _ => {}
            }
            if let Some(cost) = node.cost() {
                passage.cost = reading.words(cost);
            }
            if let Node::Ability(Ability::Keyword { name, value, expansion, .. }) = node
                && depth + 1 < path.len()
            {
                passage.keyword = Some(*name);
                reading.value = value.as_ref();
                reading.phrases = Phrases::of_abilities(&filled(expansion, reading.value), card, field, vocabulary);
            }
        }
        Some(passage)
    }
}

/// A text, with the number of the keyword that it is the expansion of.
struct Reading<'a> {
    phrases: Phrases,
    value: Option<&'a Amount>,
}

impl Reading<'_> {
    fn words<Part: Walk + Clone + std::hash::Hash + 'static>(&self, part: &Part) -> Option<String> {
        self.phrases.of(&filled(part, self.value)).map(str::to_owned)
    }
}

/// A part of a keyword's expansion with the keyword's number written in.
pub(crate) fn filled<Part: Walk + Clone>(part: &Part, value: Option<&Amount>) -> Part {
    let mut part = part.clone();
    part.walk_mut(&mut |node| match (node, value) {
        (NodeMut::Amount(amount @ Amount::Parameter), Some(value)) => {
            *amount = value.clone();
            Next::Skip
        }
        _ => Next::Descend,
    });
    part
}

/// The nodes from this one down to the first that is wanted.
fn path_to<'a>(node: Node<'a>, is_wanted: &dyn Fn(Node<'_>) -> bool) -> Option<Vec<Node<'a>>> {
    if is_wanted(node) {
        return Some(vec![node]);
    }
    let mut below = None;
    let visit = &mut |child| {
        below = below.take().or_else(|| path_to(child, is_wanted));
        Next::Skip
    };
    match node {
        Node::Ability(it) => it.walk_inside(visit),
        Node::Amount(it) => it.walk_inside(visit),
        Node::Change(it) => it.walk_inside(visit),
        Node::Choice(it) => it.walk_inside(visit),
        Node::Condition(it) => it.walk_inside(visit),
        Node::Effect(it) => it.walk_inside(visit),
        Node::EventPattern(it) => it.walk_inside(visit),
        Node::Filter(it) => it.walk_inside(visit),
        Node::Rule(it) => it.walk_inside(visit),
        Node::Selector(it) => it.walk_inside(visit),
        Node::Var(_) => {}
    }
    below.map(|below| [vec![node], below].concat())
}
