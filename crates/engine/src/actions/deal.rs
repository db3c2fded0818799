//! Dealing damage (418).

use rift_ir::{Action, Selector, Zone};

use super::game_action::about;
use crate::events::RecentDamage;
use crate::library::Reads;
use crate::query::{Scope, Seen};
use crate::{Event, Events, Game, How, Object, ObjectId};

impl Scope<'_, '_> {
    /// The event of dealing damage, with its Bonus Damage (715). A unit that is the source must still be there, and
    /// its controller is responsible (418.6.b).
    pub(crate) fn damage(&self, source: Option<&Selector>, amount: i32, unit: Seen<'_>) -> Option<Event> {
        let source = match source {
            Some(source) => self.first(source)?.object.filter(|object| object.is_unit()),
            None => None,
        };
        self.damage_from(source, amount, unit)
    }

    fn damage_from(&self, source: Option<&Object>, amount: i32, unit: Seen<'_>) -> Option<Event> {
        let mut event = Event { amount, ..about(self.actual(unit).filter(|_| amount > 0)?, self.event(Action::Deal)) };
        if let Some(source) = source {
            event.through = event.with;
            (event.with, event.by, event.how) = (Some(source.id), Some(source.controller), event.how - How::BY_EFFECT);
        }
        Some(Event { amount: amount.saturating_add(self.bonus(&event)), ..event })
    }

    pub fn deals(&self, source: Option<&Selector>, amount: &rift_ir::Amount, to: &Selector, events: &mut Events) {
        let amount = self.amount(amount).unwrap_or(0);
        events.extend(self.select(to).into_iter().filter_map(|unit| self.damage(source, amount, unit)));
    }

    /// The damage that the running replacement replaces, dealt to other units. Its Bonus Damage is in it already.
    pub fn redirections(&self, to: &Selector, events: &mut Events) {
        let damage = self.game.contexts.last().map_or(&[][..], |context| &context.damage);
        events.extend(self.actuals(to).flat_map(|unit| damage.iter().map(move |&event| about(unit, event))));
    }
}

impl Object {
    pub(crate) fn can_be_dealt(&self, amount: i32) -> bool {
        self.zone == Zone::Board && self.is_unit() && amount > 0
    }
}

impl Game<'_> {
    pub(crate) fn mark_damage(&mut self, id: ObjectId, event: &Event) -> Reads {
        let unit = self.at_mut(id.slot);
        unit.damage = unit.damage.saturating_add(event.amount);
        event.by.into_iter().for_each(|player| unit.damaged_by.add(player));
        self.recent_damage.push(RecentDamage {
            unit: id,
            by: event.by,
            with: event.with,
            through: event.through,
            how: event.how,
        });
        self.cleanup_due = true;
        Reads::STATUS
    }
}
