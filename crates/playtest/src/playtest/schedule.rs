//! Who sits where in each game.

use fastrand::Rng;

use crate::Mode;
use crate::run::subseed;

/// The entrant in each seat of a game. A table stays together for a round, in which each of its decks goes first once.
pub(super) fn seats(mode: Mode, entrants: usize, seed: u64, index: u64) -> Vec<usize> {
    let size = mode.players();
    let round = index / size as u64;
    let mut table = match mode {
        Mode::Duel | Mode::Match => pair(entrants, round).to_vec(),
        // The first two decks against the last two. Turn order alternates teams (491.5.c).
        Mode::Teams if entrants == size && round.is_multiple_of(2) => vec![0, 2, 1, 3],
        Mode::Teams if entrants == size => vec![0, 3, 1, 2],
        _ => {
            let mut all: Vec<_> = (0..entrants).collect();
            Rng::with_seed(subseed(!seed, round)).shuffle(&mut all);
            all.truncate(size);
            all
        }
    };
    table.rotate_left((index % size as u64) as usize);
    table
}

/// Every pair in turn.
fn pair(entrants: usize, round: u64) -> [usize; 2] {
    let (mut first, mut nth) = (0, (round % (entrants * (entrants - 1) / 2) as u64) as usize);
    while nth >= entrants - first - 1 {
        (first, nth) = (first + 1, nth - (entrants - first - 1));
    }
    [first, first + 1 + nth]
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_pair_of_decks_meets_from_both_seats() {
        let tables: HashSet<_> = (0..20).map(|index| seats(Mode::Duel, 5, 1, index)).collect();
        assert_eq!(tables.len(), 20);
        assert!(tables.iter().all(|table| table[0] != table[1] && table.iter().all(|&deck| deck < 5)));
    }

    #[test]
    fn each_deck_goes_first_once_a_round() {
        for mode in Mode::ALL {
            let size = mode.players();
            let firsts: HashSet<_> = (0..size as u64).map(|index| seats(mode, size, 7, index)[0]).collect();
            assert_eq!(firsts.len(), size, "{mode}");
        }
    }

    #[test]
    fn the_first_two_decks_are_always_a_team() {
        for table in (0..16).map(|index| seats(Mode::Teams, 4, 1, index)) {
            assert_eq!(table[0] < 2, table[2] < 2, "{table:?}");
        }
    }
}
