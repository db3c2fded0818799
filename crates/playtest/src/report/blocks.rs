//! The parts of a report, which are written for a terminal or as HTML.

use super::Length;
use super::estimate::Rate;

/// Stands for a rate of no games.
pub(crate) const NOTHING: &str = "-";

pub(crate) enum Block {
    Heading(String),
    Sentence(String),
    /// The first row has the headings.
    Table(Vec<Vec<Cell>>),
    /// How many games took each number of turns.
    Histogram(Vec<Length>),
    Curve(super::curve::Curve),
}

pub(crate) enum Cell {
    Words(String),
    Figure(String),
    /// A win rate that is drawn with its interval, and the rate that would be even.
    Bar(Rate, f64),
    /// A figure that is more than noise above or below what is even.
    Notable(String, Lean),
}

#[derive(Clone, Copy)]
pub(crate) enum Lean {
    Up,
    Down,
}

impl Lean {
    pub(crate) fn of(difference: f64) -> Self {
        if difference > 0.0 { Self::Up } else { Self::Down }
    }
}

impl Cell {
    pub(super) fn text(&self) -> String {
        match self {
            Self::Words(text) | Self::Figure(text) => text.clone(),
            Self::Bar(rate, _) => with_interval(*rate),
            Self::Notable(text, _) => format!("* {text}"),
        }
    }
}

pub(crate) fn heading(text: &str) -> Block {
    Block::Heading(text.to_owned())
}

pub(crate) fn table(headings: Vec<Cell>, rows: impl IntoIterator<Item = Vec<Cell>>) -> Block {
    Block::Table(std::iter::once(headings).chain(rows).collect())
}

pub(crate) fn words(text: &str) -> Cell {
    Cell::Words(text.to_owned())
}

pub(crate) fn figure(value: impl ToString) -> Cell {
    Cell::Figure(value.to_string())
}

pub(super) fn percent(rate: Rate) -> String {
    rate.estimate.map_or(NOTHING.to_owned(), |estimate| format!("{:.1}%", 100.0 * estimate.rate))
}

pub(super) fn with_interval(rate: Rate) -> String {
    let interval = rate.estimate.map(|it| format!(" ({:.1} to {:.1})", 100.0 * it.low, 100.0 * it.high));
    percent(rate) + &interval.unwrap_or_default()
}
