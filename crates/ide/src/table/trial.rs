//! Trying a card: a game that starts from the `given` lines of a test, and can be written down as one.

use rift_compiler::set::{Entry, Set};
use rift_engine::{Answer, Game, Library};
use rift_ir::CardType;
use rift_scenario::{Catalog, Failure, Script, Session, Suite};
use rift_syntax::{Kind, Source, Span};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::scene::{Onlooker, Scene, Sight};
use super::{History, Playing, Replay, Step, passing};
use crate::draft::Draft;
use crate::{Project, Refusal};

const BYSTANDERS: [&str; 2] =
    ["given you have a 2 [M] unit as pal at base", "given opponent has a 3 [M] unit as foe at left"];

/// A board to start from.
#[derive(Serialize, TS)]
pub(crate) struct Start {
    title: String,
    givens: Vec<String>,
    /// How its probe or test goes on.
    sequel: Vec<String>,
}

#[derive(Deserialize, TS)]
pub(crate) struct Trial {
    draft: Draft,
    givens: Vec<String>,
    history: Option<History>,
}

#[derive(Deserialize, TS)]
#[ts(rename = "TrialTurn")]
pub(crate) struct Turn {
    #[serde(flatten)]
    trial: Trial,
    step: Step,
}

#[derive(Deserialize, TS)]
pub(crate) struct NewTest {
    #[serde(flatten)]
    trial: Trial,
    title: String,
    expectations: Vec<String>,
}

struct Recording<'l> {
    session: Session<'l>,
    history: History,
}

/// A plain board, then those of the card's probes and of its written tests.
pub(crate) fn starts(project: &Project, draft: &Draft) -> Result<Vec<Start>, Refusal> {
    let preview = draft.preview(project)?;
    let (entry, placed) = (preview.entry(), preview.entry().map(placing));
    let mut starts = vec![Start::new("A unit on each side", placed.as_deref().into_iter().chain(BYSTANDERS))];
    let outcomes = Suite::new(&preview.set).run_cards(&[], |card| entry.is_some_and(|entry| entry.name() == card));
    let probes = (1..).zip(outcomes.iter().flat_map(|outcome| &outcome.probes));
    starts.extend(probes.map(|(nth, lines)| Start::of_probe(nth, lines)));
    for test in preview.tests() {
        starts.push(Start::new(&format!("Test: {}", test.name.text()), test.lines.iter().map(Span::text)));
    }
    Ok(starts)
}

/// The line that puts a card where it can be tried.
fn placing(entry: &Entry) -> String {
    let (name, header) = (entry.name(), entry.header());
    if let Some(front) = entry.front().map(|front| front.name.text()) {
        return match () {
            () if header.is(CardType::Battlefield) => format!("given left is \"{front}\", transformed"),
            () if header.is(CardType::Legend) => format!("given you have \"{front}\" as legend, transformed"),
            () => format!("given you have \"{front}\" at base, transformed"),
        };
    }
    match entry.definition().kind {
        _ if header.is(CardType::Battlefield) => format!("given left is \"{name}\""),
        _ if header.is(CardType::Legend) => format!("given you have \"{name}\" as legend"),
        _ if header.is(CardType::Rune) => format!("given you have \"{name}\" at base"),
        Kind::Token => format!("given you have a \"{name}\" token at base"),
        _ => format!("given you have \"{name}\" in hand"),
    }
}

pub(crate) fn play(project: &Project, Turn { trial, step }: &Turn) -> Result<Scene, Refusal> {
    let set = trial.draft.preview(project)?.set;
    let (library, script) = prepare(&set, &trial.givens)?;
    let mut recording = Recording::start(&library, &script, &trial.givens)?;
    let replay = recording.replay(trial.history.as_ref())?;
    match (replay, *step) {
        (Replay::Restarted, _) | (_, Step::Look) => {}
        (_, Step::Answer { option }) => recording.choose(option)?,
        (_, Step::Resolve) => {
            while let Some(pass) = passing(recording.game()) {
                recording.choose(pass)?;
            }
        }
    }
    let Recording { session, history } = recording;
    let mut scene = Onlooker { session: &session, set: &set, sight: Sight::Everything }.scene(history, replay);
    scene.log = session.story(None);
    scene.played = session.lines().into_iter().skip(trial.givens.len()).collect();
    Ok(scene)
}

