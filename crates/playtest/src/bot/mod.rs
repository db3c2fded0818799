//! Players that need no hints about any card.
//!
//! A bot is shown the game, but looks at it only through [`Game::imagined_by`], in which whatever is hidden from its
//! player has been dealt anew, and through a digest of what its player sees. So nothing that it does depends on what it
//! may not know.

pub(crate) mod expert;
mod greedy;
mod plan;
mod reflex;
mod search;
mod value;

use std::sync::Arc;

use expert::{Expert, Network};
use fastrand::Rng;
use plan::Plan;
use rift_engine::{Answer, Decision, Game, ObjectId, Pace, Question};

use crate::Fault;
use crate::play::Driver;
use crate::run::subseed;

/// A bot that has acted this often in one turn is going round in circles, and passes.
const MOST_ACTIONS_A_TURN: u32 = 100;
/// A chain in which more resolutions than this have each caused the next is probably a loop, which a bot lets run.
const MOST_GENERATIONS: u32 = 12;

/// A way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bot {
    /// Picks uniformly among the legal options.
    Random,
    /// Takes the option that leaves the best board once the chain and any showdown have ended.
    Greedy,
    /// Plays the likeliest options out to its next turn, in several deals of the hidden cards.
    Search {
        /// About how many answers it may try for each one that it gives.
        budget: u32,
    },
    /// Plans its turn, and judges the position that it leaves by fitted weights.
    Expert {
        /// About how many answers it may try for one plan.
        budget: u32,
    },
}

impl Default for Bot {
    fn default() -> Self {
        Self::EXPERT
    }
}

impl Bot {
    /// The budget that [`Self::Search`] has unless it is given another.
    pub const BUDGET: u32 = 2_000;
    /// [`Self::Expert`] with its usual budget.
    pub const EXPERT: Self = Self::Expert { budget: 600 };
    /// [`Self::Expert`] following just one line of play, for when many games matter more.
    pub const QUICK_EXPERT: Self = Self::Expert { budget: 300 };
    /// Every bot.
    pub const ALL: [Self; 4] = [Self::Random, Self::Greedy, Self::Search { budget: Self::BUDGET }, Self::EXPERT];

    /// The same bot with another budget, if it has one.
    pub fn with_budget(self, budget: u32) -> Self {
        match self {
            Self::Random | Self::Greedy => self,
            Self::Search { .. } => Self::Search { budget },
            Self::Expert { .. } => Self::Expert { budget },
        }
    }

    /// Its name on the command line.
    pub fn word(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Search { .. } => "search",
            Self::Expert { .. } => "expert",
        }
    }
}

/// A bot in one seat of one game.
#[derive(Clone, Debug)]
pub struct Player {
    bot: Bot,
    rng: Rng,
    /// The units of the standard move that it has begun.
    movers: Vec<ObjectId>,
    turn: u32,
    actions_this_turn: u32,
    expert: Expert,
}

impl Player {
    /// The same seed gives the same answers.
    pub fn new(bot: Bot, seed: u64) -> Self {
        Self {
            bot,
            rng: Rng::with_seed(seed),
            movers: Vec::new(),
            turn: 0,
            actions_this_turn: 0,
            expert: Expert::default(),
        }
    }

    /// For fitting: as an expert it has these weights, and now and then misjudges by up to `whim`.
    #[doc(hidden)]
    pub fn judging_by(self, network: Arc<Network>, whim: f32) -> Self {
        Self { expert: Expert::new(network, whim), ..self }
    }

    /// Its answer to the pending decision, if there is one.
    pub fn answer(&mut self, game: &Game<'_>) -> Option<Answer> {
        game.decision().map(|decision| decision.options[self.choose(game, decision)])
    }

