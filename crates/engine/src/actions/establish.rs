//! Creating delayed abilities and reflexive triggers (387, 390).

use std::num::NonZeroU32;

use rift_ir::{Ability, Duration, Effect, Node, Trigger, Walk};

use crate::layers::{DelayedAbility, Expiry};
use crate::library::{Kind, Leaf, Reads};
use crate::{Entry, Game};

impl<'l> Game<'l> {
    /// Creates delayed abilities (390).
    pub fn establish(&mut self, abilities: &'l [Ability], duration: &'l Duration, uses: Option<u32>) -> bool {
        self.expiry(duration).is_some_and(|expiry| self.add_delayed(self.library.leaves(abilities), expiry, uses))
    }

    /// Puts a reflexive trigger on the chain, or has it wait for what this resolution brings about (387).
    pub fn reflexive(&mut self, trigger: &'l Trigger) -> bool {
        let (Some(leaf), Some(context)) = (self.library.reflexive(trigger), self.contexts.last()) else { return false };
        if trigger.events.is_empty() {
            let head = context.head.controlled_by(context.head.controller);
            let (things, before) = (context.bindings.inherited().things, self.chain.len());
            self.queue_reflexive(leaf, head, things.into_iter());
            self.group_cases(before, trigger);
            return true;
        }
        self.cleanup_due = true;
        self.add_delayed(std::slice::from_ref(leaf), Expiry::AfterCleanup, None)
    }

    /// The cases of one "do the following" trigger together, so their controller orders them (383.3.d, 388.1.b).
    fn group_cases(&mut self, place: usize, trigger: &Trigger) {
        let Some([earlier, new, ..]) = place.checked_sub(1).map(|it| &self.chain[it..]) else { return };
        let Some(Kind::Trigger(other)) = earlier.leaf.filter(|_| !earlier.is_finalized()).map(|it| &it.kind) else {
            return;
        };
        let has_both = |node| {
            let Node::Effect(Effect::Sequence { effects }) = node else { return false };
            let mut cases = effects.split(|it| case_of(it).is_none()).map(|run| run.iter().filter_map(case_of));
            cases.any(|run| run.filter(|&it| std::ptr::eq(it, trigger) || std::ptr::eq(it, *other)).count() == 2)
        };
        let running = self.running().and_then(|id| self.item(id)?.leaf?.effect());
        if earlier.head.controller == new.head.controller && running.is_some_and(|it| it.contains_node(has_both)) {
            let group = earlier.pending;
            self.chain[place..].iter_mut().for_each(|item| item.pending = group);
        }
    }

    fn add_delayed(&mut self, leaves: &'l [Leaf<'l>], expiry: Expiry<'l>, uses: Option<u32>) -> bool {
        self.delay(leaves, expiry, uses).is_some()
    }

    /// Adds a delayed ability of the running effect, and gives its id.
    pub(crate) fn delay(
        &mut self,
        leaves: &'l [Leaf<'l>],
        expiry: Expiry<'l>,
        uses: Option<u32>,
    ) -> Option<NonZeroU32> {
        let id = NonZeroU32::new(self.next_serial())?;
        let context = self.contexts.last()?;
        let source = context.head.source.seen()?;
        let head = crate::context::Head { item: None, hidden_at: None, ..context.head };
        let bindings = context.bindings.inherited();
        self.delayed.push(DelayedAbility { id, source, leaves, head, bindings, expiry, uses, prevented: Vec::new() });
        self.log(|| Entry::Established { source });
        self.touch(Reads::STRUCTURE);
        self.witness_changes();
        Some(id)
    }
}

/// The reflexive trigger of an effect that only has it happen under a condition.
fn case_of(effect: &Effect) -> Option<&Trigger> {
    let Effect::If { then, otherwise: None, .. } = effect else { return None };
    if let Effect::Reflexive { trigger } = &**then { Some(trigger) } else { None }
}
