//! Cleanups (318-324).

use rift_ir::{Action, CardType, Period};

use crate::actions::GameAction;
use crate::library::{Class, Reads};
use crate::machine::Frame;
use crate::{Answer, Entity, Event, Events, Flags, Game, How, Location, MAX_BATTLEFIELDS, Object, Players, Question};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cleanup {
    kind: Kind,
    task: Task,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Normal,
    /// 468.1
    Combat,
    /// 317.2
    Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Task {
    Deaths,
    Special,
    Strays,
    Facedown,
    Showdowns,
}

/// What a cleanup needs to know of the board. A permanent that enters is added to it, and any other change that bears on
/// it has it made anew.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Survey {
    /// Who has units at each battlefield.
    presence: [Players; MAX_BATTLEFIELDS],
    has_damage: bool,
    has_strays: bool,
}

impl Survey {
    #[inline]
    pub fn add(&mut self, object: &Object) {
        self.has_damage |= object.damage > 0;
        match object.location {
            Some(Location::Base(player)) if player == object.controller => {}
            Some(Location::Battlefield(at)) if object.is_unit() => {
                self.presence[usize::from(at)].add(object.controller)
            }
            _ => self.has_strays |= is_stray(object),
        }
    }
}

impl Cleanup {
    pub fn combat() -> Self {
        Self { kind: Kind::Combat, task: Task::Deaths }
    }

    pub fn ending() -> Self {
        Self { kind: Kind::Ending, task: Task::Deaths }
    }
}

