//! What a card should cost.
//!
//! The costs of similar cards give a first guess, and games against those cards correct it. Nothing but the verdict
//! reads the card's own Energy cost: it has the same decks, games and range whatever it is printed at.

mod decks;
mod evidence;
mod features;
mod fit;
mod layout;
mod pool;
mod prior;
mod report;
mod synergy;
#[cfg(test)]
mod tests;
mod trial;

use std::num::NonZeroUsize;

use evidence::Evidence;
use fastrand::Rng;
use fit::Belief;
pub use pool::CardPool;
use prior::Prior;
use report::Listed;
pub use report::{CostReport, Ranking, Verdict};
use trial::{Deal, GAMES_IN_A_DEAL, STEP, Trial};

use crate::fault::Findings;
use crate::run::{Merge, subseed};
use crate::{Bot, Error, Fault, Run};

/// The most Energy that a whole Rune Deck gives.
const DEAREST: u32 = 12;
const FEWEST_PEERS: usize = 5;
/// How many similar cards a report lists.
const NEAREST: usize = 6;
const DECKS: u64 = 15;
/// The games are looked at only after each round of this many deals, so that steps and threads change nothing.
const ROUND: u64 = 60;
/// How far under the best guess the lower cost of each deal is, in turn.
const UNDER: [u32; 4] = [1, 2, 1, 0];
/// How far the guess may move from one round to the next, so that the games leave no costs out.
const STRIDE: u32 = 3;
/// The answer is clear when endless games would narrow the range by less Energy than this.
const CLEAR: f64 = 0.15;

/// How a card is studied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StudyOptions {
    /// The study ends sooner if the answer is clear.
    pub most_games: u64,
    pub seed: u64,
    pub bot: Bot,
}

impl StudyOptions {
    /// The most games for one card, and for each card of a whole set.
    pub const GAMES: u64 = 1920;
    pub const GAMES_IN_A_SET: u64 = 240;
    /// The expert that is quick enough for so many games.
    pub const BOT: Bot = Bot::QUICK_EXPERT;
}

/// The search for one card's fair cost.
#[derive(Debug)]
pub struct Study {
    card: Listed,
    options: StudyOptions,
    prior: Prior,
    nearest: Vec<Listed>,
    are_peers_printed: bool,
    trial: Trial,
    /// Those that had no fault.
    deals: Vec<Deal>,
    dealt: u64,
    findings: Findings,
    /// The costs that rounds are played around, each once, with this round's last.
    guesses: Vec<u32>,
    is_clear: bool,
}

impl CardPool<'_> {
    /// A legal deck that suits a card of any type: the first that a study with this seed plays, if there can be one.
    pub fn deck_around(&self, name: &str, seed: u64) -> Result<rift_deck::Deck, Error> {
        let subject = self.find(name)?;
        let build = |peers| self.build(subject, peers, &mut deck_rng(seed, 0));
        let peers = self.peers(subject).cards;
        Ok(build(Some(&peers)).or_else(|_| build(None))?.deck)
    }

    pub fn study(&self, name: &str, options: StudyOptions) -> Result<Study, Error> {
        let subject = self.find(name)?;
        let kind = subject.kind().ok_or(Error::NoCost(subject.card.name))?;
        let peers = self.peers(subject);
        if peers.cards.len() < FEWEST_PEERS {
            let kind = kind.word().to_lowercase();
            return Err(Error::NothingToCompare { card: subject.card.name, kind, least: FEWEST_PEERS });
        }
        let decks = (0..DECKS).map(|nth| self.build(subject, Some(&peers.cards), &mut deck_rng(options.seed, nth)));
        let prior = Prior::of(subject, &peers.cards);
        Ok(Study {
            card: Listed::of(subject),
            options,
            prior,
            nearest: peers.cards.iter().take(NEAREST).map(|peer| Listed::of(peer)).collect(),
            are_peers_printed: peers.are_printed,
            trial: Trial::new(self, subject, &decks.collect::<Result<Vec<_>, _>>()?)?,
            deals: Vec::new(),
            dealt: 0,
            findings: Findings::default(),
            guesses: vec![playable(Belief::new(Some(prior), &[]).range().best)],
            is_clear: false,
        })
    }
}

