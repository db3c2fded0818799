//! Matching events against patterns.

use rift_ir::{Action, Binding, CardType, EventPattern, Filter, Period, Role, Selector, Time, Zone};
use smallvec::SmallVec;

use super::{Scope, Seen};
use crate::context::Bound;
use crate::events::Record;
use crate::{End, Event, Game, How, ObjectId, PlayerId, Thing};

/// When something happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    turn_player: PlayerId,
    phase: Period,
    /// `Showdown` or `Combat`.
    fight: Option<Period>,
    /// The latest combat to have come to its damage.
    pub combat: u16,
}

impl Game<'_> {
    pub(crate) fn moment(&self) -> Moment {
        let fight =
            self.showdown.as_ref().map(|it| if it.combat.is_some() { Period::Combat } else { Period::Showdown });
        Moment { turn_player: self.turn.player, phase: self.phase(), fight, combat: self.combats }
    }
}

impl Moment {
    pub fn is_in(self, period: Period) -> bool {
        match period {
            Period::Turn => true,
            Period::Showdown => self.fight.is_some(),
            Period::Combat => self.fight == Some(Period::Combat),
            phase => self.phase == phase,
        }
    }
}

impl<'a> Scope<'a, '_> {
    /// Whether a present event matches, whichever occurrence it is.
    #[inline]
    pub(crate) fn matches(&self, pattern: &EventPattern, event: &Event) -> bool {
        names_action(pattern, event) && {
            let subject = event.subject.and_then(|thing| self.see(thing));
            self.matches_as(pattern, event, subject, self.game.moment())
        }
    }

    pub(super) fn matches_record(&self, pattern: &EventPattern, record: &Record) -> bool {
        names_action(pattern, &record.event) && self.matches_as(pattern, &record.event, record.seen(), record.moment)
    }

    #[inline]
    pub(super) fn is_subject(&self, pattern: &EventPattern, selector: &Selector, seen: Seen<'_>) -> bool {
        if pattern.action.ignores_zone() { self.has_anywhere(selector, seen) } else { self.has(selector, seen) }
    }

    fn matches_as(&self, pattern: &EventPattern, event: &Event, subject: Option<Seen<'_>>, moment: Moment) -> bool {
        if pattern.binds.is_empty() {
            return self.matches_parts(pattern, event, subject, moment);
        }
        // One part of a pattern may refer to another: "when a player moves a unit they control".
        let unbound = |bound: &&Bound| pattern.binds.iter().all(|binding| binding.var != bound.var);
        let mut bound: SmallVec<[Bound; 6]> = self.bound.iter().filter(unbound).copied().collect();
        self.game.bind_event_at(&pattern.binds, event, moment.combat, &mut bound);
        self.with_bound(&bound).matches_parts(pattern, event, subject, moment)
    }

    fn matches_parts(&self, pattern: &EventPattern, event: &Event, subject: Option<Seen<'_>>, moment: Moment) -> bool {
        let subject_matches = match (&pattern.subject, subject) {
            (None, _) => event.subject.is_none() || !has_player_event(event.action),
            (Some(selector), Some(seen)) => self.is_subject(pattern, selector, seen),
            (Some(selector), None) => {
                event.subject.is_none() && event.by.is_some_and(|by| self.has(selector, by.into()))
            }
        };
        subject_matches
            && pattern
                .by
                .as_ref()
                .is_none_or(|by| event.by.is_some_and(|player| self.is_done_by(by, player, event.action)))
            && (!pattern.action.is_of_marks() || self.game.is_about_mark(pattern, event))
            && pattern.manner.is_none_or(|manner| event.how.contains(manner.into()))
            && pattern.at.as_ref().is_none_or(|at| event.at.is_some_and(|it| self.has(at, self.see_location(it))))
            && pattern.from.as_ref().is_none_or(|place| self.is_end(place, event.from))
            && pattern.to.as_ref().is_none_or(|place| self.is_end(place, event.to))
            && pattern.amount.as_ref().is_none_or(|is| self.compare(event.amount, is))
            && pattern.during.as_ref().is_none_or(|time| self.is_during(time, moment))
            && pattern.with.as_ref().is_none_or(|with| {
                self.is_done_with(with, event, moment) && (pattern.by.is_none() || self.controls_means(event))
            })
    }

    /// A player does something "with" a spell or ability only if they control it (412.6). What is paid for is no means,
    /// and a battlefield's ability is controlled by whoever it has act (190.6.c).
    fn controls_means(&self, event: &Event) -> bool {
        let means = event.with.and_then(|id| self.recall(id)?.object);
        matches!(event.action, Action::Pay { .. })
            || means.is_none_or(|it| it.is(CardType::Battlefield) || Some(it.controller) == event.by)
    }

    /// What a player gains or loses in points, their team does (491.8.d.3).
    #[inline]
    fn is_done_by(&self, selector: &Selector, player: PlayerId, action: Action) -> bool {
        let is_shared = matches!(action, Action::GAIN_POINTS | Action::LOSE_POINTS);
        self.has(selector, player.into())
            || (is_shared
                && self.game.players().any(|it| self.game.mode.allied(it, player) && self.has(selector, it.into())))
    }

    fn is_end(&self, filter: &Filter, end: End) -> bool {
        match (filter, end) {
            (Filter::Not { filter }, _) => !self.is_end(filter, end),
            (Filter::And { filters }, _) => filters.iter().all(|filter| self.is_end(filter, end)),
            (Filter::Or { filters }, _) => filters.iter().any(|filter| self.is_end(filter, end)),
            (Filter::In { zone }, End::Zone(other)) => *zone == other,
            (Filter::In { zone }, End::At(_) | End::Host(_)) => *zone == Zone::Board,
            (_, End::At(at)) => self.passes(filter, self.see_location(at)),
            (_, End::Host(host)) => self.recall(host).is_some_and(|host| self.passes(filter, host)),
            (_, End::None | End::Zone(_) | End::Mark(_) | End::Held { .. }) => false,
        }
    }

    fn is_done_with(&self, selector: &Selector, event: &Event, moment: Moment) -> bool {
        if event.how.contains(How::COMBAT_DAMAGE) {
            return self.game.fighters(event.by, moment.combat).any(|fighter| self.is_means(selector, fighter.unit));
        }
        let instructed = event.through.filter(|_| event.action == Action::Kill && *selector == Selector::This);
        event.with.into_iter().chain(instructed).any(|with| self.is_means(selector, with))
    }

    /// What an ability does, its source does too (418.6.b.2.a), and so does the Equipment that gave it (412.6.a).
    pub(crate) fn is_means(&self, selector: &Selector, id: ObjectId) -> bool {
        let long_gone = || self.game.earlier_turns.as_ref()?.past.iter().find(|it| it.id == id).map(Seen::from);
        let Some(seen @ Seen { object: Some(object), .. }) = self.recall(id).or_else(long_gone) else { return false };
        // A spell that is played again is still "this spell".
        let is_this_spell = object.is(CardType::Spell)
            && *selector == Selector::This
            && self.head.source.seen().is_some_and(|source| source.slot == id.slot);
        is_this_spell
            || self.has(selector, seen)
            || object.source().into_iter().chain(object.grantor).any(|it| self.is_means(selector, it))
    }

    pub(crate) fn is_during(&self, time: &Time, moment: Moment) -> bool {
        moment.is_in(time.period) && time.of.as_ref().is_none_or(|of| self.has(of, moment.turn_player.into()))
    }
}

