use macro_rules_attribute::apply;

use crate::{Action, Comparison, Filter, Locations, Objects, Players, Selector, Time, Var, Zone};

/// Describes something that happens. The same pattern serves a trigger, a replacement, a prohibition, a permission,
/// a cost on an action and a look at this turn's history. A part that is `None` matches anything.
#[apply(node!)]
pub struct EventPattern {
    pub action: Action,
    /// The player who does it or is responsible for it (412).
    pub by: Option<Players>,
    /// What it happens to. An object that leaves the board is tested as it last was there.
    pub subject: Option<Selector>,
    /// The spell, ability or object that does it (412.5, 418.6). An ability also counts as its source, and a spell's
    /// reflexive trigger as the spell.
    pub with: Option<Objects>,
    /// A test of where the subject comes from: `In` a zone, or `Is` one of some locations or hosts.
    pub from: Option<Filter>,
    /// The same test, of where it goes.
    pub to: Option<Filter>,
    /// Where it happens: the subject's location, or the battlefield scored or fought over.
    pub at: Option<Locations>,
    /// The same action also happens, at the same time, to another object that is one of these: "when I move with
    /// another unit".
    pub alongside: Option<Objects>,
    pub amount: Option<Comparison>,
    /// For `Action::Mark` and `Action::Unmark`. Without it they are about any counters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<crate::MarkPattern>,
    pub manner: Option<Manner>,
    pub during: Option<Time>,
    pub occurrence: Option<Occurrence>,
    /// The parts of the event that the ability goes on to mention.
    pub binds: Vec<Binding>,
}

/// A number that each player keeps, and that effects raise and lower.
#[apply(part!)]
#[derive(Copy)]
pub enum Meter {
    Points,
    Xp,
}

/// A resource in a rune pool.
#[apply(part!)]
#[derive(Copy)]
pub enum Currency {
    Energy,
    Power,
}

/// How an event comes about.
#[apply(part!)]
#[derive(Copy)]
pub enum Manner {
    /// Combat damage, or something that happens to a unit in combat.
    InCombat,
    /// By a spell or an ability, as opposed to the rules.
    ByEffect,
    StandardMove,
    /// A conquer by the attacker, at the end of a combat.
    Attack,
    /// A conquer of a battlefield that nobody controlled.
    Uncontrolled,
    /// Points for conquering.
    Conquer,
    /// Points for holding.
    Hold,
    /// The recall of what a cleanup finds out of its place (323.6).
    Cleanup,
}

/// Which of the matching events count, if not each of them.
#[apply(part!)]
#[derive(Copy)]
pub enum Occurrence {
    /// "One or more": once for simultaneous events, with all of them bound.
    OneOrMore,
    /// "The first time each turn", "your second card". The events of one ability that have an equal `Nth` share one
    /// count: "the first time you draw or discard". An event that was replaced counts for a replacement. Among
    /// simultaneous events the controller picks which it is (383.1.b).
    Nth { n: u32, since: Since, per: Per },
}

impl Occurrence {
    /// In a look at history, every event of the game.
    pub const THIS_GAME: Self = Self::Nth { n: 1, since: Since::Game, per: Per::Player };
}

/// When a count of events begins.
#[apply(part!)]
#[derive(Copy)]
pub enum Since {
    Turn,
    /// The start of the game. An object that changes zones is a new one, so for `This` it is this object's life.
    Game,
}

/// Who has a count of events of their own.
#[apply(part!)]
#[derive(Copy)]
pub enum Per {
    /// Each player, if the pattern has `by`. If not, there is one count.
    Player,
    Subject,
    /// Each player, for what happens to the things that they control.
    Controller,
}

/// Stores a part of an event in a variable.
#[apply(part!)]
#[derive(Copy)]
pub struct Binding {
    pub role: Role,
    pub var: Var,
}

#[apply(part!)]
#[derive(Copy)]
pub enum Role {
    Subject,
    /// The pattern's `by`.
    Performer,
    /// The pattern's `with`.
    Source,
    /// The location or host in `from`.
    Origin,
    /// The location or host in `to`.
    Destination,
    /// The pattern's `at`.
    Location,
    Amount,
}

impl EventPattern {
    /// A pattern that matches every event of this action.
    pub fn of(action: Action) -> Self {
        Self {
            action,
            by: None,
            subject: None,
            with: None,
            from: None,
            to: None,
            at: None,
            alongside: None,
            amount: None,
            mark: None,
            manner: None,
            during: None,
            occurrence: None,
            binds: Vec::new(),
        }
    }

    #[inline]
    pub fn is_nth(&self) -> bool {
        matches!(self.occurrence, Some(Occurrence::Nth { .. }))
    }

    /// Whether it is about leaving the board.
    pub fn is_leaving(&self) -> bool {
        self.action == Action::Leave && self.from == Some(Filter::In { zone: Zone::Board })
    }
}
