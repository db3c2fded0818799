//! Paying for a play and finishing it (357, 359, 405, 407).

use rift_ir::{Action, Effect, Status};

use super::draft::{Draft, Stage};
use super::picks::{Part, Planner};
use super::proposal::Origin;
use super::total::Outlook;
use super::{CostStep, Payment};
use crate::context::{Context, Cursor, Tag};
use crate::events::{Cause, Details};
use crate::layers::Fixed;
use crate::library::{Ask, Class, Reads};
use crate::machine::Frame;
use crate::{End, Entry, Event, Events, Game, How};

impl<'l> Game<'l> {
    /// Pays the resources, then the other costs. They run in a context that [`Self::finalize`] takes back, so that the
    /// play sees what they bound.
    pub(super) fn pay_costs(&mut self, mut draft: Box<Draft<'l>>) {
        if matches!(draft.play.origin, Origin::Rechoosing { .. }) {
            return self.finish_rechoosing(&draft);
        }
        let is_by_hand = self.by_hand.has(draft.play.player());
        if is_by_hand && draft.total.is_none() {
            return self.ask_for_total(draft);
        }
        let (planner, picks) = (Planner { game: self, play: &draft.play }, &draft.picks);
        // Working it out is also what notes the passives that it uses.
        let usual = planner.affordable(picks, Outlook::Exact).map(|total| total.due);
        let Some(due) = draft.total.or(usual) else { return self.withdraw(&draft.play) };
        let (object, head) = planner.finalized(picks);
        let payment = Payment { player: draft.play.player(), due, purpose: Some(object), context: None };
        let may_add = self.layers.classes().contains(Class::ADDS);
        let busy = if may_add { planner.spent(picks, |_| true) } else { Default::default() };
        let own = (picks.paid != 0).then(|| planner.own(picks).into_owned());
        let shown = if draft.play.extras.is_empty() { Vec::new() } else { planner.shown_off(picks) };
        let mut shared = Context { paying: true, ..Context::new(head, picks.bindings.clone()) };
        let mut steps = smallvec::SmallVec::<[&Effect; 4]>::new();
        let mut apart = Vec::new();
        for part in draft.play.has_steps.then(|| planner.parts(picks)).into_iter().flatten().filter(Part::has_steps) {
            let early = part.plan.early_amount.map_or(0, |(var, _)| 1 << var.0);
            let prebound = part.plan.choices.iter().fold(early, |set, (choice, _)| set | 1 << choice.var.0);
            if part.tag == Tag::Shared {
                shared.prebound |= prebound;
                steps.extend(part.steps(picks));
            } else {
                let head = planner.look(picks, |scope| part.scope(scope).head);
                apart.push((
                    Context { prebound, paying: true, ..Context::new(head, picks.bindings.under(part.tag)) },
                    part.steps(picks).collect::<Vec<_>>(),
                ));
            }
        }
        planner.paid(picks).chain(&planner.route(picks).permit).for_each(|instance| self.used(instance.leaf));
        if self.object(object.id).is_some() {
            let on_chain = self.at_mut(object.id.slot);
            // Abilities ask where it is played to, whatever then replaces where it enters.
            (on_chain.paid, on_chain.location) = (object.paid, object.location);
            (on_chain.flags, on_chain.energy_spent) = (object.flags, due.energy.clamp(0, u8::MAX.into()) as u8);
        }
        let is_silent = due.is_free() && matches!(draft.play.origin, Origin::Trigger);
        let is_token = object.has(crate::Flags::TOKEN) && due.is_free();
        draft.stage = Stage::Paying;
        own.into_iter().for_each(|own| draft.play.own = own);
        let is_by_resources = steps.is_empty() && apart.is_empty();
        self.contexts.push(shared);
        self.stack.push(Frame::Draft(draft));
        if !shown.is_empty() {
            self.show_off(&object, shown);
        }
        let all_steps = || {
            let of_others = apart.iter().flat_map(|(context, steps)| {
                steps.iter().map(|&effect| CostStep { effect, context: Some(context.clone()) })
            });
            steps.iter().map(|&effect| CostStep { effect, context: None }).chain(of_others).collect()
        };
        if !(is_by_resources || is_by_hand && self.order_steps(payment.player, Some(object.id), all_steps())) {
            self.stack.extend(steps.into_iter().rev().map(|step| Frame::Effect(Cursor::new(step))));
            apart.into_iter().rev().for_each(|(context, steps)| self.run(context, steps.into_iter()));
        }
        if !is_silent && !is_token {
            self.begin_payment(payment, &busy);
        }
    }

