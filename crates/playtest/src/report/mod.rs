//! What a playtest measured. Its fields are the JSON; `layout` arranges them once for the terminal and for HTML.

pub(crate) mod blocks;
mod chance;
pub(crate) mod curve;
#[cfg(test)]
mod error_rates;
mod estimate;
pub(crate) mod html;
mod layout;
mod markup;
pub(crate) mod text;

use std::collections::BTreeMap;

use estimate::{Estimate, Rate};
pub use markup::Markup;
use rift_engine::CardId;
use rift_ir::Name;
use serde::Serialize;

use crate::playtest::{CardTotals, DeckTotals, Totals, Variant};
use crate::series::{Kit, Part};
use crate::{Finding, Mode, Playtest, Run};

const CAVEAT: &str = "These figures measure bots, not people. A bot misses plans that take several turns, so use them \
                      to find what to try at a table, and not in place of it.";
/// How often a report may have any mark that is due to chance alone.
const FALSE_ALARMS: f64 = 0.05;

/// The result of a playtest. It serializes as the JSON of `rift playtest`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// A match counts as one.
    pub games: u64,
    /// The games that had no fault.
    pub finished: u64,
    /// In all finished games.
    pub turns: u64,
    /// Those with two or more options, in all finished games.
    pub decisions: u64,
    /// For each deck.
    pub wins: Vec<u64>,
    /// The most frequent first.
    pub faults: Vec<Finding>,
    mode: Mode,
    seed: u64,
    note: &'static str,
    /// Of first games.
    first_player: Rate,
    lengths: Vec<Length>,
    decks: Vec<DeckReport>,
    abilities_never_fired: Vec<Unfired>,
    swap: Option<SwapReport>,
    /// A figure is marked if chance would give it less often than this.
    #[serde(skip)]
    threshold: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Length {
    turns: u32,
    games: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct DeckReport {
    name: String,
    bot: &'static str,
    overall: Rate,
    going_first: Rate,
    going_later: Rate,
    /// For each deck.
    against: Vec<Rate>,
    cards: Vec<CardReport>,
}

/// The rates are of single games.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct CardReport {
    name: Name,
    copies: usize,
    drawn: Rate,
    not_drawn: Rate,
    played: Rate,
    /// The first games in which it was among the early cards of the shuffled deck.
    early: Rate,
    not_early: Rate,
    /// Whether the bot played it often enough for these to say anything of it.
    measured: bool,
    /// Whether the gap between `early` and `not_early` is more than noise.
    significant: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Unfired {
    card: Name,
    text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct SwapReport {
    deck: String,
    changes: Vec<String>,
    old: Rate,
    new: Rate,
    difference: Option<Estimate>,
    /// Whether the difference is more than noise.
    significant: bool,
    /// The cards that went out or came in, and that the bot seldom played.
    not_measured: Vec<Name>,
}

impl Report {
    pub(crate) fn new(playtest: &Playtest, run: Run, totals: &Totals) -> Self {
        let decks = playtest.entrants.iter().zip(&playtest.kits).zip(&totals.decks);
        let decks = decks.map(|((entrant, kit), deck)| DeckReport {
            name: entrant.name.clone(),
            bot: entrant.bot.word(),
            overall: deck.results.into(),
            going_first: deck.going_first.into(),
            going_later: deck.going_later.into(),
            against: deck.against.iter().map(|&count| count.into()).collect(),
            cards: card_reports(playtest, kit, deck),
        });
        let mut report = Self {
            games: run.games,
            finished: totals.finished,
            turns: totals.turns,
            decisions: totals.decisions,
            wins: totals.decks.iter().map(|deck| deck.results.wins).collect(),
            mode: playtest.mode,
            seed: run.seed,
            note: CAVEAT,
            first_player: totals.first_player.into(),
            lengths: totals.lengths.iter().map(|(&turns, &games)| Length { turns, games }).collect(),
            decks: decks.collect(),
            abilities_never_fired: unfired(playtest, totals),
            swap: playtest.variant.as_ref().map(|variant| swap_report(playtest, variant, totals)),
            faults: totals.findings.clone().into_list(),
            threshold: 0.0,
        };
        report.mark(totals);
        report
    }

    /// Shares the allowance for false alarms among all the figures that could be marked (Bonferroni). A swap is the
    /// question that was asked, so it has half.
    fn mark(&mut self, totals: &Totals) {
        let mut allowance = FALSE_ALARMS;
        if let Some(swap) = &mut self.swap {
            allowance /= 2.0;
            swap.significant = chance::of_change(totals.swap) < allowance;
        }
        let match_ups = if self.has_match_ups() { self.decks.len() - 1 } else { 0 };
        let compared = |deck: &DeckReport| deck.cards.iter().filter(|card| card.gap().is_some()).count();
        let figures = 1 + self.decks.iter().map(|deck| 2 + match_ups + compared(deck)).sum::<usize>();
        self.threshold = allowance / figures as f64;
        for card in self.decks.iter_mut().flat_map(|deck| &mut deck.cards).filter(|card| card.gap().is_some()) {
            card.significant = chance::of_gap(card.early.count(), card.not_early.count()) < self.threshold;
        }
    }

    fn has_match_ups(&self) -> bool {
        self.decks.len() > 2
    }

    /// Whether a win rate is more than noise away from even.
    fn is_uneven(&self, rate: Rate) -> bool {
        chance::of_rate(rate.count(), self.mode.fair_share()) < self.threshold
    }

    /// Tables for a terminal.
    pub fn to_text(&self) -> String {
        text::render(&self.layout())
    }

    /// One page with charts, which loads nothing and runs no script.
    pub fn to_html(&self) -> String {
        html::page("Playtest report", &self.layout())
    }

    /// What [`Self::to_html`] has under its title, for another page to show.
    pub fn to_markup(&self) -> Vec<Markup> {
        html::markup(&self.layout())
    }
}

impl CardReport {
    /// How much more often the deck won when the card came early, if that says anything.
    fn gap(&self) -> Option<f64> {
        let (early, not_early) = self.early.estimate.zip(self.not_early.estimate).filter(|_| self.measured)?;
        Some(early.rate - not_early.rate)
    }
}

/// The copies of each card of the Main Deck, the Chosen Champion included.
fn main_cards(playtest: &Playtest, kit: &Kit) -> BTreeMap<CardId, usize> {
    let mut copies = BTreeMap::new();
    let is_main = |&id: &CardId| Part::of(&playtest.library.index().card(id).types) == Part::Main;
    kit.in_play(playtest.mode).filter(is_main).for_each(|card| *copies.entry(card).or_default() += 1);
    copies
}

fn card_reports(playtest: &Playtest, kit: &Kit, deck: &DeckTotals) -> Vec<CardReport> {
    let mut first_games = deck.going_first;
    first_games += deck.going_later;
    let report = |(id, copies): (CardId, usize)| {
        let counts: CardTotals = deck.cards[id.index()];
        CardReport {
            name: playtest.library.index().card(id).name,
            copies,
            drawn: counts.drawn.into(),
            not_drawn: (deck.single_games - counts.drawn).into(),
            played: counts.played.into(),
            early: counts.early.into(),
            not_early: (first_games - counts.early).into(),
            measured: counts.is_measured(),
            significant: false,
        }
    };
    main_cards(playtest, kit).into_iter().map(report).collect()
}

fn swap_report(playtest: &Playtest, variant: &Variant, totals: &Totals) -> SwapReport {
    let [old, new] = [&playtest.kits[variant.entrant], &variant.kit].map(|kit| main_cards(playtest, kit));
    let mut not_measured = Vec::new();
    for (cards, others, deck) in [(&old, &new, &totals.decks[variant.entrant]), (&new, &old, &totals.variant)] {
        let changed = cards.iter().filter(|(id, copies)| others.get(id).is_none_or(|other| other < copies));
        let unused = changed.filter(|(id, _)| !deck.cards[id.index()].is_measured());
        not_measured.extend(unused.map(|(&id, _)| playtest.library.index().card(id).name));
    }
    SwapReport {
        deck: playtest.entrants[variant.entrant].name.clone(),
        changes: variant.changes.clone(),
        old: totals.swap.old.into(),
        new: totals.swap.new.into(),
        difference: Estimate::of_change(totals.swap),
        significant: false,
        not_measured,
    }
}

fn unfired(playtest: &Playtest, totals: &Totals) -> Vec<Unfired> {
    let idle = playtest.abilities.iter().filter(|(_, id, _)| !totals.fired.contains(id));
    let mut found: Vec<_> = idle.map(|(card, _, text)| Unfired { card: *card, text: text.clone() }).collect();
    found.dedup();
    found
}
