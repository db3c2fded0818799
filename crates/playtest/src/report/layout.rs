//! A report as headings, sentences, tables and charts.

use super::estimate::{Estimate, Rate};
use super::{CardReport, DeckReport, Length, Report, SwapReport};
use crate::Mode;

pub(super) enum Block {
    Heading(String),
    Sentence(String),
    /// The first row has the headings.
    Table(Vec<Vec<Cell>>),
    /// How many games took each number of turns.
    Histogram(Vec<Length>),
}

pub(super) enum Cell {
    Words(String),
    Figure(String),
    /// A win rate that is drawn with its interval, and the rate that would be even.
    Bar(Rate, f64),
    /// A figure that is more than noise above or below what is even.
    Notable(String, Lean),
}

#[derive(Clone, Copy)]
pub(super) enum Lean {
    Up,
    Down,
}

impl Cell {
    pub(super) fn text(&self) -> String {
        match self {
            Self::Words(text) | Self::Figure(text) => text.clone(),
            Self::Bar(rate, _) => with_interval(*rate),
            Self::Notable(text, _) => format!("* {text}"),
        }
    }

    /// A win rate, marked if it is more than noise away from `even`.
    fn rate(rate: Rate, even: f64) -> Self {
        match rate.estimate.filter(|estimate| estimate.differs_from(even)) {
            Some(estimate) => Self::Notable(percent(rate), if estimate.rate > even { Lean::Up } else { Lean::Down }),
            None => Self::Figure(percent(rate)),
        }
    }
}

impl Report {
    pub(super) fn layout(&self) -> Vec<Block> {
        let unit = if self.mode == Mode::Match { "matches" } else { "games" };
        let summary =
            format!("{} of {} {unit} finished. Mode: {}. Seed: {}.", self.finished, self.games, self.mode, self.seed);
        let legend = "Ranges are 95% confidence intervals. A * marks a figure that is more than noise away from even.";
        let mut blocks = vec![Block::Sentence(summary), Block::Sentence(self.note.to_owned())];
        blocks.extend([heading("Win rates"), self.win_rates(), Block::Sentence(legend.to_owned())]);
        if self.decks.len() > 2 {
            let reading = "Each row has that deck's win rate in the games where it faced the column's.";
            blocks.extend([heading("Match-ups"), self.match_ups(), Block::Sentence(reading.to_owned())]);
        }
        blocks.extend(self.pace());
        for (number, deck) in (1..).zip(&self.decks) {
            blocks.extend([heading(&format!("Cards of deck {number}, {}", deck.name)), deck.card_table()]);
        }
        blocks.push(heading("Abilities that never fired"));
        let unfired = self.abilities_never_fired.iter().map(|it| vec![words(&it.card), words(&it.text)]);
        blocks.push(if self.abilities_never_fired.is_empty() {
            Block::Sentence("None: every spell, trigger, activated ability and replacement was used.".to_owned())
        } else {
            table(vec![words("Card"), words("Ability")], unfired)
        });
        blocks.extend(self.swap.iter().flat_map(|swap| swap.layout(self.mode)));
        blocks.extend((!self.faults.is_empty()).then(|| heading("Games that did not finish")));
        blocks.extend(self.faults.iter().map(|finding| Block::Sentence(finding.to_string())));
        blocks
    }

    fn win_rates(&self) -> Block {
        let even = self.mode.fair_share();
        let row = |(number, deck): (u32, &DeckReport)| {
            vec![
                words(&format!("{number}. {}", deck.name)),
                words(deck.bot),
                figure(deck.overall.games),
                figure(deck.overall.wins),
                Cell::Bar(deck.overall, even),
                Cell::rate(deck.going_first, even),
                Cell::rate(deck.going_later, even),
            ]
        };
        let figures = ["Played", "Won", "Win rate", "Going first", "Going later"].map(figure);
        table([words("Deck"), words("Bot")].into_iter().chain(figures).collect(), (1..).zip(&self.decks).map(row))
    }

    fn match_ups(&self) -> Block {
        let row = |(number, deck): (u32, &DeckReport)| {
            let rates = deck.against.iter().map(|&rate| Cell::rate(rate, self.mode.fair_share()));
            std::iter::once(words(&format!("{number}. {}", deck.name))).chain(rates).collect()
        };
        let headings = std::iter::once(words("Deck")).chain((1..=self.decks.len()).map(figure));
        table(headings.collect(), (1..).zip(&self.decks).map(row))
    }

