//! How the meaning of cards differs between two versions of a set.

use std::collections::BTreeSet;

use rift_ir::{Effect, Name, Node, Walk};
use rift_syntax::{Key, Role};

use super::export::standard_header;
use super::{Action, Entry, Mark, Set};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub name: Name,
    pub change: Change,
    /// For [`Change::Changed`].
    pub fields: Vec<FieldChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Added,
    Removed,
    Changed,
    /// It does not compile now.
    Broken,
    /// It did not compile before.
    Mended,
}

/// A field whose meaning changed, as it was written before and after.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldChange {
    /// A field's name, `token` for a token that the card makes, `action`, `counter` or `status` for one that it names, or `keyword` if only a keyword's meaning changed.
    pub name: &'static str,
    pub old: String,
    pub new: String,
}

impl FieldChange {
    /// A change to a token or a back, as a change to the card that has it.
    fn of(self, part: &'static str, owner: Name) -> Self {
        let Self { name: field, old, new } = self;
        Self { name: part, old: format!("{owner}'s {field}: {old}"), new: format!("{owner}'s {field}: {new}") }
    }
}

impl Set {
    /// The checked cards whose IR or `printed` text differs. Rewording a card changes nothing, and redefining a keyword, a token, a
    /// counter or a status changes each card that uses it.
    pub fn differences_from(&self, old: &Self) -> Vec<Difference> {
        let changed = self.checked().filter_map(|card| {
            let (change, fields) =
                match (old.checked_card(card.name()).map(|before| (before, before.card())), card.card()) {
                    (_, None) => (Change::Broken, Vec::new()),
                    (None, _) => (Change::Added, Vec::new()),
                    (Some((_, None)), _) => (Change::Mended, Vec::new()),
                    (Some((before, _)), _) => (
                        Change::Changed,
                        [
                            self.with_actions(old, card, fields(before, card)),
                            self.token_changes(old, card),
                            self.mark_changes(old, card),
                        ]
                        .concat(),
                    ),
                };
            (change != Change::Changed || !fields.is_empty()).then(|| Difference { name: card.name(), change, fields })
        });
        let removed = old.checked().filter(|card| self.checked_card(card.name()).is_none());
        changed
            .chain(removed.map(|card| Difference { name: card.name(), change: Change::Removed, fields: vec![] }))
            .collect()
    }

    fn checked_card(&self, name: Name) -> Option<&Entry> {
        self.card(&name).filter(|card| card.role() == Role::Checked)
    }

    /// Adds the card's actions whose text has changed. They then account for a text that reads the same and is not.
    fn with_actions(&self, old: &Self, card: &Entry, mut fields: Vec<FieldChange>) -> Vec<FieldChange> {
        let Some(compiled) = card.card() else { return fields };
        for action in self.actions_behind(compiled) {
            let Some(new) = &action.compiled else { continue };
            let is_done = |node| matches!(node, Node::Effect(Effect::Act { verb, .. }) if *verb == new.verb);
            let has_changed = |before: &&Action| before.compiled.as_ref().is_none_or(|it| it.text != new.text);
            if let Some(before) = old.action(new.verb).filter(has_changed).filter(|_| compiled.contains_node(is_done)) {
                fields.retain(|field| field.name != "keyword");
                fields.push(FieldChange { name: "action", old: before.summary(), new: action.summary() });
            }
        }
        fields
    }

    fn mark_changes(&self, old: &Self, card: &Entry) -> Vec<FieldChange> {
        let marks = card.card().map(|card| self.marks_behind(card)).unwrap_or_default();
        let change = |mark: &Mark| {
            let before = old.mark(mark.name).filter(|before| before.compiled != mark.compiled)?;
            Some(FieldChange { name: mark.definition.kind.word(), old: before.summary(), new: mark.summary() })
        };
        marks.into_iter().filter_map(change).collect()
    }

    /// The changed tokens among those that the card makes, and that they make in turn.
    fn token_changes(&self, old: &Self, card: &Entry) -> Vec<FieldChange> {
        let (mut waiting, mut seen, mut changes) = (card.tokens_made().to_vec(), BTreeSet::new(), Vec::new());
        while let Some(name) = waiting.pop() {
            let Some((before, token)) = old.token(&name).zip(self.token(&name)).filter(|_| seen.insert(name)) else {
                continue;
            };
            waiting.extend(token.tokens_made());
            changes.extend(fields(before, token).into_iter().map(|change| change.of("token", name)));
        }
        changes
    }
}

fn fields(old: &Entry, new: &Entry) -> Vec<FieldChange> {
    let tags = |entry: &Entry| entry.header().tags.iter().copied().collect::<BTreeSet<_>>();
    let header = standard_header(old).into_iter().zip(standard_header(new));
    let header = header.filter(|(a, b)| if a.0 == Key::Tags { tags(old) != tags(new) } else { a != b });
    let mut changes: Vec<_> = header.map(|((key, old), (_, new))| FieldChange { name: key.word(), old, new }).collect();
    if let Some((a, b)) = old.card().zip(new.card()) {
        let texts = [(Key::Text, a.abilities != b.abilities), (Key::Effect, a.effect != b.effect)];
        for (key, _) in texts.into_iter().filter(|(_, differs)| *differs) {
            let [old, new] = [old, new].map(|entry| entry.definition().text(key).to_owned());
            changes.push(FieldChange { name: if old == new { "keyword" } else { key.word() }, old, new });
        }
    }
    let of_both = |key: Key| [old, new].map(|entry| entry.definition().text(key).to_owned());
    for (key, [old, new]) in [Key::Back, Key::Printed].map(|key| (key, of_both(key))) {
        changes.extend((old != new).then(|| FieldChange { name: key.word(), old, new }));
    }
    if let Some((before, back)) = old.back().zip(new.back()).filter(|(before, back)| before.name() == back.name()) {
        changes.extend(fields(before, back).into_iter().map(|change| change.of(Key::Back.word(), back.name())));
    }
    changes
}
