//! The one interface to a game: look at the pending decision, and give one answer.

use rift_ir::{Ability, Choice, Cost, Domain, Effect, Name};

use crate::{Entity, Location, ObjectId, PlayerId};

/// A question that the game waits on. Every option can be carried through to the end.
#[derive(Clone, Debug)]
pub struct Decision<'l> {
    pub player: PlayerId,
    pub question: Question<'l>,
    /// The card or ability that the question comes from.
    pub source: Option<ObjectId>,
    pub options: Vec<Answer>,
    /// Whether all the options come to the same thing: there is just one, everything must be picked anyway, the
    /// triggers are alike, or every unit will be assigned lethal damage.
    pub settled: bool,
}

/// Which decisions a game stops at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    /// Settled decisions are taken by themselves.
    #[default]
    Choices,
    Every,
}

/// What is being asked, and the answers that it takes.
#[derive(Clone, Copy, Debug)]
pub enum Question<'l> {
    /// `Pick` a card to set aside, or `Done` (117).
    Mulligan,
    /// The player has priority: `Play`, `Activate`, `Hide`, `Move`, `Invite`, `Pass` or `EndTurn`. Adding resources is
    /// not listed, since costs are paid by themselves; [`crate::Game::resource_options`] has those answers.
    Priority,
    /// `Pick` a unit for the standard move, or `Done`.
    Movers { to: Location },
    /// On which terms to play or hide a card, when there are several: `Way`.
    Way,
    /// `Yes` or `No`: whether to pay an optional additional cost. Repeat and Accelerate give their keyword.
    OptionalCost { keyword: Option<Name>, cost: &'l Cost },
    /// `Place`: where a permanent is played.
    Location,
    /// `Pick` one more, or `Done`.
    Choose { choice: &'l Choice },
    /// `Mode`: one of a list of modes, or of "X or Y".
    Mode { modes: &'l [Effect] },
    /// `Yes` or `No` to a "may", or to paying for an "unless".
    May,
    /// `Yes` or `No` to a cost that a triggered ability incurred, such as Deflect (405.2).
    AddedCost,
    /// `Total`: what to pay, of what the discounts can make of a cost (356.4). This and the next three are asked only
    /// of a player who decides by hand.
    Total,
    /// `ExhaustRune`, `RecycleRune` or `Activate` to add resources, or `Done` to pay the rest by default (357.1.a).
    Payment,
    /// `Mode`: the step of a cost that is paid next (357.2).
    CostOrder,
    /// `Pick` the subject of the next of some simultaneous events, or `Done` to leave the rest as they are.
    BatchOrder,
    /// `Number`: "any amount".
    Number,
    /// `Pick` the holder that the next counter is taken off or put on (742.1).
    Counter,
    /// `Pick` a word: a name, tag, type, domain, vote or kind of counter.
    Word,
    /// `Ability`: which simultaneous trigger goes on the chain next, and so resolves after the others (383.3.d).
    TriggerOrder,
    /// `Pick` what tells apart the simultaneous events that could each be "the first time" (383.1.b). `usual` is that of
    /// the event which comes first on the board.
    Instance { usual: Entity },
    /// `Pick` the subject of an event that happens, when a cap such as "can't ready more than two" stops others.
    Cap,
    /// `Pick` the subject whose event is replaced first (373).
    EventOrder,
    /// `Ability`: which replacement applies first (372).
    ReplacementOrder,
    /// `Pick` the card that goes on top; the next pick goes beneath it.
    CardOrder,
    /// `Pick` a predicted card to recycle, or `Done` (437).
    Predict,
    /// `Pick` a card to put in the trash from a facedown zone that is too full (107.3.b.2).
    Facedown,
    /// `Assign` damage to one more unit, in combat or in a split.
    Assign { remaining: i32 },
    /// `Place`: which staged showdown or combat begins (323.11).
    Showdown,
    /// `Pick` the opponent who gains a point from a burn out (432.2.c).
    BurnOut,
}

/// An answer to a [`Question`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    Pass,
    EndTurn,
    Play {
        card: ObjectId,
    },
    /// Uses an object's nth activated ability, counting from 0 among those that are active.
    Activate {
        source: ObjectId,
        nth: u8,
    },
    Hide {
        card: ObjectId,
        at: u8,
    },
    /// Begins a standard move; the units are picked next.
    Move {
        to: Location,
    },
    /// Lets a teammate take one action (491.8.a).
    Invite,
    /// Exhausts a rune for Energy (164.2.a).
    ExhaustRune {
        rune: ObjectId,
    },
    /// Recycles a rune for Power (164.2.b).
    RecycleRune {
        rune: ObjectId,
        domain: Domain,
    },
    /// Any player may concede at any time (650). It is never listed.
    Concede {
        player: PlayerId,
    },
    /// Says who takes a player's small choices from now on. It is never listed, and the question stays open.
    Decide {
        player: PlayerId,
        deciding: crate::Deciding,
    },
    /// The nth of the totals on offer, which [`crate::Game::offered_total`] gives.
    Total(u8),
    Yes,
    No,
    Pick(Entity),
    Done,
    Place(Location),
    /// Counted from 0.
    Mode(u8),
    Number(i32),
    Way(Way),
    /// One of several abilities. `subject` is what its event happened to, and `nth` tells alike ones apart.
    Ability {
        source: ObjectId,
        subject: Option<Entity>,
        nth: u16,
    },
    Assign {
        unit: ObjectId,
        amount: i32,
    },
}

/// The terms on which a card is played or hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Way {
    /// For the usual cost.
    Usual,
    /// For the nth alternative that an ability offers, counting from 0.
    Alternative { source: ObjectId, nth: u8 },
}

/// An ability with the object that has it.
#[derive(Clone, Copy, Debug)]
pub struct AbilityInfo<'l> {
    pub source: ObjectId,
    /// The keyword that it comes from.
    pub keyword: Option<Name>,
    /// `None` for a reflexive trigger.
    pub ability: Option<&'l Ability>,
}
