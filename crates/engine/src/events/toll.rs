//! Applied costs: what a player must pay for something to happen (204.4).

use rift_ir::{Action, Rule};
use smallvec::SmallVec;

use super::Batch;
use super::candidate::Candidate;
use super::replace::Stage;
use crate::context::{Bindings, Context, Head};
use crate::layers::Instance;
use crate::library::Class;
use crate::machine::Frame;
use crate::query::bind_event;
use crate::{Answer, Entry, Event, Game, How, Question};

impl<'l> Game<'l> {
    /// The first toll that is due on a batch, with all the events that it covers.
    pub(super) fn next_toll(&self, batch: &Batch<'l>) -> Option<Candidate<'l>> {
        // The tolls on playing are a part of the total cost.
        let tolled = || {
            batch.live().filter(|(_, it)| {
                !matches!(it.action, Action::Play | Action::Use) && !it.how.contains(How::STANDARD_MOVE)
            })
        };
        self.layers.of(Class::TOLL).find_map(|instance| {
            let due = tolled().filter(|&(index, _)| !batch.done.contains(&(index, instance.key())));
            let (events, head, bindings) = self.toll_on(instance, due)?;
            Some(Candidate { events, instance: *instance, head, bindings })
        })
    }

    /// Which of some events a toll covers, and the scope that their player pays it in.
    pub(crate) fn toll_on<'e>(
        &self,
        instance: &Instance<'l>,
        events: impl Iterator<Item = (usize, &'e Event)>,
    ) -> Option<(SmallVec<[usize; 2]>, Head, Bindings<'l>)> {
        let Some(Rule::Toll { event: pattern, .. }) = instance.leaf.rule() else { return None };
        let scope = Some(self.scope_of(instance)).filter(|scope| scope.is_active(instance))?;
        let mut bindings = Bindings { things: scope.bound.into(), ..Bindings::default() };
        let (mut covered, mut payer) = (SmallVec::new(), None);
        for (index, event) in events.filter(|(_, event)| event.by.is_some() && scope.foresees(pattern, event)) {
            if *payer.get_or_insert(event.by) == event.by {
                bind_event(self, &pattern.binds, event, &mut bindings.things);
                covered.push(index);
            }
        }
        Some((covered, Head { performer: payer?, ..scope.head }, bindings))
    }

    pub(super) fn levy_tolls(&mut self, mut batch: Box<Batch<'l>>) {
        let Some(toll) = self.next_toll(&batch) else { return self.find_replacement(batch) };
        let Some(Rule::Toll { cost, .. }) = toll.instance.leaf.rule() else { return };
        let scope = self.scope_with(toll.head, &toll.bindings.things);
        let (player, source, free, payable) =
            (scope.decider(), toll.instance.source, scope.is_free(cost), scope.can_pay(cost));
        batch.done.extend(toll.events.iter().map(|&event| (event, toll.instance.key())));
        batch.stage = if free { Stage::Tolls } else { Stage::AskedToll(Box::new(toll)) };
        self.stack.push(Frame::Batch(batch));
        if !free {
            self.ask_whether(player, Question::AddedCost, Some(source), payable);
        }
    }

    pub(super) fn settle_toll(&mut self, mut batch: Box<Batch<'l>>, toll: &Candidate<'l>, answer: Option<Answer>) {
        self.used(toll.instance.leaf);
        batch.stage = Stage::Tolls;
        if answer != Some(Answer::Yes) {
            // 204.4.c
            toll.events
                .iter()
                .filter_map(|&index| batch.events[index].take())
                .for_each(|it| self.log(|| Entry::Forbidden(it)));
        }
        self.stack.push(Frame::Batch(batch));
        if let (Some(Answer::Yes), Some(Rule::Toll { cost, .. })) = (answer, toll.instance.leaf.rule()) {
            self.run(Context::new(toll.head, toll.bindings.clone()), std::iter::empty());
            self.pay(cost);
        }
    }
}
