//! What the set's own actions that an ability does or speaks of are.

use rift_compiler::set::Action;

use super::{Reader, Topic};

impl Reader<'_> {
    pub(super) fn own_action(&mut self, action: &Action) {
        let Some(compiled) = &action.compiled else { return };
        self.say(Topic::Meaning, format!("[{}] is an action of this set. {}", action.name, action.summary()), &[]);
        let each = compiled.verb.object.map_or("use", |object| object.noun());
        let text = format!(
            "[{}] is one event for each {each}. If that is forbidden or replaced, none of its text is carried out.",
            action.name
        );
        self.say(Topic::Resolution, text, &[]);
    }
}
