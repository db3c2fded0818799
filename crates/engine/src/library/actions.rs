//! Sets of actions, which index abilities by the events that they care about.

use std::ops::{BitOr, BitOrAssign};

use rift_ir::{Action, EventPattern};

/// Actions that differ only in their meter, currency or period are one member.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Actions(u64);

const _: () = assert!(Action::COUNT <= u64::BITS as usize);

impl Actions {
    #[inline]
    pub const fn of(action: Action) -> Self {
        Self(1 << action.number())
    }

    pub fn of_patterns<'a>(patterns: impl IntoIterator<Item = &'a EventPattern>) -> Self {
        patterns.into_iter().fold(Self::default(), |set, pattern| set | Self::of(pattern.action))
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn has(self, action: Action) -> bool {
        self.meets(Self::of(action))
    }
}

impl BitOr for Actions {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Actions {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
