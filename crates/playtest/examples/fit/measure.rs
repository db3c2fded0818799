//! How two bots, or two groups of decks, do against each other.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use fastrand::Rng;
use rayon::prelude::*;
use rift_engine::{Answer, CardId, Deck, Game, Library, PlayerId, Tally};
use rift_playtest::fitting::Network;
use rift_playtest::{Bot, Player};

use crate::duel;

/// A bot, and weights in place of its own.
pub type Contender = (Bot, Option<Arc<Network>>);

/// A deck for each contender. It is played twice from one seed, with the seats exchanged.
pub struct Pairing {
    pub label: String,
    pub decks: [Deck; 2],
}

/// What the first contender did in one game.
struct Result {
    has_won: bool,
    /// Of each seat that such a bot had.
    seats: Vec<Uses>,
}

/// The cards of one player in one game.
#[derive(Default)]
struct Uses {
    drawn: BTreeSet<CardId>,
    /// Those that could have been played at some time.
    playable: BTreeSet<CardId>,
    played: BTreeSet<CardId>,
}

/// Prints the first contender's wins, and the cards that it played in under a third of the games that it drew them in.
pub fn report(library: &Library, pairings: &[Pairing], contenders: &[Contender; 2], seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let seeded: Vec<_> = pairings.iter().map(|pairing| (pairing, rng.u64(..))).collect();
    let both = |&(pairing, seed): &(&Pairing, u64)| {
        // With nothing to tell the seats apart, the second game would be the first again.
        let is_even = contenders[0] == contenders[1] && pairing.decks[0] == pairing.decks[1];
        [(0, seed), (1, if is_even { !seed } else { seed })]
            .map(|(seat, seed)| game(library, pairing, contenders, seat, seed))
    };
    let results: Vec<_> = seeded.par_iter().map(both).collect();
    let (mut wins, mut cards) = (BTreeMap::<&str, [u32; 2]>::new(), BTreeMap::<CardId, [u32; 3]>::new());
    let count = |[yes, all]: &mut [u32; 2], is: bool| (*yes, *all) = (*yes + u32::from(is), *all + 1);
    for (pairing, results) in pairings.iter().zip(&results) {
        for result in results.iter().flatten() {
            ["all", &pairing.label].into_iter().for_each(|label| count(wins.entry(label).or_default(), result.has_won));
            for Uses { drawn, playable, played } in &result.seats {
                for card in drawn {
                    let counts = cards.entry(*card).or_default().iter_mut().zip([drawn, playable, played]);
                    counts.for_each(|(count, cards)| *count += u32::from(cards.contains(card)));
                }
            }
        }
    }
    for (card, [drawn, playable, played]) in
        cards.into_iter().filter(|(_, [drawn, _, played])| 3 * played < *drawn && *drawn >= 10)
    {
        println!(
            "played {:4.1}% of {drawn}, playable in {playable}: {}",
            100.0 * f64::from(played) / f64::from(drawn),
            library.index().card(card).name
        );
    }
    for (label, [won, games]) in wins {
        let rate = f64::from(won) / f64::from(games);
        let margin = 1.96 * (rate * (1.0 - rate) / f64::from(games)).sqrt();
        println!("won {:.1}% ± {:.1} of {games}: {label}", 100.0 * rate, 100.0 * margin);
    }
    println!("unfinished: {}", results.iter().flatten().filter(|result| result.is_none()).count());
}

/// `seat` is the first contender's.
fn game(library: &Library, pairing: &Pairing, contenders: &[Contender; 2], seat: u8, seed: u64) -> Option<Result> {
    let order = [usize::from(seat), usize::from(1 - seat)];
    let players = [0, 1].map(|nth| {
        let (bot, network) = &contenders[order[nth]];
        let player = Player::new(*bot, seed ^ nth as u64);
        network.iter().fold(player, |player, network| player.judging_by(network.clone(), 0.0))
    });
    let mut seats = [Uses::default(), Uses::default()];
    let watch = |game: &Game<'_>| {
        let Some(decision) = game.decision() else { return };
        for option in &decision.options {
            if let Answer::Play { card } = option {
                seats[decision.player.index()].playable.insert(game.at(card.slot).card);
            }
        }
    };
    let game = duel::play(library, &order.map(|it| pairing.decks[it].clone()), players, seed, watch)?;
    for entry in game.tally() {
        match *entry {
            Tally::Drawn { player, card } => seats[player.index()].drawn.insert(card),
            Tally::Played { player, card } => seats[player.index()].played.insert(card),
            Tally::Fired { .. } => false,
        };
    }
    let seats = seats.into_iter().zip(order).filter(|(_, nth)| contenders[*nth] == contenders[0]);
    Some(Result { has_won: game.winners().has(PlayerId(seat)), seats: seats.map(|(uses, _)| uses).collect() })
}
