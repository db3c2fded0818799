//! A chart of how a card did at each cost.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::blocks::{Cell, figure, words};
use super::estimate::Z;
use super::markup::{Markup, element, label, path, rectangle, svg, text};

/// The characters on each side of the axis, in a terminal.
const BAR: usize = 12;
/// The plot within the picture, which is 400 by 230.
const LEFT: f64 = 44.0;
const WIDTH: f64 = 348.0;
const TOP: f64 = 18.0;
const HEIGHT: f64 = 176.0;
/// A card's own cost is drawn no further right than this.
const LAST_COST: u32 = 15;

pub(crate) struct Curve {
    /// By cost.
    pub points: Vec<Point>,
    pub fair: RangeInclusive<u32>,
    /// What the card costs.
    pub own: u32,
    /// The cost and the lead at each end of the fitted line.
    pub trend: Option<[(f64, f64); 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Point {
    pub cost: u32,
    pub games: u64,
    pub wins: u64,
    /// In points at the end, on average.
    pub lead: f64,
    /// The standard error of that.
    pub error: f64,
}

impl Curve {
    /// The whole points of lead that the chart shows on each side of none.
    fn reach(&self) -> f64 {
        self.points.iter().map(|it| it.lead.abs() + Z * it.error).fold(1.0, f64::max).ceil()
    }

    pub(super) fn rows(&self) -> Vec<Vec<Cell>> {
        let row = |it: &Point| {
            let bar = "█".repeat((it.lead.abs() / self.reach() * BAR as f64).round() as usize);
            let (behind, ahead) = if it.lead < 0.0 { (bar.as_str(), "") } else { ("", bar.as_str()) };
            let notes = [self.fair.contains(&it.cost).then_some("fair"), (it.cost == self.own).then_some("its cost")];
            vec![
                figure(it.cost),
                figure(it.games),
                figure(format!("{:.0}%", 100.0 * it.wins as f64 / it.games as f64)),
                figure(format!("{:+.1} ± {:.1}", it.lead, Z * it.error)),
                words(&format!("{behind:>BAR$}│{ahead}")),
                words(&notes.into_iter().flatten().collect::<Vec<_>>().join(", ")),
            ]
        };
        let figures = ["Energy", "Games", "Won", "Lead"].map(figure);
        let headings = figures.into_iter().chain([words(&format!("{:>BAR$}│ ahead", "behind ")), words("")]).collect();
        std::iter::once(headings).chain(self.points.iter().map(row)).collect()
    }

    pub(super) fn svg(&self) -> Markup {
        let own = self.own.min(LAST_COST);
        let all = || self.points.iter().map(|it| it.cost).chain([own, *self.fair.start(), *self.fair.end()]);
        let (first, last, reach) = (all().min().unwrap_or(0), all().max().unwrap_or(0), self.reach());
        let column = WIDTH / f64::from(last - first + 1);
        let between = |cost: f64| LEFT + column * (cost - f64::from(first) + 0.5);
        let x = |cost: u32| between(cost.into());
        let y = |lead: f64| TOP + HEIGHT * (1.0 - lead.clamp(-reach, reach) / reach) / 2.0;
        let (left, right, bottom) =
            (x(*self.fair.start()) - column / 2.0, x(*self.fair.end()) + column / 2.0, TOP + HEIGHT);
        let mut parts = vec![
            rectangle("fair", [left, TOP, right - left, HEIGHT], None),
            path("even", format!("M{LEFT} {:.1}h{WIDTH}", y(0.0))),
            path("own", format!("M{:.1} {TOP}v{HEIGHT}", x(own))),
            label(x(own), TOP - 5.0, "its cost"),
            label(left + 13.0, bottom - 6.0, "fair"),
            label(LEFT + WIDTH / 2.0, bottom + 32.0, "Energy cost"),
            label(20.0, y(reach) + 8.0, format!("+{reach}")),
            label(20.0, y(reach / 2.0) + 4.0, "ahead"),
            label(20.0, y(0.0) + 4.0, "0"),
            label(20.0, y(-reach / 2.0) + 4.0, "behind"),
            label(20.0, y(-reach), format!("−{reach}")),
        ];
        parts.extend((first..=last).map(|cost| label(x(cost), bottom + 15.0, cost)));
        if let Some(ends) = self.trend {
            let [from, to] = ends.map(|(cost, lead)| format!("{:.1} {:.1}", between(cost), y(lead)));
            parts.push(path("trend", format!("M{from}L{to}")));
        }
        for &Point { cost, games, wins, lead, error } in &self.points {
            let [x, low, middle, high] =
                [x(cost), y(lead - Z * error), y(lead), y(lead + Z * error)].map(|it| format!("{it:.1}"));
            let tip = element("title", &[], [text(format!("At {cost}: won {wins} of {games}, lead {lead:+.1}"))]);
            parts.push(path("range", format!("M{x} {low}V{high}")));
            parts.push(element("circle", &[("class", &"dot"), ("cx", &x), ("cy", &middle), ("r", &3.5)], [tip]));
        }
        svg("curve", [400, 230], Some("The lead in points at each Energy cost"), parts)
    }
}
