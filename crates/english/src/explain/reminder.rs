//! Reminder text for a set's own mechanics, from their definitions.

use rift_compiler::set::{Entry, Set};
use rift_compiler::text::Field;
use rift_ir::{Ability, Next, Node, Walk};
use rift_syntax::{Key, Role};

use super::keywords::with_parameter;
use crate::render::Phrases;

/// One line for each keyword, action, counter and status of the set's that a card relies on.
pub fn reminders(entry: &Entry, set: &Set) -> Vec<String> {
    let Some(card) = entry.card() else { return Vec::new() };
    let (abilities, mut lines) = ([&card.abilities[..], &card.effect].concat(), Vec::new());
    abilities.walk(&mut |node| {
        if let Node::Ability(Ability::Keyword { name, value, expansion, .. }) = node
            && let Some(keyword) = set.keywords().iter().rfind(|it| it.name == *name)
            && keyword.role != Role::Prelude
            && !expansion.is_empty()
        {
            let expansion = with_parameter(expansion, value.as_ref());
            let phrases = Phrases::of_abilities(&expansion, card, Field::Text, set.vocabulary());
            let text = if phrases.whole.is_exact { &phrases.whole.text } else { keyword.definition.text(Key::Text) };
            let line = format!("{name}: {}", text.replace('\n', " "));
            lines.extend((!lines.contains(&line)).then_some(line));
        }
        Next::Descend
    });
    lines.extend(set.actions_behind(&abilities).into_iter().map(|action| action.summary()));
    lines.extend(set.marks_behind(&abilities).into_iter().filter_map(|mark| mark.reminder()));
    lines
}
