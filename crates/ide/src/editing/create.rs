//! New parts, from a pattern or as copies.

use rift_syntax::Key;
use serde::Deserialize;
use ts_rs::TS;

use super::mentions::{Breadth, Word};
use super::rewrite::Place;
use super::save::{is_taken, store};
use super::{fields, rename};
use crate::draft::{Draft, parts_of};
use crate::part::Part;
use crate::{Project, Refusal};

/// Each kind of block, with the name and the lines that a new one has.
const PATTERNS: [(&str, &str, &str); 9] = [
    ("card", "New Card", "\n  type: Unit\n  cost: [2]\n  domain: Fury\n  might: 2\n  text: "),
    ("token", "Newcomer", "\n  type: Unit\n  might: 1"),
    ("face", "New Face", "\n  type: Unit\n  might: 4\n  text: "),
    ("keyword", "Novelty", "\n  on: Unit\n  text: When I conquer, draw 1."),
    ("action", "Delve", "\n  text: Draw 1, then discard 1."),
    ("counter", "Charge", "\n  on: Unit"),
    ("status", "Marked", "\n  on: Unit\n  text: I have -1 [M]."),
    ("tag", "New Tag", ""),
    ("test", "New test", "\n  given you have a 2 [M] unit as pal at base\n  expect pal has 2 [M]"),
];

#[derive(Deserialize, TS)]
pub(crate) struct NewPart {
    kind: String,
}

/// Nothing is written until the draft is saved.
pub(crate) fn new(project: &Project, NewPart { kind }: &NewPart) -> Result<Draft, Refusal> {
    let pattern = PATTERNS.iter().find(|(word, ..)| word == kind);
    let (_, name, lines) = pattern.ok_or_else(|| Refusal::Missing(format!("kind of block called {kind}")))?;
    let file = project.file_for_new_cards();
    let part = parts_of(file, &format!("{kind} {name}")).pop().ok_or(Refusal::Defect)?;
    Ok(Draft::unsaved(file, &format!("{kind} {}{lines}", free_name(project, &part, name))))
}

/// Saves the draft's text under a name of its own, after the part that it was opened from. That part stays as it is.
pub(crate) fn duplicate(project: &mut Project, draft: &Draft) -> Result<Draft, Refusal> {
    let mut text = draft.text.clone();
    let drafted = parts_of(&draft.file, &text).into_iter().next();
    if let Some((part, definition)) = drafted.as_ref().and_then(|part| Some((part, part.definition.as_ref()?))) {
        let is_free = !is_taken(project, part, &part.name);
        let name = if is_free { part.name.clone() } else { free_name(project, part, &format!("{} Copy", part.name)) };
        let word = Word::new(definition, project.set());
        let renamed = part.edited(rename::edits_in(part, &word, &name, true, |_| Breadth::Usual));
        text.replace_range(part.span.range(), &renamed);
        // A copy is another card, which has no printings and replaces none.
        for key in [Key::Id, Key::Errata].into_iter().filter(|key| !is_free && definition.get(*key).is_some()) {
            text = fields::with(&text, key, "");
        }
    }
    let original = draft.part(project);
    let has_room = |part: &&Part| !part.is_read_only() && !part.file().to_lowercase().contains(".json");
    let elsewhere =
        || Place::End(if original.is_some() { project.file_for_new_cards() } else { &draft.file }.to_owned());
    let place = original.filter(has_room).cloned().map_or_else(elsewhere, Place::After);
    let title = format!("Duplicate {}", drafted.as_ref().map_or(&draft.file, |part| &part.name));
    let copy = store(project, &title, place, &text)?.ok_or_else(|| Refusal::impossible("there is nothing to copy"))?;
    Ok(Draft::of(&copy, project))
}

/// The name, or it with a letter after it. A mechanic's name can have no digits.
fn free_name(project: &Project, part: &Part, name: &str) -> String {
    let lettered = |column| format!("{name} {}", rift_syntax::Cell { sheet: None, row: 1, column }.letters());
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(lettered));
    names.find(|name| !is_taken(project, part, name)).unwrap_or_default()
}
