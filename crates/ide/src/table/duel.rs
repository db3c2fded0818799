//! A whole game against the bot, with the deck lists in the set's folder.

use rift_compiler::set::Set;
use rift_deck::{Catalog, Reading};
use rift_engine::{Answer, Game, Library, Mode};
use rift_playtest::{Bot, Kit, Player};
use rift_scenario::{Secrets, Session};
use rift_syntax::Source;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::scene::{Onlooker, Scene, Sight};
use super::{History, Playing, Replay, Step, YOU};
use crate::{FileKind, Project, Refusal, paths};

#[derive(Serialize, TS)]
pub(crate) struct DeckFile {
    file: String,
    title: String,
    #[ts(as = "Option<String>")]
    legend: Option<rift_ir::Name>,
    /// What keeps it from being played.
    problems: Vec<String>,
}

#[derive(Deserialize, TS)]
#[ts(rename = "GameTurn")]
pub(crate) struct Turn {
    /// Yours, then the bot's.
    decks: [String; 2],
    seed: u64,
    history: Option<History>,
    step: Step,
}

struct Duel<'l> {
    session: Session<'l>,
    secrets: Secrets,
    /// The bot's answers are in it too, so it never thinks twice.
    history: History,
}

pub(crate) fn decks(project: &Project) -> Result<Vec<DeckFile>, Refusal> {
    let catalog = Catalog::new(project.set());
    let readings = project.paths(FileKind::Text).filter_map(|path| Some((read(project, path, &catalog).ok()?, path)));
    // A text file that names no card at all is somebody's notes.
    let lists = readings.filter(|(reading, _)| reading.deck.cards().next().is_some()).map(|(reading, path)| {
        let stem = paths::stem(path);
        let title = reading.deck.legend.map_or_else(|| stem.to_string(), |legend| format!("{stem} ({legend})"));
        DeckFile { file: path.to_owned(), title, legend: reading.deck.legend, problems: errors(&reading).collect() }
    });
    Ok(lists.collect())
}

pub(crate) fn play(project: &Project, turn: &Turn) -> Result<Scene, Refusal> {
    let set = project.set();
    let decks = turn.decks.iter().map(|file| legal_deck(project, set, file)).collect::<Result<Vec<_>, _>>()?;
    let cards = set.cards().iter().filter(|card| decks.iter().any(|deck| deck.cards().any(|name| name == card.name())));
    let library = Library::new(set.document_of(cards)).map_err(Refusal::impossible)?;
    let dealt = decks.iter().map(|deck| Kit::new(deck, &library).map(|kit| kit.deck).map_err(Refusal::impossible));
    let dealt = dealt.collect::<Result<Vec<_>, _>>()?;
    let game = Game::new(&library, Mode::Duel, &dealt, None, turn.seed).map_err(Refusal::impossible)?;
    let session = Session::of_game(game).map_err(Refusal::Impossible)?;
    let history = History::new(&library, (turn.seed, decks.iter().flat_map(|deck| deck.cards()).collect::<Vec<_>>()));
    let mut duel = Duel { secrets: Secrets::new(YOU, &session), session, history };

    let replay = duel.replay(turn.history.as_ref())?;
    if let (Replay::Resumed, Step::Answer { option }) = (replay, turn.step) {
        duel.choose(option)?;
    }
    duel.run_to_your_choice(turn.seed)?;
    let Duel { session, secrets, history } = duel;
    let mut scene = Onlooker { session: &session, set, sight: Sight::Yours }.scene(history, replay);
    scene.log = session.story(Some(&secrets));
    Ok(scene)
}

fn legal_deck(project: &Project, set: &Set, file: &str) -> Result<rift_deck::Deck, Refusal> {
    if !project.paths(FileKind::Text).any(|path| path == file) {
        return Err(Refusal::Missing(format!("deck list {file} in the set's folder")));
    }
    let reading = read(project, file, &Catalog::new(set))?;
    let error = errors(&reading).next();
    error.map_or(Ok(reading.deck), |error| Err(Refusal::Impossible(format!("{file} cannot be played: {error}"))))
}

fn read(project: &Project, path: &str, catalog: &Catalog<'_>) -> Result<Reading, Refusal> {
    Ok(rift_deck::read(&Source::new(path, project.text(path)?.0), catalog))
}

fn errors(reading: &Reading) -> impl Iterator<Item = String> {
    reading.problems.iter().filter(|problem| problem.is_error()).map(|problem| problem.message.clone())
}

impl Duel<'_> {
    /// Plays the bot's decisions, and passes for you when you can do nothing else.
    fn run_to_your_choice(&mut self, seed: u64) -> Result<(), Refusal> {
        let mut bot = Player::new(Bot::Greedy, seed ^ self.history.answers.len() as u64);
        while let Some(decision) = self.game().decision() {
            let option = match decision.options[..] {
                [only] if only != Answer::EndTurn => 0,
                _ if decision.player == YOU => break,
                _ => {
                    let answer = bot.answer(self.game());
                    decision.options.iter().position(|option| Some(*option) == answer).ok_or(Refusal::Defect)?
                }
            };
            self.choose(option)?;
        }
        Ok(())
    }
}

impl<'l> Playing<'l> for Duel<'l> {
    fn game(&self) -> &Game<'l> {
        self.session.game()
    }

    fn give(&mut self, answer: Answer) -> Result<(), String> {
        self.session.give(answer)?;
        self.secrets.update(&self.session);
        Ok(())
    }

    fn history(&mut self) -> &mut History {
        &mut self.history
    }
}
