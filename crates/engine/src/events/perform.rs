//! What each event does to the game.

use rift_ir::{Action, CardType, Limit, Zone};

use super::{Cargo, Cause, Events, Wound};
use crate::layers::Fixed;
use crate::library::Reads;
use crate::play::Reserve;
use crate::query::bind_event;
use crate::{End, Entry, Event, Flags, Game, How, Location, Object, ObjectId, Players};

impl<'l> Game<'l> {
    /// Whether an event would change anything. One that would not does not happen at all (414.1.c, 423.1.a.1).
    pub(crate) fn is_possible(&self, event: &Event) -> bool {
        let Some(id) = event.object() else {
            return match (event.action, event.by) {
                (Action::LOSE_POINTS, Some(player)) => event.amount > 0 && self.points(player) > 0,
                (Action::SPEND_XP, Some(player)) => event.amount > 0 && self.xp(player) > 0,
                (Action::GAIN_POINTS | Action::GAIN_XP, _) => event.amount > 0,
                _ => event.subject.is_none(),
            };
        };
        self.object(id).is_some_and(|object| self.is_possible_for(event, object))
    }

    fn is_possible_for(&self, event: &Event, object: &Object) -> bool {
        let on_board = object.zone == Zone::Board;
        let unit = on_board && object.is_unit();
        let below = |limit, count: u8| i32::from(count) < self.limit(limit, 1, Some(object.into())).min(u8::MAX.into());
        let is_fixture = on_board && (object.is(CardType::Battlefield) || object.is(CardType::Legend));
        match (event.action, event.to) {
            (Action::Ready, _) => object.has(Flags::EXHAUSTED),
            (Action::Exhaust, _) => on_board && !object.has(Flags::EXHAUSTED),
            (Action::Stun, _) => unit && !object.has(Flags::STUNNED),
            (Action::Buff, _) => unit && (object.buffs == 0 || below(Limit::Buffs, object.buffs)),
            (Action::SpendBuff, _) => object.buffs > 0 && event.by == Some(object.controller),
            (Action::Empower, _) => on_board && (object.empowered == 0 || below(Limit::Empowered, object.empowered)),
            (Action::Disempower, _) => object.empowered > 0,
            (Action::Deal, _) => unit && event.amount > 0,
            (Action::Heal, _) => unit && object.damage > 0,
            (Action::Move | Action::Recall, End::At(to)) => {
                on_board && !is_fixture && object.host().is_none() && object.location != Some(to)
            }
            (Action::Attach, End::Host(host)) => {
                let mut hosts = std::iter::successors(self.on_board(host), |it| self.on_board(it.host()?));
                on_board
                    && self.on_board(host).is_some()
                    && object.link != Some(host)
                    && hosts.all(|it| it.id != object.id)
            }
            (Action::Detach, _) => object.host().is_some(),
            (Action::Kill, _) => on_board && (object.is_permanent() || object.is(CardType::Rune)),
            (Action::Discard, _) => object.zone == Zone::Hand,
            (Action::Counter, _) => object.zone == Zone::Chain,
            (Action::Enter, _) => object.zone == Zone::Chain,
            (Action::Play, _) if event.how.contains(How::QUEUED) => {
                !on_board && (object.is_permanent() || object.is(CardType::Spell))
            }
            (_, End::Zone(Zone::ChampionZone)) => self.players[object.owner.index()].champion_zone.is_empty(),
            (_, End::Zone(zone)) => {
                // Only a legend that an effect added can leave its zone (107.4.d.2).
                let removable = !is_fixture || (object.is(CardType::Legend) && object.has(Flags::TOKEN));
                removable && (zone != object.zone || matches!(zone, Zone::Deck | Zone::RuneDeck))
            }
            _ => true,
        }
    }

    /// Makes events happen, and then lets abilities see them.
    pub(super) fn perform(&mut self, events: &mut Events, cause: &Cause<'l>) {
        let mut farewells =
            if events.iter().any(Event::leaves_board) { self.note_departures(events) } else { Vec::new() };
        if events.len() > 1 && events.iter().all(|it| it.action == Action::Recycle && it.to == End::Zone(Zone::Deck)) {
            // 416.5
            self.rng.shuffle(events);
        }
        let head = cause.context.map(|index| &self.contexts[index].head);
        let banisher = head.map(|it| it.grantor.unwrap_or(it.source));
        let mut index = 0;
        while let Some(event) = events.get_mut(index) {
            if index > 0 && !self.is_possible(event) {
                events.remove(index);
                continue;
            }
            if let Some(id) = event.object().filter(|_| event.changes_zone()) {
                if let (Action::Draw, &Object { owner: player, printed: card, .. }) = (event.action, self.at(id.slot)) {
                    self.count(|| crate::Tally::Drawn { player, card });
                }
                self.send(id, event, banisher.and_then(crate::Thing::seen));
                farewells.iter_mut().for_each(|it| it.follow(id, event.subject));
            } else {
                self.apply(event, cause);
            }
            if cause.context.is_some() {
                self.record(event, cause);
            }
            index += 1;
        }
        if !farewells.is_empty() {
            self.put_on_chain(farewells);
        }
        self.witness(events, cause);
    }

