//! What may be chosen (355.9), and what may be chosen together (355.11).

use rift_ir::{
    Action, Amount, Aspect, CardType, Choice, Filter, Group, Link, Node, Range, Relation, Selector, Timing, Walk, Zone,
};

use super::selector::Found;
use super::{Scope, Seen};
use crate::{Entity, Event, Location};

impl<'a> Scope<'a, '_> {
    /// The fewest and the most things that a choice takes.
    pub(crate) fn bounds(&self, choice: &Choice) -> (usize, usize) {
        let count = self.count(&choice.quantity.amount);
        match choice.quantity.relation {
            Relation::Less => (0, count.saturating_sub(1)),
            Relation::AtMost => (0, count),
            Relation::Exactly => (count, count),
            Relation::AtLeast => (count, usize::MAX),
            Relation::Greater => (count + 1, usize::MAX),
        }
    }

    pub(crate) fn candidates(&self, choice: &Choice) -> Found<'a> {
        let mut found = Found::new();
        self.any_candidate(choice, |seen| {
            found.push(seen);
            false
        });
        found
    }

    #[inline]
    pub(crate) fn any_candidate(&self, choice: &Choice, mut visit: impl FnMut(Seen<'a>) -> bool) -> bool {
        let is_unlimited = self.head.hidden_at.is_none() && !self.game.layers.summary.forbids.has(Action::Choose);
        if is_unlimited && let Some(query) = self.game.board_query(&choice.query) {
            let itself = self.head.item.filter(|_| choice.timing == Timing::Target);
            return self.sift(query, &self.game.board, |object| Some(object.id) != itself && visit(object.into()));
        }
        self.search_range(&choice.query, &mut |seen| {
            let is_present = seen.thing.entity.object().is_none_or(|id| self.game.object(id).is_some());
            is_present && self.may_target(choice, seen) && visit(seen)
        })
    }

    /// Whether something that was chosen at finalization could still be (359.3.e.2).
    pub(crate) fn is_still_valid(&self, choice: &Choice, seen: Seen<'_>) -> bool {
        // A destination that the unit has reached or lost in the meantime is for the move itself to judge.
        let mut filters = choice.query.filters.iter().filter(|filter| !matches!(filter, Filter::Destination { .. }));
        seen.thing.was.is_none()
            && self.in_range(&choice.query.among, seen)
            && filters.all(|filter| self.passes_all(std::slice::from_ref(filter), seen))
            && self.may_target(choice, seen)
    }

    /// The limits on targets that the choice's own words do not state: 355.9.c, 758 and 811.1.d.3.
    #[inline]
    fn may_target(&self, choice: &Choice, seen: Seen<'_>) -> bool {
        if choice.timing != Timing::Target {
            return true;
        }
        let chosen = || Event {
            subject: Some(seen.thing),
            with: self.head.means(),
            at: seen.location(),
            ..Event::by(Action::Choose, self.head.controller)
        };
        (self.head.item.is_none() || seen.thing.entity.object() != self.head.item)
            && self.head.hidden_at.is_none_or(|at| {
                (seen.location() == Some(Location::Battlefield(at)) && !self.has_source_left()) || !can_be_here(choice)
            })
            && !(self.game.layers.summary.forbids.has(Action::Choose) && self.forbids(&chosen(), &[]))
    }

    /// Whether its source has left the board, and so no longer knows where it was hidden (811.1.d.3.a).
    fn has_source_left(&self) -> bool {
        let gone = self.head.source.seen().filter(|&id| self.game.object(id).is_none());
        gone.and_then(|id| self.game.last_known(id)).is_some_and(|last| last.zone == Zone::Board)
    }

    /// Whether a thing can be added to those picked without ruling out a valid group.
    pub(crate) fn may_join(&self, choice: &Choice, picked: &[Entity], seen: Seen<'_>) -> bool {
        choice.group.iter().all(|group| {
            let could_grow = matches!(group, Group::Total { is, .. } if matches!(is.relation, Relation::AtLeast | Relation::Greater | Relation::Exactly));
            let members = picked.iter().filter_map(|&entity| self.see(entity.into()));
            could_grow || self.satisfies(group, &members.chain([seen]).collect::<Found>())
        })
    }

    pub(crate) fn is_group(&self, choice: &Choice, picked: &[Entity]) -> bool {
        let members: Found = picked.iter().filter_map(|&entity| self.see(entity.into())).collect();
        members.is_empty() || choice.group.iter().all(|group| self.satisfies(group, &members))
    }

    fn satisfies(&self, group: &Group, members: &[Seen<'_>]) -> bool {
        let share = |aspect: Aspect, a: Seen<'_>, b: Seen<'_>| {
            self.traits(aspect, a).iter().any(|it| self.traits(aspect, b).contains(it))
        };
        let pairs = || (0..members.len()).flat_map(|a| (0..a).map(move |b| (members[a], members[b])));
        match group {
            Group::Same { aspect } => pairs().all(|(a, b)| share(*aspect, a, b)),
            Group::Different { aspect } => !pairs().any(|(a, b)| share(*aspect, a, b)),
            Group::Total { stat, is } => {
                self.compare(members.iter().filter_map(|&it| self.stat(*stat, it)).fold(0, i32::saturating_add), is)
            }
        }
    }

    /// How much damage a split has to divide, Bonus Damage included (715.3). `first` is one of the units.
    pub(crate) fn damage_to_split(&self, source: Option<&Selector>, amount: &Amount, first: Option<Seen<'_>>) -> i32 {
        first.and_then(|unit| self.damage(source, self.amount(amount)?, unit)).map_or(0, |event| event.amount)
    }
}

/// Whether a target's own words leave it possible for it to be at a hidden card's battlefield (811.1.d.3).
fn can_be_here(choice: &Choice) -> bool {
    let is_base =
        |node: Node| matches!(node, Node::Selector(Selector::Of { link: Link::Base, .. }) | Node::Filter(Filter::Base));
    let rules_out = |filter: &Filter| match filter {
        Filter::Type { is } => matches!(is, CardType::Rune | CardType::Legend),
        Filter::Base => true,
        Filter::Has { link: Link::Location, one_of: location } => {
            let is_other =
                |node| matches!(node, Node::Filter(Filter::Not { filter }) if matches!(**filter, Filter::Is { .. }));
            location.contains_node(is_base) || location.contains_node(is_other)
        }
        Filter::Not { filter } => {
            matches!(**filter, Filter::Has { link: Link::Location, .. } | Filter::Same { aspect: Aspect::Location, .. })
                || (choice.query.among == Range::Locations && matches!(**filter, Filter::Is { .. }))
        }
        _ => false,
    };
    let is_located = match &choice.query.among {
        Range::Zones { zones } => zones.iter().any(|zone| matches!(zone, Zone::Board | Zone::Facedown)),
        range => *range == Range::Locations,
    };
    let is_spread = choice.group.contains(&Group::Different { aspect: Aspect::Location });
    is_located && !is_spread && !choice.query.filters.iter().any(rules_out)
}
