//! Picking counters as an instruction executes (742.1): how many, of which holder, and of which kind.

use rift_ir::{Action, Amount, Effect, Fate};

use crate::events::Cause;
use crate::machine::Frame;
use crate::query::Seen;
use crate::{Answer, Entity, Events, Game, MarkId, Question};

/// A player is offered no more different numbers than this, besides the most that they can take.
const MOST_NUMBERS: i32 = 200;

/// Some counters of one kind, on one holder or meant for it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stack {
    pub holder: Entity,
    pub mark: MarkId,
    pub count: i32,
}

/// Counters that are being picked.
#[derive(Clone, Debug)]
pub(crate) struct Counting<'l> {
    effect: &'l Effect,
    /// What there is to pick from, the next group last. The instruction's amount holds for each group.
    groups: Vec<Vec<Stack>>,
    /// How many more are picked from the next group, once that is known.
    left: Option<i32>,
    /// The holder of the next counter, once that is known.
    holder: Option<Entity>,
    picked: Vec<Stack>,
}

impl Stack {
    pub fn new(holder: Seen<'_>, mark: MarkId, count: i32) -> Self {
        Self { holder: holder.thing.entity, mark, count }
    }

    pub fn action_of(fate: &Fate) -> Action {
        if *fate == Fate::Spent { Action::SPEND_COUNTERS } else { Action::UNMARK }
    }
}

impl<'l> Counting<'l> {
    pub(super) fn taking(effect: &'l Effect, mut groups: Vec<Vec<Stack>>) -> Self {
        groups.reverse();
        Self { effect, groups, left: None, holder: None, picked: Vec::new() }
    }

    /// Divides counters as damage is split (355.14): each holder gets one, as far as they go round.
    pub(super) fn dividing(effect: &'l Effect, ones: Vec<Stack>, amount: i32) -> Self {
        let (left, group, picked) = match amount.saturating_sub(ones.len() as i32) {
            rest @ 0.. => (rest, ones.iter().map(|one| Stack { count: rest, ..*one }).collect(), ones),
            _ => (amount.max(0), ones, Vec::new()),
        };
        Self { effect, groups: vec![group], left: Some(left), holder: None, picked }
    }

    /// Picks up to so many from the first stack that passes a test.
    fn pick(&mut self, most: i32, test: impl Fn(&Stack) -> bool) {
        let (Some(group), Some(left)) = (self.groups.last_mut(), &mut self.left) else { return };
        let Some(stack) = group.iter_mut().find(|stack| test(stack)) else { return };
        let count = stack.count.min(most);
        (stack.count, *left, self.holder) = (stack.count - count, *left - count, None);
        add(&mut self.picked, Stack { count, ..*stack });
        group.retain(|stack| stack.count > 0);
    }
}

fn add(stacks: &mut Vec<Stack>, more: Stack) {
    match stacks.iter_mut().find(|it| (it.holder, it.mark) == (more.holder, more.mark)) {
        Some(same) => same.count = same.count.saturating_add(more.count),
        None => stacks.push(more),
    }
}

impl<'l> Game<'l> {
    /// Returns whether there is anything to pick.
    pub(super) fn begin_counting(&mut self, mut counting: Counting<'l>) -> bool {
        if let Effect::TakeCounters { amount: Some(amount @ Amount::Any { var }), .. } = counting.effect {
            if self.take_prebound(*var) {
                counting.left = self.scope().amount(amount);
            } else {
                self.bind(*var, [], 0);
            }
        }
        let any = counting.groups.iter().any(|group| !group.is_empty());
        self.stack.push(Frame::Counters(Box::new(counting)));
        any
    }

    pub(crate) fn continue_counting(&mut self, mut counting: Box<Counting<'l>>) {
        let (player, library) = (self.scope().decider(), self.library);
        match (self.reply(), counting.effect, counting.holder) {
            (Some(Answer::Number(count)), Effect::TakeCounters { amount: Some(Amount::Any { var }), .. }, _) => {
                self.bind_more(*var, [player.into()], count);
                counting.left = Some(count);
            }
            (Some(Answer::Pick(Entity::Word(word))), _, Some(holder)) => {
                counting.pick(1, |it| it.holder == holder && library.mark_word(it.mark) == Some(word));
            }
            (Some(Answer::Pick(holder)), ..) => counting.holder = Some(holder),
            _ => {}
        }
        while !counting.groups.is_empty() {
            if let Some((question, options)) = self.pick_next(&mut counting) {
                self.stack.push(Frame::Counters(counting));
                return self.ask(player, question, self.running(), options);
            }
        }
        self.finish_counting(&counting);
    }