impl Game<'_> {
    pub(crate) fn clean_up(&mut self) {
        self.continue_cleanup(Cleanup { kind: Kind::Normal, task: Task::Deaths });
    }

    /// Goes through the tasks of a cleanup, pausing after each one that makes something happen.
    pub(crate) fn continue_cleanup(&mut self, mut cleanup: Cleanup) {
        if cleanup.task == Task::Deaths && !self.over {
            self.check_victory();
            if self.showdown.is_some() {
                self.designate();
            }
            self.cleanup_due = false;
        }
        let mut survey = self.survey();
        while !self.over {
            let (events, next) = match cleanup.task {
                Task::Deaths => {
                    let next = if cleanup.kind == Kind::Normal { Task::Strays } else { Task::Special };
                    if !survey.has_damage {
                        self.recent_damage.clear();
                        cleanup.task = next;
                        continue;
                    }
                    (self.deaths(), next)
                }
                Task::Special => {
                    let may_change = survey.has_damage
                        || !self.modifications.is_empty()
                        || self.marks.is_some()
                        || self.layers.classes().contains(Class::ENTANGLED);
                    let events = self.special_tasks(cleanup.kind, &survey);
                    if may_change {
                        survey = self.survey();
                    }
                    (events, Task::Strays)
                }
                Task::Strays => {
                    if self.abandon_battlefields(&survey) {
                        survey = self.survey();
                    }
                    if !survey.has_strays && self.facedown.is_empty() && self.reply.is_none() {
                        cleanup.task = Task::Showdowns;
                        continue;
                    }
                    (self.strays(), Task::Facedown)
                }
                Task::Facedown => match self.overflow(cleanup) {
                    Some(events) if events.is_empty() => (events, Task::Showdowns),
                    Some(events) => (events, Task::Facedown),
                    None => return,
                },
                Task::Showdowns => return self.stage_showdowns(cleanup, survey),
            };
            cleanup.task = next;
            if !events.is_empty() && !self.over {
                self.stack.push(Frame::Cleanup(cleanup));
                return self.happen_all(events);
            }
        }
    }

    /// 323.4. A death is attributed to whatever just dealt the damage (429.5.c).
    fn deaths(&mut self) -> Events {
        let mut events = Events::new();
        for unit in self.doomed() {
            let damage = self.recent_damage.iter().rev().find(|damage| damage.unit == unit.id);
            let kill = Event::of(Action::Kill);
            let like =
                damage.map_or(kill, |it| Event { by: it.by, with: it.with, through: it.through, how: it.how, ..kill });
            events.push(GameAction::KILL.event(unit, like));
        }
        self.recent_damage.clear();
        events
    }

    /// The units that have lethal damage.
    #[inline]
    pub(crate) fn doomed(&self) -> impl Iterator<Item = &Object> {
        self.board().filter(|it| self.has_lethal_damage(it))
    }

    #[inline]
    pub(crate) fn has_lethal_damage(&self, unit: &Object) -> bool {
        unit.damage > 0 && unit.is_unit() && unit.damage >= self.lethal_damage(unit, unit.damaged_by)
    }

    fn special_tasks(&mut self, kind: Kind, survey: &Survey) -> Events {
        let mut events = Events::new();
        if survey.has_damage {
            let heal = |unit| GameAction::new(Action::Heal).event(unit, Event::of(Action::Heal));
            events.extend(self.board().filter(|unit| unit.damage > 0).map(heal));
        }
        if kind == Kind::Combat {
            events.extend(self.tie());
            return events;
        }
        // A unit can be forbidden to heal, but nothing may step in between healing and the end of this turn's Might.
        events.retain(|event| !self.rules_scope().forbids(event, &[]));
        events.iter_mut().for_each(|event| event.how |= How::INEVITABLE);
        self.happen_all(events);
        let mut all = Flags::empty();
        for slot in &self.board {
            let flags = &mut self.objects[slot.index()].flags;
            all |= *flags;
            flags.remove(Flags::STUNNED);
        }
        if all.contains(Flags::STUNNED) {
            self.touch(Reads::STATUS);
        }
        self.expire(Period::Turn);
        self.expire(Period::EndingPhase);
        self.empty_pools();
        self.witness_changes();
        Events::new()
    }

    #[inline]
    fn survey(&mut self) -> Survey {
        if self.layers.is_unsurveyed() {
            self.last_survey = self.survey_afresh();
            self.layers.note_surveyed();
        }
        self.last_survey
    }

    pub(crate) fn has_stale_survey(&self) -> bool {
        !self.layers.is_unsurveyed() && self.last_survey != self.survey_afresh()
    }

    fn survey_afresh(&self) -> Survey {
        let mut survey = Survey::default();
        self.board().for_each(|object| survey.add(object));
        survey
    }

    /// 323.5. Returns whether anybody lost control of one.
    fn abandon_battlefields(&mut self, survey: &Survey) -> bool {
        let mut is_lost = false;
        for (index, present) in (0..self.battlefields.len() as u8).zip(survey.presence) {
            let is_abandoned = self.battlefields[usize::from(index)].controller.is_some_and(|it| !present.has(it));
            if is_abandoned && self.showdown.is_none_or(|showdown| showdown.battlefield != index) {
                if self.chain.is_empty() {
                    self.set_control(index, None);
                    is_lost = true;
                } else {
                    self.cleanup_deferred = true;
                }
            }
        }
        is_lost
    }

    /// 323.6
    fn strays(&self) -> Events {
        let recall = Event { how: How::CLEANUP, ..Event::of(Action::Recall) };
        let recalls =
            self.board().filter(|it| is_stray(it)).map(|it| GameAction::new(Action::Recall).event(it, recall));
        // An effect can keep a thing where it is (830.1.b.3). A replacement would only leave it to the next cleanup.
        let allowed = recalls.filter(|event| !self.rules_scope().forbids(event, &[]));
        let mut events: Events = allowed.map(|event| Event { how: event.how | How::INEVITABLE, ..event }).collect();
        self.lost_facedown_cards().for_each(|event| events.push(event));
        events
    }

    /// The events of putting in the trash the facedown cards at battlefields that their players do not control.
    pub(super) fn lost_facedown_cards(&self) -> impl Iterator<Item = Event> {
        let is_lost = |card: &&Object| {
            card.battlefield().is_none_or(|it| self.battlefields[usize::from(it)].controller != Some(card.controller))
        };
        self.facedown.iter().map(|&slot| self.at(slot)).filter(is_lost).map(trashing)
    }

    /// Trashes a card from a facedown zone that holds too many (107.3.b.2). `None` while its controller is asked.
    fn overflow(&mut self, cleanup: Cleanup) -> Option<Events> {
        if let Some(Answer::Pick(Entity::Object(card))) = self.reply() {
            return Some(self.object(card).map(trashing).into_iter().collect());
        }
        let is_overfull = |&at: &u8| self.facedown.len() > 1 && self.facedown_at(at).count() > self.facedown_limit(at);
        let Some(at) = (0..self.battlefields.len() as u8).find(is_overfull) else { return Some(Events::new()) };
        let cards: Vec<_> =
            self.facedown_at(at).map(|card| (card.controller, Answer::Pick(Entity::Object(card.id)))).collect();
        self.stack.push(Frame::Cleanup(cleanup));
        self.ask_among(cards[0].0, Question::Facedown, None, cards.iter().map(|&(_, pick)| pick));
        None
    }

    /// 323.7-323.13
    fn stage_showdowns(&mut self, cleanup: Cleanup, mut survey: Survey) {
        if let Some(Answer::Place(Location::Battlefield(index))) = self.reply() {
            return self.begin_showdown(index);
        }
        if !self.cleanup_due && !self.delayed.is_empty() {
            self.expire_after_cleanup();
            survey = self.survey();
        }
        let presence = survey.presence;
        let ongoing = self.showdown.map(|showdown| usize::from(showdown.battlefield));
        let mut staged = [0u32; 2];
        for (index, battlefield) in
            self.battlefields.iter_mut().enumerate().filter(|&(index, _)| Some(index) != ongoing)
        {
            let is_held_by = |player| {
                battlefield
                    .controller
                    .is_some_and(|it| it == player || (self.mode.allied(it, player) && presence[index].has(it)))
            };
            let intruder = || presence[index].iter().find(|&player| !is_held_by(player));
            battlefield.contested =
                battlefield.contested.filter(|&player| presence[index].has(player)).or_else(intruder);
            if battlefield.contested.is_some() {
                staged[usize::from(presence[index].count() > 1)] |= 1 << index;
            }
        }
        let turns_to_combat = self
            .showdown
            .is_some_and(|it| it.combat.is_none() && self.are_opposed(presence[usize::from(it.battlefield)]));
        let Some(staged) = staged.into_iter().find(|&set| set != 0 || turns_to_combat) else { return };
        if !self.chain.is_empty() {
            self.cleanup_deferred = true;
        } else if turns_to_combat {
            self.open_combat(&[Period::Combat]);
        } else if self.showdown.is_none() {
            self.stack.push(Frame::Cleanup(cleanup));
            let places = crate::id::bits(staged).map(|index| Answer::Place(Location::Battlefield(index)));
            self.ask_among(self.turn.player, Question::Showdown, None, places);
        }
    }
}

#[inline]
fn is_stray(object: &Object) -> bool {
    let is_misplaced = match object.location {
        Some(Location::Base(player)) => player != object.controller,
        Some(Location::Battlefield(_)) => !object.is_unit() && !object.is(CardType::Battlefield),
        None => false,
    };
    is_misplaced && object.link.is_none()
}

fn trashing(card: &Object) -> Event {
    GameAction::TRASH.event(card, Event { how: How::INEVITABLE, ..Event::of(Action::Put) })
}
