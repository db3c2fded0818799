//! One game between two bots.

use rift_engine::{Deck, Game, Library, Mode, PlayerId};
use rift_playtest::Player;

const MOST_DECISIONS: usize = 2_000;

/// The finished game, unless it broke or would not end. `watch` is shown it at each decision.
pub fn play<'l>(
    library: &'l Library,
    decks: &[Deck; 2],
    mut players: [Player; 2],
    seed: u64,
    mut watch: impl FnMut(&Game<'l>),
) -> Option<Game<'l>> {
    let mut game = Game::new(library, Mode::Duel, decks, Some(PlayerId(0)), seed).ok()?;
    game.start_tally();
    rift_interpreter::start(&mut game).ok()?;
    for _ in 0..MOST_DECISIONS {
        let Some(decision) = game.decision() else { return Some(game) };
        watch(&game);
        let answer = players[decision.player.index()].answer(&game)?;
        rift_interpreter::answer(&mut game, answer).ok()?;
    }
    None
}