    pub(super) fn finalize(&mut self, mut draft: Box<Draft<'l>>) {
        let Some(Context { head, bindings, .. }) = self.contexts.pop() else { return };
        let id = draft.play.object.id;
        if matches!(draft.play.origin, Origin::CostOnly) {
            return self.run(
                Context { prebound: u64::MAX, ..Context::new(head, bindings) },
                draft.play.leaf.and_then(|it| it.effect()).into_iter(),
            );
        }
        let planner = Planner { game: self, play: &draft.play };
        let (runs, route) = (planner.runs(&draft.picks), *planner.route(&draft.picks));
        let mut choosings = Events::new();
        planner.choosings(&draft.picks).for_each(|event| choosings.push(event));
        let Some(item) = self.chain.iter_mut().find(|item| item.id == id) else { return };
        (item.head, item.runs, item.afterwards, item.pending) = (head, runs, route.afterwards, None);
        item.leaf = draft.play.leaf;
        item.bindings = bindings;
        self.log(|| Entry::Finalized { item: id });
        self.count_uses(&draft);
        route.permit.iter().for_each(|permit| self.use_up(permit));
        crate::id::bits(draft.picks.paid).for_each(|nth| self.use_up(&draft.play.extras[usize::from(nth)]));
        if !self.awaiting.is_empty() {
            self.deliver_awaited(id);
        }
        self.touch(if draft.play.is_card() { Reads::CHAIN } else { Reads::ABILITIES });
        self.witness_changes();
        let event = draft.play.event(draft.picks.location);
        let is_trigger = matches!(draft.play.origin, Origin::Trigger);
        let as_played =
            |it: &crate::layers::Instance| it.class.contains(Class::REPLACEMENT) && it.leaf.actions.has(Action::Play);
        let cause = if draft.play.own.iter().any(as_played) { self.play_cause(&draft) } else { Cause::default() };
        draft.stage = Stage::Finalized;
        self.stack.push(Frame::Draft(draft));
        if !choosings.is_empty() {
            self.announce(&choosings);
        }
        if !is_trigger && (self.watches(event.action) || cause.details.is_some()) {
            if cause.details.is_none() && self.is_finalized_freely(id, event.action) {
                return self.witness(&[event], &cause);
            }
            self.propose([event].into_iter().collect(), cause);
        }
    }

    fn count_uses(&mut self, draft: &Draft<'l>) {
        let play = &draft.play;
        if play.is_card() {
            self.count(|| crate::Tally::Played { player: play.player(), card: play.object.printed });
        }
        let Some(leaf) = play.leaf else { return };
        self.used(leaf);
        self.count_firing(play.instance.map_or(play.object.id, |it| it.grantor.unwrap_or(it.source)), leaf);
        if let Some(instance) = draft.play.instance.filter(|_| leaf.per_turn().is_some()) {
            self.uses.push(instance.key());
        }
        let remembers = leaf.plan.iter().any(|it| matches!(it.ask, Ask::Modes(Effect::Modes { fresh: Some(_), .. })));
        if remembers && let Some(key) = play.key() {
            self.spent_modes.extend(draft.picks.bindings.modes.iter().map(|&(_, mode)| (key, mode, self.turn.number)));
        }
    }

    /// Gives a card what was waiting for the next one like it.
    fn deliver_awaited(&mut self, id: crate::ObjectId) {
        for index in (0..self.awaiting.len()).rev() {
            if self.awaiting[index].wants(self, self.at(id.slot)) {
                let awaiting = self.awaiting.remove(index);
                let scope = self.scope_with(awaiting.head, &awaiting.bindings.things);
                let fixed = scope.fix_all(self.at(id.slot).into(), awaiting.each, awaiting.changes);
                // It lasts as long as the card does, if it is a spell, and otherwise as long as it would have waited.
                fixed.into_iter().for_each(|change: Fixed| self.add_modification(id, change, awaiting.expiry.clone()));
            }
        }
    }

    fn play_cause(&self, draft: &Draft<'l>) -> Cause<'l> {
        let item = self.item(draft.play.object.id);
        let bindings = item.map(|item| item.bindings.inherited()).unwrap_or_default();
        let of_keyword = |extra: &crate::layers::Instance| Some((extra.leaf.keyword?, item?.bindings.under(extra.tag)));
        let by_keyword: Vec<_> =
            draft.play.extras.iter().filter_map(of_keyword).filter(|it| !it.1.things.is_empty()).collect();
        let mut own = draft.play.own.clone();
        own.retain(|instance| instance.class.contains(Class::REPLACEMENT));
        if own.is_empty() && bindings.things.is_empty() && by_keyword.is_empty() && draft.play.head.hidden_at.is_none()
        {
            return Cause::default();
        }
        // Its play effects are confined to the battlefield that it is played to (811.1.d.3).
        let played_to = if let Some(crate::Location::Battlefield(to)) = draft.picks.location { Some(to) } else { None };
        let hidden_at = draft.play.head.hidden_at.map(|from| played_to.unwrap_or(from));
        Cause { context: None, details: Some(Box::new(Details::Play { own, bindings, by_keyword, hidden_at })) }
    }

    /// A permanent and an Add ability resolve at once (337.2). Anything else waits for priority to pass.
    pub(super) fn proceed(&mut self, draft: &Draft<'l>) {
        let (play, id) = (&draft.play, draft.play.object.id);
        let Some(location) = draft.picks.location else {
            if play.leaf.is_some_and(|leaf| leaf.class.contains(Class::ADDS)) {
                self.note_added_item();
                return self.begin_resolving(id);
            }
            return self.priority.restart();
        };
        self.priority.restart();
        let status = if let Origin::Effect(order) = &play.origin { order.status } else { None };
        let is_transformed = status == Some(Status::Transformed);
        let exhausted =
            status.filter(|_| !is_transformed).map_or(play.object.is_unit(), |status| status == Status::Exhausted);
        let played = Event { how: How::INEVITABLE, ..play.event(Some(location)) };
        let how = if exhausted { How::EXHAUSTED } else { How::empty() };
        let enter = Event { action: Action::Enter, to: End::At(location), how, ..played };
        let enter = if is_transformed { self.entering_transformed(enter) } else { enter };
        // A permanent that is kept from entering cannot stay on the chain.
        self.stack.push(Frame::Resolved { item: id });
        self.propose([enter, played].into(), self.play_cause(draft));
    }
}

impl super::proposal::Proposal<'_> {
    /// What tells the ability, or the spell's instructions, from a copy of the same text.
    pub(super) fn key(&self) -> Option<crate::layers::Key> {
        let grantor = self.head.grantor.and_then(crate::Thing::seen);
        Some(
            crate::layers::Instance { grantor, ..crate::layers::Instance::new(self.leaf?, self.head.source.seen()?) }
                .key(),
        )
    }
}
