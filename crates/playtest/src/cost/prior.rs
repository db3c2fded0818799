//! What the costs of similar cards suggest, before any game: a Gaussian process over the most similar ones.

use super::pool::Known;

/// How many of the most similar cards are used.
const NEIGHBOURS: usize = 80;
/// The Energy that one Power is taken to be worth. It is not learnt, since Power goes with large effects, and so would
/// seem to make a card dearer still.
const POWER: f64 = 0.5;
/// The variance of the cost that all neighbours share, and of the part of one card's that nothing explains.
const LEVEL: f64 = 25.0;
const UNEXPLAINED: f64 = 0.5;
/// A few neighbours that agree prove little, so this many that are far off are imagined beside them.
const DOUBTS: f64 = 3.0;
const FAR_OFF: f64 = 3.0;

/// A guess at a fair Energy cost.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(super) struct Prior {
    pub energy: f64,
    /// The standard deviation, as found by guessing each neighbour's cost from the others'.
    pub spread: f64,
}

impl Prior {
    /// `peers` has the most similar first.
    pub(super) fn of(subject: &Known<'_>, peers: &[&Known<'_>]) -> Self {
        let peers = &peers[..peers.len().min(NEIGHBOURS)];
        let covariance = |a: &Known<'_>, b: &Known<'_>| {
            LEVEL + a.features.covariance(&b.features) + if a.is_not(b) { 0.0 } else { UNEXPLAINED }
        };
        let with_peers = |card: &Known<'_>| peers.iter().map(|peer| covariance(card, peer)).collect::<Vec<_>>();
        let inverse = invert(peers.iter().map(|peer| with_peers(peer)).collect());
        let solve = |values: &[f64]| inverse.iter().map(|row| dot(row, values)).collect::<Vec<_>>();

        let expected = |card: &Known<'_>| card.features.expected() - POWER * card.power() as f64;
        let surprise = |card: &&Known<'_>| f64::from(card.energy().min(super::DEAREST)) - expected(card);
        let weights = solve(&peers.iter().map(surprise).collect::<Vec<_>>());
        let own = with_peers(subject);
        let misses: f64 = weights.iter().enumerate().map(|(nth, weight)| weight * weight / inverse[nth][nth]).sum();
        let scale = (misses + DOUBTS * FAR_OFF) / (peers.len() as f64 + DOUBTS);
        Self {
            energy: expected(subject) + dot(&own, &weights),
            spread: (scale * (covariance(subject, subject) - dot(&own, &solve(&own)))).sqrt(),
        }
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Gauss-Jordan elimination in place, which needs no pivoting for a positive definite matrix.
fn invert(mut rows: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for nth in 0..rows.len() {
        let mut pivot_row = std::mem::take(&mut rows[nth]);
        let pivot = std::mem::replace(&mut pivot_row[nth], 1.0);
        pivot_row.iter_mut().for_each(|value| *value /= pivot);
        for row in rows.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[nth]);
            row.iter_mut().zip(&pivot_row).for_each(|(value, by)| *value -= factor * by);
        }
        rows[nth] = pivot_row;
    }
    rows
}
