//! Rates and differences, with how sure they are.

use serde::Serialize;

use crate::playtest::{Count, Paired};

/// The standard deviations on each side of a 95% interval.
pub(super) const Z: f64 = 1.959_964;

/// Wins out of games, with Wilson's 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Rate {
    pub games: u64,
    pub wins: u64,
    #[serde(flatten)]
    pub estimate: Option<Estimate>,
}

/// A share or a difference of shares, and the ends of its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Estimate {
    pub rate: f64,
    pub low: f64,
    pub high: f64,
}

impl From<Count> for Rate {
    fn from(Count { games, wins }: Count) -> Self {
        let estimate = (games > 0).then(|| {
            let (n, rate) = (games as f64, wins as f64 / games as f64);
            let spread = Z * (rate * (1.0 - rate) / n + Z * Z / (4.0 * n * n)).sqrt();
            let end = |offset: f64| ((rate + Z * Z / (2.0 * n) + offset) / (1.0 + Z * Z / n)).clamp(0.0, 1.0);
            Estimate { rate, low: end(-spread).min(rate), high: end(spread).max(rate) }
        });
        Self { games, wins, estimate }
    }
}

impl Estimate {
    /// How much more often the new version won, by Bonett and Price's interval for paired shares.
    pub(crate) fn of_change(paired: Paired) -> Option<Self> {
        let (games, gain) = (paired.old.games as f64, paired.new.wins as f64 - paired.old.wins as f64);
        let (n, changed) = (games + 2.0, paired.changed as f64 + 2.0);
        let spread = Z * ((changed / n - (gain / n).powi(2)) / n).sqrt();
        let end = |offset: f64| (gain / n + offset).clamp(-1.0, 1.0);
        (games > 0.0).then(|| Self { rate: gain / games, low: end(-spread), high: end(spread) })
    }
}

impl Rate {
    pub(crate) fn count(self) -> Count {
        Count { games: self.games, wins: self.wins }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paired(games: u64, only_old: u64, only_new: u64) -> Paired {
        let [old, new] = [only_old, only_new].map(|wins| Count { games, wins });
        Paired { old, new, changed: only_old + only_new }
    }

    #[test]
    fn half_of_a_hundred_games_is_between_forty_and_sixty_percent() {
        let Estimate { rate, low, high } = Rate::from(Count { games: 100, wins: 50 }).estimate.unwrap();
        assert_eq!([rate, low, high].map(|share| (share * 1e4).round()), [5000.0, 4038.0, 5962.0]);
    }

    #[test]
    fn no_wins_in_ten_games_leaves_room_for_more_than_a_quarter() {
        let Estimate { low, high, .. } = Rate::from(Count { games: 10, wins: 0 }).estimate.unwrap();
        assert_eq!([low, high].map(|share| (share * 1e4).round()), [0.0, 2775.0]);
    }

    #[test]
    fn no_games_give_no_estimate() {
        assert_eq!(Rate::from(Count::default()).estimate, None);
        assert_eq!(Estimate::of_change(Paired::default()), None);
    }

    #[test]
    fn a_change_counts_only_when_the_games_that_differ_lean_one_way() {
        let is_real = |paired| Estimate::of_change(paired).is_some_and(|it| it.low > 0.0 || it.high < 0.0);
        assert!(is_real(paired(1000, 30, 60)));
        assert!(is_real(paired(1000, 60, 30)));
        assert!(!is_real(paired(1000, 40, 50)));
        assert!(!is_real(paired(1000, 0, 0)));
        assert!(!is_real(paired(2, 0, 2)));
    }
}
