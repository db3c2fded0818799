use macro_rules_attribute::apply;

use crate::{
    Amount, Condition, Cost, Effect, EventPattern, Locations, Name, Players, Rule, Selector, Status, Use, Var, Zone,
};

/// One ability of a card (360).
#[apply(node!)]
pub enum Ability {
    /// A keyword beside what it is short for. Nothing depends on how its name is spelled.
    Keyword {
        #[schemars(with = "String")]
        name: Name,
        /// The number after the keyword, which the expansion reads as `Amount::Parameter`. A keyword whose value is
        /// below 1 is not granted. A cost or effect parameter is written into the expansion instead.
        value: Option<Amount>,
        instances: Instances,
        /// The rule of the game that its definition declares it to be.
        #[serde(default)]
        rule: Option<KeywordRule>,
        expansion: Vec<Ability>,
    },
    /// What a spell does on resolution. A spell has at most one.
    Instructions {
        effect: Effect,
    },
    Triggered {
        trigger: Box<Trigger>,
    },
    Activated {
        activation: Box<Activation>,
    },
    Replacement {
        replacement: Box<Replacement>,
    },
    /// A statement of fact (363). One about playing `This` applies in whatever zone the card is played from (366).
    Passive {
        rule: Rule,
    },
    /// Abilities that are active only under a condition: "while", "if", and the dependent keywords (727).
    /// `otherwise` holds what a later "instead" displaces.
    While {
        condition: Condition,
        abilities: Vec<Ability>,
        otherwise: Vec<Ability>,
    },
}

/// A rule of the game that card text cannot spell out, and that a keyword is declared to carry.
#[apply(part!)]
#[derive(Copy)]
pub enum KeywordRule {
    /// It can be played in showdowns (806).
    Action,
    /// It can be played on a chain too (813).
    Reaction,
    /// It can be hidden (811).
    Hidden,
    /// Its standard move can go from battlefield to battlefield (810).
    Ganking,
    /// Opponents pay its value in Power to choose it (809).
    Deflect,
    /// A deck holds one copy (825).
    Unique,
    /// Its activated ability is the one whose cost `Effect::Equip` pays (821.1.c).
    Equip,
    /// From here on, the ability after its arrow depends on a condition (727).
    Legion,
    Level,
    Empowered,
}

impl KeywordRule {
    pub const ALL: [Self; 10] = [
        Self::Action,
        Self::Reaction,
        Self::Hidden,
        Self::Ganking,
        Self::Deflect,
        Self::Unique,
        Self::Equip,
        Self::Legion,
        Self::Level,
        Self::Empowered,
    ];

    /// How a keyword's block declares it.
    pub fn word(self) -> &'static str {
        ["action", "reaction", "hidden", "ganking", "deflect", "unique", "equip", "legion", "level", "empowered"]
            [self as usize]
    }

    /// Whether it is a condition for the ability after its arrow (727).
    pub fn is_dependent(self) -> bool {
        matches!(self, Self::Legion | Self::Level | Self::Empowered)
    }

    /// Whether it lets its card be played at more times (806, 813).
    pub fn gives_timing(self) -> bool {
        matches!(self, Self::Action | Self::Reaction)
    }

    pub fn permits_play(self) -> bool {
        self.gives_timing() || self == Self::Hidden
    }
}

impl Ability {
    /// The rule of the game that it carries, if it is such a keyword.
    pub fn keyword_rule(&self) -> Option<KeywordRule> {
        if let Self::Keyword { rule, .. } = self { *rule } else { None }
    }
}

/// What several instances of one keyword on one object do.
#[apply(part!)]
#[derive(Copy)]
pub enum Instances {
    /// Their values are summed, and the text applies once.
    Add,
    Separate,
    Redundant,
}