    /// Takes one step with the next group, or says what has to be asked first.
    fn pick_next(&self, counting: &mut Counting<'l>) -> Option<(Question<'l>, Vec<Answer>)> {
        let group = counting.groups.last()?;
        let total = group.iter().fold(0i32, |sum, stack| sum.saturating_add(stack.count));
        let Some(left) = counting.left else {
            let (fewest, most) = self.scope().counters_wanted(counting.effect).unwrap_or((total, total));
            let is_short = total < fewest && matches!(counting.effect, Effect::TakeCounters { fate: Fate::Spent, .. });
            let (fewest, most) = if is_short { (0, 0) } else { (fewest.min(total), most.min(total)) };
            if matches!(counting.effect, Effect::TakeCounters { amount: Some(Amount::Any { .. }), .. }) {
                let numbers = (fewest..most.min(fewest.saturating_add(MOST_NUMBERS))).chain([most]);
                return Some((Question::Number, numbers.map(Answer::Number).collect()));
            }
            counting.left = Some(most);
            return None;
        };
        let mut holders: Vec<_> = group.iter().map(|stack| stack.holder).collect();
        holders.dedup();
        if left <= 0 || total == 0 {
            counting.groups.pop();
            (counting.left, counting.holder) = (None, None);
        } else if left >= total || group.len() == 1 {
            counting.pick(left, |_| true);
        } else if let Some(holder) = counting.holder.or(holders.first().copied().filter(|_| holders.len() == 1)) {
            let kinds = group.iter().filter(|it| it.holder == holder).filter_map(|it| self.library.mark_word(it.mark));
            let kinds: Vec<_> = kinds.map(|word| Answer::Pick(Entity::Word(word))).collect();
            counting.holder = Some(holder);
            if kinds.len() > 1 {
                return Some((Question::Word, kinds));
            }
            counting.pick(1, |stack| stack.holder == holder);
        } else {
            return Some((Question::Counter, holders.into_iter().map(Answer::Pick).collect()));
        }
        None
    }

    fn finish_counting(&mut self, counting: &Counting<'l>) {
        let (scope, mut events) = (self.scope(), Events::new());
        let action = match counting.effect {
            Effect::TakeCounters { fate: Fate::Moved { to }, .. } => return self.move_counters(&counting.picked, to),
            Effect::TakeCounters { fate, .. } => Stack::action_of(fate),
            _ => Action::Mark,
        };
        counting.picked.iter().for_each(|&stack| scope.add_counter_events(action, stack, &mut events));
        self.commit(events);
    }

    /// Counters leave and arrive at once (746). Those that the other holder cannot hold, or may not get, stay.
    fn move_counters(&mut self, picked: &[Stack], to: &rift_ir::Selector) {
        let scope = self.scope();
        let Some(to) = scope.first(to).and_then(|seen| self.holder(seen.thing.entity)) else { return };
        let (mut arriving, mut events) = (Vec::new(), Events::new());
        for &stack in picked.iter().filter(|it| it.holder != to.thing.entity && self.can_hold(to, it.mark)) {
            let moved = Stack::new(to, stack.mark, stack.count);
            if scope.is_allowed(Action::Mark, moved) {
                scope.add_counter_events(Action::UNMARK, stack, &mut events);
                add(&mut arriving, moved);
            }
        }
        let leaving = events.len();
        arriving.iter().for_each(|&stack| scope.add_counter_events(Action::Mark, stack, &mut events));
        // What the instruction did is recorded once, and not for both ends.
        let cause = self.cause(None);
        events[leaving..].iter().for_each(|event| self.record(event, &cause));
        self.propose(events, Cause::default());
    }
}
