//! Sets of actions, which index abilities by the events that they care about.

use std::ops::{BitOr, BitOrAssign};

use rift_ir::{Action, EventPattern};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Actions(u64);

macro_rules! number_actions {
    ($($action:ident)*; $($name:ident = $constant:ident)*) => {
        enum Number { $($action,)* $($name),* }

        #[inline]
        const fn number(action: Action) -> u8 {
            match action {
                $(Action::$action { .. } => Number::$action as u8,)*
                $(Action::$constant => Number::$name as u8),*
            }
        }

        const _: () = assert!([$(Number::$action,)* $(Number::$name),*].len() <= u64::BITS as usize);
    };
}

number_actions!(
    Play Use Trigger Enter Kill Banish Recycle Discard Draw Burn Put BurnOut Channel Hide Reveal Look Predict Move
    Recall Ready Exhaust Stun Buff SpendBuff Empower Disempower Deal Prevent Heal Attach Detach Choose Counter Give
    Control Reach Attack Defend Conquer Hold Score WinCombat LoseCombat Tie Add WinGame Start End;
    GainPoints = GAIN_POINTS LosePoints = LOSE_POINTS GainXp = GAIN_XP SpendXp = SPEND_XP
    PayEnergy = PAY_ENERGY PayPower = PAY_POWER
);

impl Actions {
    #[inline]
    pub const fn of(action: Action) -> Self {
        Self(1 << number(action))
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
