//! A whole game, against the bot or against someone at the same screen.

use std::sync::Arc;

use rift_compiler::set::Set;
use rift_engine::{Answer, Decision, Deck, Game, Library, Mode, Pace, PlayerId, Question};
use rift_ir::{Effect, Node, Walk, Zone};
use rift_playtest::{Bot, Kit, Player};
use self_cell::self_cell;
use serde::Deserialize;
use ts_rs::TS;

use super::history::Recorder;
use super::prompt::changed_total;
use super::{History, Onlooker, Seating, Step, TableState, Viewer, Waiting, can_pass, decks, offered};
use crate::{Project, Refusal};

/// The person's seat in a game against the bot.
const YOU: PlayerId = PlayerId(0);

#[derive(Clone, PartialEq, Deserialize, TS)]
struct Deal {
    decks: [String; 2],
    seed: u32,
    /// The names of two people. Without them the second seat is the bot's.
    players: Option<[String; 2]>,
}

#[derive(Deserialize, TS)]
#[ts(rename = "GameTurn")]
pub(crate) struct Turn {
    deal: Deal,
    history: History,
    /// Which of two people has the screen to themselves.
    seat: Option<u8>,
    step: Step,
}

self_cell!(
    /// The game that was last played, so that the next step need not play it all again.
    pub(crate) struct LiveGame {
        owner: Cards,
        #[not_covariant]
        dependent: Duel,
    }
);

struct Cards {
    deal: Deal,
    revision: u64,
    set: Arc<Set>,
    library: Library,
    decks: Vec<Deck>,
}

struct Duel<'l> {
    game: Game<'l>,
    /// Each seat's that a person has, and then the public one if there are two.
    onlookers: Vec<Onlooker<'l>>,
    /// The bot's answers are in it too, so it never thinks twice.
    recorder: Recorder,
    bot: Option<Player>,
}

pub(crate) fn play(project: &mut Project, turn: &Turn) -> Result<TableState, Refusal> {
    let last = project.game.take();
    let is_current = |live: &LiveGame| {
        let cards = live.borrow_owner();
        cards.deal == turn.deal && cards.revision == project.revision()
    };
    let mut live = match last.filter(is_current) {
        Some(live) if live.with_dependent(|_, duel| duel.recorder.leads_to(&turn.history)) => live,
        Some(live) => LiveGame::try_new(live.into_owner(), |cards| Duel::start(cards))?,
        None => LiveGame::try_new(Cards::new(project, &turn.deal)?, |cards| Duel::start(cards))?,
    };
    let state = live.with_dependent_mut(|_, duel| duel.take(turn))?;
    project.game = Some(live);
    Ok(state)
}

impl Cards {
    fn new(project: &Project, deal: &Deal) -> Result<Self, Refusal> {
        let set = project.set().clone();
        let lists = deal.decks.iter().map(|file| decks::legal(project, file)).collect::<Result<Vec<_>, _>>()?;
        let listed =
            set.cards().iter().filter(|card| lists.iter().any(|deck| deck.cards().any(|it| it == card.name())));
        let mut document = set.document_of(listed);
        // A player who is offered only the names in the two decks would learn the other's list.
        if document.contains_node(|node| matches!(node, Node::Effect(Effect::Name { .. }))) {
            document = set.document_of(set.cards());
        }
        let library = Library::new(document).map_err(Refusal::impossible)?;
        let decks = lists.iter().map(|deck| Kit::new(deck, &library).map(|kit| kit.deck).map_err(Refusal::impossible));
        let decks = decks.collect::<Result<_, _>>()?;
        Ok(Self { deal: deal.clone(), revision: project.revision(), set, library, decks })
    }
}

impl<'l> Duel<'l> {
    fn start(Cards { deal, set, library, decks, .. }: &'l Cards) -> Result<Self, Refusal> {
        let mut game = Game::new(library, Mode::Duel, decks, None, deal.seed.into()).map_err(Refusal::impossible)?;
        game.set_pace(Pace::Every);
        game.start_observing();
        let (seating, viewers) = match &deal.players {
            Some(names) => {
                (Seating::named(names), vec![Viewer::Player(PlayerId(0)), Viewer::Player(PlayerId(1)), Viewer::Public])
            }
            None => (Seating::against_bot(), vec![Viewer::Player(YOU)]),
        };
        let onlookers = viewers.into_iter().map(|it| Onlooker::new(&game, set, it, seating.clone())).collect();
        let dealt: Vec<_> = game.objects().iter().map(|it| game.card(it.card).name.as_str()).collect();
        let bot = deal.players.is_none().then(|| Player::new(Bot::default(), deal.seed.into()));
        let mut duel = Self { recorder: Recorder::new(dealt), game, onlookers, bot };
        rift_interpreter::start(&mut duel.game).map_err(Refusal::impossible)?;
        duel.watch();
        Ok(duel)
    }

