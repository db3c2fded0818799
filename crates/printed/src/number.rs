//! Collector numbers, and the sets that they are in.

use std::fmt;

/// Promotional sets, which only reprint cards and reuse their numbers.
const PROMOTIONS: [&str; 3] = ["JDG", "PR", "OPP"];

/// The sets that the table covers, in the order of their release.
const SETS: [&str; 7] = ["OGN", "OGS", "ARC", "SFD", "UNL", "VEN", "RAD"];

/// A collector number, without the letter or the suffix that tells printings apart.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CollectorNumber {
    pub set: String,
    /// The letters before the digits, as runes and tokens have.
    pub series: String,
    pub number: u32,
}

/// When a set came out, from the earliest to the latest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Release {
    Promotion,
    /// Its place among the sets that the table covers.
    Known(usize),
    /// Any other set is taken to be newer.
    Later,
}

impl Release {
    /// Its place in that order.
    pub fn rank(self) -> usize {
        match self {
            Self::Promotion => 0,
            Self::Known(index) => index + 1,
            Self::Later => usize::MAX,
        }
    }
}

impl CollectorNumber {
    /// Reads `OGN-007`, `ogn-007a`, `OGN-007/298` and Tabletop Simulator's `OGN-007-1`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = text.split(['-', '/']);
        let is_set = |set: &&str| set.len() <= 5 && set.starts_with(char::is_alphabetic) && !set.contains(' ');
        let (set, rest) = (parts.next().filter(is_set)?, parts.next()?);
        let (series, rest) = rest.split_at(rest.find(|c: char| c.is_ascii_digit())?);
        let digits = rest.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '*');
        let is_plain = series.len() <= 2 && rest.len() <= digits.len() + 1;
        let number = digits.parse().ok().filter(|_| is_plain && parts.all(|part| part.parse::<u32>().is_ok()))?;
        Some(Self { set: set.to_uppercase(), series: series.to_uppercase(), number })
    }

    pub fn release(&self) -> Release {
        match SETS.iter().position(|set| *set == self.set) {
            Some(index) => Release::Known(index),
            None if PROMOTIONS.contains(&&*self.set) => Release::Promotion,
            None => Release::Later,
        }
    }
}

impl fmt::Display for CollectorNumber {
    /// As it is printed: `OGN-007`, `VEN-R01`, `VEN-SP1`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = 3_usize.saturating_sub(self.series.len());
        write!(f, "{}-{}{:0digits$}", self.set, self.series, self.number)
    }
}
