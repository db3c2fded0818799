//! How often chance alone gives a result this lopsided, in either direction. The tests are exact, since a report of
//! many figures judges each far out in the tail, where the normal curve is wrong.

use crate::playtest::{Count, Paired};

/// An outcome that is this much rarer than the likeliest one adds nothing to a sum.
const NEGLIGIBLE: f64 = 1e-30;

/// Of a win rate, if each game is won with the probability `even`: the binomial test.
pub(super) fn of_rate(Count { games, wins }: Count, even: f64) -> f64 {
    let (games, odds) = (games as f64, even / (1.0 - even));
    both_tails(wins as f64, ((games + 1.0) * even).floor(), |wins| (games - wins) / (wins + 1.0) * odds)
}

/// Of the gap between the win rates of two groups of games: Fisher's test.
pub(super) fn of_gap(one: Count, other: Count) -> f64 {
    let (size, rest, wins) = (one.games as f64, other.games as f64, (one.wins + other.wins) as f64);
    let likeliest = ((size + 1.0) * (wins + 1.0) / (size + rest + 2.0)).floor();
    both_tails(one.wins as f64, likeliest, |won| {
        (size - won) * (wins - won) / ((won + 1.0) * (rest - wins + won + 1.0))
    })
}

/// Of the games that only one of two versions won: McNemar's test.
pub(super) fn of_change(Paired { old, new, changed }: Paired) -> f64 {
    of_rate(Count { games: changed, wins: (changed + new.wins - old.wins) / 2 }, 0.5)
}

/// Twice the smaller tail of a distribution of counts. `step` gives how much likelier the next count is than its own.
fn both_tails(seen: f64, likeliest: f64, step: impl Fn(f64) -> f64) -> f64 {
    let up =
        std::iter::successors(Some((likeliest, 1.0)), |&(count, weight)| Some((count + 1.0, weight * step(count))));
    let down = std::iter::successors(Some((likeliest, 1.0)), |&(count, weight): &(f64, f64)| {
        Some((count - 1.0, weight / step(count - 1.0)))
    });
    let matters = |&(_, weight): &(f64, f64)| weight > NEGLIGIBLE;
    let (mut all, mut below, mut above) = (0.0, 0.0, 0.0);
    for (count, weight) in up.take_while(matters).chain(down.skip(1).take_while(matters)) {
        all += weight;
        below += if count <= seen { weight } else { 0.0 };
        above += if count >= seen { weight } else { 0.0 };
    }
    (2.0 * f64::min(below, above) / all).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(wins: u64, games: u64) -> Count {
        Count { games, wins }
    }

    fn is_about(found: f64, expected: f64) -> bool {
        (found - expected).abs() < 1e-9
    }

    #[test]
    fn the_chance_of_a_rate_is_counted_from_the_ways_to_get_it() {
        assert!(is_about(of_rate(count(9, 10), 0.5), 2.0 * 11.0 / 1024.0));
        assert!(is_about(of_rate(count(0, 10), 0.5), 2.0 / 1024.0));
        assert!(is_about(of_rate(count(3, 3), 0.25), 2.0 / 64.0));
        assert_eq!([count(5, 10), count(0, 0)].map(|it| of_rate(it, 0.5)), [1.0; 2]);
        assert_eq!(of_rate(count(0, 1_000_000), 0.5), 0.0);
    }

    #[test]
    fn the_chance_of_a_gap_is_counted_from_the_ways_to_share_the_wins() {
        assert!(is_about(of_gap(count(4, 4), count(0, 4)), 2.0 / 70.0));
        assert!(is_about(of_gap(count(1, 4), count(3, 4)), 2.0 * 17.0 / 70.0));
        assert_eq!([of_gap(count(4, 4), count(3, 3)), of_gap(count(0, 0), count(2, 5))], [1.0; 2]);
    }

    #[test]
    fn only_the_games_that_differ_bear_on_a_change() {
        let paired = Paired { old: count(501, 1000), new: count(509, 1000), changed: 10 };
        assert!(is_about(of_change(paired), 2.0 * 11.0 / 1024.0));
    }
}
