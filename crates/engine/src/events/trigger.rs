//! Triggered abilities noticing events (382).

use rift_ir::{Action, EventPattern, MarkPattern, Occurrence, Role, Rule, Trigger, WhichCounters, Zone};
use smallvec::SmallVec;

use super::{Cause, Details};
use crate::context::{Bindings, Bound, Head};
use crate::layers::Instance;
use crate::library::{Actions, Class, Kind, names_this};
use crate::object::effect_bit;
use crate::query::{Count, Counted, InPlay, Scope, bind_event};
use crate::{End, Event, Flags, Game, How, ObjectId, Thing};

/// An ability that has triggered, and is about to become a pending item.
#[derive(Clone, Debug)]
pub(crate) struct Triggered<'l> {
    pub instance: Instance<'l>,
    pub head: Head,
    pub bindings: Bindings<'l>,
    pub subject: Option<Thing>,
    pub at: Option<crate::Location>,
    /// What happened, unless it is reflexive or was activated by an effect.
    pub action: Option<Action>,
    /// What it would be if its controller picked another of the simultaneous events (383.1.b).
    pub others: Option<Box<[Self]>>,
}

/// Simultaneous events, as a triggered ability is shown them.
#[derive(Clone, Copy)]
struct Shown<'e> {
    events: &'e [Event],
    /// Those, and the others that happen with them.
    batch: &'e [Event],
    /// How long this turn's history was before them.
    history: usize,
}

pub(crate) type Triggers<'l> = Vec<Triggered<'l>>;

impl<'l> Triggered<'l> {
    fn new(instance: &Instance<'l>, scope: &Scope<'_, 'l>, event: &Event) -> Self {
        let mut triggered = Self {
            instance: *instance,
            head: scope.head,
            bindings: Bindings { things: scope.bound.into(), ..Bindings::default() },
            subject: event.subject,
            at: event.at,
            action: (!event.how.contains(How::REPLACED)).then_some(event.action),
            others: None,
        };
        // What a delayed trigger was waiting on has just left, and is read as it last was.
        if let Some(old) = event.subject.filter(|it| it.was.is_some()).and_then(Thing::seen) {
            triggered.follow(old, event.subject);
        }
        triggered
    }

    fn on(instance: &Instance<'l>, scope: &Scope<'_, 'l>, pattern: &EventPattern, event: &Event) -> Self {
        let mut triggered = Self::new(instance, scope, event);
        bind_event(scope.game, &pattern.binds, event, &mut triggered.bindings.things);
        triggered
    }

    pub fn follow(&mut self, old: ObjectId, new: Option<Thing>) {
        if let Some(new) = new {
            self.head.follow(old, new);
            self.bindings.follow(old, new);
            self.others.iter_mut().flatten().for_each(|other| other.follow(old, Some(new)));
        }
    }
}

