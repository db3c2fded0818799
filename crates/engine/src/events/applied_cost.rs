//! Applied costs: what a player must pay for something to happen (204.4).

use rift_ir::{Action, Rule};
use smallvec::SmallVec;

use super::Batch;
use super::candidate::Candidate;
use super::replace::Stage;
use crate::context::{Bindings, Context, Head};
use crate::layers::{Instance, Key};
use crate::library::Class;
use crate::machine::Frame;
use crate::query::bind_event;
use crate::{Answer, Entry, Event, Game, How, Question};

impl<'l> Batch<'l> {
    /// The cost that a player is being asked to pay, with the scope that it is read in.
    pub(crate) fn asked_cost(&self) -> Option<(Head, &Bindings<'l>, &'l rift_ir::Cost)> {
        let (Stage::AskedCost(asked) | Stage::AskedMay(asked)) = &self.stage else { return None };
        let cost = match asked.instance.leaf.rule() {
            Some(Rule::Toll { cost, .. }) => cost,
            _ => asked.replacement()?.cost.as_ref()?,
        };
        Some((asked.head, &asked.bindings, cost))
    }
}

impl<'l> Game<'l> {
    /// The first applied cost that is due on a batch, with all the events that it covers.
    pub(super) fn next_applied_cost(&self, batch: &Batch<'l>) -> Option<Candidate<'l>> {
        // The applied costs on playing are a part of the total cost.
        let chargeable = || {
            batch.live().filter(|(_, it)| {
                !matches!(it.action, Action::Play | Action::Use)
                    && !it.how.intersects(How::STANDARD_MOVE | How::ANNOUNCED)
            })
        };
        self.layers.of(Class::APPLIED_COST).find_map(|instance| {
            let is_paid = |&(_, key): &(usize, Key)| key == instance.key() && instance.leaf.events()[0].is_nth();
            let due = chargeable().filter(|&(index, _)| {
                !batch.done.contains(&(index, instance.key())) && !batch.done.iter().any(is_paid)
            });
            let (events, head, bindings) = self.applied_cost_on(instance, due)?;
            Some(Candidate { events, instance: *instance, head, bindings, unaffected: 0 })
        })
    }

    /// Which of some events an applied cost covers, and the scope that their player pays it in.
    pub(crate) fn applied_cost_on<'e>(
        &self,
        instance: &Instance<'l>,
        events: impl Iterator<Item = (usize, &'e Event)>,
    ) -> Option<(SmallVec<[usize; 2]>, Head, Bindings<'l>)> {
        let Some(Rule::Toll { event: pattern, .. }) = instance.leaf.rule() else { return None };
        let scope = Some(self.scope_of(instance)).filter(|scope| scope.is_active(instance))?;
        let mut bindings = Bindings { things: scope.bound.into(), ..Bindings::default() };
        let (mut covered, mut payer) = (SmallVec::new(), None);
        let (indices, matching): (SmallVec<[usize; 2]>, crate::Events) = events
            .filter(|(_, event)| event.by.is_some() && scope.matches(pattern, event))
            .map(|(index, event)| (index, *event))
            .unzip();
        for (place, (index, event)) in indices.into_iter().zip(&matching).enumerate() {
            if scope.is_in_turn(pattern, &matching, place) && *payer.get_or_insert(event.by) == event.by {
                bind_event(self, &pattern.binds, event, &mut bindings.things);
                covered.push(index);
            }
        }
        Some((covered, Head { performer: payer?, ..scope.head }, bindings))
    }

    pub(super) fn ask_for_applied_costs(&mut self, mut batch: Box<Batch<'l>>) {
        let Some(applied) = self.next_applied_cost(&batch) else { return self.find_replacement(batch) };
        let Some(Rule::Toll { cost, .. }) = applied.instance.leaf.rule() else { return };
        let scope = self.scope_with(applied.head, &applied.bindings.things);
        let (player, source, free, payable) =
            (scope.decider(), applied.instance.source, scope.is_free(cost), scope.can_pay(cost));
        batch.done.extend(applied.events.iter().map(|&event| (event, applied.instance.key())));
        batch.stage = if free { Stage::AppliedCosts } else { Stage::AskedCost(Box::new(applied)) };
        self.stack.push(Frame::Batch(batch));
        if !free {
            self.ask_whether(player, Question::AddedCost, Some(source), payable);
        }
    }

    pub(super) fn settle_applied_cost(
        &mut self,
        mut batch: Box<Batch<'l>>,
        applied: &Candidate<'l>,
        answer: Option<Answer>,
    ) {
        self.used(applied.instance.leaf);
        batch.stage = Stage::AppliedCosts;
        if answer != Some(Answer::Yes) {
            // 204.4.c
            applied
                .events
                .iter()
                .filter_map(|&index| batch.events[index].take())
                .for_each(|it| self.log(|| Entry::Forbidden(it)));
        }
        self.stack.push(Frame::Batch(batch));
        if let (Some(Answer::Yes), Some(Rule::Toll { cost, .. })) = (answer, applied.instance.leaf.rule()) {
            self.run(Context::new(applied.head, applied.bindings.clone()), std::iter::empty());
            self.pay(cost);
        }
    }
}
