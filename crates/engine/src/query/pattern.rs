//! Matching events against patterns.

use rift_ir::{Action, Binding, CardType, EventPattern, Filter, Occurrence, Period, Role, Selector, Time, Zone};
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
}

impl Game<'_> {
    pub(crate) fn moment(&self) -> Moment {
        let fight =
            self.showdown.as_ref().map(|it| if it.combat.is_some() { Period::Combat } else { Period::Showdown });
        Moment { turn_player: self.turn.player, phase: self.phase(), fight }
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
    /// Whether an event that is about to happen, or could, matches.
    pub(crate) fn foresees(&self, pattern: &EventPattern, event: &Event) -> bool {
        self.matches(pattern, event) && self.is_in_turn(pattern, event, self.game.history.len())
    }

    /// Whether a present event matches, whichever occurrence it is.
    #[inline]
    pub(crate) fn matches(&self, pattern: &EventPattern, event: &Event) -> bool {
        names_action(pattern, event) && {
            let subject = event.subject.and_then(|thing| self.see(thing));
            self.matches_as(pattern, event, subject, self.game.moment())
        }
    }

    /// Whether an event is the occurrence that a pattern wants, given that `earlier` records came before it.
    pub(crate) fn is_in_turn(&self, pattern: &EventPattern, event: &Event, earlier: usize) -> bool {
        let Some(Occurrence::Nth { n, .. }) = pattern.occurrence else { return true };
        let resolved = |event: &Event| !event.how.intersects(How::FINALIZED | How::QUEUED);
        let alike = |record: &&Record| {
            resolved(&record.event) == resolved(event)
                && (pattern.by.is_none() || record.event.by == event.by)
                && self.matches_record(pattern, record)
        };
        self.game.history[..earlier].iter().filter(alike).count() + 1 == n as usize
    }

    /// This turn's matching events. A play counts once it is finalized (419.4.b).
    pub(crate) fn this_turn<'s>(&'s self, pattern: &'s EventPattern) -> impl Iterator<Item = &'s Event> {
        let counts = |record: &&Record| {
            (!matches!(record.event.action, Action::Play | Action::Use) || record.event.how.contains(How::FINALIZED))
                && self.matches_record(pattern, record)
        };
        let skipped = if let Some(Occurrence::Nth { n, .. }) = pattern.occurrence { n.saturating_sub(1) } else { 0 };
        self.game.history.iter().filter(counts).map(|record| &record.event).skip(skipped as usize)
    }

    /// How many different things had a role in this turn's matching events.
    pub(crate) fn distinct(&self, pattern: &EventPattern, role: Role) -> usize {
        let mut bound = Vec::<Bound>::new();
        self.this_turn(pattern)
            .for_each(|event| bind_event(self.game, &[Binding { role, var: rift_ir::Var(0) }], event, &mut bound));
        // A unit that moved and then died is one unit.
        let mut things: Vec<_> =
            bound.iter().map(|it| it.thing.seen().map_or(it.thing.entity, crate::Entity::Object)).collect();
        things.sort_unstable();
        things.dedup();
        things.len()
    }

    fn matches_record(&self, pattern: &EventPattern, record: &Record) -> bool {
        names_action(pattern, &record.event) && {
            let subject = record.event.subject.map(|thing| Seen { thing, object: record.subject.as_ref() });
            self.matches_as(pattern, &record.event, subject, record.moment)
        }
    }

    fn matches_as(&self, pattern: &EventPattern, event: &Event, subject: Option<Seen<'_>>, moment: Moment) -> bool {
        if pattern.binds.is_empty() {
            return self.matches_parts(pattern, event, subject, moment);
        }
        // One part of a pattern may refer to another: "when a player moves a unit they control".
        let unbound = |bound: &&Bound| pattern.binds.iter().all(|binding| binding.var != bound.var);
        let mut bound: SmallVec<[Bound; 6]> = self.bound.iter().filter(unbound).copied().collect();
        bind_event(self.game, &pattern.binds, event, &mut bound);
        self.with_bound(&bound).matches_parts(pattern, event, subject, moment)
    }

    fn matches_parts(&self, pattern: &EventPattern, event: &Event, subject: Option<Seen<'_>>, moment: Moment) -> bool {
        let subject_matches = match (&pattern.subject, subject) {
            (None, _) => event.subject.is_none() || !has_player_event(event.action),
            (Some(selector), Some(seen)) if pattern.action.ignores_zone() => self.has_anywhere(selector, seen),
            (Some(selector), Some(seen)) => self.has(selector, seen),
            (Some(selector), None) => {
                event.subject.is_none() && event.by.is_some_and(|by| self.has(selector, by.into()))
            }
        };
        subject_matches
            && pattern
                .by
                .as_ref()
                .is_none_or(|by| event.by.is_some_and(|player| self.is_done_by(by, player, event.action)))
            && pattern.manner.is_none_or(|manner| event.how.contains(manner.into()))
            && pattern.at.as_ref().is_none_or(|at| event.at.is_some_and(|it| self.has(at, self.see_location(it))))
            && pattern.from.as_ref().is_none_or(|place| self.is_end(place, event.from))
            && pattern.to.as_ref().is_none_or(|place| self.is_end(place, event.to))
            && pattern.amount.as_ref().is_none_or(|is| self.compare(event.amount, is))
            && pattern.during.as_ref().is_none_or(|time| self.is_during(time, moment))
            && pattern.with.as_ref().is_none_or(|with| self.is_done_with(with, event))
    }

    /// What a player gains or loses in points, their team does (489.8.d.3).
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
            (_, End::None | End::Zone(_)) => false,
        }
    }

    fn is_done_with(&self, selector: &Selector, event: &Event) -> bool {
        if event.how.contains(How::COMBAT_DAMAGE) {
            let mut fighters = self.game.fighters.iter().filter(|(player, _)| Some(*player) == event.by);
            return fighters.any(|&(_, unit)| self.is_means(selector, unit));
        }
        let instructed = event.through.filter(|_| event.action == Action::Kill && *selector == Selector::This);
        event.with.into_iter().chain(instructed).any(|with| self.is_means(selector, with))
    }

    /// What an ability does, its source does too (417.6.b.2.a), and so does the Equipment that gave it (411.6.a).
    fn is_means(&self, selector: &Selector, id: ObjectId) -> bool {
        let Some(seen @ Seen { object: Some(object), .. }) = self.recall(id) else { return false };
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
fn names_action(pattern: &EventPattern, event: &Event) -> bool {
    match pattern.action {
        Action::Start { .. } | Action::End { .. } | Action::Gain { .. } | Action::Lose { .. } | Action::Pay { .. } => {
            pattern.action == event.action
        }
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

/// Adds the parts of an event to their variables.
pub(crate) fn bind_event(game: &Game, binds: &[Binding], event: &Event, bound: &mut impl Extend<Bound>) {
    let place = |end| match end {
        End::At(location) => Some(Thing::from(game.entity(location))),
        End::Host(host) => Some(host.into()),
        _ => None,
    };
    let player = event.by.map(Thing::from);
    bound.extend(binds.iter().filter_map(|binding| {
        let thing = match binding.role {
            Role::Subject => event.subject.or(player),
            Role::Amount => event.subject.or(player).or(Some(game.turn.player.into())),
            Role::Performer => player,
            Role::Source => event.with.map(|with| game.looking_back(with)),
            Role::Origin => place(event.from),
            Role::Destination => place(event.to),
            Role::Location => event.at.map(|at| game.entity(at).into()),
        };
        Some(Bound { amount: event.amount, ..Bound::new(binding.var, thing?) })
    }));
}

impl Game<'_> {
    /// A reference to an object that reads it as it last was, if it has left the board or the chain.
    pub(crate) fn looking_back(&self, id: ObjectId) -> Thing {
        match self.object(id) {
            Some(_) => id.into(),
            None => Thing { entity: crate::Entity::Object(id.next_life()), was: Some(id.life) },
        }
    }
}