    /// Binds an event to the `Record`s that the effect which caused it is inside.
    pub(crate) fn record(&mut self, event: &Event, cause: &Cause<'l>) {
        if let Some(outer) = cause
            .context
            .filter(|_| event.action == Action::Play)
            .and_then(|it| Some(self.contexts[it].heir_of.as_ref()?.0))
        {
            self.record(event, &Cause { context: Some(outer), cargo: None });
        }
        let Some(index) = cause.context.filter(|&index| !self.contexts[index].recording.is_empty()) else { return };
        if !event.how.contains(How::ANNOUNCED) {
            let mut things = std::mem::take(&mut self.contexts[index].bindings.things);
            self.contexts[index].recording.iter().for_each(|binds| bind_event(self, binds, event, &mut things));
            self.contexts[index].bindings.things = things;
        }
    }

    pub(crate) fn send(&mut self, id: ObjectId, event: &mut Event, banisher: Option<ObjectId>) {
        let End::Zone(zone) = event.to else { return };
        self.cleanup_due |= event.leaves_board() && !self.at(id.slot).is(CardType::Rune);
        let thing = self.change_zone(id, zone);
        event.subject = Some(thing);
        if self.at(id.slot).has(Flags::GONE) {
            return;
        }
        if event.how.contains(How::BOTTOM) {
            self.bury_top(id.slot);
        }
        let object = self.at_mut(id.slot);
        match zone {
            Zone::Banishment => object.link = banisher,
            Zone::Facedown => {
                let controller = event.by.unwrap_or(object.owner);
                (object.location, object.controller, object.keeper) = (event.at, controller, controller);
                object.flags |= Flags::JUST_HIDDEN;
            }
            _ => {}
        }
    }

    fn apply(&mut self, event: &mut Event, cause: &Cause<'l>) {
        match event.object() {
            Some(id) => self.apply_to_object(id, event, cause),
            None => self.apply_to_player(event, cause),
        }
    }

    fn apply_to_object(&mut self, id: ObjectId, event: &mut Event, cause: &Cause<'l>) {
        let everyone = self.seated;
        let object = &mut self.objects[id.slot.index()];
        let changed = match (event.action, event.to, cause.cargo.as_deref()) {
            (Action::Ready | Action::Exhaust, ..) => {
                object.flags.set(Flags::EXHAUSTED, event.action == Action::Exhaust);
                Reads::READINESS
            }
            (Action::Stun, ..) => {
                object.flags |= Flags::STUNNED;
                Reads::STATUS
            }
            (Action::Buff | Action::SpendBuff, ..) => {
                object.buffs = if event.action == Action::Buff { object.buffs + 1 } else { object.buffs - 1 };
                Reads::ARITHMETIC
            }
            (Action::Empower | Action::Disempower, ..) => {
                object.empowered = if event.action == Action::Empower { object.empowered + 1 } else { 0 };
                Reads::STATUS
            }
            (Action::Deal, ..) => {
                object.damage = object.damage.saturating_add(event.amount);
                event.by.into_iter().for_each(|player| object.damaged_by.add(player));
                self.wounds.push(Wound {
                    unit: id,
                    by: event.by,
                    with: event.with,
                    through: event.through,
                    how: event.how,
                });
                self.cleanup_due = true;
                Reads::STATUS
            }
            (Action::Heal, ..) => {
                (event.amount, object.damage, object.damaged_by) = (object.damage, 0, Players::default());
                Reads::STATUS
            }
            (Action::Move | Action::Recall, End::At(to), _) => {
                self.relocate(id, to);
                Reads::POSITION
            }
            (Action::Attach, End::Host(host), _) => {
                if let Some(old) = object.link.replace(host) {
                    self.changes.push(Event { action: Action::Detach, from: End::Host(old), to: End::None, ..*event });
                }
                self.at_mut(host.slot).flags |= Flags::EQUIPPED;
                self.at(host.slot).location.into_iter().for_each(|to| self.relocate(id, to));
                Reads::STRUCTURE
            }
            (Action::Detach, ..) => {
                object.link = None;
                self.cleanup_due = true;
                Reads::STRUCTURE
            }
            (Action::Reveal | Action::Look, ..) => {
                object.shown_to.0 |=
                    if event.action == Action::Reveal { everyone.0 } else { event.by.map_or(0, |it| 1 << it.0) };
                self.showing = true;
                Reads::empty()
            }
            (Action::Give, _, Some(Cargo::Might(expiry, limits))) => {
                let room = |limit: &i32| limit.saturating_sub(object.might);
                event.amount = event.amount.clamp(room(limits.start()).min(0), room(limits.end()).max(0));
                self.add_gift(id, Fixed::Might(event.amount), expiry.clone());
                Reads::empty()
            }
            (Action::Channel | Action::Enter, End::At(to), _) => {
                self.enter(id, to, event);
                Reads::empty()
            }
            (Action::Play, _, Some(Cargo::Queue(order))) => {
                self.queue(id, event, order, cause);
                Reads::empty()
            }
            (Action::Play, ..) if object.zone == Zone::Board => {
                (event.to, event.at) = (object.location.map_or(End::None, End::At), object.location);
                Reads::empty()
            }
            _ => Reads::empty(),
        };
        self.touch(changed);
    }

