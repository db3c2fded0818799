//! The Combat Damage Step (467).

use rift_ir::{Action, Order, Rule};
use smallvec::SmallVec;

use super::Combat;
use crate::library::Class;
use crate::machine::Frame;
use crate::{Answer, Decision, Event, Events, Game, How, Location, Object, ObjectId, PlayerId, Players, Question};

/// Combat damage that is being assigned.
#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    /// The side that is assigning comes first.
    sides: SmallVec<[Side; 2]>,
    assigned: Events,
}

#[derive(Clone, Debug)]
struct Side {
    player: PlayerId,
    remaining: i32,
    /// The enemy units that have been assigned nothing yet.
    targets: SmallVec<[Target; 4]>,
    /// Whether a unit that need not come first has been assigned damage.
    past_first: bool,
}

#[derive(Clone, Copy, Debug)]
struct Target {
    unit: ObjectId,
    /// The least damage that kills it, if any that the side has does.
    lethal: Option<i32>,
    /// How much damage it must really take to die.
    needed: i32,
    first: bool,
    last: bool,
}

/// Damage up to this is tried against replacements, to find what is lethal.
const MOST_TRIED: i32 = 1000;

impl Game<'_> {
    pub(super) fn begin_assignment(&mut self, battlefield: u8, combat: Combat) {
        let (present, at) = (self.present(battlefield), Location::Battlefield(battlefield));
        if !present.has(combat.attacker) || !present.has(combat.defender) {
            return;
        }
        let proposed = self.list_fighters(at);
        if proposed.is_empty() {
            return self.assign_damage(battlefield, combat);
        }
        self.stack.push(Frame::SumDamage { battlefield, combat });
        self.happen_all(proposed);
    }

    /// Each side's damage is known, and is to be assigned (467.2.c).
    pub(crate) fn assign_damage(&mut self, battlefield: u8, combat: Combat) {
        self.begin_shares();
        let at = Location::Battlefield(battlefield);
        let side = |player, enemy| {
            let remaining = self.side_damage(Some(player));
            let enemies = self.units_at(at).filter(|unit| unit.controller == enemy);
            Side {
                player,
                remaining,
                targets: enemies.filter_map(|unit| self.target(player, remaining, unit)).collect(),
                past_first: false,
            }
        };
        let sides = [side(combat.attacker, combat.defender), side(combat.defender, combat.attacker)].into();
        self.continue_assignment(Box::new(Assignment { sides, assigned: Events::new() }));
    }

    fn combat_damage(&self, player: PlayerId, unit: &Object, amount: i32) -> Event {
        let event = assigning(player, unit, amount);
        let scope = self.rules_scope();
        let most =
            if self.layers.summary.forbids.has(Action::Deal) { scope.most_combat_damage(&event) } else { i32::MAX };
        Event { amount: amount.min(most).saturating_add(scope.bonus(&event)), ..event }
    }

    /// How a unit stands to be assigned damage. One that cannot be dealt any is left out (467.2.c.10).
    fn target(&self, player: PlayerId, total: i32, unit: &Object) -> Option<Target> {
        let (scope, event) = (self.rules_scope(), self.combat_damage(player, unit, total));
        if scope.forbids(&event, &[]) {
            return None;
        }
        let needed = (self.lethal_damage(unit, Players(unit.damaged_by.0 | 1 << player.0)) - unit.damage).max(1);
        let lethal = if self.layers.summary.intercepts.has(Action::Deal) || event.amount != total {
            (1..=total.min(MOST_TRIED))
                .find(|&amount| self.damage_after_replacements(self.combat_damage(player, unit, amount)) >= needed)
        } else {
            Some(needed)
        };
        let mut target = Target { unit: unit.id, lethal, needed, first: false, last: false };
        for (passive, its) in scope.active(Class::ASSIGN, &[]) {
            if let Some(Rule::Assign { subject, order }) = passive.leaf.rule()
                && its.has(subject, unit.into())
                && passive.leaf.keyword.is_none_or(|keyword| !scope.ignores(keyword, &event, &[]))
            {
                self.used(passive.leaf);
                *if *order == Order::First { &mut target.first } else { &mut target.last } = true;
            }
        }
        Some(target)
    }

    pub(crate) fn continue_assignment(&mut self, mut assignment: Box<Assignment>) {
        if let (Some(Answer::Assign { unit, amount }), Some(side)) = (self.reply(), assignment.sides.first_mut())
            && let Some(index) = side.targets.iter().position(|target| target.unit == unit)
        {
            let target = side.targets.remove(index);
            (side.remaining, side.past_first) = (side.remaining - amount, side.past_first || !target.first);
            if self.layers.summary.intercepts.has(Action::Deal) {
                self.share_out(side, unit, amount);
            }
            let event = self.object(unit).map(|unit| self.combat_damage(side.player, unit, amount));
            // Replacements apply to the assignment, and so to its excess (467.2.c.5).
            let assigned = event.map_or(0, |event| self.damage_after_replacements(event));
            self.players[side.player.index()].excess_damage += (assigned - target.needed).max(0);
            assignment.assigned.extend(event);
        }
        assignment.sides.retain(|side| side.remaining > 0 && !side.targets.is_empty());
        let Some(side) = assignment.sides.first() else { return self.happen_all(assignment.assigned) };
        // Each unit gets lethal damage and no more before the next gets any, and the last gets the rest (467.2.c.3-4).
        let amount = |it: &Target| {
            it.lethal.filter(|_| side.targets.len() > 1).map_or(side.remaining, |it| it.min(side.remaining))
        };
        let mut options = self.new_options();
        options.extend(
            side.targets
                .iter()
                .filter(|it| side.may_come_next(it))
                .map(|it| Answer::Assign { unit: it.unit, amount: amount(it) }),
        );
        let to_kill_all = side.targets.iter().try_fold(0i32, |sum, target| sum.checked_add(target.lethal?));
        let shares_matter =
            || self.layers.summary.intercepts.has(Action::Deal) && self.shares_matter(&self.prospects(side));
        let settled =
            options.len() == 1 || (to_kill_all.is_some_and(|needed| needed <= side.remaining) && !shares_matter());
        let (player, question) = (side.player, Question::Assign { remaining: side.remaining });
        self.stack.push(Frame::Assign(assignment));
        self.pose(Decision { player, question, source: None, options, settled });
    }

    /// Settles which units some damage is from, and what is lethal to the other enemies without those.
    fn share_out(&mut self, side: &mut Side, unit: ObjectId, amount: i32) {
        let Some(event) = self.object(unit).map(|unit| assigning(side.player, unit, amount)) else { return };
        self.take_shares(&event, &self.prospects(side));
        let anew = |old: &Target| self.target(side.player, side.remaining, self.object(old.unit)?);
        side.targets = side.targets.iter().filter_map(anew).collect();
    }

    /// The side's remaining damage, as if it went to each enemy that has been assigned none.
    fn prospects(&self, side: &Side) -> Events {
        let units = side.targets.iter().filter_map(|target| self.object(target.unit));
        units.map(|unit| assigning(side.player, unit, side.remaining)).collect()
    }
}

fn assigning(player: PlayerId, unit: &Object, amount: i32) -> Event {
    let how = How::IN_COMBAT | How::COMBAT_DAMAGE;
    Event { subject: Some(unit.id.into()), at: unit.location, amount, how, ..Event::by(Action::Deal, player) }
}

impl Side {
    /// A unit that must come both first and last may be put at either end (467.2.c.6-9).
    fn may_come_next(&self, target: &Target) -> bool {
        let waits = |first, last| self.targets.iter().any(|other| (other.first, other.last) == (first, last));
        match (target.first, target.last) {
            (true, false) => true,
            (false, false) => !waits(true, false),
            (true, true) => !self.past_first || !waits(false, false),
            (false, true) => !waits(true, false) && !waits(false, false),
        }
    }
}
