//! Reads a cost and an effect back out of the definition that they were written into.

use rift_ir::{Ability, Effect, Next, Node, Parameters, Walk};

/// The steps that stand where a definition has `COST` and `EFFECT`.
#[derive(Default)]
pub(super) struct Arguments {
    pub cost: Option<Vec<Effect>>,
    pub effect: Option<Vec<Effect>>,
}

impl Arguments {
    pub fn in_abilities(takes: Parameters, definition: &[Ability], filled: &[Ability]) -> Self {
        let mut found = Self::default();
        definition
            .iter()
            .zip(filled)
            .for_each(|(own, filled)| found.compare(takes, Node::Ability(own), Node::Ability(filled)));
        found
    }

    pub fn in_effect(takes: Parameters, definition: &Effect, filled: &Effect) -> Self {
        let mut found = Self::default();
        found.compare_steps(takes, steps(definition), steps(filled));
        found
    }

    fn compare(&mut self, takes: Parameters, own: Node<'_>, filled: Node<'_>) {
        if let Some((own, filled)) = own.cost().zip(filled.cost()) {
            self.compare_steps(takes, &own.steps, &filled.steps);
        }
        for pair in parts(own).into_iter().zip(parts(filled)) {
            match pair {
                (Node::Effect(own), Node::Effect(filled)) => self.compare_steps(takes, steps(own), steps(filled)),
                (own, filled) => self.compare(takes, own, filled),
            }
        }
    }

    /// The last parameter in a list takes whatever steps the others leave.
    fn compare_steps(&mut self, takes: Parameters, own: &[Effect], mut filled: &[Effect]) {
        let is_parameter = |step: &Effect| matches!(step, Effect::Parameter | Effect::SecondParameter);
        for (index, step) in own.iter().enumerate() {
            let later = &own[index + 1..];
            let is_wide = is_parameter(step) && !later.iter().any(is_parameter);
            let length = if is_wide { filled.len().saturating_sub(later.len()) } else { 1 };
            let Some((taken @ [first, ..], rest)) = filled.split_at_checked(length) else { return };
            match step {
                Effect::Parameter if takes.cost => _ = self.cost.get_or_insert_with(|| taken.to_vec()),
                _ if is_parameter(step) => _ = self.effect.get_or_insert_with(|| taken.to_vec()),
                _ => self.compare(takes, Node::Effect(step), Node::Effect(first)),
            }
            filled = rest;
        }
    }
}

fn steps(effect: &Effect) -> &[Effect] {
    if let Effect::Sequence { effects } = effect { effects } else { std::slice::from_ref(effect) }
}

/// The abilities, rules and effects directly inside a node, other than the steps of its cost.
fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    let (mut parts, cost) = (Vec::new(), node.cost().map_or(&[][..], |cost| &cost.steps));
    let mut visit = |part| {
        match part {
            Node::Effect(effect) if cost.iter().any(|step| std::ptr::eq(step, effect)) => {}
            Node::Ability(_) | Node::Rule(_) | Node::Effect(_) => parts.push(part),
            _ => return Next::Descend,
        }
        Next::Skip
    };
    match node {
        Node::Ability(ability) => ability.walk_inside(&mut visit),
        Node::Rule(rule) => rule.walk_inside(&mut visit),
        Node::Effect(effect) => effect.walk_inside(&mut visit),
        _ => {}
    }
    parts
}
