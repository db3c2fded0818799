//! What the counters and statuses that an ability names are.

use rift_compiler::set::Mark;
use rift_ir::{MarkForm, cite};

use super::{Reader, Topic};

impl Reader<'_> {
    pub(super) fn mark(&mut self, mark: &Mark) {
        let Some(compiled) = &mark.compiled else { return };
        let name = mark.name;
        self.say(Topic::Meaning, mark.summary(), if compiled.is_counter() { &[cite::COUNTERS] } else { &[] });
        let lost = match compiled.form {
            MarkForm::Derived => format!("Being {name} comes and goes with its condition, and cannot be given."),
            _ if compiled.on.is_empty() => return,
            MarkForm::Counter { .. } => format!("What leaves the board loses its {name} counters."),
            MarkForm::Given { .. } => format!("What leaves the board is no longer {name}."),
        };
        let rules: &[_] = if compiled.form == MarkForm::Derived { &[] } else { &[cite::NEW_OBJECT_LOSES_CHANGES] };
        self.say(Topic::Duration, lost, rules);
    }
}
