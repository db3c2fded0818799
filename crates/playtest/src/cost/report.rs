//! What a study found. Its fields are the JSON of `rift cost`.

use std::collections::BTreeMap;

use rift_ir::Name;
use serde::Serialize;

use super::evidence::{Flaw, Uses};
use super::fit::{Belief, Line, Mean, Range};
use super::pool::Known;
use super::prior::Prior;
use super::trial::{Deal, STEP};
use super::{DEAREST, Study};
use crate::report::curve::Point;
use crate::{Error, Finding};

/// A range with more costs than this is too wide to call any of them fair.
const WIDEST: u32 = 5;

/// How a card's cost compares with what is fair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It costs too much.
    Weak,
    Fair,
    /// It costs too little.
    Strong,
    Unclear,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CostReport {
    pub card: Name,
    /// In Energy.
    pub cost: u32,
    pub(super) power: usize,
    pub fair_energy: Range,
    pub verdict: Verdict,
    pub reason: String,
    pub(super) nearest: Vec<Listed>,
    pub(super) nearest_are_printed: bool,
    pub from_similar_cards: Range,
    pub from_games: Option<Range>,
    pub(super) curve: Vec<Point>,
    pub(super) rivals: Vec<Name>,
    pub(super) usage: Uses,
    pub(super) idle_abilities: Vec<String>,
    pub games: u64,
    pub(super) seed: u64,
    pub(super) bot: &'static str,
    pub faults: Vec<Finding>,
    pub(super) model: Model,
    #[serde(skip)]
    pub(super) verdict_doubt: f64,
}

impl CostReport {
    /// How much Energy its best cost, before it is rounded, is above its own.
    pub fn bargain(&self) -> f64 {
        self.model.median - f64::from(self.cost)
    }
}

/// The numbers behind the ranges.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Model {
    pub prior: Prior,
    pub lines: Vec<Line>,
    /// The best cost before it is rounded.
    pub median: f64,
}

/// A card as a report lists it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Listed {
    pub name: Name,
    pub cost: u32,
    pub power: usize,
    pub might: Option<i32>,
    pub text: String,
}

impl Listed {
    pub(super) fn of(known: &Known<'_>) -> Self {
        let text = known.entry.text();
        let words: Vec<_> = text.text.split_whitespace().chain(text.effect.split_whitespace()).collect();
        Self {
            name: known.card.name,
            cost: known.energy(),
            power: known.power(),
            might: known.card.might,
            text: words.join(" "),
        }
    }
}

impl Study {
    /// Of the games so far.
    pub fn report(&self) -> CostReport {
        self.report_at(self.card.cost)
    }

    /// The report that the card would have if it were printed at this Energy cost.
    pub fn report_at(&self, cost: u32) -> CostReport {
        let evidence = self.evidence();
        let lines = if evidence.flaw.is_none() { &evidence.lines[..] } else { &[] };
        let belief = Belief::new(Some(self.prior), lines);
        let abilities = self.trial.abilities.iter().enumerate().filter(|(nth, _)| evidence.is_idle(*nth));
        let idle_abilities: Vec<_> = abilities.map(|(_, text)| text.clone()).collect();
        let (verdict, reason) = match evidence.flaw {
            Some(flaw) => (Verdict::Unclear, explain(flaw, evidence.usage)),
            None => judge(cost, &belief, &idle_abilities),
        };
        let mut rivals: Vec<_> = evidence.deals.iter().map(|deal| deal.rival).collect();
        rivals.sort();
        rivals.dedup();
        CostReport {
            card: self.card.name,
            cost,
            power: self.card.power,
            fair_energy: belief.range(),
            verdict,
            reason,
            nearest: self.nearest.clone(),
            nearest_are_printed: self.are_peers_printed,
            from_similar_cards: Belief::new(Some(self.prior), &[]).range(),
            from_games: (!lines.is_empty()).then(|| Belief::new(None, lines).range()),
            curve: curve(&evidence.deals),
            rivals,
            usage: evidence.usage,
            idle_abilities,
            games: self.played(),
            seed: self.options.seed,
            bot: self.options.bot.word(),
            faults: self.findings.clone().into_list(),
            model: Model { prior: self.prior, lines: lines.to_vec(), median: belief.bounds()[1] },
            verdict_doubt: belief.doubt_about(cost),
        }
    }
}

