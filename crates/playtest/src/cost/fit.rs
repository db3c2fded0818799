//! From games and a prior to a fair cost.
//!
//! The lead is taken to fall in a straight line with the cost, and the fair cost is where it is nothing.

use serde::Serialize;

use super::DEAREST;
use super::prior::Prior;
use super::trial::{Deal, STEP};

/// The points of lead that one Energy usually costs a card, and the standard deviation of the logarithm of that.
const USUAL_SLOPE: f64 = 0.3;
const SLOPE_SPREAD: f64 = 0.5;
/// The standard deviation of the lead that a fairly costed card still has after any number of games: from the bot's
/// tastes, from the decks, and from the rivals that it happens to meet.
const BOT_ERROR: f64 = 0.4;
/// The prior is Student's t with this many degrees of freedom, whose long tails let clear games overturn it.
const FREEDOM: f64 = 3.0;
/// Its scale, as a share of the prior's spread.
const PRIOR_SCALE: f64 = 0.8;
/// The chance that the fair cost is under the range, and that it is over.
const TAIL: f64 = 0.1;
/// The costs that are weighed reach this far beyond those that can be played, in steps of this size.
const BEYOND: f64 = 6.0;
const GRAIN: f64 = 0.05;

/// The line through the games' leads.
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
        let error = self.lead.error.hypot(BOT_ERROR);
        move |fair| {
            let of_slope =
                |(slope, weight): &(f64, f64)| weight * bell((self.lead.mean - slope * (fair - self.at)) / error);
            slopes.iter().map(of_slope).sum::<f64>().max(f64::MIN_POSITIVE.sqrt())
        }
    }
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
    pub(super) fn new(prior: Option<Prior>, line: Option<Line>) -> Self {
        let before = |cost: f64| {
            prior.map_or(1.0, |Prior { energy, spread }| {
                (1.0 + ((cost - energy) / (PRIOR_SCALE * spread)).powi(2) / FREEDOM).powf(-(FREEDOM + 1.0) / 2.0)
            })
        };
        let games = line.map(Line::likelihood);
        let costs =
            (0..).map(|nth| GRAIN * f64::from(nth) - BEYOND).take_while(|cost| *cost <= f64::from(DEAREST) + BEYOND);
        let mut total = 0.0;
        let add = |cost| {
            total += before(cost) * games.as_ref().map_or(1.0, |likelihood| likelihood(cost));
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

    /// Made-up games around a cost of 5, as noisy as real ones.
    fn line(fair: f64, slope: f64, bias: f64, rng: &mut Rng) -> Option<Line> {
        let deal = |nth: u32| {
            let (cost, luck) = (2 + nth % 4, normal(rng));
            let mut game = |cost: u32| {
                let lead = slope * (fair - f64::from(cost)) + bias + luck + 3.0 * normal(rng);
                Outcome { lead: lead.round() as i32, ..Outcome::default() }
            };
            Deal { rival: "Rival".into(), cost, games: [cost, cost + STEP].map(|cost| [game(cost), game(cost)]) }
        };
        let deals: Vec<_> = (0..120).map(deal).collect();
        Line::through(&deals.iter().collect::<Vec<_>>())
    }

    #[test]
    fn the_range_holds_the_fair_cost_four_times_in_five() {
        let (prior, mut rng) = (Prior { energy: 5.0, spread: 1.5 }, Rng::with_seed(1));
        let (mut held, mut misses) = (0, [0.0; 2]);
        for _ in 0..200 {
            let (fair, slope) = (5.0 + 1.5 * normal(&mut rng), USUAL_SLOPE * (SLOPE_SPREAD * normal(&mut rng)).exp());
            let games = line(fair, slope, BOT_ERROR * normal(&mut rng), &mut rng);
            let [low, best, high] = Belief::new(Some(prior), games).bounds();
            held += u32::from((low..=high).contains(&fair));
            misses = [misses[0] + (best - fair).abs(), misses[1] + (prior.energy - fair).abs()];
        }
        assert!((145..=175).contains(&held), "{held} of 200");
        assert!(misses[0] < 0.9 * misses[1], "{misses:?}");
    }

    #[test]
    fn clear_games_overturn_a_firm_prior() {
        let (prior, mut rng) = (Some(Prior { energy: 5.0, spread: 0.8 }), Rng::with_seed(2));
        assert!(Belief::new(prior, line(13.0, USUAL_SLOPE, 0.0, &mut rng)).range().low >= 8);
        assert!(Belief::new(prior, line(-3.0, USUAL_SLOPE, 0.0, &mut rng)).range().high <= 2);
        assert_eq!(Belief::new(prior, line(5.0, USUAL_SLOPE, 0.0, &mut rng)).range().best, 5);
    }
}
