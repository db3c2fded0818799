//! Trying a card: a game that starts from the `given` lines of a test, and can be written down as one.

pub(crate) mod placing;
pub(crate) mod saving;
pub(crate) mod starts;

use rift_compiler::set::Set;
use rift_engine::{Answer, Library};
use rift_scenario::{Catalog, Failure, Script, Session};
use serde::Deserialize;
use ts_rs::TS;

use super::history::Recorder;
use super::{History, Onlooker, Seating, Step, TableState, Viewer, Waiting, can_pass, offered};
use crate::draft::Draft;
use crate::{Project, Refusal};

#[derive(Deserialize, TS)]
pub(crate) struct Trial {
    draft: Draft,
    givens: Vec<String>,
    history: History,
}

#[derive(Deserialize, TS)]
#[ts(rename = "TrialTurn")]
pub(crate) struct Turn {
    #[serde(flatten)]
    trial: Trial,
    step: Step,
}

/// A set-up that has been understood.
struct Setup<'a> {
    givens: &'a [String],
    script: Script,
    library: Library,
}

struct Recording<'l> {
    session: Session<'l>,
    recorder: Recorder,
}

pub(crate) fn play(project: &Project, Turn { trial, step }: &Turn) -> Result<TableState, Refusal> {
    let set = trial.draft.preview(project)?.set;
    let setup = Setup::new(&set, &trial.givens)?;
    let mut recording = Recording::new(setup.start(&setup.library)?, &setup);
    let game = recording.session.game();
    let mut onlooker = Onlooker::new(game, &set, Viewer::Designer, Seating::of_test(game.mode()));
    for slot in game.objects().iter().map(|object| object.id.slot) {
        recording.session.alias(slot).into_iter().for_each(|alias| onlooker.memory.call(slot, alias));
    }
    let is_cut_short = !recording.replay(&trial.history)?;
    onlooker.watch(&recording.session.take_observations());
    match *step {
        _ if is_cut_short => {}
        Step::Look | Step::Next => {}
        Step::Answer { option } => recording.give(offered(&onlooker, recording.session.game(), option)?)?,
        Step::Pass => {
            while can_pass(recording.session.game()) {
                recording.give(Answer::Pass)?;
            }
        }
    }
    let Recording { mut session, recorder } = recording;
    onlooker.watch(&session.take_observations());
    Ok(TableState {
        scene: onlooker.scene(session.game()),
        history: recorder.history,
        is_cut_short,
        waiting: Waiting::Answer { can_resolve: can_pass(session.game()) },
        played: session.lines().into_iter().skip(trial.givens.len()).collect(),
    })
}

impl<'a> Setup<'a> {
    fn new(set: &Set, givens: &'a [String]) -> Result<Self, Refusal> {
        let script = Script::parse(givens).map_err(|misread| {
            let lines = misread.iter().map(|(line, misreading)| format!("{}\n{}", misreading.message, givens[*line]));
            Refusal::Impossible(lines.collect::<Vec<_>>().join("\n\n"))
        })?;
        let library = Catalog::new(set).library(&script).map_err(|failure| refusal(&failure, givens))?;
        Ok(Self { givens, script, library })
    }

    fn start<'l>(&self, library: &'l Library) -> Result<Session<'l>, Refusal> {
        Session::observed(library, &self.script).map_err(|failure| refusal(&failure, self.givens))
    }
}

fn refusal(failure: &Failure, givens: &[String]) -> Refusal {
    let line = failure.line.and_then(|line| givens.get(line)).map_or("", String::as_str);
    Refusal::Impossible(format!("{}\n{line}", failure.message))
}

impl<'l> Recording<'l> {
    fn new(session: Session<'l>, setup: &Setup<'_>) -> Self {
        Self { session, recorder: Recorder::new(setup.givens) }
    }

    fn give(&mut self, answer: Answer) -> Result<(), Refusal> {
        self.recorder.note(self.session.game(), answer);
        self.session.answer(answer).map_err(Refusal::Impossible)
    }

    /// Gives a history's answers again. Returns whether they all still applied.
    fn replay(&mut self, history: &History) -> Result<bool, Refusal> {
        while let Some(answer) = self.recorder.next_in(history, self.session.game()) {
            self.give(answer)?;
        }
        Ok(self.recorder.history == *history)
    }
}