fn explain(flaw: Flaw, Uses { drawn, played }: Uses) -> String {
    let cause = match flaw {
        Flaw::Faults => "Too many games did not finish".to_owned(),
        Flaw::TooFewGames => "Too few games were played to tell anything from noise".to_owned(),
        Flaw::CardUnused => {
            format!("The bot did not use the card: it played it in {played} of {drawn} games with it in hand")
        }
        Flaw::RivalsUnused => "The bot did not use the cards that it was compared with".to_owned(),
    };
    format!("{cause}. The range comes from similar cards alone.")
}

fn judge(cost: u32, belief: &Belief, idle_abilities: &[String]) -> (Verdict, String) {
    let ([least, _, most], Range { low, high, .. }) = (belief.bounds().map(f64::round), belief.range());
    let (is_cheap, is_dear) = (f64::from(cost) < least, f64::from(cost) > most.min(DEAREST.into()));
    match idle_abilities.first() {
        _ if is_cheap && least > f64::from(DEAREST) => (Verdict::Strong, "No Energy cost would be enough.".to_owned()),
        _ if is_cheap => (Verdict::Strong, format!("It does as much as cards that cost at least {low}.")),
        Some(text) if is_dear => {
            (Verdict::Unclear, format!("It seems to cost too much, but the bot hardly ever used this: {text}"))
        }
        _ if is_dear && most < 0.0 => (Verdict::Weak, "It does too little even for no Energy.".to_owned()),
        _ if is_dear => (Verdict::Weak, format!("It does no more than cards that cost at most {high}.")),
        _ if high - low >= WIDEST => (
            Verdict::Unclear,
            "The noise is too large: neither the games nor similar cards narrow the range.".to_owned(),
        ),
        _ => (Verdict::Fair, "Its cost is within the range.".to_owned()),
    }
}

fn curve(deals: &[&Deal]) -> Vec<Point> {
    let mut by_cost = BTreeMap::<u32, (Vec<f64>, u64)>::new();
    for deal in deals {
        for ((cost, lead), games) in [deal.cost, deal.cost + STEP].into_iter().zip(deal.leads()).zip(&deal.games) {
            let (leads, wins) = by_cost.entry(cost).or_default();
            leads.push(lead);
            *wins += games.iter().filter(|game| game.lead > 0).count() as u64;
        }
    }
    let point = |(cost, (leads, wins)): (u32, (Vec<f64>, u64))| {
        let Mean { mean, error } = Mean::of(leads.iter().copied(), 3.0);
        Point { cost, games: 2 * leads.len() as u64, wins, lead: mean, error }
    };
    by_cost.into_iter().map(point).collect()
}

/// The reports on the cards of a set, the likeliest outliers first.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Ranking {
    pub cards: Vec<CostReport>,
    pub skipped: Vec<Skipped>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Skipped {
    pub card: Name,
    pub reason: String,
}

impl Ranking {
    /// The cards of the checked files that have a cost, whether or not they compile.
    pub fn subjects(set: &rift_compiler::set::Set) -> Vec<Name> {
        set.checked().filter(|entry| entry.header().cost.is_some()).map(|entry| entry.name()).collect()
    }

    pub fn add(&mut self, card: Name, report: Result<CostReport, Error>) {
        let order = |it: &CostReport| (!matches!(it.verdict, Verdict::Strong | Verdict::Weak), it.verdict_doubt);
        match report {
            Ok(report) => self.cards.insert(self.cards.partition_point(|it| order(it) <= order(&report)), report),
            Err(error) => self.skipped.push(Skipped { card, reason: error.to_string() }),
        }
    }
}
