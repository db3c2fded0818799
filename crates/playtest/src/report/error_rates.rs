//! How often a report is wrong, on made-up games whose truth is known.

use std::sync::LazyLock;

use fastrand::Rng;
use rift_engine::{CardId, PlayerId, Players, Tally};

use super::Report;
use crate::bot::Bots;
use crate::example::{LIBRARY, SET, duel, lists};
use crate::play::{EARLY, Played};
use crate::playtest::Totals;
use crate::{Bot, Entrant, Mode, Playtest, Run, Swap};

/// For each seat, the result of a game that it has won.
static WON: LazyLock<[Players; 2]> = LazyLock::new(|| {
    let results =
        || (0..).filter_map(|seed| duel(seed).play(&LIBRARY, &mut Bots::new([Bot::Random; 2].into_iter())).result.ok());
    [0, 1].map(|seat| results().find(|winners| winners.has(PlayerId(seat))).unwrap())
});

fn playtest(decks: usize, swaps: &[Swap]) -> Playtest {
    let entrant = |deck| Entrant { name: "deck".to_owned(), deck, bot: Bot::Random };
    Playtest::new(&SET, lists().into_iter().cycle().take(decks).map(entrant).collect(), Mode::Duel, swaps).unwrap()
}

/// Games that are won by the toss of a coin, or by an early `charm`. Whoever loses has drawn far more cards.
fn report(playtest: &Playtest, games: u64, charm: Option<CardId>, rng: &mut Rng) -> Report {
    let mut totals = Totals::new(playtest);
    let result = Ok(Players::default());
    let mut played = Played { setup: duel(0), answers: vec![], turns: 9, tally: vec![], early: vec![], result };
    let mut decks: Vec<_> = playtest.kits.iter().map(|kit| kit.deck.main.clone()).collect();
    for _ in 0..games {
        let first = rng.usize(..decks.len());
        let seats = [first, (first + rng.usize(1..decks.len())) % decks.len()];
        seats.iter().for_each(|&deck| rng.shuffle(&mut decks[deck]));
        let cards =
            |seat: u8, count| decks[seats[usize::from(seat)]][..count].iter().map(move |&it| (PlayerId(seat), it));
        played.early = cards(0, EARLY).chain(cards(1, EARLY)).collect();
        let charmed = played.early.iter().find(|(_, card)| Some(*card) == charm && rng.bool());
        let winner = charmed.map_or_else(|| rng.u8(..2), |(player, _)| player.0);
        let seen = cards(winner, EARLY).chain(cards(1 - winner, 2 * EARLY));
        played.tally =
            seen.flat_map(|(player, card)| [Tally::Drawn { player, card }, Tally::Played { player, card }]).collect();
        played.result = Ok(WON[usize::from(winner)]);
        totals.count_game(&seats, &played);
        totals.count_first_game(&seats, &played);
        totals.count_result(Mode::Duel, &seats, WON[usize::from(winner)]);
        totals.swap.count([winner == 0, (winner == 0) != (rng.u8(..4) == 0)]);
    }
    Report::new(playtest, Run { games, seed: 0, threads: None }, &totals)
}

fn claims_anything(report: &Report) -> bool {
    ["  * ", "going first is", "That is more than noise"].iter().any(|claim| report.to_text().contains(claim))
}

#[test]
fn where_nothing_matters_at_most_one_report_in_twenty_has_a_mark() {
    let swap = [Swap::Card { old: "Keg Roller".to_owned(), new: "Drift Otter".to_owned() }];
    let mut rng = Rng::with_seed(1);
    for (playtest, games) in [(playtest(2, &[]), 30), (playtest(2, &swap), 150), (playtest(4, &[]), 150)] {
        let wrong = (0..200).filter(|_| claims_anything(&report(&playtest, games, None, &mut rng))).count();
        assert!(wrong <= 10, "{wrong} of 200 reports of {games} games");
    }
}

#[test]
fn a_card_that_wins_games_is_marked_and_stands_first() {
    let playtest = playtest(2, &[]);
    let report = report(&playtest, 1000, playtest.library.find("Keg Roller"), &mut Rng::with_seed(2));
    let marked = report.decks.iter().flat_map(|deck| &deck.cards).filter(|card| card.significant);
    assert_eq!(marked.map(|card| card.name.as_str()).collect::<Vec<_>>(), ["Keg Roller"]);
    assert!(report.to_text().contains("Difference\n  Keg Roller") && claims_anything(&report));
}
