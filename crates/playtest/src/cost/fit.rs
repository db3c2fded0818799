//! From games and a prior to a fair cost.
//!
//! The lead falls with the cost, and the fair cost is where it is no more than any card would have. It falls steeply at
//! first and hardly at all once a card is too dear to play, so each cost is judged by a line through the games near it.

use serde::Serialize;

use super::DEAREST;
use super::prior::Prior;
use super::trial::{Deal, STEP};

/// The points of lead that one Energy usually costs a card, and the standard deviation of the logarithm of that.
const USUAL_SLOPE: f64 = 0.6;
const SLOPE_SPREAD: f64 = 0.5;
/// The lead that a fairly costed card has on average, since the decks are built around it and not around its rivals.
const HOME_LEAD: f64 = 0.4;
/// The standard deviation of the lead that a fairly costed card still has after any number of games: from the bot's
/// tastes, from the decks, and from the rivals that it happens to meet.
const BOT_ERROR: f64 = 0.9;
/// The prior is Student's t with this many degrees of freedom, whose long tails let clear games overturn it.
const FREEDOM: f64 = 3.0;
/// Its scale, as a share of the prior's spread.
const PRIOR_SCALE: f64 = 0.8;
/// The chance that the fair cost is under the range, and that it is over.
const TAIL: f64 = 0.1;
/// The costs that are weighed reach this far beyond those that can be played, in steps of this size.
const BEYOND: f64 = 6.0;
const GRAIN: f64 = 0.05;

/// The line through the leads of games at neighbouring costs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Line {
    /// The mean of the costs that were played.
    pub at: f64,
    /// At that cost.
    pub lead: Mean,
    /// How much the lead falls for each Energy.
    pub slope: Mean,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Mean {
    pub mean: f64,
    /// The standard error.
    pub error: f64,
}

impl Mean {
    /// One stray value, `doubt` away, is imagined beside these, so that a few that agree do not seem certain.
    pub(super) fn of(values: impl Iterator<Item = f64> + Clone, doubt: f64) -> Self {
        let count = values.clone().count() as f64;
        let mean = values.clone().sum::<f64>() / count;
        let squares = values.map(|value| (value - mean).powi(2)).sum::<f64>() + doubt * doubt;
        Self { mean, error: squares.sqrt() / count }
    }
}

impl Line {
    pub(super) fn through(deals: &[&Deal]) -> Option<Self> {
        let (step, all) = (f64::from(STEP), || deals.iter().map(|deal| (f64::from(deal.cost), deal.leads())));
        (!deals.is_empty()).then(|| {
            let slope = Mean::of(all().map(|(_, [cheap, dear])| (cheap - dear) / step), 1.0);
            let lowest = all().map(|(cost, _)| cost).sum::<f64>() / deals.len() as f64;
            let lead =
                Mean::of(all().map(|(cost, [cheap, dear])| (cheap + dear) / 2.0 + slope.mean * (cost - lowest)), 3.0);
            Self { at: lowest + step / 2.0, lead, slope }
        })
    }

    /// What endless games would leave, if they went on as these did.
    pub(super) fn without_noise(self) -> Self {
        Self { lead: Mean { error: 0.0, ..self.lead }, ..self }
    }

    /// How likely these games are for each fair cost, over all slopes.
    fn likelihood(self) -> impl Fn(f64) -> f64 {
        let bell = |distance: f64| (-distance * distance / 2.0).exp();
        let weighed = |nth: i32| {
            let deviation = f64::from(nth) / 8.0;
            let slope = USUAL_SLOPE * (SLOPE_SPREAD * deviation).exp();
            // No line is quite straight, so a slope is never known better than this.
            (slope, bell(deviation) * bell((slope - self.slope.mean) / self.slope.error.hypot(USUAL_SLOPE / 5.0)))
        };
        let slopes: Vec<_> = (-32..=32).map(weighed).collect();
        let total: f64 = slopes.iter().map(|(_, weight)| weight).sum();
        let (lead, error) = (self.lead.mean - HOME_LEAD, self.lead.error.hypot(BOT_ERROR));
        move |fair| {
            let of_slope = |(slope, weight): &(f64, f64)| weight * bell((lead - slope * (fair - self.at)) / error);
            (slopes.iter().map(of_slope).sum::<f64>() / total).max(f64::MIN_POSITIVE.sqrt())
        }
    }
}

/// The index of the line that speaks for a cost.
pub(super) fn nearest(lines: &[Line], cost: f64) -> Option<usize> {
    (0..lines.len()).min_by(|&a, &b| (lines[a].at - cost).abs().total_cmp(&(lines[b].at - cost).abs()))
}

/// How likely each cost is to be the fair one.
#[derive(Debug)]
pub(super) struct Belief {
    /// Costs in order, each with the chance that the fair one is no more.
    cumulative: Vec<(f64, f64)>,
}

/// Whole Energy costs that can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Range {
    pub low: u32,
    pub best: u32,
    pub high: u32,
}

