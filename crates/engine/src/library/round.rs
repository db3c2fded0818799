//! When a passive of the first three layers is tried.

use rift_ir::{Amount, Change, Comparison, Condition, Filter, Node, Relation, Rule, Stat, Walk};

use super::{Class, Leaf, Reads};

/// The order in which passives are tried. Each applies to an object once, as soon as it can (478.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(crate) enum Round {
    Copies,
    /// Control is a trait, and decides what is friendly to every other passive (480.1.b).
    Control,
    Traits,
    Abilities,
    /// Those that need Might or keywords, which the other passives can only help them to (478.3).
    Dependent,
    /// Those that another passive could disqualify, or whose outcome it could alter (480.1).
    Last,
}

impl Round {
    /// The class of the passives that are tried in it.
    pub fn class(self) -> Class {
        match self {
            Self::Copies | Self::Control | Self::Traits => Class::GRANTS | Class::TRAITS,
            Self::Abilities => Class::GRANTS,
            Self::Dependent | Self::Last => Class::GRANTS | Class::DEPENDENT,
        }
    }
}

pub(super) fn round_of(leaf: &Leaf) -> Round {
    let changes = if let Some(Rule::Modify { changes, .. }) = leaf.rule() { &changes[..] } else { &[] };
    let makes = |test: fn(&Change) -> bool| changes.iter().any(test);
    let is_trait = |change: &Change| {
        use Change::*;
        matches!(change, Tag { .. } | Named { .. } | Type { .. } | Domain { .. } | SetMight { .. })
    };
    let has_lapsing_gate = leaf.gates.iter().any(|&(gate, truth)| !truth && gate.contains_node(is_layered));
    if has_lapsing_gate || leaf.reads_node(&waits_for_others) {
        Round::Last
    } else if leaf.reads.contains(Reads::LAYERED) {
        Round::Dependent
    } else if makes(|it| matches!(it, Change::Copy { .. })) {
        Round::Copies
    } else if makes(|it| matches!(it, Change::Control { .. })) {
        Round::Control
    } else if makes(is_trait) {
        Round::Traits
    } else {
        Round::Abilities
    }
}

impl Leaf<'_> {
    /// Whether a test is true of a node that this passive reads as it is applied. The abilities that it gives are
    /// read later, by whatever gains them.
    pub(crate) fn reads_node(&self, test: &dyn Fn(Node) -> bool) -> bool {
        let mut found = false;
        let mut visit = |node: Node| {
            found |= match node {
                Node::Ability(rift_ir::Ability::Keyword { value, .. }) => value.contains_node(test),
                _ => test(node),
            };
            if matches!(node, Node::Ability(_)) { rift_ir::Next::Skip } else { rift_ir::Next::Descend }
        };
        self.gates.iter().for_each(|(gate, _)| gate.walk(&mut visit));
        match self.kind {
            super::Kind::Rule(rule) => rule.walk(&mut visit),
            super::Kind::Keyword { value: Some(value), .. } => value.walk(&mut visit),
            _ => {}
        }
        found
    }
}

/// Whether a node reads something that a passive can change.
fn is_layered(node: Node) -> bool {
    use Filter::*;
    Reads::of_node(node).contains(Reads::LAYERED)
        || matches!(node, Node::Filter(Tag { .. } | Domain { .. } | Named { .. }))
}

/// Whether what a node yields is not settled by things merely having enough: "without [Tank]", "with 3 Might or less",
/// "equal to its Might", "all keywords of".
fn waits_for_others(node: Node) -> bool {
    let is_bounded = |is: &Comparison| !matches!(is.relation, Relation::AtLeast | Relation::Greater);
    match node {
        Node::Filter(Filter::Not { filter }) => {
            matches!(**filter, Filter::Type { .. }) || filter.contains_node(is_layered)
        }
        Node::Condition(Condition::Not { condition }) => condition.contains_node(is_layered),
        Node::Filter(Filter::Stat { stat: Stat::Might | Stat::BaseMight | Stat::Keyword { .. }, is }) => is_bounded(is),
        Node::Amount(amount @ (Amount::Of { .. } | Amount::Highest { .. } | Amount::Lowest { .. })) => {
            amount.contains_node(is_layered)
        }
        Node::Amount(Amount::Count { of }) => of.contains_node(is_layered),
        Node::Amount(Amount::Variety { .. }) | Node::Change(Change::Borrow { .. }) => true,
        _ => false,
    }
}
