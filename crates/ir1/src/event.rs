use macro_rules_attribute::apply;

use crate::{Comparison, Filter, Period, Selector, Time, Var, Zone};

/// Describes something that happens. The same pattern serves a trigger, a replacement, a prohibition, a permission,
/// a cost on an action and a look at this turn's history. A part that is `None` matches anything.
#[apply(node!)]
pub struct EventPattern {
    pub action: Action,
    /// The player who does it or is responsible for it (411).
    pub by: Option<Selector>,
    /// What it happens to. An object that leaves the board is tested as it last was there.
    pub subject: Option<Selector>,
    /// The spell, ability or object that does it (411.5, 417.6). An ability also counts as its source, and a spell's
    /// reflexive trigger as the spell.
    pub with: Option<Selector>,
    /// A test of where the subject comes from: `In` a zone, or `Is` one of some locations or hosts.
    pub from: Option<Filter>,
    /// The same test, of where it goes.
    pub to: Option<Filter>,
    /// Where it happens: the subject's location, or the battlefield scored or fought over.
    pub at: Option<Selector>,
    pub amount: Option<Comparison>,
    pub manner: Option<Manner>,
    pub during: Option<Time>,
    pub occurrence: Option<Occurrence>,
    /// The parts of the event that the ability goes on to mention.
    pub binds: Vec<Binding>,
}

/// What happens. Unless said otherwise, the subject is the object acted on.
#[apply(part!)]
#[derive(Copy)]
#[repr(u8)]
pub enum Action {
    /// A card or token is played, `from` a zone and `to` a location. It triggers on resolution (419.4.a).
    Play,
    /// An activated ability, the subject, is used (377.2.a).
    Use,
    /// A triggered ability, the subject, triggers. Only rules refer to this.
    Trigger,
    /// A permanent or rune enters the board, `to` a location.
    Enter,
    /// A permanent dies. "You kill" is `by`, and "with a spell" is `with`.
    Kill,
    Banish,
    Recycle,
    Discard,
    Draw,
    Burn,
    /// A card is returned or put `to` a zone; the actions above count too. To leave the board is to be put `from` it.
    Put,
    /// The player `by` burns out (431).
    BurnOut,
    Channel,
    Hide,
    /// Includes a facedown card being turned up to be played, `at` its battlefield.
    Reveal,
    Look,
    /// The player `by` predicts (436).
    Predict,
    Move,
    Recall,
    Ready,
    Exhaust,
    Stun,
    Buff,
    /// A buff is spent; the subject is the unit that had it.
    SpendBuff,
    Empower,
    Disempower,
    /// A unit is dealt an amount of damage, `with` its source.
    Deal,
    /// Damage to the subject is prevented; `by` and `with` are those of the damage.
    Prevent,
    Heal,
    /// The subject is attached `to` a host.
    Attach,
    /// The subject is detached `from` a host.
    Detach,
    /// The subject is targeted `with` a spell or ability (383.4.b).
    Choose,
    Counter,
    /// The subject's Might is changed by an amount that an effect gives it, which is negative for a decrease.
    Give,
    /// The player `by` gains control of the subject.
    Control,
    /// The subject's Might rises, by any means. There is one event for each value that it gets to, which is the amount.
    /// To become Mighty is to reach [`crate::MIGHTY`] (709).
    Reach,
    /// From here to `LoseCombat`, there is one event for the player, which a pattern with no subject matches, and one
    /// for each of their units `at` the battlefield.
    Attack,
    Defend,
    Conquer,
    Hold,
    /// A conquer or a hold (469).
    Score,
    WinCombat,
    LoseCombat,
    /// A combat that `by` attacked in ties, and the attackers are recalled (740.3.a).
    Tie,
    /// From here on there is no subject, only `by` and an amount.
    Gain {
        meter: Meter,
    },
    /// Points are lost, or XP is spent.
    Lose {
        meter: Meter,
    },
    /// Resources are added `with` an ability.
    Add,
    /// Energy or Power is spent; `with` is what it pays for.
    Pay {
        currency: Currency,
    },
    WinGame,
    /// `by` is the turn player, and a showdown or combat is `at` its battlefield.
    Start {
        period: Period,
    },
    /// The end of the turn is the Ending Step (317.1). A combat also ends for each unit that was in it, as a subject.
    End {
        period: Period,
    },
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
}

/// Which of the matching events count, if not each of them.
#[apply(part!)]
#[derive(Copy)]
pub enum Occurrence {
    /// "One or more": once for simultaneous events, with all of them bound.
    OneOrMore,
    /// "The first time each turn", "your second card". If the pattern has `by`, each player has their own count.
    Nth { n: u32 },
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
            amount: None,
            manner: None,
            during: None,
            occurrence: None,
            binds: Vec::new(),
        }
    }

    /// Whether it is about leaving the board, by whoever's doing.
    pub fn is_leaving(&self) -> bool {
        self.action == Action::Put && self.by.is_none() && self.from == Some(Filter::In { zone: Zone::Board })
    }
}

impl Action {
    pub const GAIN_POINTS: Self = Self::Gain { meter: Meter::Points };
    pub const LOSE_POINTS: Self = Self::Lose { meter: Meter::Points };
    pub const GAIN_XP: Self = Self::Gain { meter: Meter::Xp };
    pub const SPEND_XP: Self = Self::Lose { meter: Meter::Xp };
    pub const PAY_ENERGY: Self = Self::Pay { currency: Currency::Energy };
    pub const PAY_POWER: Self = Self::Pay { currency: Currency::Power };

    /// Whether "a unit" or "a spell" as this action's subject means a card in any zone.
    pub fn ignores_zone(self) -> bool {
        use Action::*;
        matches!(
            self,
            Play | Use | Trigger | Enter | Banish | Recycle | Discard | Draw | Burn | Channel | Hide | Reveal | Look
        )
    }
}
