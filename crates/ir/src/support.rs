//! Whether the engine honours all of an event pattern, in the use that an ability makes of it.

use crate::{Action, EventPattern, Filter, Kinds, Manner, Node, Occurrence, Per, Period, Role, Walk, Zone};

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
        self.tested_roles().chain(self.binds.iter().map(|binding| binding.role))
    }

    fn tested_roles(&self) -> impl Iterator<Item = Role> + use<> {
        let tested = [
            (Role::Subject, self.subject.is_some()),
            (Role::Performer, self.by.is_some()),
            (Role::Source, self.with.is_some()),
            (Role::Origin, self.from.is_some()),
            (Role::Destination, self.to.is_some()),
            (Role::Location, self.at.is_some()),
            (Role::Amount, self.amount.is_some()),
        ];
        tested.into_iter().filter_map(|(role, is_tested)| is_tested.then_some(role))
    }

    /// The first part of this that the engine would not honour in this use.
    pub fn unsupported(&self, use_: Use) -> Option<Unsupported> {
        let facts = self.action.facts();
        if !facts.allows(use_) || self.is_out_of_reach(use_) {
            return Some(Unsupported::Action);
        }
        let is_token = || self.subject.contains_node(|node| matches!(node, Node::Filter(Filter::Token)));
        if self.action == Action::Play && matches!(use_, Use::Instead | Use::Resize) && !is_token() {
            return Some(Unsupported::CardPlay);
        }
        let untested = self.tested_roles().filter(|&role| !facts.honours(use_, role));
        let unbound = self.binds.iter().map(|binding| binding.role).filter(|&role| !facts.binds(use_, role));
        let role = untested.chain(unbound).chain(self.roles().filter(|&role| self.lacks(role, use_))).next();
        let is_of_a_batch = !matches!(use_, Use::Forbid | Use::Permit | Use::Tax) && !facts.acts_on.is_empty();
        role.map(Unsupported::Role)
            .or(self.manner.filter(|&manner| !self.can_be(manner, use_)).map(Unsupported::Manner))
            .or(self.occurrence.filter(|&occurrence| !self.can_count(occurrence, use_)).map(Unsupported::Occurrence))
            .or((self.alongside.is_some() && !is_of_a_batch).then_some(Unsupported::Alongside))
    }

    /// A showdown or a combat begins because units are there (323.11), so nothing can step in before it. The end of
    /// the Ending Phase is the end of the turn, and comes after the last moment at which anything can trigger.
    fn is_out_of_reach(&self, use_: Use) -> bool {
        match self.action {
            Action::Start { period } => is_fight(period) && !matches!(use_, Use::Trigger | Use::History),
            Action::End { period } => period == Period::EndingPhase,
            _ => false,
        }
    }

    /// Whether this kind of event lacks a role that others of its row have.
    fn lacks(&self, role: Role, use_: Use) -> bool {
        match (self.action, role) {
            (Action::Start { period } | Action::End { period }, Role::Location) => !is_fight(period),
            (Action::End { period }, Role::Subject) => period != Period::Combat,
            (Action::GAIN_XP, Role::Location) => true,
            // Before it happens there is no result, and no copy.
            (Action::Flip | Action::Roll, Role::Amount) => !matches!(use_, Use::Trigger | Use::History),
            (Action::Copy, Role::Destination) => use_ != Use::Trigger,
            // It is the player who scores, whichever units are there.
            (Action::Conquer | Action::Hold | Action::Score, Role::Subject) => use_ == Use::Forbid,
            (Action::Play, Role::Location) => use_ == Use::Permit,
            // A token is played from nowhere.
            (Action::Play, Role::Origin) => matches!(use_, Use::Instead | Use::Resize),
            (Action::Leave, Role::Origin) => matches!(self.from, Some(Filter::In { zone }) if zone != Zone::Board),
            // A unit that moves away is `at` its destination.
            (Action::Leave, Role::Location) => !self.is_leaving(),
            _ => false,
        }
    }

    fn can_be(&self, manner: Manner, use_: Use) -> bool {
        let facts = self.action.facts();
        let has_cause =
            facts.honours(use_, Role::Source) && !matches!(self.action, Action::Choose | Action::Pay { .. });
        match manner {
            Manner::ByEffect => has_cause,
            Manner::InCombat => {
                has_cause && facts.acts_on.intersects(Kinds::UNIT) && facts.honours(use_, Role::Location)
            }
            Manner::StandardMove => matches!(self.action, Action::Move | Action::Leave),
            Manner::Attack | Manner::Uncontrolled => matches!(self.action, Action::Conquer | Action::Score),
            Manner::Conquer | Manner::Hold => self.action == Action::GAIN_POINTS,
            Manner::Cleanup => {
                self.action == Action::Recall && matches!(use_, Use::Trigger | Use::History | Use::Forbid)
            }
        }
    }

    fn can_count(&self, occurrence: Occurrence, use_: Use) -> bool {
        let Occurrence::Nth { n, per, since: _ } = occurrence else { return true };
        let facts = self.action.facts();
        // What is forbidden is never counted, so every time would be the first.
        let least = if use_ == Use::Forbid { 2 } else { 1 };
        n >= least && facts.allows(Use::History) && (per == Per::Player || !facts.acts_on.is_empty())
    }
}

fn is_fight(period: Period) -> bool {
    matches!(period, Period::Showdown | Period::Combat)
}
