use rift_playtest::Player;

use crate::{Choice, Game};

/// One of the bots of `rift playtest`. It sees only what its player may, and the same seed gives the same choices.
/// Keep one for each seat through a game, since it remembers what it has begun.
///
/// ```no_run
/// # fn play(mut game: rift_api::Game<'_>) -> Result<(), rift_api::Error> {
/// # use rift_api::Bot;
/// let mut bots = [Bot::expert(1), Bot::random(2)];
/// while let Some(choice) = game.decision().and_then(|decision| bots[decision.player().seat()].choose(&game)) {
///     game.answer(&choice)?;
/// }
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Bot(Player);

impl Bot {
    /// Plans its turn, and judges the position that it leaves by weights that were fitted by self-play.
    pub fn expert(seed: u64) -> Self {
        Self(Player::new(rift_playtest::Bot::EXPERT, seed))
    }

    /// Picks uniformly among the choices.
    pub fn random(seed: u64) -> Self {
        Self(Player::new(rift_playtest::Bot::Random, seed))
    }

    /// Takes the choice that leaves the best board once the chain and any showdown have ended.
    pub fn greedy(seed: u64) -> Self {
        Self(Player::new(rift_playtest::Bot::Greedy, seed))
    }

    /// Looks a round of turns ahead, trying about `budget` answers for each one that it gives.
    pub fn search(seed: u64, budget: u32) -> Self {
        Self(Player::new(rift_playtest::Bot::Search { budget }, seed))
    }

    /// Its choice for the pending decision. There is none once the game is over.
    pub fn choose(&mut self, game: &Game<'_>) -> Option<Choice> {
        let answer = self.0.answer(&game.0)?;
        game.decision()?.choices().iter().find(|choice| choice.answer == answer).cloned()
    }
}
