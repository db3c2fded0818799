//! The actions that a set defines. Their events go the one path, and what they do when they happen is their text.

use rift_ir::{
    ActionText, Amount, Effect, Kinds, Next, Node, ObjectType, OwnAction, Selector, Timing, Var, Walk, Zone,
};
use smallvec::SmallVec;

use super::GameAction;
use crate::context::{Bindings, Context, Head};
use crate::events::{Cause, Details};
use crate::machine::Frame;
use crate::query::{Scope, Seen, bind_event};
use crate::{Entity, Event, Events, Game};

/// Simultaneous events of a set's action, whose text is carried out for one after another.
#[derive(Clone, Debug)]
pub(crate) struct Acting<'l> {
    text: &'l ActionText,
    cause: Cause<'l>,
    /// The next is last.
    waiting: Events,
    begun: Events,
    /// For each of those, whether the text could do nothing at all.
    were_idle: SmallVec<[bool; 2]>,
}

impl<'l> Game<'l> {
    /// The performer does an action of the set's. Returns whether it has anything to be done to.
    pub fn use_action(
        &mut self,
        verb: OwnAction,
        objects: Option<&Selector>,
        amount: Option<&Amount>,
        text: &'l ActionText,
    ) -> bool {
        let scope = self.scope();
        let events: Events = match objects {
            Some(objects) => {
                scope.select(objects).into_iter().filter_map(|it| scope.own_event(verb, amount, Some(it))).collect()
            }
            None => scope.own_event(verb, amount, None).into_iter().collect(),
        };
        let any = events.iter().any(|event| self.is_possible(event));
        self.propose(events, self.cause(Some(Details::Text(text))));
        any
    }

    /// Whether an event's subject is there, and is what the action is done to.
    pub(crate) fn fits_own_action(&self, verb: OwnAction, event: &Event) -> bool {
        match (verb.object, event.entity()) {
            (None, None) => true,
            (Some(ObjectType::Player), Some(Entity::Player(player))) => self.seated.has(player),
            (Some(wanted), Some(Entity::Object(id))) => self.object(id).is_some_and(|object| {
                let is_one = rift_ir::CardType::ALL
                    .iter()
                    .any(|&it| object.is(it) && wanted.kinds().contains(Kinds::of_type(it)));
                is_one && (wanted == ObjectType::Card || object.zone == Zone::Board)
            }),
            _ => false,
        }
    }

    #[cold]
    pub(crate) fn begin_acting(&mut self, text: &'l ActionText, events: &Events, cause: &Cause<'l>) {
        let (waiting, cause) =
            (events.iter().rev().copied().collect(), Cause { context: cause.context, details: None });
        let acting = Acting { text, cause, waiting, begun: Events::new(), were_idle: SmallVec::new() };
        self.stack.push(Frame::Act(Box::new(acting)));
    }

    pub(crate) fn continue_acting(&mut self, mut acting: Box<Acting<'l>>) {
        let Some(user) = acting.cause.context.map(|index| &self.contexts[index]) else { return };
        let Some(event) = std::iter::from_fn(|| acting.waiting.pop()).find(|event| self.is_possible(event)) else {
            return self.finish_acting(*acting);
        };
        let text = acting.text;
        let (head, bindings) = self.scope_with(user.head, &user.bindings.inherited().things).inside(text, &event);
        let context = Context { paying: user.paying, ..Context::new(head, bindings) };
        acting.were_idle.push(self.scope_with(head, &context.bindings.things).is_futile(&text.effect));
        acting.begun.push(event);
        self.stack.push(Frame::Act(acting));
        self.run(context, std::iter::once(&text.effect));
    }

    /// An object that the text has sent to another zone is seen as it last was.
    fn finish_acting(&mut self, Acting { cause, mut begun, were_idle, .. }: Acting<'l>) {
        for (event, was_idle) in begun.iter_mut().zip(were_idle) {
            event.subject = event.object().map(|id| self.looking_back(id)).or(event.subject);
            if !was_idle {
                self.record(event, &cause);
            }
        }
        if !begun.is_empty() {
            self.witness(&begun, &cause);
        }
    }
}