    /// The length of games, and the first player's advantage.
    fn pace(&self) -> Vec<Block> {
        let (Some(first), Some(shortest), Some(longest)) =
            (self.first_player.estimate, self.lengths.first(), self.lengths.last())
        else {
            return Vec::new();
        };
        let (games, even) = (self.first_player.games as f64, self.mode.fair_share());
        let length = format!(
            "A game took {:.1} turns and {:.0} decisions on average, and from {} to {} turns.",
            self.turns as f64 / games,
            self.decisions as f64 / games,
            shortest.turns,
            longest.turns,
        );
        let verdict = match (first.differs_from(even), first.rate > even) {
            (false, _) => "that could be noise",
            (true, true) => "going first is an advantage",
            (true, false) => "going first is a handicap",
        };
        let won = with_interval(self.first_player);
        let advantage = format!("The first player won {won} of games, where {:.0}% is even: {verdict}.", 100.0 * even);
        let histogram = Block::Histogram(self.lengths.clone());
        vec![heading("Length and turn order"), Block::Sentence(length), histogram, Block::Sentence(advantage)]
    }
}

impl DeckReport {
    /// The cards whose drawing goes with winning come first.
    fn card_table(&self) -> Block {
        let mut cards: Vec<_> =
            self.cards.iter().map(|card| (Estimate::of_gap(card.drawn, card.not_drawn), card)).collect();
        cards.sort_by(|(a, _), (b, _)| b.map_or(0.0, |it| it.rate).total_cmp(&a.map_or(0.0, |it| it.rate)));
        let row = |(gap, card): (Option<Estimate>, &CardReport)| {
            let games = card.drawn.games + card.not_drawn.games;
            let share = |rate: Rate| figure(percent(crate::playtest::Count { games, wins: rate.games }.into()));
            let wins = [card.drawn, card.not_drawn].map(|rate| figure(percent(rate)));
            let first = [words(&card.name), figure(card.copies), share(card.drawn), share(card.played)];
            first.into_iter().chain(wins).chain([gap.map_or_else(|| figure(NOTHING), difference)]).collect()
        };
        let figures = ["Copies", "Drawn", "Played", "Won if drawn", "Won if not", "Difference"].map(figure);
        table(std::iter::once(words("Card")).chain(figures).collect(), cards.into_iter().map(row))
    }
}

impl SwapReport {
    fn layout(&self, mode: Mode) -> [Block; 3] {
        let row = |(version, rate): (&str, Rate)| {
            vec![words(version), figure(rate.games), Cell::Bar(rate, mode.fair_share())]
        };
        let verdict = self.difference.map_or("No game finished with both versions.".to_owned(), |it| {
            let judgement = match (self.significant, it.rate > 0.0) {
                (false, _) => "That could be noise: no difference was found",
                (true, true) => "That is more than noise: the new version is stronger",
                (true, false) => "That is more than noise: the new version is weaker",
            };
            let [rate, low, high] = [it.rate, it.low, it.high].map(|share| 100.0 * share);
            format!(
                "On the same seeds the win rate changed by {rate:+.1} points ({low:+.1} to {high:+.1}). {judgement}."
            )
        });
        [
            heading(&format!("Swap in {}: {}", self.deck, self.changes.join(", "))),
            table(
                vec![words("Version"), figure("Played"), figure("Win rate")],
                [("Old", self.old), ("New", self.new)].map(row),
            ),
            Block::Sentence(verdict),
        ]
    }
}

/// Stands for a rate of no games.
const NOTHING: &str = "-";

fn heading(text: &str) -> Block {
    Block::Heading(text.to_owned())
}

fn table(headings: Vec<Cell>, rows: impl IntoIterator<Item = Vec<Cell>>) -> Block {
    Block::Table(std::iter::once(headings).chain(rows).collect())
}

fn words(text: &str) -> Cell {
    Cell::Words(text.to_owned())
}

fn figure(value: impl ToString) -> Cell {
    Cell::Figure(value.to_string())
}

fn difference(gap: Estimate) -> Cell {
    let text = format!("{:+.1}", 100.0 * gap.rate);
    if gap.differs_from(0.0) {
        Cell::Notable(text, if gap.rate > 0.0 { Lean::Up } else { Lean::Down })
    } else {
        figure(text)
    }
}

fn percent(rate: Rate) -> String {
    rate.estimate.map_or(NOTHING.to_owned(), |estimate| format!("{:.1}%", 100.0 * estimate.rate))
}

fn with_interval(rate: Rate) -> String {
    let interval = rate.estimate.map(|it| format!(" ({:.1} to {:.1})", 100.0 * it.low, 100.0 * it.high));
    percent(rate) + &interval.unwrap_or_default()
}