#[inline]
pub(super) fn names_action(pattern: &EventPattern, event: &Event) -> bool {
    match pattern.action {
        Action::Start { .. } | Action::End { .. } | Action::Gain { .. } | Action::Lose { .. } | Action::Pay { .. } => {
            pattern.action == event.action
        }
        Action::Own { .. } => pattern.action == event.action,
        Action::Leave if matches!(event.action, Action::Move | Action::Recall) => {
            pattern.from.is_some() && !pattern.is_leaving()
        }
        Action::Leave => event.leaves_board(),
        action => event.actions().has(action),
    }
}

/// The actions that happen once to a player and once to each of their units.
fn has_player_event(action: Action) -> bool {
    use Action::*;
    matches!(action, Attack | Defend | Conquer | Hold | WinCombat | LoseCombat | End { .. })
}

/// Adds the parts of a present event to their variables.
#[inline]
pub(crate) fn bind_event(game: &Game, binds: &[Binding], event: &Event, bound: &mut impl Extend<Bound>) {
    game.bind_event_at(binds, event, game.combats, bound);
}

impl Game<'_> {
    /// `combat` is the one that any combat damage in the event was dealt in.
    pub(super) fn bind_event_at(&self, binds: &[Binding], event: &Event, combat: u16, bound: &mut impl Extend<Bound>) {
        let place = |end| match end {
            End::At(location) => Some(Thing::from(self.entity(location))),
            End::Host(host) => Some(host.into()),
            End::None | End::Zone(_) | End::Mark(_) | End::Held { .. } => None,
        };
        let player = event.by.map(Thing::from);
        for &Binding { role, var } in binds {
            // An event with no amount of its own counts as one: "that many".
            let amount = if event.action.facts().has_amount { event.amount } else { event.amount.max(1) };
            let entry = |thing| Bound { amount, ..Bound::new(var, thing) };
            let thing = match role {
                Role::Subject => event.subject.or(player),
                Role::Amount => event.subject.or(player).or(Some(self.turn.player.into())),
                Role::Performer => player,
                Role::Source if event.how.contains(How::COMBAT_DAMAGE) => {
                    bound.extend(self.fighters(event.by, combat).map(|it| entry(self.looking_back(it.unit))));
                    continue;
                }
                Role::Source => event.with.map(|with| self.looking_back(with)),
                Role::Origin => place(event.from),
                Role::Destination => place(event.to),
                Role::Location => event.at.map(|at| self.entity(at).into()),
            };
            bound.extend(thing.map(entry));
        }
    }

    /// A reference to an object that reads it as it last was, if it has left the board or the chain.
    pub(crate) fn looking_back(&self, id: ObjectId) -> Thing {
        match self.object(id) {
            Some(_) => id.into(),
            None => Thing { entity: crate::Entity::Object(id.next_life()), was: Some(id.life) },
        }
    }
}
