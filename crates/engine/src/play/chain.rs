//! The chain (327): adding items to it, ordering triggers, and resolving.

use rift_ir::{Action, CardType, Zone};

use super::Order;
use crate::context::{Bindings, Bound, Context, Head, Tag};
use crate::events::{Cause, Triggers};
use crate::layers::{Expiry, Fixed, Instance};
use crate::library::{Class, Kind, Leaf};
use crate::machine::Frame;
use crate::{
    AbilityInfo, Answer, Decision, End, Entity, Entry, Event, Flags, Game, How, Object, ObjectId, PlayerId, Question,
};

/// More triggers than this that are all alike go on the chain as they stand, since each question lists them all.
const MOST_ORDERED_SINGLY: usize = 64;

/// A card or ability on the chain.
#[derive(Clone, Debug)]
pub(crate) struct Item<'l> {
    pub id: ObjectId,
    pub head: Head,
    pub leaf: Option<&'l Leaf<'l>>,
    pub bindings: Bindings<'l>,
    pub pending: Option<Pending>,
    /// The triggered ability that it is.
    pub trigger: Option<Instance<'l>>,
    /// The other simultaneous events that it may have triggered on, until its controller has picked one.
    pub other_instances: Option<Box<[crate::events::Triggered<'l>]>>,
    /// What its event happened to.
    subject: Option<Entity>,
    /// Where its event happened.
    pub at: Option<crate::Location>,
    /// How an effect has it played.
    pub order: Option<Box<Order<'l>>>,
    /// How many times its instructions are executed.
    pub runs: u8,
    /// Where it goes when it leaves the chain, if not to the trash (391.3.a).
    pub afterwards: Option<Zone>,
    /// How many resolutions led to it, each causing the next.
    generation: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pending {
    /// Its controller has yet to place it among their other triggers of this group (383.3.d).
    Unordered {
        group: u32,
        player: PlayerId,
    },
    InPlace,
}

impl<'l> Item<'l> {
    pub fn new(id: ObjectId, head: Head, leaf: Option<&'l Leaf<'l>>) -> Self {
        let (head, bindings, pending) = (Head { item: Some(id), ..head }, Bindings::default(), Some(Pending::InPlace));
        Self {
            id,
            head,
            leaf,
            bindings,
            pending,
            trigger: None,
            other_instances: None,
            subject: None,
            at: None,
            order: None,
            runs: 1,
            afterwards: None,
            generation: 0,
        }
    }

    pub fn is_finalized(&self) -> bool {
        self.pending.is_none()
    }

    /// Its head, under whoever controls it now (359.3.f.4).
    pub fn head_now(&self, object: &Object) -> Head {
        if object.controller == self.head.controller { self.head } else { self.head.controlled_by(object.controller) }
    }
}

impl<'l> Game<'l> {
    pub(crate) fn item(&self, id: ObjectId) -> Option<&Item<'l>> {
        self.chain.iter().rev().find(|item| item.id == id)
    }

    /// `passes_focus` says whether focus passes when a chain that this opens has emptied (346.1).
    pub(crate) fn push_item(&mut self, item: Item<'l>, passes_focus: bool) {
        if !std::mem::replace(&mut self.priority.chain_exists, true) {
            self.priority.passes_focus = passes_focus;
        }
        self.turn.had_chain = true;
        self.log(|| {
            let ability =
                self.at(item.id.slot).source().zip(item.leaf).map(|(source, leaf)| self.ability_info(source, leaf));
            Entry::Pending { item: item.id, controller: item.head.controller, ability }
        });
        self.chain.push(Item { generation: self.priority.generation + 1, ..item });
    }

    /// Makes a card a new object on the chain (354).
    pub(super) fn move_to_chain(&mut self, id: ObjectId, player: PlayerId) -> ObjectId {
        let old = *self.at(id.slot);
        if old.zone == Zone::Facedown {
            self.used_keyword(&old, crate::library::keyword::HIDDEN);
        }
        self.change_zone(id, Zone::Chain);
        let new = self.at_mut(id.slot);
        (new.controller, new.keeper, new.played_from) = (player, player, Some(old.zone));
        if old.zone == Zone::Facedown {
            // 811.6
            new.location = old.location;
            new.keywords.add(crate::library::keyword::REACTION);
        }
        new.id
    }

    /// Puts a card or token that an effect plays on the chain, to be finalized later (354.3).
    pub(crate) fn queue(&mut self, id: ObjectId, event: &mut Event, order: &Order<'l>, cause: &Cause<'l>) {
        let (player, object) = (event.by.unwrap_or(self.turn.player), *self.at(id.slot));
        let is_token = object.has(Flags::TOKEN);
        for copy in 0..if is_token { event.amount.min(MAX_COPIES) } else { 1 } {
            if copy > 0 {
                self.record(event, cause);
            }
            let id = match copy {
                0 if is_token => id,
                0 => self.move_to_chain(id, player),
                _ => self.spawn(object.printed, player, Zone::Chain),
            };
            for leaf in order.gains {
                let value = self.rules_scope().value_of(leaf).unwrap_or(0);
                self.add_modification(id, Fixed::Gain { leaf, value, grantor: None }, Expiry::Never);
            }
            event.subject = Some(id.into());
            // A token whose destination was settled first goes there.
            let mut order = Box::new(*order);
            if let End::At(to) = event.to {
                order.confine_to(to);
            }
            self.push_item(Item { order: Some(order), ..Item::new(id, Head::new(id.into(), player), None) }, false);
        }
    }

    pub(crate) fn sweep(&mut self) {
        // An interrupted effect may still have tokens to play, and sweeps afterwards itself.
        if self.stack.iter().any(|frame| matches!(frame, Frame::Sweep)) {
            return;
        }
        let stray = |game: &Self| {
            let mut objects = game.on_chain.iter().map(|&slot| game.at(slot));
            objects.find(|it| it.has(Flags::TOKEN) && game.item(it.id).is_none()).map(|object| object.id)
        };
        while let Some(token) = stray(self) {
            self.cease(token);
        }
        self.witness_changes();
    }

    /// Adds abilities that triggered together, each player's in turn order (383.3.d.1). In a combat the attacker's
    /// come first and the defender's last (466.2.d.1).
    pub(crate) fn put_on_chain(&mut self, mut triggers: Triggers<'l>) {
        if triggers.is_empty() {
            return;
        }
        let combat = self.showdown.and_then(|it| it.combat).filter(|combat| combat.is_opening());
        let first = combat.map_or(self.turn.player, |combat| combat.attacker);
        triggers.sort_by_key(|it| {
            (
                combat.is_some_and(|combat| combat.defender == it.head.controller),
                self.distance(first, it.head.controller),
            )
        });
        let group = self.next_serial();
        let adding = self.stack.len();
        for triggered in triggers {
            let (leaf, player) = (triggered.instance.leaf, triggered.head.controller);
            if !self.seated.has(player) {
                continue;
            }
            let id = self.allocate(self.ability_object(leaf, &triggered.head));
            let item = Item {
                bindings: triggered.bindings,
                pending: Some(Pending::Unordered { group, player }),
                trigger: Some(triggered.instance),
                other_instances: triggered.others,
                subject: triggered.subject.map(|subject| subject.entity),
                at: triggered.at,
                ..Item::new(id, triggered.head, Some(leaf))
            };
            self.push_item(item, false);
            if leaf.class.contains(Class::ADDS) {
                self.stack.insert(adding, Frame::FinalizeAdd { item: id });
            }
            self.use_up_delayed(&triggered.instance);
        }
    }

    /// The first run of two or more triggers that one player must order. A lone one needs no ordering.
    fn unordered(&mut self) -> Option<std::ops::Range<usize>> {
        loop {
            let start = self.chain.iter().position(|item| matches!(item.pending, Some(Pending::Unordered { .. })))?;
            let length = self.chain[start..].iter().take_while(|it| it.pending == self.chain[start].pending).count();
            if length > 1 {
                return Some(start..start + length);
            }
            self.chain[start].pending = Some(Pending::InPlace);
        }
    }

    pub(super) fn has_unordered_triggers(&mut self) -> bool {
        self.unordered().is_some()
    }

    pub(crate) fn order_triggers(&mut self) {
        let (answer, Some(run)) = (self.reply(), self.unordered()) else { return };
        if let Some(Answer::Ability { nth, .. }) = answer {
            self.chain[run.start..=(run.start + usize::from(nth)).min(run.end - 1)].rotate_right(1);
            self.chain[run.start].pending = Some(Pending::InPlace);
            return;
        }
        let mut options = self.new_options();
        let items = &self.chain[run.clone()];
        let source = |item: &Item| self.at(item.id.slot).source().unwrap_or(item.id);
        options.extend((0..).zip(items).map(|(nth, it)| Answer::Ability {
            source: source(it),
            subject: it.subject,
            nth,
        }));
        let alike = |it: &Item<'l>| {
            let text = |item: &Item<'l>| item.leaf.map(|leaf| (leaf.nodes.last(), leaf.effect(), item.head.parameter));
            it.head.source == items[0].head.source
                && it.bindings.things == items[0].bindings.things
                && (it.head.grantor == items[0].head.grantor || it.leaf.is_some_and(|leaf| leaf.keyword.is_some()))
                && text(it) == text(&items[0])
        };
        let (player, settled) = (items[0].head.controller, items[1..].iter().all(alike));
        if settled && items.len() > MOST_ORDERED_SINGLY {
            self.decision.options = options;
            return self.chain[run].iter_mut().for_each(|item| item.pending = Some(Pending::InPlace));
        }
        self.stack.push(Frame::OrderTriggers);
        self.pose(Decision { player, question: Question::TriggerOrder, source: None, options, settled });
    }

    /// The abilities that a pending [`Question::TriggerOrder`] offers.
    pub fn triggers_to_order(&self) -> impl Iterator<Item = AbilityInfo<'l>> {
        let unordered = self.chain.iter().filter(|it| matches!(it.pending, Some(Pending::Unordered { .. })));
        self.decision.options.iter().zip(unordered).filter_map(|(option, item)| match *option {
            Answer::Ability { source, .. } => Some(self.ability_info(source, item.leaf?)),
            _ => None,
        })
    }

    /// The ability that an `Answer::Ability` of the pending decision stands for.
    pub fn offered_ability(&self, answer: Answer) -> Option<AbilityInfo<'l>> {
        let Answer::Ability { source, nth, .. } = answer else { return None };
        let leaf = match self.stack.last()? {
            Frame::Batch(batch) => batch.offered(nth)?.leaf,
            _ => {
                self.chain
                    .iter()
                    .filter(|it| matches!(it.pending, Some(Pending::Unordered { .. })))
                    .nth(nth.into())?
                    .leaf?
            }
        };
        Some(self.ability_info(source, leaf))
    }

    pub(crate) fn begin_resolving(&mut self, item: ObjectId) {
        self.log(|| Entry::Resolving { item });
        self.priority.generation = self.item(item).map_or(0, |item| item.generation);
        self.stop_runaway_chain();
        self.resolve(item, 0);
    }

    /// Executes a chain item's instructions once more, or ends its resolution (340.1, 820.1.d).
    pub(crate) fn resolve(&mut self, id: ObjectId, run: u8) {
        let Some(item) = self.item(id) else { return self.finish_resolving(id) };
        let object = *self.at(id.slot);
        if let Some(leaf) = item.leaf.filter(|_| run < item.runs) {
            let willing = matches!(leaf.kind, Kind::Trigger(trigger) if trigger.may.is_some());
            let context =
                Context { willing, ..Context::new(item.head_now(&object), item.bindings.under(Tag::Run(run))) };
            self.stack.push(Frame::Resolve { item: id, run: run + 1 });
            return self.run(context, leaf.effect().into_iter());
        }
        self.stack.push(Frame::Resolved { item: id });
        if object.is(CardType::Spell) {
            let event = Event {
                subject: Some(id.into()),
                from: End::Zone(Zone::Chain),
                ..Event::by(Action::Put, object.controller)
            };
            self.happen([self.leaving_chain(Event { to: End::Zone(Zone::Trash), ..event })]);
        }
    }

    /// Sends a card that leaves the chain to where the terms of its play said (391.3.a).
    pub(crate) fn leaving_chain(&self, event: Event) -> Event {
        let kept = |action| if event.action == Action::Counter { Action::Counter } else { action };
        match event.object().and_then(|id| self.item(id)?.afterwards) {
            Some(Zone::Deck) => Event {
                action: kept(Action::Recycle),
                to: End::Zone(Zone::Deck),
                how: event.how | How::BOTTOM,
                ..event
            },
            Some(Zone::Banishment) => Event { action: kept(Action::Banish), to: End::Zone(Zone::Banishment), ..event },
            Some(zone) => Event { action: kept(Action::Put), to: End::Zone(zone), ..event },
            None => event,
        }
    }

    /// Clears away what has resolved, and lets abilities see that it has been played (377.2.a, 420.4.a).
    pub(crate) fn finish_resolving(&mut self, id: ObjectId) {
        if self.object(id).is_some_and(|object| object.zone == Zone::Chain) {
            self.change_zone(id, Zone::Trash);
        }
        if self.contexts.is_empty() && std::mem::take(&mut self.showing) {
            // 425.1.a.3
            self.objects.iter_mut().for_each(|object| object.shown_to = Default::default());
        }
        let resolved = self
            .last_known(id)
            .filter(|object| object.zone == Zone::Chain && !object.is_permanent() && !self.is_copy(id));
        let Some(object) = resolved.filter(|it| it.has(Flags::ACTIVATED) || !it.has(Flags::ABILITY)) else {
            return self.witness_changes();
        };
        let action = if object.has(Flags::ABILITY) { Action::Use } else { Action::Play };
        let from = object.played_from.map_or(End::None, End::Zone);
        let event = Event {
            subject: Some(self.looking_back(id)),
            from,
            at: object.location,
            ..Event::by(action, object.controller)
        };
        self.witness(&[event], &Cause::default());
    }

    /// Whether the running item has left the chain, which ends its resolution (359.3.e.15). A spell that has played
    /// itself again is still there.
    pub(crate) fn is_cut_short(&self) -> bool {
        let Some(head) = self.contexts.last().map(|context| &context.head) else { return true };
        head.item.is_some_and(|item| self.object(item).is_none() && self.at(item.slot).zone != Zone::Chain)
    }

    /// Puts a reflexive trigger on the chain (389).
    pub(crate) fn queue_reflexive(&mut self, leaf: &'l Leaf<'l>, head: Head, things: impl Iterator<Item = Bound>) {
        let Some(source) = head.source.seen() else { return };
        let bindings = Bindings { things: things.collect(), ..Bindings::default() };
        let triggered = crate::events::Triggered {
            instance: Instance::new(leaf, source),
            head,
            bindings,
            subject: None,
            at: None,
            action: None,
            others: None,
        };
        self.trigger_now(triggered);
    }
}

/// Replacements that double one another could ask for more tokens than a game can hold, which is then a fault.
const MAX_COPIES: i32 = 5000;
