//! Prohibitions stepping into a batch of events (054), and caps that let only some of it through (359.3.e.11).

use rift_ir::Zone;

use super::{Cause, Events};
use crate::machine::Frame;
use crate::{Answer, End, Entry, Event, Game, How, Question};

/// Simultaneous events, of which a cap may not allow all.
#[derive(Clone, Debug)]
pub(crate) struct Capping<'l> {
    events: Events,
    cause: Cause<'l>,
    /// The places of the events that their player has picked to happen.
    picked: Vec<usize>,
}

impl<'l> Game<'l> {
    pub(super) fn drop_forbidden(&mut self, mut events: Events, cause: Cause<'l>) {
        let actions = super::actions_of(&events);
        if events.len() > 1 && self.remembered.meets(actions) && self.layers.summary.forbids.meets(actions) {
            return self.continue_capping(Box::new(Capping { events, cause, picked: Vec::new() }), None);
        }
        events.retain(|event| {
            let is_forbidden = self.rules_scope().forbids(event, cause.own());
            if is_forbidden {
                self.log(|| Entry::Forbidden(*event));
            }
            !is_forbidden
        });
        self.intercept(events, cause);
    }

    /// Has a player pick the events that happen, one at a time, for as long as it matters which come first.
    pub(crate) fn continue_capping(&mut self, mut capping: Box<Capping<'l>>, answer: Option<Answer>) {
        let Capping { events, picked, .. } = &mut *capping;
        if let Some(Answer::Pick(subject)) = answer {
            picked.extend((0..events.len()).find(|it| !picked.contains(it) && events[*it].entity() == Some(subject)));
        }
        let rest: Vec<_> = (0..events.len()).filter(|place| !picked.contains(place)).collect();
        let allowed = self.allowed_in_order(&capping, &rest);
        let left_out: Vec<_> = rest.iter().copied().filter(|place| !allowed.contains(place)).collect();
        // An event that could come first competes with those that it would then keep out.
        let mut rivals = Vec::new();
        for &place in left_out.iter().filter(|&&place| is_picked_by_player(&capping.events[place])) {
            let others = rest.iter().copied().filter(|&other| other != place);
            let then = self.allowed_in_order(&capping, &[place].into_iter().chain(others).collect::<Vec<_>>());
            let displaced = allowed.iter().copied().filter(|other| !then.contains(other));
            if then.contains(&place) && displaced.clone().next().is_some() {
                rivals.extend(displaced.chain([place]));
            }
        }
        if let Some(player) = rivals.first().and_then(|&place| capping.events[place].by) {
            rivals = self.with_fellows(&capping, &allowed, rivals);
            let own = rivals.iter().map(|&place| capping.events[place]).filter(|event| event.by == Some(player));
            let options: Vec<_> = own.filter_map(|event| event.entity().map(Answer::Pick)).collect();
            self.stack.push(Frame::Cap(capping));
            return self.ask(player, Question::Cap, self.running(), options);
        }
        let Capping { events, cause, .. } = *capping;
        left_out.iter().for_each(|&place| self.log(|| Entry::Forbidden(events[place])));
        self.intercept((0..events.len()).filter(|it| !left_out.contains(it)).map(|it| events[it]).collect(), cause);
    }

    /// The rivals, and the allowed events that count towards the same cap: they too are kept out if they come last.
    fn with_fellows(&mut self, capping: &Capping<'l>, allowed: &[usize], mut rivals: Vec<usize>) -> Vec<usize> {
        for &place in allowed {
            let others = (0..capping.events.len()).filter(|it| *it != place && !capping.picked.contains(it));
            if !self.allowed_in_order(capping, &others.chain([place]).collect::<Vec<_>>()).contains(&place) {
                rivals.push(place);
            }
        }
        rivals.sort_unstable();
        rivals.dedup();
        rivals
    }

    /// Which of some events nothing forbids, when each is judged as if the picked ones and those before it had happened.
    fn allowed_in_order(&mut self, capping: &Capping<'l>, order: &[usize]) -> Vec<usize> {
        let (known, mut allowed) = (self.history.len(), Vec::new());
        for &place in capping.picked.iter().chain(order) {
            let event = capping.events[place];
            if !self.rules_scope().forbids(&event, capping.cause.own()) {
                allowed.extend((!capping.picked.contains(&place)).then_some(place));
                let how = if event.how.contains(How::QUEUED) { event.how | How::FINALIZED } else { event.how };
                if !how.contains(How::ANNOUNCED) {
                    self.history.push(self.record_of(Event { how, ..event }, 0));
                }
            }
        }
        self.history.truncate(known);
        allowed
    }
}

/// Cards come off a deck in their order, which nobody picks.
fn is_picked_by_player(event: &Event) -> bool {
    event.by.is_some() && event.subject.is_some() && !matches!(event.from, End::Zone(Zone::Deck | Zone::RuneDeck))
}
