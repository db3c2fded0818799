//! A card's nodes, and which of them took effect.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rift_compiler::text::Field;
use rift_engine::{Library, Part};
use rift_english::render::Phrases;
use rift_ir::{Ability, Card, Change, Effect, Name, Next, Node, Rule, Walk};

use crate::Catalog;

/// Indices into a card's [`nodes`].
pub(crate) type NodeSet = BTreeSet<usize>;

/// A card's instructions, branches and passives, in text order.
///
/// A keyword or an action of the set is one node, since its text is not the card's; but an effect that the card supplies to it counts. Costs,
/// deck-building text and the keywords that a card gives to others are not nodes.
pub(crate) fn nodes<'l>(card: &'l Card, catalog: &Catalog) -> Vec<Part<'l>> {
    let mut nodes = Vec::new();
    let mut left_out: Vec<usize> = Vec::new();
    card.walk(&mut |node| {
        let part = part_of(node);
        if part.is_some_and(|part| left_out.contains(&address(part))) {
            return Next::Skip;
        }
        left_out.extend(node.cost().iter().flat_map(|cost| &cost.steps).map(|step| address(Part::Effect(step))));
        let is_keyword = |ability: &&Ability| matches!(ability, Ability::Keyword { .. });
        left_out.extend(given_by(node).iter().filter(is_keyword).map(|keyword| address(Part::Ability(keyword))));
        nodes.extend(part.filter(|&part| is_node(part)));
        match node {
            Node::Ability(keyword @ Ability::Keyword { .. }) if keyword.instructs() => Next::Skip,
            Node::Ability(Ability::Keyword { name, .. }) | Node::Effect(Effect::OfKeyword { name, .. }) => {
                if catalog.keyword(name).is_some_and(|it| it.takes().effect) { Next::Descend } else { Next::Skip }
            }
            Node::Effect(Effect::Act { verb, .. }) => {
                let takes_effect = catalog.vocabulary().action(*verb).is_some_and(|it| it.takes().effect);
                if takes_effect { Next::Descend } else { Next::Skip }
            }
            _ => Next::Descend,
        }
    });
    nodes
}

fn part_of(node: Node<'_>) -> Option<Part<'_>> {
    match node {
        Node::Effect(effect) => Some(Part::Effect(effect)),
        Node::Ability(ability) => Some(Part::Ability(ability)),
        _ => None,
    }
}

fn is_node(part: Part<'_>) -> bool {
    match part {
        Part::Effect(effect) => !matches!(
            effect,
            Effect::Sequence { .. } | Effect::Together { .. } | Effect::Record { .. } | Effect::Remember { .. }
        ),
        Part::Ability(Ability::Passive { rule }) => !matches!(rule, Rule::Copies { .. } | Rule::Legends { .. }),
        Part::Ability(keyword) if keyword.instructs() => false,
        Part::Ability(Ability::Keyword { rule, .. }) => *rule != Some(rift_ir::KeywordRule::Unique),
        Part::Ability(ability) => matches!(ability, Ability::Replacement { .. }),
    }
}

fn given_by(node: Node<'_>) -> &[Ability] {
    match node {
        Node::Change(Change::Gain { abilities } | Change::Confer { abilities })
        | Node::Effect(Effect::PlayToken { gains: abilities, .. }) => abilities,
        _ => &[],
    }
}

/// What identifies a part. The lowest bit tells an ability from an effect that lies at its very start.
fn address(part: Part<'_>) -> usize {
    match part {
        Part::Effect(effect) => std::ptr::from_ref(effect).addr(),
        Part::Ability(ability) => std::ptr::from_ref(ability).addr() | 1,
    }
}

/// A node in the card's words. One that has none of its own is given those of the instruction or ability around it.
pub(crate) fn words(part: Part<'_>, card: &Card, catalog: &Catalog) -> String {
    let is_it = |node: Node<'_>| part_of(node).is_some_and(|own| address(own) == address(part));
    let card = card.back.as_deref().filter(|back| back.contains_node(is_it)).unwrap_or(card);
    let in_field = |(field, abilities): (Field, &Vec<Ability>)| {
        let phrases = abilities.contains_node(is_it).then(|| Phrases::new(card, field, catalog.vocabulary()))?;
        Some(phrases.around(abilities, is_it)?.trim_end_matches('.').to_owned())
    };
    [(Field::Text, &card.abilities), (Field::Effect, &card.effect)].into_iter().find_map(in_field).unwrap_or_default()
}

/// Says which card's node a part of a library is.
pub(crate) struct NodeMap(HashMap<usize, (Name, usize)>);

impl NodeMap {
    pub(crate) fn new(library: &Library, catalog: &Catalog) -> Self {
        let of_card = |card| {
            let numbered = nodes(card, catalog).into_iter().enumerate();
            numbered.map(move |(index, part)| (address(part), (card.name, index)))
        };
        Self(library.document().cards.iter().filter(|card| !crate::blank::is_blank(card)).flat_map(of_card).collect())
    }

    pub(crate) fn executed(&self, used: &[Part<'_>]) -> BTreeMap<Name, NodeSet> {
        let mut executed: BTreeMap<Name, NodeSet> = BTreeMap::new();
        for &(card, index) in used.iter().filter_map(|&part| self.0.get(&address(part))) {
            executed.entry(card).or_default().insert(index);
        }
        executed
    }

    pub(crate) fn executed_of(&self, card: Name, used: &[Part<'_>]) -> NodeSet {
        self.executed(used).remove(&card).unwrap_or_default()
    }
}
