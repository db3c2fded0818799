//! A trial as a test. It is played with the card's text and without it, to find what only that text makes true.

use rift_compiler::set::Set;
use rift_engine::Library;
use rift_ir::Name;
use rift_scenario::{Script, Session, Suite};
use rift_syntax::Source;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Recording, Setup, Trial};
use crate::{Project, Refusal};

#[derive(Deserialize, TS)]
pub(crate) struct NewTest {
    #[serde(flatten)]
    trial: Trial,
    title: String,
    expectations: Vec<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct WrittenTest {
    /// It has been run, and passes.
    block: String,
    /// It passes as well if the card has no text.
    proves_nothing: bool,
}

/// What a trial comes to.
struct Outcome {
    /// The statements that play it.
    lines: Vec<String>,
    facts: Vec<String>,
    /// The cards of the game, but that the one being tried has no text. There is none if it has none anyway.
    without_text: Option<Library>,
}

/// `expect` lines for all that the game or the card's text has changed, each of which passes.
pub(crate) fn expectations(project: &Project, trial: &Trial) -> Result<Vec<String>, Refusal> {
    let preview = trial.draft.preview(project)?;
    let Outcome { lines, facts, .. } = Outcome::new(&preview.set, preview.entry().map(|it| it.name()), trial)?;
    if passing_test(&preview.set, "so far", lines.iter().chain(&facts)).is_ok() {
        return Ok(facts);
    }
    let mut failure = None;
    let holds = |fact: &String| {
        let outcome = passing_test(&preview.set, "so far", lines.iter().chain([fact]));
        outcome.map_err(|refusal| failure.get_or_insert(refusal)).is_ok()
    };
    let holding: Vec<_> = facts.into_iter().filter(holds).collect();
    failure.filter(|_| holding.is_empty()).map_or(Ok(holding), Err)
}

pub(crate) fn write(project: &Project, test: &NewTest) -> Result<WrittenTest, Refusal> {
    let preview = test.trial.draft.preview(project)?;
    let outcome = Outcome::new(&preview.set, preview.entry().map(|it| it.name()), &test.trial)?;
    let lines = [&outcome.lines[..], &test.expectations].concat();
    Ok(WrittenTest {
        block: passing_test(&preview.set, &test.title, lines.iter())?,
        proves_nothing: outcome.without_text.is_some_and(|library| played(&library, &lines).is_some()),
    })
}

impl Outcome {
    fn new(set: &Set, card: Option<Name>, trial: &Trial) -> Result<Self, Refusal> {
        let setup = Setup::new(set, &trial.givens)?;
        let without_text = card.and_then(|card| without_text(&setup.library, card));
        let play = |start| {
            let mut recording = Recording::new(start, &setup);
            match recording.replay(&trial.history)? {
                true => Ok(recording.session),
                false => Err(Refusal::impossible("a card has changed since this was played")),
            }
        };
        // A first game finds the cards that change, which are then given names before anything happens to them.
        let mut start = setup.start(&setup.library)?;
        let end = play(start.clone())?;
        let mut changed = end.differing_from(&start);
        changed.extend(plain_game(without_text.as_ref(), &start, &end).iter().flat_map(|it| end.differing_from(it)));
        start.name(&changed);
        let mut end = play(start.clone())?;
        end.name(&changed);

        let mut facts = end.differences_from(&start);
        let mut of_text =
            plain_game(without_text.as_ref(), &start, &end).map_or(Vec::new(), |it| end.differences_from(&it));
        of_text.retain(|fact| !facts.contains(fact));
        facts.extend(of_text);
        Ok(Self { lines: end.lines(), facts: if facts.is_empty() { end.facts() } else { facts }, without_text })
    }
}

/// The same game without the card's text, or just its set-up if the text is needed to play it.
fn plain_game<'l>(library: Option<&'l Library>, start: &Session<'_>, end: &Session<'_>) -> Option<Session<'l>> {
    played(library?, &end.lines()).or_else(|| played(library?, &start.lines()))
}

fn played<'l>(library: &'l Library, lines: &[String]) -> Option<Session<'l>> {
    Session::start(library, &Script::parse(lines).ok()?).ok()
}

fn without_text(library: &Library, name: Name) -> Option<Library> {
    let mut document = library.document().clone();
    for card in document.cards.iter_mut().chain(&mut document.tokens) {
        let is_front = card.name == name;
        let face = if is_front { Some(card) } else { card.back.as_deref_mut().filter(|back| back.name == name) };
        face.into_iter().for_each(|face| (face.abilities, face.effect) = Default::default());
    }
    (document != *library.document()).then(|| Library::new(document).ok())?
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
