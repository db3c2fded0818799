//! One thing that happens (370.1.a).

use bitflags::bitflags;
use rift_ir::{Action, Manner, Zone};

use crate::library::Actions;
use crate::{Entity, Location, ObjectId, PlayerId, Thing};

/// An event, proposed or past. [`rift_ir::Action`] says what its parts mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub action: Action,
    pub by: Option<PlayerId>,
    pub subject: Option<Thing>,
    /// The spell, ability or object that does it.
    pub with: Option<ObjectId>,
    /// The spell or ability that told a unit to deal damage. It is not a source, but what dies is what it "kills".
    pub through: Option<ObjectId>,
    pub from: End,
    pub to: End,
    pub at: Option<Location>,
    pub amount: i32,
    pub how: How,
}

/// One end of a move, a change of zone or an attachment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    None,
    Zone(Zone),
    At(Location),
    Host(ObjectId),
    /// In the `to` of an event about counters or a status: which.
    Mark(crate::MarkId),
    /// In the `from` of such an event: how many of that kind, and how many counters in all, its subject had before.
    Held {
        own: u16,
        all: u16,
    },
}

bitflags! {
    /// The circumstances of an event. The first seven are [`Manner`]s.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct How: u32 {
        const IN_COMBAT = 1;
        const BY_EFFECT = 1 << 1;
        const STANDARD_MOVE = 1 << 2;
        const AFTER_ATTACK = 1 << 3;
        const UNCONTROLLED = 1 << 4;
        const CONQUER = 1 << 5;
        const HOLD = 1 << 6;
        /// Combat damage, or a death from it. The sources are all the units that `by` had in the combat.
        const COMBAT_DAMAGE = 1 << 7;
        /// The permanent or rune enters exhausted.
        const EXHAUSTED = 1 << 8;
        /// The card goes to the bottom of its deck.
        const BOTTOM = 1 << 9;
        /// A play being put on the chain, where only prohibitions and changes of number apply.
        const QUEUED = 1 << 10;
        /// A play being finalized. A play with neither this nor `QUEUED` has resolved (420.4).
        const FINALIZED = 1 << 11;
        /// It is not yet known what it will happen to: cards are about to be taken from the top of a deck, or a unit's
        /// combat damage is about to be summed with its side's.
        const ANNOUNCED = 1 << 12;
        /// It cannot be replaced or forbidden (432.3.b).
        const INEVITABLE = 1 << 13;
        /// It did not happen: it was replaced, or effects are only activated as if it had (383.4.g.2).
        const REPLACED = 1 << 14;
        /// The [`Manner`] of a recall in a cleanup.
        const CLEANUP = 1 << 15;
        /// The permanent enters with its back face up.
        const TRANSFORMED = 1 << 16;
        /// How many cards of its deck the card goes under.
        const DEPTH = 0xff << 24;
    }
}

impl How {
    pub(crate) fn under(cards: u32) -> Self {
        Self::from_bits_retain(cards.min(u8::MAX.into()) << Self::DEPTH.bits().trailing_zeros())
    }

    pub fn depth(self) -> usize {
        (self.bits() >> Self::DEPTH.bits().trailing_zeros()) as usize
    }
}

impl Event {
    pub const fn of(action: Action) -> Self {
        Self {
            action,
            by: None,
            subject: None,
            with: None,
            through: None,
            from: End::None,
            to: End::None,
            at: None,
            amount: 0,
            how: How::empty(),
        }
    }

    /// An event that a player does, with no subject.
    pub(crate) fn by(action: Action, player: PlayerId) -> Self {
        Self { by: Some(player), ..Self::of(action) }
    }

    pub fn entity(&self) -> Option<Entity> {
        self.subject.map(|thing| thing.entity)
    }

    pub fn object(&self) -> Option<ObjectId> {
        self.entity()?.object()
    }

    #[inline]
    pub(crate) fn is_combat_damage(&self) -> bool {
        self.action == Action::Deal && self.how.contains(How::COMBAT_DAMAGE)
    }

    /// Whether the subject goes to a zone off the board.
    #[inline]
    pub(crate) fn changes_zone(&self) -> bool {
        matches!(self.to, End::Zone(_)) && !matches!(self.action, Action::Play)
    }

    #[inline]
    pub(crate) fn leaves_board(&self) -> bool {
        self.changes_zone() && matches!(self.from, End::At(_) | End::Zone(Zone::Board))
    }

    /// The actions that a pattern can name to match this.
    #[inline(always)]
    pub(crate) fn actions(&self) -> Actions {
        let also = match self.action {
            Action::Draw => Actions::default(),
            _ if self.changes_zone() => Actions::of(Action::Put) | Actions::of(Action::Leave),
            Action::Move | Action::Recall => Actions::of(Action::Leave),
            Action::Conquer | Action::Hold => Actions::of(Action::Score),
            // 702
            Action::Buff => Actions::of(Action::Mark),
            Action::SpendBuff => Actions::of(Action::UNMARK),
            Action::Channel => Actions::of(Action::Enter),
            _ => Actions::default(),
        };
        Actions::of(self.action) | also
    }
}

impl From<Manner> for How {
    fn from(manner: Manner) -> Self {
        match manner {
            Manner::InCombat => Self::IN_COMBAT,
            Manner::ByEffect => Self::BY_EFFECT,
            Manner::StandardMove => Self::STANDARD_MOVE,
            Manner::Attack => Self::AFTER_ATTACK,
            Manner::Uncontrolled => Self::UNCONTROLLED,
            Manner::Conquer => Self::CONQUER,
            Manner::Hold => Self::HOLD,
            Manner::Cleanup => Self::CLEANUP,
        }
    }
}
