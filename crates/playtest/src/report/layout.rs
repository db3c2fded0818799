//! A playtest's report as headings, sentences, tables and charts.

use super::blocks::{Block, Cell, Lean, NOTHING, figure, heading, percent, table, with_interval, words};
use super::estimate::Rate;
use super::{CardReport, DeckReport, Report, SwapReport};
use crate::Mode;
use crate::play::EARLY;

const MARKS: &str = "Ranges are 95% confidence intervals. A * marks a figure that is more than noise away from even: \
                     chance puts one anywhere in at most one report in twenty.";

impl Report {
    pub(super) fn layout(&self) -> Vec<Block> {
        let unit = if self.mode == Mode::Match { "matches" } else { "games" };
        let summary =
            format!("{} of {} {unit} finished. Mode: {}. Seed: {}.", self.finished, self.games, self.mode, self.seed);
        let mut blocks = vec![Block::Sentence(summary), Block::Sentence(self.note.to_owned())];
        blocks.extend([heading("Win rates"), self.win_rates(), Block::Sentence(MARKS.to_owned())]);
        if self.mode == Mode::Match {
            let first_games = "Going first, going later and early cards count only the first game of each match.";
            blocks.push(Block::Sentence(first_games.to_owned()));
        }
        if self.has_match_ups() {
            let reading = "Each row has that deck's win rate in the games where it faced the column's.";
            blocks.extend([heading("Match-ups"), self.match_ups(), Block::Sentence(reading.to_owned())]);
        }
        blocks.extend(self.pace());
        for (number, deck) in (1..).zip(&self.decks) {
            blocks.extend([heading(&format!("Cards of deck {number}, {}", deck.name)), deck.card_table()]);
        }
        blocks.push(Block::Sentence(format!(
            "A card is early when the shuffle puts a copy among the top {EARLY} cards. One that the bot played in under \
             a quarter of the games in which it was drawn is not measured."
        )));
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

    /// A win rate, marked if it is more than noise away from even.
    fn rate(&self, rate: Rate) -> Cell {
        match rate.estimate.filter(|_| self.is_uneven(rate)) {
            Some(estimate) => Cell::Notable(percent(rate), Lean::of(estimate.rate - self.mode.fair_share())),
            None => figure(percent(rate)),
        }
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
                self.rate(deck.going_first),
                self.rate(deck.going_later),
            ]
        };
        let figures = ["Played", "Won", "Win rate", "Going first", "Going later"].map(figure);
        table([words("Deck"), words("Bot")].into_iter().chain(figures).collect(), (1..).zip(&self.decks).map(row))
    }

    fn match_ups(&self) -> Block {
        let row = |(number, deck): (u32, &DeckReport)| {
            let rates = deck.against.iter().map(|&rate| self.rate(rate));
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
        let (games, even) = (self.lengths.iter().map(|it| it.games).sum::<u64>() as f64, self.mode.fair_share());
        let length = format!(
            "A game took {:.1} turns and {:.0} decisions on average, and from {} to {} turns.",
            self.turns as f64 / games,
            self.decisions as f64 / games,
            shortest.turns,
            longest.turns,
        );
        let verdict = match (self.is_uneven(self.first_player), first.rate > even) {
            (false, _) => "that could be noise",
            (true, true) => "going first is an advantage",
            (true, false) => "going first is a handicap",
        };
        let won = with_interval(self.first_player);
        let which = if self.mode == Mode::Match { "first games" } else { "games" };
        let advantage =
            format!("The first player won {won} of {which}, where {:.0}% is even: {verdict}.", 100.0 * even);
        let histogram = Block::Histogram(self.lengths.clone());
        vec![heading("Length and turn order"), Block::Sentence(length), histogram, Block::Sentence(advantage)]
    }
}

impl DeckReport {
    /// The cards that help most when they come early are first.
    fn card_table(&self) -> Block {
        let mut cards: Vec<_> = self.cards.iter().collect();
        cards.sort_by(|a, b| {
            b.measured.cmp(&a.measured).then(b.gap().unwrap_or(0.0).total_cmp(&a.gap().unwrap_or(0.0)))
        });
        let figures = ["Copies", "Drawn", "Played", "Won if early", "Won if not", "Difference"].map(figure);
        table(std::iter::once(words("Card")).chain(figures).collect(), cards.into_iter().map(CardReport::row))
    }
}

impl CardReport {
    fn row(&self) -> Vec<Cell> {
        let games = self.drawn.games + self.not_drawn.games;
        let share = |rate: Rate| figure(percent(crate::playtest::Count { games, wins: rate.games }.into()));
        let [early, not_early] = [self.early, self.not_early].map(|rate| figure(percent(rate)));
        let difference = match self.gap().map(|gap| (format!("{:+.1}", 100.0 * gap), gap)) {
            Some((text, gap)) if self.significant => Cell::Notable(text, Lean::of(gap)),
            Some((text, _)) => figure(text),
            None if self.measured => figure(NOTHING),
            None => figure("not measured"),
        };
        vec![
            words(&self.name),
            figure(self.copies),
            share(self.drawn),
            share(self.played),
            early,
            not_early,
            difference,
        ]
    }
}

impl SwapReport {
    fn layout(&self, mode: Mode) -> Vec<Block> {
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
        let mut blocks = vec![
            heading(&format!("Swap in {}: {}", self.deck, self.changes.join(", "))),
            table(
                vec![words("Version"), figure("Played"), figure("Win rate")],
                [("Old", self.old), ("New", self.new)].map(row),
            ),
            Block::Sentence(verdict),
        ];
        let unused = |name| format!("{name} is not measured: the bot seldom played it, so it counted as a dead card.");
        blocks.extend(self.not_measured.iter().map(unused).map(Block::Sentence));
        blocks
    }
}