    fn take(&mut self, turn: &Turn) -> Result<TableState, Refusal> {
        while let Some(answer) = self.recorder.next_in(&turn.history, &self.game) {
            self.give(answer)?;
        }
        let is_cut_short = self.recorder.history != turn.history;
        let present = if self.bot.is_some() { Some(YOU) } else { turn.seat.filter(|seat| *seat < 2).map(PlayerId) };
        let told = self.onlookers[0].log.told();
        let is_persons = self.game.decision().is_some_and(|it| self.bot.is_none() || it.player == YOU);
        match turn.step {
            _ if is_cut_short => {}
            Step::Look | Step::Next => {}
            Step::Pass if is_persons && can_pass(&self.game) => self.give(Answer::Pass)?,
            Step::Pass => return Err(Refusal::malformed("nobody can pass now")),
            Step::Answer { option } => self.give(offered(self.onlooker(present), &self.game, option)?)?,
        }
        // The bot's turn is taken an action at a time, so that it can be followed.
        let has_bot = self.bot.is_some();
        let is_pause = |duel: &Self, decision: &Decision<'_>| {
            let has_news = matches!(turn.step, Step::Look) || duel.onlookers[0].log.told() > told;
            has_bot && has_news && matches!(decision.question, Question::Priority)
        };
        while let Some(decision) =
            self.game.decision().filter(|it| !self.needs_person(it, present) && !is_pause(self, it))
        {
            let answer = match &mut self.bot {
                Some(bot) if !decision.settled => bot.answer(&self.game).ok_or(Refusal::Defect)?,
                _ => decision.options[0],
            };
            self.give(answer)?;
        }
        Ok(self.state(present, is_cut_short))
    }

    /// A person ends their own turn, and sees what a lone target adds to a cost. One who is away is asked even if they
    /// can only pass, or the other would learn that they have no reaction.
    fn needs_person(&self, decision: &Decision<'_>, present: Option<PlayerId>) -> bool {
        let has_hidden_cards =
            || [Zone::Hand, Zone::Facedown].iter().any(|&it| self.game.zone(decision.player, it).next().is_some());
        let could_have_choice = || {
            let is_offer = matches!(decision.question, Question::Priority);
            is_offer && present != Some(decision.player) && has_hidden_cards()
        };
        let costs_more = || {
            matches!(decision.question, Question::Choose { .. })
                && changed_total(&self.game, decision.options[0]).is_some()
        };
        let is_persons = self.bot.is_none() || decision.player == YOU;
        is_persons
            && (!decision.settled || decision.options == [Answer::EndTurn] || costs_more() || could_have_choice())
    }

    fn state(&self, present: Option<PlayerId>, is_cut_short: bool) -> TableState {
        let decision = self.game.decision();
        let waiting = match decision {
            Some(it) if !self.needs_person(it, present) => Waiting::Next,
            Some(it) if present != Some(it.player) => {
                let name = self.onlookers[0].memory.seating.name(it.player).to_owned();
                Waiting::Curtain { seat: it.player.0, name, can_pass: can_pass(&self.game) }
            }
            _ => Waiting::Answer { can_resolve: false },
        };
        let viewer = present.filter(|it| self.bot.is_some() || decision.is_some_and(|asked| asked.player == *it));
        let mut scene = self.onlooker(viewer).scene(&self.game);
        scene.prompt.take_if(|_| matches!(waiting, Waiting::Next));
        TableState { scene, history: self.recorder.history.clone(), is_cut_short, waiting, played: Vec::new() }
    }

    fn onlooker(&self, seat: Option<PlayerId>) -> &Onlooker<'l> {
        &self.onlookers[seat.map_or(self.onlookers.len() - 1, PlayerId::index)]
    }

    fn give(&mut self, answer: Answer) -> Result<(), Refusal> {
        self.recorder.note(&self.game, answer);
        rift_interpreter::answer(&mut self.game, answer).map_err(Refusal::impossible)?;
        self.watch();
        Ok(())
    }

    fn watch(&mut self) {
        let observations = self.game.take_observations();
        self.game.take_trace();
        self.onlookers.iter_mut().for_each(|onlooker| onlooker.watch(&observations));
    }
}
