use macro_rules_attribute::apply;

use crate::{Condition, EventPattern, Players};

/// A stretch of the game.
#[apply(part!)]
#[derive(Copy)]
pub enum Period {
    Turn,
    AwakenPhase,
    BeginningPhase,
    ChannelPhase,
    DrawPhase,
    MainPhase,
    EndingPhase,
    Showdown,
    Combat,
}

impl Period {
    pub const ALL: [Self; 9] = [
        Self::Turn,
        Self::AwakenPhase,
        Self::BeginningPhase,
        Self::ChannelPhase,
        Self::DrawPhase,
        Self::MainPhase,
        Self::EndingPhase,
        Self::Showdown,
        Self::Combat,
    ];
}

/// "During your Beginning Phase", "on an opponent's turn", "during a showdown".
#[apply(part!)]
pub struct Time {
    pub period: Period,
    /// Whose turn it must be.
    pub of: Option<Players>,
}

/// How long a continuous or delayed effect lasts.
#[apply(part!)]
pub enum Duration {
    /// "This turn", "this combat": until the current period ends.
    Current { period: Period },
    /// Until the event next happens. An effect that lasts until something leaves never begins if it already has
    /// (359.3.e.16).
    Until { event: Box<EventPattern> },
    /// "Until the end of your next turn": to the end of the next such turn or phase to begin.
    Through { time: Box<Time> },
    /// "During your next turn": as `Through`, but idle until that begins. Only `Effect::Establish` takes it.
    During { time: Box<Time> },
    /// "For as long as": it ends for good when the condition is first false.
    While { condition: Box<Condition> },
    /// No end is stated (801.3.a.3).
    Indefinite,
}
