//! What a playtest measured. Its fields are the JSON; `layout` arranges them once for the terminal and for HTML.

mod estimate;
mod html;
mod layout;
mod text;

use std::collections::BTreeMap;

use estimate::{Estimate, Rate};
use rift_engine::CardId;
use rift_ir::{Ability, Name};
use serde::Serialize;

use crate::playtest::{DeckTotals, Totals};
use crate::series::{Kit, Part, cards_of};
use crate::{Finding, Mode, Playtest, Run};

const CAVEAT: &str = "These figures measure bots, not people. A bot misses plans that take several turns, so use them \
                      to find what to try at a table, and not in place of it.";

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
    /// Of single games.
    first_player: Rate,
    lengths: Vec<Length>,
    decks: Vec<DeckReport>,
    abilities_never_fired: Vec<Unfired>,
    swap: Option<SwapReport>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Length {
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
}

impl Report {
    pub(crate) fn new(playtest: &Playtest<'_>, run: Run, totals: Totals) -> Self {
        let decks = playtest.entrants.iter().zip(&playtest.kits).zip(&totals.decks);
        let decks = decks.map(|((entrant, kit), deck)| DeckReport {
            name: entrant.name.clone(),
            bot: entrant.bot.word(),
            overall: deck.results.into(),
            going_first: deck.going_first.into(),
            going_later: (deck.single_games - deck.going_first).into(),
            against: deck.against.iter().map(|&count| count.into()).collect(),
            cards: card_reports(playtest, kit, deck),
        });
        let swap = playtest.variant.as_ref().map(|variant| {
            let difference = Estimate::of_change(totals.swap);
            SwapReport {
                deck: playtest.entrants[variant.entrant].name.clone(),
                changes: variant.changes.clone(),
                old: totals.swap.old.into(),
                new: totals.swap.new.into(),
                difference,
                significant: difference.is_some_and(|difference| difference.differs_from(0.0)),
            }
        });
        Self {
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
            abilities_never_fired: unfired(playtest, &totals),
            swap,
            faults: totals.findings.into_list(),
        }
    }

    /// Tables for a terminal.
    pub fn to_text(&self) -> String {
        text::render(&self.layout())
    }

    /// One page with charts, which loads nothing and runs no script.
    pub fn to_html(&self) -> String {
        html::render(&self.layout())
    }
}

/// The cards that a deck can have in a game of this mode.
fn in_play(mode: Mode, kit: &Kit) -> impl Iterator<Item = CardId> {
    cards_of(&kit.deck).chain(kit.sideboard.iter().copied().filter(move |_| mode == Mode::Match))
}

fn card_reports(playtest: &Playtest<'_>, kit: &Kit, deck: &DeckTotals) -> Vec<CardReport> {
    let mut copies = BTreeMap::<_, usize>::new();
    in_play(playtest.mode, kit).for_each(|card| *copies.entry(card).or_default() += 1);
    let report = |(id, copies): (CardId, usize)| {
        let (card, counts) = (playtest.library.index().card(id), deck.cards[id.index()]);
        (Part::of(&card.types) == Part::Main).then(|| CardReport {
            name: card.name,
            copies,
            drawn: counts.drawn.into(),
            not_drawn: (deck.single_games - counts.drawn).into(),
            played: counts.played.into(),
        })
    };
    copies.into_iter().filter_map(report).collect()
}

fn unfired(playtest: &Playtest<'_>, totals: &Totals) -> Vec<Unfired> {
    let mut ids: Vec<_> = playtest.kits.iter().flat_map(|kit| in_play(playtest.mode, kit)).collect();
    ids.sort_unstable();
    ids.dedup();
    let mut found = Vec::new();
    for card in ids.into_iter().map(|id| playtest.library.index().card(id)) {
        let Some((entry, notes)) = playtest.set.card(&card.name).and_then(|it| Some((it, it.notes()?))) else {
            continue;
        };
        let fields = [
            (&card.abilities, &notes.abilities, entry.text().text),
            (&card.effect, &notes.effect, entry.text().effect),
        ];
        for (abilities, spans, text) in fields {
            for (_, span) in abilities.iter().zip(spans).filter(|(it, _)| can_fire(it) && !totals.has_fired(it)) {
                let words: Vec<_> = text.get(span.clone()).unwrap_or(text).split_whitespace().collect();
                found.push(Unfired { card: card.name, text: words.join(" ") });
            }
        }
    }
    found.dedup();
    found
}

/// A passive is always on, and so never fires.
fn can_fire(ability: &Ability) -> bool {
    match ability {
        Ability::Passive { .. } => false,
        Ability::Keyword { expansion, .. } => expansion.iter().any(can_fire),
        Ability::While { abilities, otherwise, .. } => abilities.iter().chain(otherwise).any(can_fire),
        Ability::Instructions { .. }
        | Ability::Triggered { .. }
        | Ability::Activated { .. }
        | Ability::Replacement { .. } => true,
    }
}
