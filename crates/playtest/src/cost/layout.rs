//! The reports of `rift cost` as headings, sentences, tables and charts.

use super::fit::{self, Range};
use super::report::Listed;
use super::{CostReport, Ranking, Verdict};
use crate::report::blocks::{Block, figure, heading, table, words};
use crate::report::curve::Curve;
use crate::report::{Markup, html, text};

const CAVEAT: &str =
    "The games measure a bot in duels, not people. It can miss a combination or a plan of several turns.";
/// A longer text is cut in a table.
const MOST_CHARACTERS: usize = 70;

impl CostReport {
    /// Sentences and tables for a terminal.
    pub fn to_text(&self) -> String {
        text::render(&self.layout())
    }

    /// One page with a chart, which loads nothing and runs no script.
    pub fn to_html(&self) -> String {
        html::page(&format!("The cost of {}", self.card), &self.layout())
    }

    /// What [`Self::to_html`] has under its verdict, for another page to show.
    pub fn grounds_as_markup(&self) -> Vec<Markup> {
        html::markup(&self.grounds())
    }

    fn layout(&self) -> Vec<Block> {
        let Self { card, cost, verdict, reason, fair_energy, .. } = self;
        let answer = format!("{card}, at {cost} Energy: {}. {reason}", verdict.word());
        let range = format!("Fair Energy cost: {}.", fair_energy.with_best());
        [answer, range].map(Block::Sentence).into_iter().chain(self.grounds()).collect()
    }

    fn grounds(&self) -> Vec<Block> {
        let peers = if self.nearest_are_printed { "printed cards" } else { "cards of this set" };
        let mut sources =
            format!("The costs of similar {peers} alone suggest {}.", self.from_similar_cards.with_best());
        if let Some(range) = self.from_games {
            sources += &format!(" The games alone suggest {}. The fair cost weighs both.", range.with_best());
        }
        let mut blocks = vec![Block::Sentence(sources)];
        if !self.nearest_are_printed {
            let relative = "The printed cards are not loaded, so \"fair\" means in line with the rest of this set.";
            blocks.push(Block::Sentence(relative.to_owned()));
        }
        if !self.curve.is_empty() {
            let Range { low, high, .. } = self.fair_energy;
            let line = fit::nearest(&self.model.lines, self.model.median).map(|nth| self.model.lines[nth]);
            let trend = line.map(|it| [-1.5, 1.5].map(|step| (it.at + step, it.lead.mean - it.slope.mean * step)));
            let method = format!(
                "The {} bot played {} games (seed {}) in decks built around the card, against the same decks with a \
                 similar card in its place ({} in all). The lead is in points at the end, with its 95% interval.",
                self.bot,
                self.games,
                self.seed,
                self.rivals.len(),
            );
            let curve = Curve { points: self.curve.clone(), fair: low..=high, own: self.cost, trend };
            blocks.extend([heading("Games at each cost"), Block::Curve(curve), Block::Sentence(method)]);
            blocks.push(Block::Sentence(CAVEAT.to_owned()));
        }
        let idle = |text| Block::Sentence(format!("Not measured, as the bot hardly ever used it: {text}"));
        blocks.extend(self.idle_abilities.iter().map(idle));
        let has_might = self.nearest.iter().any(|it| it.might.is_some());
        let row = |it: &Listed| {
            let figures = [figure(it.cost), figure(it.power)].into_iter().chain(it.might.map(figure));
            std::iter::once(words(&it.name)).chain(figures).chain([words(&shortened(&it.text))]).collect()
        };
        let figures = ["Energy", "Power"].into_iter().chain(has_might.then_some("Might")).map(figure);
        let headings = std::iter::once(words("Card")).chain(figures).chain([words("Text")]).collect();
        blocks.extend([heading(&format!("The most similar {peers}")), table(headings, self.nearest.iter().map(row))]);
        blocks.extend((!self.faults.is_empty()).then(|| heading("Games that did not finish")));
        blocks.extend(self.faults.iter().map(|finding| Block::Sentence(finding.to_string())));
        blocks
    }
}

impl Ranking {
    /// A table for a terminal.
    pub fn to_text(&self) -> String {
        text::render(&self.layout())
    }

    /// One page, which loads nothing and runs no script.
    pub fn to_html(&self) -> String {
        html::page("The costs of a set", &self.layout())
    }

    fn layout(&self) -> Vec<Block> {
        let row = |it: &CostReport| {
            let (range, why) = (it.fair_energy, if it.verdict == Verdict::Unclear { it.reason.as_str() } else { "" });
            let figures = [figure(it.cost), figure(range.ends()), figure(range.best)];
            std::iter::once(words(&it.card)).chain(figures).chain([words(it.verdict.word()), words(why)]).collect()
        };
        let headings =
            vec![words("Card"), figure("Energy"), figure("Fair"), figure("Best"), words("Verdict"), words("")];
        let advice = "The likeliest outliers are first. Each range weighs the costs of similar cards and a few games, and \
                      some fair cards fall outside theirs by chance. Ask about one card for a closer look.";
        let mut blocks = vec![table(headings, self.cards.iter().map(row))];
        blocks.extend([advice, CAVEAT].map(|text| Block::Sentence(text.to_owned())));
        if self.cards.iter().any(|it| !it.nearest_are_printed) {
            blocks.push(Block::Sentence(
                "The printed cards are not loaded, so the set is compared with itself.".to_owned(),
            ));
        }
        let faults = self.cards.iter().flat_map(|it| it.faults.iter().map(|fault| format!("{}: {fault}", it.card)));
        let problems: Vec<_> = self.skipped.iter().map(|it| format!("{}.", it.reason)).chain(faults).collect();
        blocks.extend((!problems.is_empty()).then(|| heading("What could not be played")));
        blocks.extend(problems.into_iter().map(Block::Sentence));
        blocks
    }
}

impl Verdict {
    pub fn word(self) -> &'static str {
        ["weak", "fair", "strong", "unclear"][self as usize]
    }
}

impl Range {
    fn ends(self) -> String {
        if self.low == self.high { self.low.to_string() } else { format!("{} to {}", self.low, self.high) }
    }

    fn with_best(self) -> String {
        if self.low == self.high { self.ends() } else { format!("{}, most likely {}", self.ends(), self.best) }
    }
}

fn shortened(text: &str) -> String {
    text.char_indices().nth(MOST_CHARACTERS).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