/// The nearest cost that has one on each side of it.
fn playable(cost: u32) -> u32 {
    cost.clamp(1, DEAREST - 1)
}

fn deck_rng(seed: u64, nth: u64) -> Rng {
    Rng::with_seed(subseed(!seed, nth))
}

impl Study {
    pub fn is_done(&self) -> bool {
        self.is_clear || self.played() >= self.options.most_games
    }

    /// How many games it has played.
    pub fn played(&self) -> u64 {
        self.dealt * GAMES_IN_A_DEAL
    }

    /// Plays about this many more games, or to the end of a round, and tells `progress` of each few.
    pub fn play(
        &mut self,
        games: u64,
        threads: Option<NonZeroUsize>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<(), Error> {
        if self.is_done() {
            return Ok(());
        }
        let StudyOptions { most_games, seed, bot } = self.options;
        let deals = games.min(most_games - self.played()).div_ceil(GAMES_IN_A_DEAL).min(ROUND - self.dealt % ROUND);
        let guess = self.guesses[self.guesses.len() - 1];
        let play = |played: &mut Results, index: u64| {
            let nth = self.dealt + index;
            let cost = guess.saturating_sub(UNDER[(nth % UNDER.len() as u64) as usize]).min(DEAREST - STEP);
            played.0.push((nth, self.trial.play(nth, cost, bot, subseed(seed, nth))));
            progress(GAMES_IN_A_DEAL);
        };
        let Results(mut played) = Run { games: deals, seed, threads }.each_game(Results::default, play)?;
        played.sort_by_key(|(nth, _)| *nth);
        for (nth, deal) in played {
            match deal {
                Ok(deal) => self.deals.push(deal),
                Err(fault) => self.findings.note(fault, seed, nth * GAMES_IN_A_DEAL),
            }
        }
        self.dealt += deals;
        if deals > 0 && self.dealt.is_multiple_of(ROUND) {
            self.take_stock();
        }
        Ok(())
    }

    /// Plays until it is done.
    pub fn finish(&mut self, threads: Option<NonZeroUsize>, progress: &(dyn Fn(u64) + Sync)) -> Result<(), Error> {
        while !self.is_done() {
            self.play(u64::MAX, threads, progress)?;
        }
        Ok(())
    }

    fn evidence(&self) -> Evidence<'_> {
        Evidence::new(&self.deals, self.dealt, &self.guesses)
    }

    fn take_stock(&mut self) {
        let Evidence { lines, flaw, .. } = self.evidence();
        let without_noise: Vec<_> = lines.iter().map(|line| line.without_noise()).collect();
        let [now, at_best] = [lines, without_noise].map(|lines| Belief::new(Some(self.prior), &lines));
        let width = |belief: &Belief| belief.bounds()[2] - belief.bounds()[0];
        let best = playable(now.range().best);
        let nearest = self.guesses.iter().copied().min_by_key(|guess| guess.abs_diff(best)).unwrap_or(best);
        let is_settled = (width(&now) - width(&at_best)).abs() < CLEAR && nearest.abs_diff(best) <= 1;
        self.is_clear = self.dealt >= 2 * ROUND && (is_settled || flaw.is_some());
        if !self.is_done() {
            let next = best.clamp(nearest.saturating_sub(STRIDE), nearest + STRIDE);
            self.guesses.retain(|guess| *guess != next);
            self.guesses.push(next);
        }
    }
}

#[derive(Default)]
struct Results(Vec<(u64, Result<Deal, Fault>)>);

impl Merge for Results {
    fn merge(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}
