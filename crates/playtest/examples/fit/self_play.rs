//! Rounds of games, each played with the weights that were learnt from those before.

use std::sync::Arc;

use fastrand::Rng;
use rayon::prelude::*;
use rift_engine::{Library, PlayerId, Question};
use rift_playtest::fitting::{Features, Network, Texts, View};
use rift_playtest::{Bot, Player};

use crate::decks::{Dealer, Part};
use crate::learn::{Episode, Learner};
use crate::{duel, guess};

/// The games of each round.
const ROUNDS: &[usize] = &[500, 500, 1000, 1000, 1500, 1500, 2000, 3000, 4000, 5000];
/// Of all the games so far, the share that is learnt from: the latest.
const REMEMBERED: (usize, usize) = (2, 3);
/// How often the remembered games are gone over after each round.
const PASSES: u8 = 2;
const WHIM: f32 = 0.3;
const RATE: f32 = 0.002;

pub fn fit(library: &Library, seed: u64) -> Network {
    let (dealer, mut rng) = (Dealer::new(library, Part::Fitted), Rng::with_seed(seed));
    let (mut network, mut learner, mut episodes, mut played) = (guess::network(), None, Vec::new(), 0);
    for &games in ROUNDS {
        let (seeds, weights): (Vec<_>, _) = ((0..games).map(|_| rng.u64(..)).collect(), Arc::new(network.clone()));
        episodes.par_extend(seeds.into_par_iter().flat_map_iter(|seed| game(library, &dealer, &weights, seed)));
        played += games;
        episodes.drain(..episodes.len().saturating_sub(2 * played * REMEMBERED.0 / REMEMBERED.1));
        let learner = learner.get_or_insert_with(|| Learner::new(&episodes, &mut rng));
        let rate = |pass: u8| RATE * f32::from(PASSES - pass) / f32::from(PASSES);
        let errors: Vec<_> =
            (0..PASSES).map(|it| learner.pass(&episodes, [rate(it), rate(it + 1)], &mut rng)).collect();
        eprintln!("{played} games: mean squared error {errors:.4?}");
        network = learner.network.clone();
    }
    network
}

/// Each player's view of one game, if it finished. Half the games are mirrors.
fn game(library: &Library, dealer: &Dealer<'_>, network: &Arc<Network>, seed: u64) -> Vec<Episode> {
    let mut rng = Rng::with_seed(seed);
    let first = dealer.deck(&mut rng);
    let decks = [if rng.bool() { first.clone() } else { dealer.deck(&mut rng) }, first];
    let players = [(); 2].map(|()| Player::new(Bot::QUICK_EXPERT, rng.u64(..)).judging_by(network.clone(), WHIM));
    let views = [0, 1].map(|seat| View { viewer: PlayerId(seat), rival: PlayerId(1 - seat) });
    let (mut positions, mut texts, mut turn) = ([Vec::new(), Vec::new()], Texts::default(), 0);
    let finished = duel::play(library, &decks, players, rng.u64(..), |game| {
        let has_priority = game.decision().is_some_and(|it| matches!(it.question, Question::Priority));
        if game.turn_number() > turn && has_priority && game.chain_len() == 0 && game.showdown().is_none() {
            turn = game.turn_number();
            for (positions, view) in positions.iter_mut().zip(views) {
                positions.push((Features::of(game, view, &mut texts), view.is_movers(game)));
            }
        }
    });
    let Some(winners) = finished.map(|game| game.winners()) else { return Vec::new() };
    positions
        .into_iter()
        .zip(views)
        .map(|(positions, view)| Episode { positions, has_won: winners.has(view.viewer) })
        .collect()
}
