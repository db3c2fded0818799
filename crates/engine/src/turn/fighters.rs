//! The units that are the sources of combat damage (418.6.c), and what each of them adds to its side's.

use rift_ir::{Action, EventPattern, Outcome, Role};

use crate::library::{Class, Kind};
use crate::{Event, Events, Flags, Game, How, Location, Object, ObjectId, PlayerId};

/// A unit that deals damage in a combat.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fighter {
    /// The number of the combat in the game.
    pub(super) combat: u16,
    pub(super) player: PlayerId,
    pub unit: ObjectId,
    pub damage: i32,
    /// How much of that has not been assigned yet.
    pub(super) left: i32,
}

/// Whether a pattern is of all the damage that some source deals, whatever it is dealt to.
pub(crate) fn is_about_dealer(pattern: &EventPattern) -> bool {
    pattern.action == Action::Deal && pattern.with.is_some() && pattern.roles().all(|role| role != Role::Subject)
}

impl Fighter {
    /// Combat damage, or a death from it, as this unit's alone.
    pub fn own(&self, event: &Event) -> Event {
        let amount = if event.action == Action::Deal { event.amount.min(self.damage) } else { event.amount };
        Event { with: Some(self.unit), amount, how: event.how - How::COMBAT_DAMAGE, ..*event }
    }
}

impl Game<'_> {
    /// The units that deal a player's damage in a combat.
    pub(crate) fn fighters(&self, player: Option<PlayerId>, combat: u16) -> impl Iterator<Item = &Fighter> + Clone {
        self.fighters.iter().filter(move |it| it.combat == combat && Some(it.player) == player)
    }

    pub(crate) fn side_damage(&self, player: Option<PlayerId>) -> i32 {
        self.fighters(player, self.combats).fold(0, |sum, fighter| sum.saturating_add(fighter.damage))
    }

    /// Notes which units deal damage in this combat. If an ability may change what one of them deals, their damage is
    /// still to be proposed, as the events that this returns.
    pub(super) fn list_fighters(&mut self, at: Location) -> Events {
        self.combats = self.combats.wrapping_add(1);
        let is_changed =
            self.layers.of(Class::REPLACEMENT | Class::BONUS).any(|it| it.leaf.events().iter().any(is_about_dealer));
        let (mut fighters, mut proposed) = (std::mem::take(&mut self.fighters), Events::new());
        let scope = self.rules_scope();
        for unit in self.units_at(at).filter(|it| !it.has(Flags::STUNNED) && !scope.forbids(&dealing(it), &[])) {
            let mut fighter = Fighter {
                combat: self.combats,
                player: unit.controller,
                unit: unit.id,
                damage: unit.might.max(0),
                left: 0,
            };
            if is_changed && fighter.damage > 0 {
                let event = Event { how: How::IN_COMBAT | How::ANNOUNCED, ..dealing(unit) };
                proposed.push(Event {
                    amount: std::mem::take(&mut fighter.damage).saturating_add(scope.bonus(&event)),
                    ..event
                });
            }
            fighters.push(fighter);
        }
        self.fighters = fighters;
        proposed
    }

    /// A unit's proposed damage has come through its replacements.
    pub(crate) fn contribute(&mut self, event: &Event) {
        let is_dealer = |it: &&mut Fighter| it.combat == self.combats && Some(it.unit) == event.with;
        self.fighters.iter_mut().filter(is_dealer).for_each(|fighter| fighter.damage = event.amount.max(0));
    }
}

fn dealing(unit: &Object) -> Event {
    let like = Event::by(Action::Deal, unit.controller);
    Event { with: Some(unit.id), how: How::IN_COMBAT, at: unit.location, amount: unit.might.max(0), ..like }
}

/// Whether an ability about damage applies at this stage of combat damage. One that changes all that a unit deals
/// applies to that unit's own damage, before it is summed with its side's, and any other to what is assigned.
pub(crate) fn applies_at_stage(kind: &Kind, pattern: &EventPattern, event: &Event) -> bool {
    let only_accompanies =
        matches!(kind, Kind::Replacement(it) if matches!(it.outcome, Outcome::Before { .. } | Outcome::After { .. }));
    event.action != Action::Deal
        || !event.how.intersects(How::ANNOUNCED | How::COMBAT_DAMAGE)
        || event.how.contains(How::ANNOUNCED) == (is_about_dealer(pattern) && !only_accompanies)
}