    #[inline]
    fn choose<'l>(&mut self, game: &Game<'l>, decision: &Decision<'l>) -> usize {
        match self.bot {
            // Not `usize`, which draws differently on a 32-bit machine.
            Bot::Random => self.rng.u32(..decision.options.len() as u32) as usize,
            Bot::Greedy => self.think(game, decision, |world, _| greedy::best(&world(), &mut 0)),
            Bot::Search { budget } => self.think(game, decision, |world, player| search::best(world, player, budget)),
            Bot::Expert { budget } => self
                .break_loop(game, decision)
                .unwrap_or_else(|| self.expert.choose(game, decision, budget, &mut self.rng)),
        }
    }

    /// The option of doing nothing, if the bot seems to be keeping up a loop.
    fn break_loop(&mut self, game: &Game<'_>, decision: &Decision<'_>) -> Option<usize> {
        if self.turn != game.turn_number() {
            (self.turn, self.actions_this_turn) = (game.turn_number(), 0);
        }
        self.actions_this_turn += u32::from(matches!(decision.question, Question::Priority));
        let is_tired = self.actions_this_turn > MOST_ACTIONS_A_TURN;
        decision.options.iter().position(|option| match option {
            Answer::Pass => is_tired || game.chain_generation() > MOST_GENERATIONS,
            Answer::EndTurn => is_tired,
            _ => false,
        })
    }

    /// `plan` is given a way to imagine the game, and never the game itself.
    fn think<'l>(
        &mut self,
        game: &Game<'l>,
        decision: &Decision<'l>,
        plan: impl FnOnce(&mut dyn FnMut() -> Game<'l>, rift_engine::PlayerId) -> Plan,
    ) -> usize {
        if let Some(nothing) = self.break_loop(game, decision) {
            return nothing;
        }
        if matches!(decision.question, Question::Movers { .. }) {
            return plan::next_mover(decision, &self.movers);
        }
        let mut world = || {
            let mut world = game.imagined_by(decision.player, self.rng.u64(..));
            // Otherwise a line of play that leaves nothing to do would run on into the next turn.
            world.set_pace(Pace::Every);
            world
        };
        if self.actions_this_turn > MOST_ACTIONS_A_TURN || reflex::suffices(decision) {
            return reflex::choose(&world(), decision);
        }
        let Plan { option, movers } = plan(&mut world, decision.player);
        self.movers = movers;
        option
    }
}

/// A bot for each seat.
pub(crate) struct Bots(Vec<Player>);

impl Bots {
    pub(crate) fn new(bots: impl Iterator<Item = Bot>) -> Self {
        Self(bots.map(|bot| Player::new(bot, 0)).collect())
    }
}

impl<'l> Driver<'l> for Bots {
    fn begin(&mut self, game: &Game<'l>) -> Result<(), Fault> {
        for (seat, player) in (0..).zip(&mut self.0) {
            *player = Player::new(player.bot, subseed(game.seed(), seat));
        }
        Ok(())
    }

    #[inline]
    fn choose(&mut self, game: &Game<'l>, decision: &Decision<'l>) -> usize {
        self.0[decision.player.index()].choose(game, decision)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::example::{LIBRARY, duel, kits};
    use crate::{Mode, series};

    /// Each bot has a twin, which is only ever shown games in which the hidden cards lie elsewhere.
    #[test]
    fn moving_the_hidden_cards_changes_no_answer() {
        for (bots, turns) in [([Bot::Greedy, Bot::Search { budget: 100 }], 8), ([Bot::EXPERT, Bot::QUICK_EXPERT], 40)] {
            let mut game = duel(3).game(&LIBRARY).unwrap();
            rift_interpreter::start(&mut game).unwrap();
            let mut players = bots.map(|bot| Player::new(bot, 1));
            let (mut twins, mut seeds) = (players.clone(), Rng::with_seed(99));
            while let Some(seat) = game.decision().map(|it| it.player).filter(|_| game.turn_number() <= turns) {
                let elsewhere = game.imagined_by(seat, seeds.u64(..));
                assert_ne!(elsewhere.objects(), game.objects());
                let answer = players[seat.index()].answer(&game);
                assert_eq!(answer, twins[seat.index()].answer(&elsewhere));
                rift_interpreter::answer(&mut game, answer.unwrap()).unwrap();
            }
        }
    }

    #[test]
    fn experts_finish_a_game_of_every_mode() {
        let kits = kits();
        for mode in Mode::ALL.into_iter().filter(|mode| *mode != Mode::Match) {
            let seated: Vec<_> = kits.iter().cycle().take(mode.players()).collect();
            let mut bots = Bots::new(seated.iter().map(|_| Bot::QUICK_EXPERT));
            let winners = series::play(&LIBRARY, mode, &seated, 1, &mut bots, drop).unwrap();
            assert!(!winners.is_empty(), "{mode}");
        }
    }
}
