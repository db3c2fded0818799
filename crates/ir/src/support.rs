//! Whether the engine honours all of an event pattern, in the use that an ability makes of it.

use crate::{Action, EventPattern, Filter, Manner, Node, Occurrence, Role, Walk};

/// What an ability does with an event pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// It triggers on the event, or lasts until it.
    Trigger,
    /// It looks back over this turn.
    History,
    Forbid,
    Permit,
    /// It puts a cost on the event (204.4).
    Tax,
    Instead,
    Before,
    After,
    /// It changes the event's amount.
    Resize,
}

impl Use {
    pub const ALL: [Self; 9] = [
        Self::Trigger,
        Self::History,
        Self::Forbid,
        Self::Permit,
        Self::Tax,
        Self::Instead,
        Self::Before,
        Self::After,
        Self::Resize,
    ];
}

/// The part of a pattern that the engine does not honour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsupported {
    /// The action cannot be used in this way at all.
    Action,
    /// Only the play of a token can be replaced, and the subject may be a card.
    CardPlay,
    Role(Role),
    Manner(Manner),
    Occurrence(Occurrence),
    Alongside,
}

impl EventPattern {
    /// The roles that it tests or binds.
    pub fn roles(&self) -> impl Iterator<Item = Role> {
        let tested = [
            (Role::Subject, self.subject.is_some()),
            (Role::Performer, self.by.is_some()),
            (Role::Source, self.with.is_some()),
            (Role::Origin, self.from.is_some()),
            (Role::Destination, self.to.is_some()),
            (Role::Location, self.at.is_some()),
            (Role::Amount, self.amount.is_some()),
        ];
        let tested = tested.into_iter().filter_map(|(role, is_tested)| is_tested.then_some(role));
        tested.chain(self.binds.iter().map(|binding| binding.role))
    }

    /// The first part of this that the engine would not honour in this use.
    pub fn unsupported(&self, use_: Use) -> Option<Unsupported> {
        let facts = self.action.facts();
        if !facts.allows(use_) {
            return Some(Unsupported::Action);
        }
        let is_token = || self.subject.contains_node(|node| matches!(node, Node::Filter(Filter::Token)));
        if self.action == Action::Play && matches!(use_, Use::Instead | Use::Resize) && !is_token() {
            return Some(Unsupported::CardPlay);
        }
        self.roles().find(|&role| !facts.honours(use_, role)).map(Unsupported::Role)
    }
}
