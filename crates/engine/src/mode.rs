//! The modes of play (483).

use crate::PlayerId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Two players (487), and each game of a match (488).
    #[default]
    Duel,
    /// Three players (489).
    Skirmish,
    /// Four players (490).
    War,
    /// Two against two (491). Seats 0 and 2 are a team, and so are seats 1 and 3.
    Teams,
}

impl Mode {
    pub fn players(self) -> u8 {
        match self {
            Self::Duel => 2,
            Self::Skirmish => 3,
            Self::War | Self::Teams => 4,
        }
    }

    pub fn battlefields(self) -> u8 {
        if self == Self::Duel { 2 } else { 3 }
    }

    pub fn victory_score(self) -> i32 {
        if self == Self::Teams { 11 } else { 8 }
    }

    /// Whether two players are the same or are teammates.
    #[inline]
    pub fn allied(self, a: PlayerId, b: PlayerId) -> bool {
        a == b || (self == Self::Teams && (a.0 ^ b.0) & 1 == 0)
    }

    /// A player and their teammates.
    #[inline]
    pub(crate) fn team_of(self, player: PlayerId) -> crate::Players {
        if self == Self::Teams { crate::Players(0b0101 << (player.0 & 1)) } else { crate::Players::only(player) }
    }

    /// Whether the first player draws in their first Draw Phase (489.7).
    pub(crate) fn first_player_draws(self) -> bool {
        self == Self::Duel
    }
}
