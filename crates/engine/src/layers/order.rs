//! The order of effects within a layer: by dependency (480, 481), and then by timestamp (482).

use rift_ir::{Ability, Amount, Aspect, Change, Filter, Node, Rule, Stat, Walk};

use super::{Fixed, Instance, Key};
use crate::library::{Class, Kind, Round};
use crate::{Game, Slot};

impl<'l> Game<'l> {
    /// The places of a round's passives, each after those that it depends on (481.2). Where two depend on each other,
    /// the older comes first (481.1).
    pub(super) fn in_order_of_dependency(&self, round: Round) -> Vec<usize> {
        let instances = &self.layers.instances;
        let is_of_round = |it: &Instance| it.class.contains(Class::GRANTS) && it.leaf.round == round;
        let mut waiting: Vec<_> = (0..instances.len()).filter(|&place| is_of_round(&instances[place])).collect();
        let mut ordered = Vec::new();
        while !waiting.is_empty() {
            let depends = |a: usize, b: usize| self.depends_on(&instances[a], &instances[b]);
            let is_free = |&a: &usize| !waiting.iter().any(|&b| a != b && depends(a, b) && !depends(b, a));
            let next = waiting.iter().position(is_free).unwrap_or(0);
            ordered.push(waiting.remove(next));
        }
        ordered
    }

    /// Whether applying the other passive could alter what this one does (480.1).
    fn depends_on(&self, passive: &Instance<'l>, other: &Instance<'l>) -> bool {
        let Some(Rule::Modify { subject, changes, .. }) = other.leaf.rule() else {
            let keyword = other.leaf.nodes.last().filter(|_| matches!(other.leaf.kind, Kind::Keyword { .. }));
            return keyword.is_some_and(|it| passive.leaf.reads_node(&|read| is_altered_by_gaining(read, *it)));
        };
        let reaches_lender = |from: &rift_ir::Objects| {
            self.scope_of(passive).any(from, &mut |lender| self.scope_of(other).has(subject, lender))
        };
        passive.leaf.reads_node(&|read| match read {
            Node::Change(Change::Borrow { from, .. }) => reaches_lender(from),
            _ => changes.iter().any(|change| is_altered(read, change)),
        })
    }

    /// The passives that a change being made now has a later timestamp than, if it can undo what they do.
    #[inline]
    pub(super) fn passives_overruled_by(&self, change: Fixed<'l>) -> Vec<Key> {
        if !matches!(change, Fixed::Lose(_) | Fixed::SetMight(_) | Fixed::Control(_)) {
            return Vec::new();
        }
        self.active_passives().collect()
    }

    fn active_passives(&self) -> impl Iterator<Item = Key> {
        self.layers.of(Class::GRANTS).filter(|it| self.scope_of(it).is_active(it)).map(Instance::key)
    }

    /// A passive that has become inactive gets a new timestamp when it is active again (482.2).
    #[inline]
    pub(super) fn drop_timestamps(&mut self) {
        if self.modifications.iter().any(|it| !it.overrules.is_empty()) {
            let active: Vec<_> = self.active_passives().collect();
            self.modifications.iter_mut().for_each(|it| it.overrules.retain(|key| active.contains(key)));
        }
    }

    /// Whether a later effect has undone a change that a passive makes to an object (482.3).
    #[inline]
    pub(super) fn is_overruled(&self, passive: &Instance<'l>, slot: Slot, change: Fixed<'l>) -> bool {
        let mut later =
            self.modifications.iter().filter(|it| it.to.slot == slot && it.overrules.contains(&passive.key()));
        later.any(|later| match (later.change, change) {
            (Fixed::Lose(Some(lost)), Fixed::Gain { leaf, .. }) => {
                matches!(leaf.kind, Kind::Keyword { id, .. } if id == lost)
            }
            (Fixed::Lose(None), Fixed::Gain { .. })
            | (Fixed::SetMight(_), Fixed::SetMight(_))
            | (Fixed::Control(_), Fixed::Control(_)) => true,
            _ => false,
        })
    }
}

/// The stat that a node reads.
fn stat_in(read: Node) -> Option<Stat> {
    match read {
        Node::Filter(Filter::Stat { stat, .. })
        | Node::Amount(Amount::Of { stat, .. } | Amount::Highest { stat, .. } | Amount::Lowest { stat, .. }) => {
            Some(*stat)
        }
        _ => None,
    }
}

fn keyword_in(read: Node) -> Option<rift_ir::Name> {
    match (read, stat_in(read)) {
        (Node::Filter(&Filter::Keyword { name }), _) | (_, Some(Stat::Keyword { name })) => Some(name),
        _ => None,
    }
}

fn aspect_in(read: Node) -> Option<Aspect> {
    match read {
        Node::Filter(Filter::Tag { .. } | Filter::Named { .. }) => Some(Aspect::Tag),
        Node::Filter(Filter::Type { .. }) => Some(Aspect::Type),
        Node::Filter(Filter::Domain { .. }) => Some(Aspect::Domain),
        Node::Filter(Filter::Friendly | Filter::Enemy | Filter::Has { link: rift_ir::Link::Controller, .. }) => {
            Some(Aspect::Controller)
        }
        Node::Filter(Filter::Same { aspect, .. }) | Node::Amount(Amount::Variety { aspect, .. }) => Some(*aspect),
        _ => None,
    }
}

/// Whether a change can alter what a node reads.
fn is_altered(read: Node, change: &Change) -> bool {
    let (stat, keyword, aspect) = (stat_in(read), keyword_in(read), aspect_in(read));
    let stat = stat.or((aspect == Some(Aspect::Might)).then_some(Stat::Might));
    match change {
        Change::Increase { .. } | Change::Decrease { .. } | Change::RaiseTo { .. } => stat == Some(Stat::Might),
        Change::SetMight { .. } => matches!(stat, Some(Stat::Might | Stat::BaseMight)),
        Change::Gain { abilities } | Change::Confer { abilities } => is_altered_by_gaining(read, abilities),
        Change::Lose { keyword: Some(lost) } | Change::Bar { keyword: lost } => {
            keyword == Some(*lost) || stat == Some(Stat::Might)
        }
        Change::Borrow { what: rift_ir::Borrowed::Tags, .. } => aspect == Some(Aspect::Tag),
        Change::Lose { keyword: None } | Change::Borrow { .. } => keyword.is_some() || stat == Some(Stat::Might),
        Change::Copy { .. } => stat.is_some() || keyword.is_some() || aspect.is_some(),
        Change::Tag { tag } => {
            aspect == Some(Aspect::Tag) && !matches!(read, Node::Filter(Filter::Tag { tag: other }) if other != tag)
        }
        // Its text may give anything.
        Change::Status { .. } => {
            matches!(read, Node::Filter(Filter::Marked { .. })) || stat.is_some() || keyword.is_some()
        }
        Change::Named { .. } => aspect.is_some(),
        Change::Type { .. } => aspect == Some(Aspect::Type),
        Change::Domain { .. } => aspect == Some(Aspect::Domain),
        Change::Control { .. } => matches!(aspect, Some(Aspect::Controller | Aspect::Team)),
    }
}

fn is_altered_by_gaining(read: Node, abilities: &impl Walk) -> bool {
    abilities.contains_node(|node| match node {
        Node::Ability(Ability::Keyword { name, .. }) => keyword_in(read) == Some(*name),
        Node::Rule(Rule::Modify { changes, .. }) => changes.iter().any(|change| is_altered(read, change)),
        _ => false,
    })
}
