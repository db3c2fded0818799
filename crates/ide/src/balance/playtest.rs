//! `rift playtest`, in steps.

use rift_deck::Catalog;
use rift_playtest::{Bot, Entrant, Mode, Ongoing, Playtest, Swap};
use serde::Deserialize;
use ts_rs::TS;

use super::ReportNode;
use super::jobs::JobStep;
use crate::bytes::Download;
use crate::{Project, Refusal, paths};

#[derive(Deserialize, TS)]
pub(crate) struct PlaytestPlan {
    job: String,
    /// Their files.
    decks: Vec<String>,
    #[ts(type = "string")]
    mode: Mode,
    /// Or else the usual one.
    bot: Option<String>,
    seed: u64,
    /// An old card and a new one.
    swap: Option<[String; 2]>,
}

pub(super) fn start(project: &mut Project, plan: PlaytestPlan) -> Result<(), Refusal> {
    let named = |word: &String| {
        Bot::ALL
            .into_iter()
            .find(|bot| bot.word() == word)
            .ok_or_else(|| Refusal::Missing(format!("bot called {word}")))
    };
    let bot = plan.bot.as_ref().map(named).transpose()?.unwrap_or_default();
    let catalog = Catalog::new(project.set());
    let entrant = |file: &String| {
        let (_, reading) = super::read(project, file, &catalog)?;
        match reading.problems.iter().find(|problem| problem.is_error()) {
            Some(problem) => Err(Refusal::Impossible(format!("{file} is not legal: {}", problem.message))),
            None => Ok(Entrant { name: paths::stem(file).to_owned(), deck: reading.deck, bot }),
        }
    };
    let entrants = plan.decks.iter().map(entrant).collect::<Result<Vec<_>, _>>()?;
    if let Some([one, other]) = Playtest::teammates_alike(plan.mode, &entrants) {
        return Err(Refusal::Impossible(format!("{one} and {other} would be teammates with the same legend")));
    }
    let swap = plan.swap.map(|[old, new]| Swap::Card { old, new });
    let playtest = Playtest::new(project.set(), entrants, plan.mode, swap.as_slice()).map_err(Refusal::impossible)?;
    project.jobs.playtests.add(plan.job, Ongoing::new(playtest, plan.seed));
    Ok(())
}

/// Gives the number of games so far.
pub(super) fn play(project: &mut Project, step: JobStep) -> Result<u64, Refusal> {
    let playtest = project.jobs.playtests.get(&step.job)?;
    playtest.play(step.games());
    Ok(playtest.played())
}

pub(super) fn report(project: &mut Project, job: String) -> Result<Vec<ReportNode>, Refusal> {
    Ok(project.jobs.playtests.get(&job)?.report().to_markup().into_iter().map(ReportNode).collect())
}

pub(super) fn page(project: &mut Project, job: String) -> Result<Download, Refusal> {
    let page = project.jobs.playtests.get(&job)?.report().to_html();
    Ok(Download { name: "playtest.html".to_owned(), base64: page.into(), warnings: Vec::new() })
}
