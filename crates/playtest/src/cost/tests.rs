use rift_deck::Bans;

use super::*;
use crate::example::{SET, read};

fn pool() -> CardPool<'static> {
    CardPool::new(&SET, &Bans::read(Bans::BUILT_IN).unwrap())
}

#[test]
fn every_card_gets_a_deck_that_the_checker_accepts_with_any_rival_in_its_place() {
    let pool = pool();
    for (seed, subject) in (0..).zip(&pool.cards) {
        let (name, peers) = (subject.card.name, pool.peers(subject).cards);
        let built = pool.build(subject, subject.kind().map(|_| &peers[..]), &mut Rng::with_seed(seed)).unwrap();
        assert!(built.deck.cards().any(|card| card == name), "{name}");
        assert_eq!(read(&built.deck.to_list()).deck, built.deck);
        for &card in built.rivals.iter().chain([&name]) {
            let mut deck = built.deck.clone();
            deck.main.iter_mut().filter(|it| **it == name).for_each(|it| *it = card);
            let problems: Vec<_> = read(&deck.to_list()).problems.into_iter().map(|problem| problem.message).collect();
            assert_eq!(problems, [""; 0], "{card} for {name}");
        }
    }
}

#[test]
fn the_size_of_the_steps_changes_nothing() {
    let (pool, options) = (pool(), StudyOptions { most_games: 260, seed: 3, bot: Bot::Random });
    let mut stepped = pool.study("Keg Roller", options).unwrap();
    while !stepped.is_done() {
        stepped.play(27, NonZeroUsize::new(1), &|_| {}).unwrap();
    }
    let mut whole = pool.study("Keg Roller", options).unwrap();
    whole.finish(NonZeroUsize::new(2), &|_| {}).unwrap();
    assert_eq!((stepped.report(), whole.played()), (whole.report(), 260));
}
