//! Traversal of one scope of variables. A keyword's expansion and the abilities that are given to something number
//! their variables afresh and were compiled by themselves, so the passes leave them alone.

use rift_ir::{Ability, Change, Effect, Next, Node, NodeMut, Var, Walk};

/// Visits every node of the scope, parents first.
pub fn each<'a>(root: &'a (impl Walk + ?Sized), visit: &mut dyn FnMut(Node<'a>)) {
    root.walk(&mut |node| {
        visit(node);
        match node {
            Node::Ability(ability @ Ability::Keyword { .. }) => values(std::slice::from_ref(ability), visit),
            Node::Change(Change::Gain { abilities } | Change::Confer { abilities }) => values(abilities, visit),
            Node::Effect(Effect::PlayToken { count, arrival, .. }) => {
                each(count, visit);
                each(arrival, visit);
            }
            _ => return Next::Descend,
        }
        Next::Skip
    });
}

fn values<'a>(abilities: &'a [Ability], visit: &mut dyn FnMut(Node<'a>)) {
    for ability in abilities {
        if let Ability::Keyword { value, .. } = ability {
            each(value, visit);
        }
    }
}

/// Visits every node of the scope, parents first. What the visitor puts in a node's place is descended into.
pub fn each_mut(root: &mut (impl Walk + ?Sized), visit: &mut dyn FnMut(&mut NodeMut<'_>)) {
    root.walk_mut(&mut |mut node| {
        visit(&mut node);
        match node {
            NodeMut::Ability(ability @ Ability::Keyword { .. }) => values_mut(std::slice::from_mut(ability), visit),
            NodeMut::Change(Change::Gain { abilities } | Change::Confer { abilities }) => values_mut(abilities, visit),
            NodeMut::Effect(Effect::PlayToken { count, arrival, .. }) => {
                each_mut(count, visit);
                each_mut(arrival, visit);
            }
            _ => return Next::Descend,
        }
        Next::Skip
    });
}

fn values_mut(abilities: &mut [Ability], visit: &mut dyn FnMut(&mut NodeMut<'_>)) {
    for ability in abilities {
        if let Ability::Keyword { value, .. } = ability {
            each_mut(value, visit);
        }
    }
}

/// The variable that a node reads.
pub fn read_by(node: Node<'_>) -> Option<Var> {
    use rift_ir::{Amount, Selector};
    match node {
        Node::Selector(Selector::Bound { var } | Selector::Share { var })
        | Node::Amount(Amount::Bound { var } | Amount::Share { var })
        | Node::Effect(Effect::Remember { var }) => Some(*var),
        _ => None,
    }
}

/// The variables that are read anywhere in `root`.
pub fn reads(root: &(impl Walk + ?Sized)) -> Vec<Var> {
    let mut found = Vec::new();
    each(root, &mut |node| found.extend(read_by(node)));
    found
}

/// The variables that are given a value anywhere in `root`.
pub fn writes(root: &(impl Walk + ?Sized)) -> Vec<Var> {
    let mut found = Vec::new();
    let mut reading = false;
    each(root, &mut |node| match node {
        Node::Var(var) if !std::mem::take(&mut reading) => found.push(*var),
        _ => reading = read_by(node).is_some() || matches!(node, Node::Selector(rift_ir::Selector::Linked { .. })),
    });
    found
}
