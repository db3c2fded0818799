//! Dividing damage among targets (355.14).

use rift_ir::{Amount, Selector};

use crate::machine::Frame;
use crate::{Answer, Decision, Event, Events, Game, Question};

/// Damage that is being divided.
#[derive(Clone, Debug)]
pub(crate) struct Dividing {
    /// An event for each target that has been given nothing yet.
    open: Vec<Event>,
    assigned: Events,
    remaining: i32,
}

/// A target is offered no more different amounts than this, besides the most that it can take.
const MOST_AMOUNTS: i32 = 200;

impl Game<'_> {
    /// Has the performer divide damage. Returns whether there is any to divide.
    pub fn split(&mut self, source: Option<&Selector>, amount: &Amount, among: &Selector) -> bool {
        let scope = self.scope();
        let remaining = scope.damage_to_split(source, amount, scope.first(among));
        let open: Vec<_> = scope.select(among).into_iter().filter_map(|unit| scope.damage(source, 1, unit)).collect();
        let any = remaining > 0 && !open.is_empty();
        self.stack.push(Frame::Divide(Box::new(Dividing { open, assigned: Events::new(), remaining })));
        any
    }

    pub(crate) fn continue_split(&mut self, mut split: Box<Dividing>) {
        if let Some(Answer::Assign { unit, amount }) = self.reply()
            && let Some(index) = split.open.iter().position(|event| event.object() == Some(unit))
        {
            split.assigned.push(Event { amount, ..split.open.remove(index) });
            split.remaining -= amount;
        }
        let (targets, remaining) = (split.open.len() as i32, split.remaining);
        if targets == 0 || remaining <= 0 {
            self.commit(split.assigned);
            return;
        }
        // Each target must get at least 1, and as few as possible may be dropped (355.14.f, 355.14.h.1).
        let most = (remaining - (targets - 1)).max(1);
        let amounts = (1..most.min(MOST_AMOUNTS)).filter(|_| targets > 1).chain([most]);
        let mut options = self.new_options();
        for unit in split.open.iter().filter_map(Event::object) {
            options.extend(amounts.clone().map(|amount| Answer::Assign { unit, amount }));
        }
        let (player, settled) = (self.scope().decider(), targets == 1 || targets == remaining);
        self.stack.push(Frame::Divide(split));
        self.pose(Decision {
            player,
            question: Question::Assign { remaining },
            source: self.running(),
            options,
            settled,
        });
    }
}