impl Belief {
    pub(super) fn new(prior: Option<Prior>, lines: &[Line]) -> Self {
        let before = |cost: f64| {
            prior.map_or(1.0, |Prior { energy, spread }| {
                (1.0 + ((cost - energy) / (PRIOR_SCALE * spread)).powi(2) / FREEDOM).powf(-(FREEDOM + 1.0) / 2.0)
            })
        };
        let likelihoods: Vec<_> = lines.iter().map(|line| line.likelihood()).collect();
        let games = |cost| nearest(lines, cost).map_or(1.0, |nth| likelihoods[nth](cost));
        let costs =
            (0..).map(|nth| GRAIN * f64::from(nth) - BEYOND).take_while(|cost| *cost <= f64::from(DEAREST) + BEYOND);
        let mut total = 0.0;
        let add = |cost| {
            total += before(cost) * games(cost);
            (cost, total)
        };
        let mut cumulative: Vec<_> = costs.map(add).collect();
        cumulative.iter_mut().for_each(|(_, chance)| *chance /= total);
        Self { cumulative }
    }

    /// The ends of the range and the median between them. They may be less than nothing, or too dear to play.
    pub(super) fn bounds(&self) -> [f64; 3] {
        let last = self.cumulative.len() - 1;
        [TAIL, 0.5, 1.0 - TAIL]
            .map(|it| self.cumulative[self.cumulative.partition_point(|(_, chance)| *chance < it).min(last)].0)
    }

    pub(super) fn range(&self) -> Range {
        let [low, best, high] = self.bounds().map(|cost| cost.round().clamp(0.0, DEAREST.into()) as u32);
        Range { low, best, high }
    }

    /// The chance that the fair cost lies on the less likely side of this one.
    pub(super) fn doubt_about(&self, cost: u32) -> f64 {
        let below = self.cumulative.iter().rfind(|(it, _)| *it <= f64::from(cost)).map_or(0.0, |(_, chance)| *chance);
        below.min(1.0 - below)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::cost::trial::Outcome;

    fn normal(rng: &mut Rng) -> f64 {
        (0..12).map(|_| rng.f64()).sum::<f64>() - 6.0
    }

    /// Made-up games around a cost, as noisy as real ones.
    fn line(around: u32, lead: impl Fn(f64) -> f64, rng: &mut Rng) -> Line {
        let deal = |nth: u32| {
            let (cost, luck) = (around - nth % 3, normal(rng));
            let mut game = |cost: u32| {
                let lead = HOME_LEAD + lead(cost.into()) + luck + 3.5 * normal(rng);
                Outcome { lead: lead.round() as i32, ..Outcome::default() }
            };
            Deal { rival: "Rival".into(), cost, games: [cost, cost + STEP].map(|cost| [game(cost), game(cost)]) }
        };
        let deals: Vec<_> = (0..120).map(deal).collect();
        Line::through(&deals.iter().collect::<Vec<_>>()).unwrap()
    }

    #[test]
    fn the_range_holds_the_fair_cost_four_times_in_five() {
        let (prior, mut rng) = (Prior { energy: 5.0, spread: 1.5 }, Rng::with_seed(1));
        let (mut held, mut misses) = (0, [0.0; 2]);
        for _ in 0..200 {
            let (fair, slope) = (5.0 + 1.5 * normal(&mut rng), USUAL_SLOPE * (SLOPE_SPREAD * normal(&mut rng)).exp());
            let bias = BOT_ERROR * normal(&mut rng);
            let games = line(5, |cost| slope * (fair - cost) + bias, &mut rng);
            let [low, best, high] = Belief::new(Some(prior), &[games]).bounds();
            held += u32::from((low..=high).contains(&fair));
            misses = [misses[0] + (best - fair).abs(), misses[1] + (prior.energy - fair).abs()];
        }
        assert!((145..=175).contains(&held), "{held} of 200");
        assert!(misses[0] < 0.9 * misses[1], "{misses:?}");
    }

    #[test]
    fn clear_games_overturn_a_firm_prior() {
        let (prior, mut rng) = (Some(Prior { energy: 5.0, spread: 0.8 }), Rng::with_seed(2));
        let mut range =
            |fair: f64| Belief::new(prior, &[line(5, |cost| USUAL_SLOPE * (fair - cost), &mut rng)]).range();
        assert!(range(13.0).low >= 8);
        assert!(range(-3.0).high <= 2);
        assert_eq!(range(5.0).best, 5);
    }

    #[test]
    fn a_lead_that_ends_all_at_once_is_not_carried_on_in_a_straight_line() {
        let (prior, mut rng) = (Some(Prior { energy: 4.0, spread: 1.5 }), Rng::with_seed(3));
        let lines = [4, 7, 11].map(|around| line(around, |cost| (2.0 * (8.0 - cost)).clamp(-3.0, 4.0), &mut rng));
        assert!(Belief::new(prior, &lines[..1]).range().best > 10);
        assert_eq!(Belief::new(prior, &lines).range().best, 8);
    }
}