impl<'l> Game<'l> {
    /// Before objects leave the board, notes how they stand and what triggers on their own leaving (808.1.d).
    #[inline(never)]
    pub(super) fn note_departures(&mut self, events: &[Event]) -> Triggers<'l> {
        let mut found = Triggers::new();
        for event in events.iter().filter(|event| event.leaves_board()) {
            let Some(object) = event.object().and_then(|id| self.object(id)) else { continue };
            let id = object.id;
            if self.is_alone(object) {
                self.at_mut(id.slot).flags |= Flags::WAS_ALONE;
            }
            if !self.layers.summary.triggers.meets(event.actions()) {
                continue;
            }
            for instance in self.layers.of(Class::TRIGGER).filter(|it| it.source == id && it.delayed.is_none()) {
                if instance.leaf.events().iter().any(names_this) {
                    let shown =
                        Shown { events: std::slice::from_ref(event), batch: events, history: self.history.len() };
                    self.try_trigger(instance, self.scope_of(instance), shown, &mut found);
                }
            }
        }
        found
    }

    #[inline(never)]
    pub(super) fn look_for_triggers(&mut self, events: &[Event], actions: Actions, first: usize, cause: &Cause<'l>) {
        let (mut found, shown) = (Triggers::new(), Shown { events, batch: events, history: first });
        if self.layers.summary.triggers.meets(actions) {
            let also = self.layers.classes().contains(Class::ALSO_TRIGGERS);
            let is_subject = |slot| events.iter().any(|event| event.object().is_some_and(|it| it.slot == slot));
            let may_see = |it: &&Instance| {
                (also || it.leaf.actions.meets(actions))
                    && (!it.leaf.hints.is_about_source || it.delayed.is_some() || is_subject(it.source.slot))
            };
            for instance in self.layers.of(Class::TRIGGER).filter(may_see) {
                self.try_trigger(instance, self.scope_of(instance), shown, &mut found);
            }
        }
        for event in events.iter().filter(|event| self.is_self_watched(event) && !event.leaves_board()) {
            self.own_abilities(event, Class::TRIGGER, &mut |instance, scope| {
                self.try_trigger(instance, scope, Shown { events: std::slice::from_ref(event), ..shown }, &mut found);
            });
        }
        if let Some(Details::Play { bindings, by_keyword, hidden_at, .. }) = cause.details.as_deref() {
            // Play effects see what their card's costs bound, and are confined as it was (811.1.d.3).
            let is_play_effect = |it: &&mut Triggered| {
                Some(it.head.source) == events[0].subject && it.instance.leaf.actions.has(Action::Play)
            };
            for triggered in found.iter_mut().filter(is_play_effect) {
                triggered.head.hidden_at = *hidden_at;
                let inherited = match triggered.instance.leaf.keyword {
                    Some(keyword) => by_keyword.iter().find(|(of, _)| *of == keyword).map(|(_, bindings)| bindings),
                    None => triggered.instance.grantor.is_none().then_some(bindings),
                };
                triggered.bindings.things.extend(inherited.iter().flat_map(|it| it.things.iter().copied()));
            }
        }
        if !found.is_empty() {
            self.put_on_chain(found);
        }
    }

    /// Visits the printed abilities with which an event's subject, off the board, watches for that happening to it.
    pub(super) fn own_abilities(
        &self,
        event: &Event,
        class: Class,
        visit: &mut dyn FnMut(&Instance<'l>, Scope<'_, 'l>),
    ) {
        let Some((thing, object)) = event.subject.zip(event.object().and_then(|id| self.object(id))) else { return };
        let text = &self.definition(object).text;
        // An attached card's text still sees it being attached (725.1).
        let inactive = match object.zone {
            Zone::Board => object.host().is_some() && matches!(event.action, Action::Attach | Action::Detach),
            _ => !object.has(Flags::ABILITY),
        };
        if !inactive || !text.watches_self.meets(event.actions()) {
            return;
        }
        for printed in &text.leaves {
            let value = self.rules_scope().value_of(printed).unwrap_or(0);
            printed.each(&mut |leaf| {
                let instance = Instance { value, ..Instance::new(leaf, object.id) };
                let indexed = || self.layers.instances.iter().any(|it| it.key() == instance.key());
                if leaf.class.contains(class) && !leaf.own && leaf.events().iter().any(names_this) && !indexed() {
                    let seen = self.rules_scope().see(thing).and_then(|seen| seen.object).unwrap_or(object);
                    visit(&instance, self.scope_with(Head { source: thing, ..self.head_of(&instance, seen) }, &[]));
                }
            });
        }
    }

    /// Adds a trigger for each event that an ability sees.
    fn try_trigger(&self, instance: &Instance<'l>, scope: Scope<'_, 'l>, shown: Shown, found: &mut Triggers<'l>) {
        let Kind::Trigger(trigger) = instance.leaf.kind else { return };
        let mut grouped: Option<Triggered> = None;
        let mut uses = instance.delayed.and_then(|id| self.delayed(id)?.uses).unwrap_or(u32::MAX);
        let sees = |pattern: &EventPattern, event: &Event| {
            (scope.matches(pattern, event) || self.also_sees(instance, &scope, pattern, event))
                && scope.is_accompanied(pattern, event, shown.batch)
        };
        for (index, event) in shown.events.iter().enumerate() {
            for pattern in trigger.events.iter().filter(|pattern| sees(pattern, event)) {
                let sources = |event| self.by_source(&scope, pattern, event, shown.events).into_iter();
                match pattern.occurrence {
                    Some(Occurrence::OneOrMore) => {
                        for event in sources(event) {
                            let group = grouped.get_or_insert_with(|| Triggered::new(instance, &scope, &event));
                            bind_event(self, &pattern.binds, &event, &mut group.bindings.things);
                        }
                    }
                    Some(Occurrence::Nth { .. }) => {
                        let before = &self.history[..shown.history];
                        let count = Count { patterns: &trigger.events, before, counted: Counted::Happened };
                        let instances = scope.instances(count, pattern, shown.events, index);
                        let Some(instances) = instances.filter(|it| it.usual == index && uses > 0) else { continue };
                        let others = instances.all.iter().filter(|&&other| other != index).filter_map(|&other| {
                            let event = &shown.events[other];
                            Some((trigger.events.iter().find(|pattern| sees(pattern, event))?, event))
                        });
                        let ways = [(pattern, event)].into_iter().chain(others).flat_map(|(pattern, event)| {
                            let sources = self.by_source(&scope, pattern, event, shown.events).into_iter();
                            sources.map(|event| Triggered::on(instance, &scope, pattern, &event))
                        });
                        let ways = ways.filter_map(|mut way| self.qualifies(trigger, &mut way, found).then_some(way));
                        uses -= u32::from(Triggered::one_of(ways).is_some_and(|it| self.add_trigger(it, found)));
                    }
                    None => {
                        let mut fire = |event: &Event| {
                            let triggered = Triggered::on(instance, &scope, pattern, event);
                            uses -= u32::from(uses > 0 && self.admit(trigger, triggered, found));
                        };
                        if event.how.contains(How::COMBAT_DAMAGE) {
                            sources(event).for_each(|it| fire(&it))
                        } else if let Some(MarkPattern::Counters { which: WhichCounters::Each, .. }) = pattern.mark {
                            (0..event.amount.max(1)).for_each(|_| fire(&Event { amount: 1, ..*event }))
                        } else {
                            fire(event)
                        }
                    }
                }
                break;
            }
        }
        if let Some(triggered) = grouped {
            self.admit(trigger, triggered, found);
        }
    }

    /// An event as a pattern sees it. Combat damage has all of a side's units as its source (418.6.c), so "when a unit
    /// deals combat damage" sees it once for each of them, however many units it was dealt to.
    fn by_source(
        &self,
        scope: &Scope<'_, 'l>,
        pattern: &EventPattern,
        event: &Event,
        batch: &[Event],
    ) -> crate::Events {
        let is_about_dealer = || crate::turn::is_about_dealer(pattern);
        let is_each =
            || pattern.binds.iter().any(|it| it.role == Role::Source) || (is_about_dealer() && pattern.by.is_none());
        if !event.how.contains(How::COMBAT_DAMAGE) || !is_each() {
            return [*event].into_iter().collect();
        }
        let mut whole = *event;
        if is_about_dealer() {
            let mut dealt = batch.iter().filter(|it| it.by == event.by && scope.matches(pattern, it)).peekable();
            if dealt.peek() != Some(&event) {
                return crate::Events::new();
            }
            whole.amount = dealt.fold(0, |sum, it| sum.saturating_add(it.amount));
        }
        let dealers = self.fighters(event.by, self.combats).filter(|fighter| fighter.damage > 0);
        dealers.map(|fighter| fighter.own(&whole)).filter(|own| scope.matches(pattern, own)).collect()
    }

    fn also_sees(&self, instance: &Instance<'l>, scope: &Scope<'_, 'l>, pattern: &EventPattern, event: &Event) -> bool {
        let Some(source) =
            self.object(instance.source).filter(|_| self.layers.classes().contains(Class::ALSO_TRIGGERS))
        else {
            return false;
        };
        scope.active(Class::ALSO_TRIGGERS, &[]).any(|(passive, its)| {
            let applies = matches!(passive.leaf.rule(), Some(Rule::AlsoTriggers { of, effects, also })
                if (*effects, *also) == (pattern.action, event.action) && its.has(of, source.into()))
                && scope.matches(pattern, &Event { action: pattern.action, ..*event });
            if applies {
                self.used(passive.leaf);
            }
            applies
        })
    }

    /// Triggers an ability that waits for no event.
    pub(crate) fn trigger_now(&mut self, triggered: Triggered<'l>) {
        let mut found = Triggers::new();
        if let Kind::Trigger(trigger) = triggered.instance.leaf.kind {
            self.admit(trigger, triggered, &mut found);
        }
        self.put_on_chain(found);
    }

    /// Adds an ability whose event has happened, if it triggers. Returns whether it does.
    #[inline]
    fn admit(&self, trigger: &Trigger, mut triggered: Triggered<'l>, found: &mut Triggers<'l>) -> bool {
        self.qualifies(trigger, &mut triggered, found) && self.add_trigger(triggered, found)
    }

    #[inline]
    fn add_trigger(&self, triggered: Triggered<'l>, found: &mut Triggers<'l>) -> bool {
        let times = self.times_triggered(&triggered);
        if times == 1 {
            found.push(triggered);
        } else {
            found.extend(std::iter::repeat_n(triggered, times));
        }
        times > 0
    }

    /// Finds what a trigger refers to (359.3.f.3), checks the rest of its condition (383.2.a.1), and settles who
    /// controls it.
    fn qualifies(&self, trigger: &Trigger, triggered: &mut Triggered<'l>, found: &Triggers<'l>) -> bool {
        for finding in &trigger.found {
            let things = self.scope_with(triggered.head, &triggered.bindings.things).things(&finding.what);
            triggered.bindings.clear(finding.var);
            triggered.bindings.things.extend(things.into_iter().map(|thing| Bound::new(finding.var, thing)));
        }
        let instance = triggered.instance;
        let scope = self.scope_with(triggered.head, &triggered.bindings.things);
        if !scope.is_active(&instance)
            || !self.has_uses(instance.leaf, || instance.key())
            || self.is_already_due(trigger, &instance, found)
            || trigger.condition.as_ref().is_some_and(|condition| !scope.holds(condition))
        {
            return false;
        }
        // 190.6.c
        let is_battlefield = || {
            scope
                .see(scope.head.source)
                .and_then(|it| it.object)
                .is_some_and(|it| it.is(rift_ir::CardType::Battlefield))
        };
        if let Some(controller) = trigger.controller.as_ref().or(trigger.may.as_ref().filter(|_| is_battlefield())) {
            let Some(player) = scope.players(controller).iter().next() else { return false };
            triggered.head = triggered.head.controlled_by(player);
        }
        if let Some(may) = &trigger.may {
            triggered.head.performer = scope.players(may).iter().next();
            return triggered.head.performer.is_some();
        }
        true
    }

    /// Whether a trigger that cannot be declined is already waiting to be performed as often as it may be (383.3.e.1).
    fn is_already_due(&self, trigger: &Trigger, instance: &Instance<'l>, found: &Triggers<'l>) -> bool {
        let Some(limit) = trigger.per_turn.filter(|_| trigger.may.is_none() && trigger.cost.is_none()) else {
            return false;
        };
        let pending = self.chain.iter().filter(|item| !item.is_finalized()).filter_map(|item| item.trigger);
        let waiting = pending.chain(found.iter().map(|it| it.instance)).map(|it| it.key());
        waiting.chain(self.uses.iter().copied()).filter(|&key| key == instance.key()).count() >= limit as usize
    }

    fn times_triggered(&self, triggered: &Triggered<'l>) -> usize {
        if !self.layers.classes().contains(Class::BONUS) && !self.layers.summary.forbids.has(Action::Trigger) {
            return 1;
        }
        let ability = self.ability_object(triggered.instance.leaf, &triggered.head);
        // An ability that waits for several events counts as an effect of the one that has happened. A conquer
        // effect sees a hold only if it is a hold effect too, and the other way round.
        let effects = match triggered.action {
            Some(scoring @ (Action::Conquer | Action::Hold)) => effect_bit(scoring),
            Some(action) => ability.effects & effect_bit(action),
            None => ability.effects,
        };
        // What an effect activates did not trigger for anything that happened anywhere (383.4.g.2).
        let (at, is_activated) = (
            triggered.at.or(ability.location),
            triggered.action.is_none() && !triggered.instance.leaf.events().is_empty(),
        );
        let ability = crate::Object { location: at.filter(|_| !is_activated), effects, ..ability };
        let play = InPlay::of(&ability);
        let rules = self.rules_scope();
        let scope = rules.playing(&play);
        let subject = Some(ability.id.into());
        let event = Event { subject, at, ..Event::by(Action::Trigger, ability.controller) };
        if scope.forbids(&event, &[]) {
            return 0;
        }
        1 + scope.bonus(&event).unsigned_abs() as usize
    }

    /// Triggers objects' effects for an action as if it had happened (383.4.g). Returns whether any triggered.
    pub fn activate_effects(&mut self, action: Action, sources: &[Thing]) -> bool {
        let mut found = Triggers::new();
        for &thing in sources {
            let Some(object) = self.rules_scope().see(thing).and_then(|seen| seen.object) else { continue };
            let place = object.location.map_or(End::None, End::At);
            let like = Event { how: How::REPLACED, ..Event::by(action, object.controller) };
            let as_if = Event { subject: Some(thing), at: object.location, to: place, ..like };
            let mut instances: SmallVec<[Instance; 4]> = self
                .layers
                .of(Class::TRIGGER)
                .filter(|it| it.source == object.id && it.delayed.is_none())
                .copied()
                .collect();
            if object.has(Flags::PAST) {
                let printed = self.definition(object).text.leaves.iter();
                printed.for_each(|leaf| leaf.each(&mut |leaf| instances.push(Instance::new(leaf, object.id))));
            }
            for instance in &instances {
                let scope = self.scope_with(Head { source: thing, ..self.head_of(instance, object) }, &[]);
                let events = [as_if, Event { subject: None, ..as_if }];
                let flavours = if matches!(action, Action::Conquer | Action::Hold) { 2 } else { 1 };
                let shown = Shown { events: &events[..flavours], batch: &[], history: self.history.len() };
                self.try_trigger(instance, scope, shown, &mut found);
            }
        }
        let any = !found.is_empty();
        self.put_on_chain(found);
        any
    }
}