impl<'l> Scope<'_, 'l> {
    fn own_event(&self, verb: OwnAction, amount: Option<&Amount>, subject: Option<Seen<'_>>) -> Option<Event> {
        let amount = amount.map_or(Some(1), |amount| self.amount(amount))?.max(0);
        let event = match subject {
            None => self.event(verb.action()),
            Some(seen) => self.action_event(GameAction::new(verb.action()), seen)?,
        };
        Some(Event { amount, ..event })
    }

    /// Whose the text is for one event, and what its variables hold.
    fn inside(&self, text: &ActionText, event: &Event) -> (Head, Bindings<'l>) {
        let mut bindings = Bindings { things: self.bound.into(), ..Bindings::default() };
        bind_event(self.game, &text.binds, event, &mut bindings.things);
        (self.performer().map_or(self.head, |performer| self.head.controlled_by(performer)), bindings)
    }

    /// Reads the text of an action with no object, unless that is forbidden.
    pub(crate) fn inside_action<T>(&self, act: &Effect, read: impl FnOnce(&Scope<'_, 'l>, &Effect) -> T) -> Option<T> {
        let Effect::Act { verb, objects: None, amount, text } = act else { return None };
        let event = self.own_event(*verb, amount.as_ref(), None).filter(|event| !self.forbids(event, &[]))?;
        let (head, bindings) = self.inside(text, &event);
        Some(read(&Scope { head, ..self.with_bound(&bindings.things) }, &text.effect))
    }

    /// Whether a step of a cost, if it is a set's action, can be done in full to this subject (203.3).
    pub(crate) fn can_act_in_full(&self, step: &'l Effect, subject: Option<Seen<'_>>) -> bool {
        let Effect::Act { verb, objects: _, amount, text } = step else { return true };
        let Some(event) = self.own_event(*verb, amount.as_ref(), subject) else { return false };
        let (head, bindings) = self.inside(text, &event);
        let inner = Scope { head, ..self.with_bound(&bindings.things) };
        !self.forbids(&event, &[]) && inner.can_carry_out(&text.effect, &mut Vec::new())
    }

    /// Whether every instruction that is not optional can be carried out. One that speaks of what an earlier one will
    /// have found, which `unknown` gathers, is taken on trust.
    fn can_carry_out(&self, effect: &'l Effect, unknown: &mut Vec<Var>) -> bool {
        let can = match effect {
            Effect::Sequence { effects } => return effects.iter().all(|it| self.can_carry_out(it, unknown)),
            Effect::If { condition, then, otherwise } if !reads_any(condition, unknown) => {
                let branch = if self.holds(condition) { Some(then) } else { otherwise.as_ref() };
                branch.is_none_or(|branch| self.can_carry_out(branch, unknown))
            }
            Effect::May { .. } | Effect::Unless { .. } | Effect::If { .. } => true,
            _ if reads_any(effect, unknown) => true,
            Effect::Record { effect, .. } => self.can_carry_out(effect, unknown),
            Effect::Times { times, effect } => self.count(times) == 0 || self.can_carry_out(effect, unknown),
            _ => {
                let has_candidates = |choice: &&rift_ir::Choice| {
                    let own: Vec<_> = Game::choices_in(effect).iter().map(|it| it.var).collect();
                    choice.timing != Timing::Plain
                        || reads_any(&choice.query, &own)
                        || self.eligible(choice, effect).len() >= self.bounds(choice).0
                };
                Game::choices_in(effect).iter().all(has_candidates) && self.can_complete(effect)
            }
        };
        effect.walk(&mut |node| {
            match node {
                Node::Choice(choice) => unknown.push(choice.var),
                Node::Effect(Effect::Record { binds, .. }) => unknown.extend(binds.iter().map(|it| it.var)),
                Node::Effect(Effect::Name { var, .. }) | Node::Amount(Amount::Any { var }) => unknown.push(*var),
                _ => {}
            }
            Next::Descend
        });
        can
    }

    /// Whether a text can do nothing at all, so that "if you do" is false of it (359.3.e.14.b).
    fn is_futile(&self, effect: &'l Effect) -> bool {
        match effect {
            Effect::Sequence { effects } => effects.iter().all(|it| self.is_futile(it)),
            Effect::Record { effect, .. } => self.is_futile(effect),
            // What comes before it has done nothing either.
            Effect::If {
                condition: rift_ir::Condition::Exists { what: Selector::Bound { var } },
                otherwise: None,
                ..
            } => self.entries(*var).next().is_none(),
            Effect::Pay { .. } | Effect::Lose { .. } | Effect::Costed { .. } => !self.can_begin(effect),
            Effect::Act { .. } => false,
            _ => match (GameAction::of(effect), Game::choices_in(effect).first()) {
                (_, Some(choice)) => self.bounds(choice).0 > 0 && self.able_to_pay(choice, effect).is_empty(),
                (Some((_, Selector::Top { .. } | Selector::TopUntil { .. })), None) => false,
                (Some((game_action, what)), None) => {
                    !self.select(what).into_iter().any(|it| self.can_do(game_action, it))
                }
                (None, None) => self.is_idle(effect),
            },
        }
    }
}

fn reads_any(part: &impl Walk, vars: &[Var]) -> bool {
    part.contains_node(|node| matches!(node, Node::Var(var) if vars.contains(var)))
}
