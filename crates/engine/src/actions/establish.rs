//! Creating delayed abilities and reflexive triggers (387, 390).

use std::num::NonZeroU32;

use rift_ir::{Ability, Duration, Trigger};

use crate::layers::{DelayedAbility, Expiry};
use crate::library::{Leaf, Reads};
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
            self.queue_reflexive(leaf, head, context.bindings.inherited().things.into_iter());
            return true;
        }
        self.cleanup_due = true;
        self.add_delayed(std::slice::from_ref(leaf), Expiry::AfterCleanup, None)
    }

    fn add_delayed(&mut self, leaves: &'l [Leaf<'l>], expiry: Expiry<'l>, uses: Option<u32>) -> bool {
        let id = NonZeroU32::new(self.next_serial());
        let Some((id, context)) = id.zip(self.contexts.last()) else { return false };
        let Some(source) = context.head.source.seen() else { return false };
        let head = crate::context::Head { item: None, hidden_at: None, ..context.head };
        let bindings = context.bindings.inherited();
        self.delayed.push(DelayedAbility { id, source, leaves, head, bindings, expiry, uses, prevented: Vec::new() });
        self.log(|| Entry::Established { source });
        self.touch(Reads::STRUCTURE);
        self.witness_changes();
        true
    }
}
