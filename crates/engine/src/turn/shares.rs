//! Which unit's combat damage goes where, when an ability is about only some of a side's units (418.6.c).
//!
//! As damage is assigned to an enemy it is taken from the units that suit the assigning player, and no point twice.

use rift_ir::{Action, EventPattern, Outcome};

use super::{Fighter, is_about_dealer};
use crate::library::{Class, Kind};
use crate::query::Scope;
use crate::{Event, Game, ObjectId};

/// Combat damage that has been assigned from one unit to another, in the current combat.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    from: ObjectId,
    to: ObjectId,
    amount: i32,
}

/// What abilities make of one unit's damage to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    Forbidden,
    Stopped,
    Plain,
    Changed,
}

impl Game<'_> {
    pub(super) fn begin_shares(&mut self) {
        self.shares.clear();
        self.fighters.iter_mut().for_each(|fighter| fighter.left = fighter.damage);
    }

    /// Whether it matters which units some damage comes from.
    pub(super) fn shares_matter(&self, damage: &[Event]) -> bool {
        damage.iter().any(|event| {
            let mut worths = self.fighters(event.by, self.combats).map(|fighter| self.worth(fighter, event));
            worths.next().is_some_and(|first| worths.any(|worth| worth != first))
        })
    }

    /// Takes assigned damage from the units whose damage does most to this enemy, and least to the `others`.
    pub(super) fn take_shares(&mut self, event: &Event, others: &[Event]) {
        let (Some(to), mut amount) = (event.object(), event.amount) else { return };
        let is_own = |it: &Fighter| it.combat == self.combats && Some(it.player) == event.by;
        let mut order: Vec<_> = (0..self.fighters.len()).filter(|&index| is_own(&self.fighters[index])).collect();
        order.sort_by_cached_key(|&index| {
            let worth = |event| self.worth(&self.fighters[index], event);
            (std::cmp::Reverse(worth(event)), others.iter().map(|it| worth(it) as u32).sum::<u32>())
        });
        for index in order {
            let fighter = &mut self.fighters[index];
            let taken = fighter.left.min(amount);
            (fighter.left, amount) = (fighter.left - taken, amount - taken);
            self.shares.push(Share { from: fighter.unit, to, amount: taken });
        }
    }

    fn worth(&self, fighter: &Fighter, event: &Event) -> Worth {
        let own = Event { amount: event.amount, ..fighter.own(event) };
        if self.rules_scope().forbids(&own, &[]) {
            return Worth::Forbidden;
        }
        let rules = self.rules_scope();
        let applying = rules.active(Class::REPLACEMENT, &[]).filter_map(|(instance, scope)| {
            let Kind::Replacement(replacement) = instance.leaf.kind else { return None };
            let is_about_source =
                |it: &&EventPattern| it.action == Action::Deal && it.with.is_some() && !is_about_dealer(it);
            replacement.events.iter().filter(is_about_source).find(|pattern| scope.matches(pattern, &own))?;
            match replacement.outcome {
                Outcome::Resize { .. } => Some(Worth::Changed),
                Outcome::Instead { .. } | Outcome::Prevent { .. } => Some(Worth::Stopped),
                Outcome::Before { .. } | Outcome::After { .. } | Outcome::Enter { .. } => None,
            }
        });
        applying.min().unwrap_or(Worth::Plain)
    }

    /// How much of some combat damage is from a unit, or could be if it is yet to be assigned.
    fn share_of(&self, fighter: &Fighter, event: &Event) -> i32 {
        let share = self.shares.iter().find(|it| it.from == fighter.unit && Some(it.to) == event.object());
        share.map_or(fighter.left, |share| share.amount)
    }
}

impl Scope<'_, '_> {
    /// How much of some combat damage is from units that a replacement is not about.
    pub(crate) fn damage_from_others(&self, pattern: &EventPattern, outcome: &Outcome, event: &Event) -> i32 {
        let Some(with) = pattern.with.as_ref().filter(|_| event.is_combat_damage()) else { return 0 };
        let (mut from_these, mut from_others) = (0i32, 0i32);
        for fighter in self.game.fighters(event.by, self.game.combats) {
            let sum = if self.is_means(with, fighter.unit) { &mut from_these } else { &mut from_others };
            *sum = sum.saturating_add(self.game.share_of(fighter, event));
        }
        match outcome {
            Outcome::Resize { .. } => (event.amount - from_these).clamp(0, from_others),
            Outcome::Instead { .. } | Outcome::Prevent { .. } => from_others.min(event.amount),
            Outcome::Before { .. } | Outcome::After { .. } | Outcome::Enter { .. } => 0,
        }
    }

    /// The most of its side's combat damage that prohibitions let an event deal.
    pub(crate) fn most_combat_damage(&self, event: &Event) -> i32 {
        let fighters = self.game.fighters(event.by, self.game.combats);
        let is_allowed = |it: &&Fighter| !self.forbids(&Event { amount: event.amount, ..it.own(event) }, &[]);
        if fighters.clone().all(|it| is_allowed(&it)) {
            return i32::MAX;
        }
        fighters.filter(is_allowed).fold(0, |sum, fighter| sum.saturating_add(self.game.share_of(fighter, event)))
    }
}
