//! A game under test, with the aliases of its cards and a record of what happened.

mod held;
mod label;
mod naming;
mod report;
mod setup;
mod trace;

pub(crate) use naming::{Aliases, Fit, View};
use rift_engine::{Answer, Decision, Entry, Game, Misfit, ObjectId, Part, PlayerId, Question};
use rift_ir::{Ability, KeywordRule, Next, Node, Period, Resources, Walk, Zone};
pub(crate) use trace::Extent;

/// A test that takes more answers than this is in a loop that the players are forced to keep up.
const MOST_ANSWERS: usize = 20_000;

#[derive(Clone, Debug)]
pub(crate) struct Table<'l> {
    pub game: Game<'l>,
    pub aliases: Aliases,
    pub log: Vec<Entry<'l>>,
    /// The parts of cards that took effect, in order and with repeats.
    pub used: Vec<Part<'l>>,
    /// The players whose costs come from a bottomless pool.
    pub bottomless: Vec<PlayerId>,
    /// Every answer so far.
    pub answers: Vec<Answer>,
}

impl<'l> Table<'l> {
    /// Runs a game that has been laid out to its first decision.
    pub(crate) fn start(mut game: Game<'l>, aliases: Aliases, bottomless: Vec<PlayerId>) -> Result<Self, String> {
        game.start_trace();
        rift_interpreter::start(&mut game).map_err(|fault| fault.to_string())?;
        let mut table = Self { game, aliases, bottomless, log: Vec::new(), used: Vec::new(), answers: Vec::new() };
        table.look_around();
        table.collect();
        Ok(table)
    }

    pub(crate) fn view(&self) -> View<'_, 'l> {
        View { game: &self.game, aliases: &self.aliases }
    }

    pub(crate) fn give(&mut self, answer: Answer) -> Result<(), String> {
        self.answers.push(answer);
        if self.answers.len() > MOST_ANSWERS {
            return Err(format!("the game has not come to rest after {MOST_ANSWERS} decisions"));
        }
        if let Answer::Play { card } = answer {
            self.note_timing(card);
        }
        let outcome = rift_interpreter::answer(&mut self.game, answer);
        self.look_around();
        self.collect();
        if let Some(Misfit { result, sides }) = self.game.misfit() {
            return Err(format!("the test lists a {result} for a die with {sides} sides"));
        }
        outcome.map_err(|fault| fault.to_string())
    }

    /// Action and Reaction take effect when their card is played at a time that needs them (806, 813).
    fn note_timing(&mut self, card: ObjectId) {
        let Some(object) = self.game.object(card).filter(|it| it.zone != Zone::Facedown && !self.is_open()) else {
            return;
        };
        let is_needed =
            |rule| rule == KeywordRule::Reaction || rule == KeywordRule::Action && self.game.chain_len() == 0;
        self.game.card(object.card).walk(&mut |node| match node {
            Node::Ability(ability @ Ability::Keyword { rule: Some(rule), .. }) if is_needed(*rule) => {
                self.used.push(Part::Ability(ability));
                Next::Skip
            }
            _ => Next::Descend,
        });
    }

    /// A permission to look at hidden cards takes effect by being there, but the engine notes it only when asked.
    fn look_around(&self) {
        for owner in self.game.players() {
            let top = self.game.zone(owner, Zone::Deck).next_back();
            for card in
                self.game.zone(owner, Zone::Facedown).chain(self.game.zone(owner, Zone::Hand).take(1)).chain(top)
            {
                self.game.players().for_each(|player| _ = self.game.sees(player, card));
            }
        }
    }

    /// Takes in what the game has recorded.
    pub(crate) fn collect(&mut self) {
        for entry in self.game.take_trace() {
            match entry {
                Entry::Used(part) => self.used.push(part),
                entry => self.log.push(entry),
            }
        }
    }

    /// The pending decision, unless it is priority.
    pub(crate) fn question(&self) -> Option<&Decision<'l>> {
        self.game.decision().filter(|decision| !matches!(decision.question, Question::Priority))
    }

    pub(crate) fn priority(&self) -> Option<PlayerId> {
        let decision = self.game.decision().filter(|decision| matches!(decision.question, Question::Priority));
        decision.map(|decision| decision.player)
    }

    /// Whether someone has priority in a Main Phase, with no chain and no showdown.
    pub(crate) fn is_open(&self) -> bool {
        let is_neutral = self.game.chain_len() == 0 && self.game.showdown().is_none();
        self.priority().is_some() && is_neutral && self.game.phase() == Period::MainPhase
    }

    pub(crate) fn latest_payment(&self, payer: PlayerId) -> Resources {
        let payment = self.log.iter().rev().find_map(|entry| match entry {
            Entry::Paid { player, resources } if *player == payer => Some(resources.clone()),
            _ => None,
        });
        payment.unwrap_or_default()
    }
}
