//! Gradient descent on the weights, toward how games went on: TD(λ), with Adam.
//!
//! Like the bot, it uses no function whose last bit may differ between machines.

use fastrand::Rng;
use rift_playtest::fitting::{DEEP, Features, HIDDEN, Network, WIDTH};

use crate::guess;

/// How much of a position's target comes from beyond the next position.
const LAMBDA: f32 = 0.6;
const BATCH: usize = 256;
/// How hard the weights that only count directly are drawn toward their guesses.
const PULL: f32 = 0.01;
/// How hard those of the hidden layer are drawn toward 0.
const HIDDEN_DECAY: f32 = 0.15;

/// One player's view of the start of each turn of a game, with whether it was theirs.
pub struct Episode {
    pub positions: Vec<(Features, bool)>,
    pub has_won: bool,
}

pub struct Learner {
    pub network: Network,
    guesses: [f32; WIDTH],
    /// The usual size of each feature. A step changes what each contributes by about as much.
    sizes: [f32; WIDTH],
    /// The running means of the gradients, and of their squares.
    moments: [Network; 2],
    steps: u32,
}

impl Learner {
    /// Starts from the guesses, with a random hidden layer that has no say yet.
    pub fn new(episodes: &[Episode], rng: &mut Rng) -> Self {
        let mut network = guess::network();
        let positions = || episodes.iter().flat_map(|it| &it.positions).map(|(features, _)| features.0.map(f64::from));
        let count = positions().count().max(1) as f64;
        let mean = |of: &dyn Fn(f64) -> f64| {
            let sums = positions().fold([0.0; WIDTH], |sums, it| std::array::from_fn(|nth| sums[nth] + of(it[nth])));
            sums.map(|sum| (sum / count) as f32)
        };
        let (means, sizes) = (mean(&|it| it), mean(&|it| it * it).map(|square| square.sqrt().max(1.0)));
        for feature in 0..DEEP {
            for unit in 0..HIDDEN {
                let weight = (rng.f32() - 0.5) * 0.5 / sizes[feature];
                network.inward[feature][unit] = weight;
                network.bias[unit] -= weight * means[feature];
            }
        }
        Self { guesses: network.direct, network, sizes, moments: Default::default(), steps: 0 }
    }

    /// One pass over the positions, at a rate that falls from the first to the second. Gives the mean squared
    /// error with which the weights foretold the results before it.
    pub fn pass(&mut self, episodes: &[Episode], rates: [f32; 2], rng: &mut Rng) -> f32 {
        let (mut samples, mut error) = (Vec::new(), 0.0);
        for episode in episodes {
            let result = f32::from(episode.has_won);
            let mut target = result;
            for (features, is_own) in episode.positions.iter().rev() {
                let for_viewer = |chance: f32| if *is_own { chance } else { 1.0 - chance };
                samples.push((features, for_viewer(target)));
                let chance = for_viewer(logistic(self.network.judge(features)));
                error += f64::from((chance - result) * (chance - result));
                target = LAMBDA * target + (1.0 - LAMBDA) * chance;
            }
        }
        rng.shuffle(&mut samples);
        let batches = samples.len() / BATCH;
        for (nth, batch) in samples.chunks_exact(BATCH).enumerate() {
            let mut gradient = Network::default();
            batch.iter().for_each(|(features, target)| self.add_gradient(features, *target, &mut gradient));
            self.step(&gradient, rates[0] + (rates[1] - rates[0]) * nth as f32 / batches as f32);
        }
        (error / samples.len().max(1) as f64) as f32
    }

    fn add_gradient(&self, features: &Features, target: f32, gradient: &mut Network) {
        let hidden = self.network.hidden(features);
        let error = (logistic(self.network.output(features, &hidden)) - target) / BATCH as f32;
        let inner: [f32; HIDDEN] =
            std::array::from_fn(|unit| if hidden[unit] > 0.0 { error * self.network.outward[unit] } else { 0.0 });
        add(&mut gradient.outward, &hidden, error);
        add(&mut gradient.bias, &inner, 1.0);
        add(&mut gradient.direct, &features.0.map(f32::from), error);
        for (row, &feature) in gradient.inward.iter_mut().zip(&features.0).filter(|(_, feature)| **feature != 0) {
            add(row, &inner, feature.into());
        }
    }

    fn step(&mut self, gradient: &Network, rate: f32) {
        self.steps += 1;
        // The moments start from nothing, so the first steps are kept small.
        let rate = rate * (self.steps as f32 / 500.0).min(1.0);
        let (Self { network, guesses, sizes, moments: [first, second], .. }, g) = (self, gradient);
        let adam =
            |weights: &mut [f32], first: &mut [f32], second: &mut [f32], gradient: &[f32], size: f32, decay: f32| {
                for (((weight, first), second), gradient) in weights.iter_mut().zip(first).zip(second).zip(gradient) {
                    *first = 0.9 * *first + 0.1 * gradient + 1e-20;
                    *second = 0.995 * *second + 0.005 * gradient * gradient + 1e-16;
                    *weight -= rate * (*first / second.sqrt() / size + decay * *weight);
                }
            };
        adam(&mut network.bias, &mut first.bias, &mut second.bias, &g.bias, 1.0, 0.0);
        adam(&mut network.outward, &mut first.outward, &mut second.outward, &g.outward, 1.0, HIDDEN_DECAY);
        for (n, &size) in sizes.iter().enumerate() {
            let (first, second) = (&mut first.direct[n..=n], &mut second.direct[n..=n]);
            let guess = Some(guesses[n]).filter(|_| n >= DEEP);
            let pull = guess.map_or(0.0, |guess| PULL * (network.direct[n] - guess));
            adam(&mut network.direct[n..=n], first, second, &[g.direct[n] + pull], size, 0.0);
            network.direct[n] = guess::agreeing(network.direct[n], guess.unwrap_or(0.0));
        }
        for (n, &size) in sizes.iter().enumerate().take(DEEP) {
            adam(&mut network.inward[n], &mut first.inward[n], &mut second.inward[n], &g.inward[n], size, HIDDEN_DECAY);
        }
    }
}

fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], times: f32) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term * times);
}

/// With e^x as (1 + x/2^16)^(2^16).
fn logistic(odds: f32) -> f32 {
    let exponential = (0..16).fold(1.0 - f64::from(odds.clamp(-30.0, 30.0)) / 65_536.0, |power, _| power * power);
    (1.0 / (1.0 + exponential)) as f32
}