    fn enter(&mut self, id: ObjectId, to: Location, event: &mut Event) {
        if event.action == Action::Channel {
            event.subject = Some(self.change_zone(id, Zone::Board));
            self.at_mut(id.slot).location = Some(to);
        } else {
            self.land(id, to);
        }
        self.at_mut(id.slot).flags.set(Flags::EXHAUSTED, event.how.contains(How::EXHAUSTED));
    }

    fn apply_to_player(&mut self, event: &mut Event, cause: &Cause<'l>) {
        let Some(player) = event.by else { return };
        match (event.action, cause.cargo.as_deref()) {
            (Action::GAIN_POINTS, _) => self.set_points(player, self.points(player).saturating_add(event.amount)),
            (Action::LOSE_POINTS, _) => {
                event.amount = event.amount.min(self.points(player));
                self.set_points(player, self.points(player) - event.amount);
            }
            (Action::GAIN_XP | Action::SPEND_XP, _) => {
                let xp = &mut self.players[player.index()].xp;
                if event.action == Action::SPEND_XP {
                    event.amount = event.amount.min(*xp);
                }
                *xp = xp.saturating_add(if event.action == Action::GAIN_XP { event.amount } else { -event.amount });
                self.touch(Reads::SCORE);
            }
            (Action::Add, Some(&Cargo::Resources(funds, only))) => match only.zip(cause.context) {
                Some((only, index)) => {
                    self.reserves.push(Reserve { player, funds, only, head: self.contexts[index].head })
                }
                None => self.players[player.index()].pool.funds.add(funds),
            },
            (Action::Tie, _) => self.recall_attackers(),
            (Action::WinGame, _) => self.win(player),
            (Action::Start { .. }, _) => self.turn.skipped = false,
            (Action::BurnOut, _) => self.burn_out(player),
            _ => {}
        }
    }

    /// Lets abilities see events that have happened, or that cannot be changed.
    pub(crate) fn witness(&mut self, events: &[Event], cause: &Cause<'l>) {
        let actions = super::actions_of(events);
        let first_record = self.history.len();
        if self.trace.is_some() {
            let told = events.iter().filter(|event| !event.how.contains(How::ANNOUNCED));
            told.for_each(|&event| self.log(|| Entry::Happened(event)));
        }
        self.refresh();
        if self.remembered.meets(actions) && !events[0].how.intersects(How::QUEUED | How::ANNOUNCED) {
            events.iter().for_each(|&event| self.remember(event));
            self.refresh();
        }
        if self.layers.ends.meets(actions) {
            self.expire_on(events);
        }
        if (self.layers.summary.triggers | self.self_watched).meets(actions)
            && !events[0].how.intersects(How::QUEUED | How::FINALIZED | How::ANNOUNCED)
        {
            self.look_for_triggers(events, actions, first_record, cause);
        }
        self.witness_changes();
    }

    /// Applies the layers, and lets abilities see the changes of state that this finds.
    #[inline]
    pub(crate) fn witness_changes(&mut self) {
        self.refresh();
        if !self.changes.is_empty() {
            self.witness_found_changes();
        }
    }

    #[inline(never)]
    fn witness_found_changes(&mut self) {
        let mut changes = std::mem::take(&mut self.changes);
        let intercepts = self.layers.summary.intercepts;
        let is_unsettled = |it: &mut Event| it.action == Action::Reach && intercepts.has(it.action);
        self.unsettled.extend(changes.extract_if(.., is_unsettled));
        self.witness(&changes, &Cause::default());
    }

    pub(crate) fn announce(&mut self, events: &[Event]) {
        if self.is_watched(super::actions_of(events)) || events.iter().any(|event| event.subject.is_some()) {
            self.witness(events, &Cause::default());
        }
    }
}
