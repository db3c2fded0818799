use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::ProgressBar;
use rift_compiler::set::Set;
use rift_deck::Catalog;
use rift_playtest::{Bot, CardPool, CostReport, Ranking, StudyOptions};
use rift_syntax::printable;

use crate::games::{Dealing, ReportFormat, one_of, with_progress};
use crate::inputs::Inputs;
use crate::{Context, Failure, Outcome, Status, decks};

const BOTS: [Bot; 3] = [Bot::Random, Bot::Greedy, StudyOptions::BOT];

/// Estimate what a card should cost, or list the likeliest outliers of a set
#[derive(Args)]
pub struct Cost {
    /// A unit, spell or gear [default: every one of the set]
    name: Option<String>,
    #[command(flatten)]
    inputs: Inputs,
    /// The most games for each card [default: 1920, or 240 for a whole set]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=1_000_000))]
    games: Option<u64>,
    /// The bot that plays both sides
    #[arg(long, default_value = "expert", value_parser = one_of(BOTS, Bot::word))]
    bot: Bot,
    #[command(flatten)]
    dealing: Dealing,
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,
}

impl Cost {
    pub fn run(mut self, context: &Context) -> Outcome {
        let inputs = &self.inputs;
        if let Some(path) = self.name.take_if(|name| Path::new(name).exists() && !has_card(inputs, name)) {
            self.inputs.paths.insert(0, PathBuf::from(path));
        }
        let set = self.inputs.load(context)?;
        let pool = CardPool::new(&set, &decks::bans(None, &self.inputs.all(), &Catalog::new(&set), context)?);
        match &self.name {
            Some(name) => self.one_card(context, &pool, name),
            None => self.whole_set(context, &pool, &set),
        }
    }

    fn one_card(&self, context: &Context, pool: &CardPool<'_>, name: &str) -> Outcome {
        let games = self.games.unwrap_or(StudyOptions::GAMES);
        let words = "{human_pos} of at most {human_len} games";
        let report = with_progress(games, words, |bar| self.study(pool, name, games, bar))??;
        match self.format {
            ReportFormat::Text => context.print(&report.to_text())?,
            ReportFormat::Json => context.json(&report)?,
            ReportFormat::Html => context.print(&printable(&report.to_html()))?,
        }
        Ok(Status::of(&report.faults))
    }

    fn whole_set(&self, context: &Context, pool: &CardPool<'_>, set: &Set) -> Outcome {
        let (cards, games) = (Ranking::subjects(set), self.games.unwrap_or(StudyOptions::GAMES_IN_A_SET));
        let mut ranking = Ranking::default();
        with_progress(games * cards.len() as u64, "{msg}, {eta} left", |bar| {
            for (nth, &card) in (1..).zip(&cards) {
                bar.set_message(format!("card {nth} of {}", cards.len()));
                ranking.add(card, self.study(pool, &card, games, bar));
                bar.set_position(nth * games);
            }
        })?;
        if ranking.cards.is_empty() {
            let cause = ranking.skipped.first().map_or("the set has no card with a cost", |it| &it.reason);
            return Err(Failure::new(cause));
        }
        match self.format {
            ReportFormat::Text => context.print(&ranking.to_text())?,
            ReportFormat::Json => context.json(&ranking)?,
            ReportFormat::Html => context.print(&printable(&ranking.to_html()))?,
        }
        Ok(Status::of(&ranking.skipped).max(Status::of(ranking.cards.iter().flat_map(|report| &report.faults))))
    }

    fn study(
        &self,
        pool: &CardPool<'_>,
        name: &str,
        most_games: u64,
        bar: &ProgressBar,
    ) -> Result<CostReport, rift_playtest::Error> {
        let mut study = pool.study(name, StudyOptions { most_games, seed: self.dealing.seed, bot: self.bot })?;
        study.finish(self.dealing.threads(), &|games| bar.inc(games))?;
        Ok(study.report())
    }
}

/// A card may have the name of a file or a folder, and is then what is meant.
fn has_card(inputs: &Inputs, name: &str) -> bool {
    rift_disk::load(&inputs.checked(), &inputs.with).is_ok_and(|files| Set::new(&files).card(name).is_some())
}
