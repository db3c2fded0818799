//! `rift cost` of the card that is being written, in steps.

use std::num::NonZeroUsize;

use rift_playtest::{CardPool, StudyOptions};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ReportNode;
use super::jobs::JobStep;
use crate::draft::Draft;
use crate::{Project, Refusal};

const CARDS_IN_A_STEP: usize = 40;

#[derive(Deserialize, TS)]
pub(crate) struct CostQuestion {
    job: String,
    draft: Draft,
}

#[derive(Serialize, TS)]
pub(crate) struct CostProgress {
    played: u64,
    most: u64,
    done: bool,
    /// What the games so far say.
    answer: CostAnswer,
}

#[derive(Serialize, TS)]
struct CostAnswer {
    card: String,
    cost: u32,
    #[ts(type = r#""weak" | "fair" | "strong" | "unclear""#)]
    verdict: &'static str,
    reason: String,
    low: u32,
    best: u32,
    high: u32,
    grounds: Vec<ReportNode>,
}

/// A study needs every card, and those that the set only refers to have not been compiled. This compiles a few, and
/// gives where to go on.
pub(super) fn compile_cards(project: &mut Project, from: usize) -> Result<Option<usize>, Refusal> {
    let cards = project.set().cards();
    cards.iter().skip(from).take(CARDS_IN_A_STEP).for_each(|entry| _ = entry.card());
    Ok(from.checked_add(CARDS_IN_A_STEP).filter(|next| *next < cards.len()))
}

pub(super) fn start(project: &mut Project, CostQuestion { job, draft }: CostQuestion) -> Result<(), Refusal> {
    let preview = draft.preview(project)?;
    let entry = preview.entry().filter(|entry| entry.card().is_some());
    let name = entry.ok_or_else(|| Refusal::impossible("this card has an error, so it cannot be played yet"))?.name();
    let options = StudyOptions { most_games: StudyOptions::GAMES, seed: 1, bot: StudyOptions::BOT };
    let study =
        CardPool::new(&preview.set, &super::bans(project)?).study(&name, options).map_err(Refusal::impossible)?;
    project.jobs.studies.add(job, study);
    Ok(())
}

pub(super) fn play(project: &mut Project, step: JobStep) -> Result<CostProgress, Refusal> {
    let study = project.jobs.studies.get(&step.job)?;
    study.play(step.games(), Some(NonZeroUsize::MIN), &|_| {}).map_err(Refusal::impossible)?;
    let report = study.report();
    let answer = CostAnswer {
        card: report.card.to_string(),
        cost: report.cost,
        verdict: report.verdict.word(),
        low: report.fair_energy.low,
        best: report.fair_energy.best,
        high: report.fair_energy.high,
        grounds: report.grounds_as_markup().into_iter().map(ReportNode).collect(),
        reason: report.reason,
    };
    Ok(CostProgress { played: study.played(), most: StudyOptions::GAMES, done: study.is_done(), answer })
}