/// A triggered ability (382): its four slots in order, then the effect.
#[apply(part!)]
pub struct Trigger {
    /// Any of these triggers it.
    pub events: Vec<EventPattern>,
    /// Found and bound when it triggers, after the events' binds and before the condition is tested (359.3.f.3).
    pub found: Vec<Finding>,
    /// Checked once, when the event happens (383.2.a.1).
    pub condition: Option<Condition>,
    /// The player of a leading "may", who decides at finalization (383.3.a). On a battlefield that player controls
    /// the ability (190.6.c). `You` and `Performer` in the effect are the ability's controller.
    pub may: Option<Players>,
    /// On a battlefield, the player who makes its choices, and so controls it without a "may" (190.6.c).
    pub controller: Option<Players>,
    /// Paid at finalization (383.3.b).
    pub cost: Option<Cost>,
    pub effect: Effect,
    /// "Once each turn" (383.3.e).
    pub per_turn: Option<u32>,
    /// Where the card must be, if not on the board (385). An event that happens to `This` needs no zone.
    pub zone: Option<Zone>,
}

/// Things that a triggered ability finds as it triggers.
#[apply(part!)]
pub struct Finding {
    pub var: Var,
    pub what: Selector,
}

/// An activated ability (376).
#[apply(part!)]
pub struct Activation {
    /// Action or Reaction.
    pub speed: Option<Speed>,
    pub cost: Cost,
    pub effect: Effect,
    /// "Use only if" and "use only while" (377.2.b).
    pub condition: Option<Condition>,
    pub per_turn: Option<u32>,
    /// Passives about this ability alone, such as "This ability costs [1] less". In them a `Rule::Cost` or
    /// `Rule::Repeat` of `This` means the ability, and the effect's targets are bound.
    pub riders: Vec<Ability>,
    /// Where the card must be, if not on the board.
    pub zone: Option<Zone>,
    /// Who may use it, if not just the controller of its card (378.2). Whoever does is `You` in the rest (191.5.a.2).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub users: Option<Players>,
}

/// A permission to act outside one's own open turn.
#[apply(part!)]
#[derive(Copy)]
pub enum Speed {
    Action,
    Reaction,
}

/// A replacement effect (367). It chooses no targets (355.10.c).
#[apply(part!)]
pub struct Replacement {
    pub events: Vec<EventPattern>,
    pub condition: Option<Condition>,
    /// The player who may decline to apply it (371.2), and who then pays the cost and performs the outcome.
    pub may: Option<Players>,
    pub cost: Option<Cost>,
    pub outcome: Outcome,
    pub per_turn: Option<u32>,
    /// Where the card must be, if not on the board. An event that happens to `This` needs no zone.
    pub zone: Option<Zone>,
}

/// What a replacement makes of an event.
#[apply(part!)]
pub enum Outcome {
    /// The effect happens and the event does not. To skip an event is to do `Effect::NOTHING` instead (444).
    Instead { effect: Effect },
    /// The effect happens, then the event: "look at the top card first".
    Before { effect: Effect },
    /// The event happens, then the effect: "as" (370.1.b.1). "As you play me" runs before the card enters the board.
    After { effect: Effect },
    /// The event happens with another amount: of damage, points, XP, or copies of a played token. Bind
    /// `Role::Amount` in the pattern to read the old one.
    Resize { amount: Amount },
    /// Prevents damage (438): all of it, or an amount that a delayed replacement uses up.
    Prevent { amount: Option<Amount> },
    /// Changes how or where a permanent enters, for `Action::Enter` (369.3).
    Enter { status: Option<Status>, at: Option<Locations> },
}

impl Outcome {
    pub const SKIP: Self = Self::Instead { effect: Effect::NOTHING };

    /// The use that a replacement with this outcome makes of its events.
    pub fn use_(&self) -> Use {
        match self {
            Self::Instead { .. } => Use::Instead,
            Self::Before { .. } | Self::Enter { .. } => Use::Before,
            Self::After { .. } => Use::After,
            Self::Resize { .. } | Self::Prevent { .. } => Use::Resize,
        }
    }
}
