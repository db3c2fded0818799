use std::fmt;

use serde::{Serialize, Serializer};

/// A mode of play (486).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// One game between two players (487).
    #[default]
    Duel,
    /// The best of three games between two players (488).
    Match,
    /// Three players (489).
    Skirmish,
    /// Four players (490).
    War,
    /// Two against two (491).
    Teams,
}

impl Mode {
    /// Every mode.
    pub const ALL: [Self; 5] = [Self::Duel, Self::Match, Self::Skirmish, Self::War, Self::Teams];

    /// Its name on the command line.
    pub fn word(self) -> &'static str {
        ["duel", "match", "skirmish", "war", "teams"][self as usize]
    }

    /// How many players it seats.
    pub fn players(self) -> usize {
        self.rules().players().into()
    }

    /// The rules of each of its games.
    pub(crate) fn rules(self) -> rift_engine::Mode {
        match self {
            Self::Duel | Self::Match => rift_engine::Mode::Duel,
            Self::Skirmish => rift_engine::Mode::Skirmish,
            Self::War => rift_engine::Mode::War,
            Self::Teams => rift_engine::Mode::Teams,
        }
    }

    /// The share of wins that a seat would have if nothing told the seats apart.
    pub(crate) fn fair_share(self) -> f64 {
        if self == Self::Teams { 0.5 } else { 1.0 / self.players() as f64 }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

impl Serialize for Mode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

impl<'de> serde::Deserialize<'de> for Mode {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = String::deserialize(deserializer)?;
        let mode = Self::ALL.into_iter().find(|mode| mode.word() == word);
        mode.ok_or_else(|| serde::de::Error::custom(format!("there is no mode called \"{word}\"")))
    }
}