/// `expect` lines for what the game has changed, each of which passes.
pub(crate) fn expectations(project: &Project, trial: &Trial) -> Result<Vec<String>, Refusal> {
    let set = trial.draft.preview(project)?.set;
    let (lines, facts) = trial.recorded(&set)?;
    let mut failure = None;
    let holds = |fact: &String| {
        let outcome = passing_test(&set, "so far", lines.iter().chain([fact]));
        outcome.map_err(|refusal| failure.get_or_insert(refusal)).is_ok()
    };
    let holding: Vec<_> = facts.into_iter().filter(holds).collect();
    failure.filter(|_| holding.is_empty()).map_or(Ok(holding), Err)
}

/// The game as a `test` block, which has been run and passes.
pub(crate) fn write_test(project: &Project, test: &NewTest) -> Result<String, Refusal> {
    let set = test.trial.draft.preview(project)?.set;
    let (lines, _) = test.trial.recorded(&set)?;
    passing_test(&set, &test.title, lines.iter().chain(&test.expectations))
}

fn passing_test<'a>(set: &Set, title: &str, lines: impl Iterator<Item = &'a String>) -> Result<String, Refusal> {
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let block = lines.fold(format!("test {}", one_line(title)), |block, line| block + "\n  " + &one_line(line));
    let file = rift_syntax::parse(&Source::new("the new test", block.as_str()));
    let failures = Suite::new(set).run_tests(&file.tests).into_iter().flat_map(|outcome| outcome.failures);
    match file.diagnostics.into_iter().chain(failures).next() {
        Some(fault) => Err(Refusal::Impossible(format!("this would not pass as a test: {}", fault.message))),
        None => Ok(block),
    }
}

fn prepare(set: &Set, givens: &[String]) -> Result<(Library, Script), Refusal> {
    let script = Script::parse(givens).map_err(|misread| {
        let lines = misread.iter().map(|(line, misreading)| format!("{}\n{}", misreading.message, givens[*line]));
        Refusal::Impossible(lines.collect::<Vec<_>>().join("\n\n"))
    })?;
    let library = Catalog::new(set).library(&script).map_err(|failure| refusal(&failure, givens))?;
    Ok((library, script))
}

fn refusal(failure: &Failure, givens: &[String]) -> Refusal {
    let line = failure.line.and_then(|line| givens.get(line)).map_or("", String::as_str);
    Refusal::Impossible(format!("{}\n{line}", failure.message))
}

impl Start {
    fn new<'a>(title: &str, lines: impl Iterator<Item = &'a str>) -> Self {
        let (givens, sequel) = lines.map(str::to_owned).partition(|line| line.starts_with("given "));
        Self { title: title.to_owned(), givens, sequel }
    }

    /// A probe calls its card "it". A table reads better with the card's name, so long as no other line needs that.
    fn of_probe(nth: usize, lines: &[String]) -> Self {
        let mut start = Self::new(&format!("Probe {nth}"), lines.iter().map(String::as_str));
        let mentions = |line: &&String| line.split([' ', ',']).skip(2).any(|word| word == "it");
        if start.givens.iter().filter(mentions).count() == 1 {
            start.givens.iter_mut().for_each(|line| *line = line.replace("\" as it ", "\" "));
        }
        start
    }
}

impl Trial {
    /// The statements that play it, and `expect` lines for what it has brought about.
    fn recorded(&self, set: &Set) -> Result<(Vec<String>, Vec<String>), Refusal> {
        let (library, script) = prepare(set, &self.givens)?;
        let mut recording = Recording::start(&library, &script, &self.givens)?;
        let start = recording.session.clone();
        if recording.replay(self.history.as_ref())? == Replay::Restarted {
            return Err(Refusal::impossible("a card has changed since this was played"));
        }
        Ok((recording.session.lines(), recording.session.expectations(&start)))
    }
}

impl<'l> Recording<'l> {
    fn start(library: &'l Library, script: &Script, givens: &[String]) -> Result<Self, Refusal> {
        let session = Session::start(library, script).map_err(|failure| refusal(&failure, givens))?;
        Ok(Self { session, history: History::new(library, givens) })
    }
}

impl<'l> Playing<'l> for Recording<'l> {
    fn game(&self) -> &Game<'l> {
        self.session.game()
    }

    fn give(&mut self, answer: Answer) -> Result<(), String> {
        self.session.answer(answer)
    }

    fn history(&mut self) -> &mut History {
        &mut self.history
    }
}
