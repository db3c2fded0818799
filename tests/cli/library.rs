//! The public library, on the set that `rift new` makes.

use rift::{Cards, ChoiceKind, Deciding, Error, Game, Mode, Severity, Zone};

use crate::folder::Folder;

fn starter() -> (Cards, String) {
    let folder = Folder::new();
    folder.run("new .").exits(0);
    let cards = Cards::compile(["cards.rift", "starter.rift"].map(|name| (name, folder.read(name))));
    (cards.unwrap(), folder.read("decks/starter.txt"))
}

/// Plays on with seeded choices, and returns what was asked and chosen.
fn play(game: &mut Game<'_>, decisions: usize) -> Vec<String> {
    let (mut rng, mut log) = (fastrand::Rng::with_seed(1), Vec::new());
    while let Some(decision) = game.decision().filter(|_| log.len() < decisions) {
        let choice = rng.choice(decision.choices()).unwrap();
        log.push(format!("{decision}: {choice}"));
        game.answer(choice).unwrap();
    }
    log
}

#[test]
fn every_mode_plays_to_a_winner_and_a_clone_plays_the_same() {
    let (cards, list) = starter();
    for (mode, seats, winners) in [(Mode::Duel, 2, 1), (Mode::Skirmish, 3, 1), (Mode::War, 4, 1), (Mode::Teams, 4, 2)] {
        let mut game = Game::new(mode, &vec![cards.deck(&list).unwrap(); seats], 5).unwrap();
        assert!(game.players().into_iter().all(|player| game.objects(player, Zone::Hand).len() == 4));
        play(&mut game, 30);
        let mut clone = game.clone();
        assert_eq!(play(&mut game, usize::MAX), play(&mut clone, usize::MAX));
        assert_eq!(game.winners().len(), winners, "{mode:?}");
        assert!(game.points(game.winners()[0]) >= 8);
    }
}

#[test]
fn players_who_decide_by_hand_are_asked_how_they_pay() {
    let (cards, list) = starter();
    for seed in 0..8 {
        let mut game = Game::new(Mode::Duel, &vec![cards.deck(&list).unwrap(); 2], seed).unwrap();
        game.set_deciding(game.players()[0], Deciding::ByHand);
        let log = play(&mut game, usize::MAX);
        assert!(log.iter().any(|line| line.starts_with("you must add resources to pay [")), "seed {seed}");
        assert!(!log.iter().any(|line| line.starts_with("opponent must add resources")), "seed {seed}");
        assert_eq!(game.winners().len(), 1);
    }
}

#[test]
fn a_rune_can_be_used_by_hand_with_priority() {
    let (cards, list) = starter();
    let mut game = Game::new(Mode::Duel, &vec![cards.deck(&list).unwrap(); 2], 1).unwrap();
    while game.decision().unwrap().resource_choices().is_empty() {
        play(&mut game, 1);
    }
    let decision = game.decision().unwrap();
    let exhausted =
        |game: &Game| game.objects(decision.player(), Zone::Board).iter().filter(|it| it.is_exhausted()).count();
    let (before, rune) = (exhausted(&game), &decision.resource_choices()[0]);
    assert_eq!(rune.kind(), ChoiceKind::ExhaustRune);
    game.answer(rune).unwrap();
    assert_eq!(exhausted(&game), before + 1);
    assert!(matches!(game.answer(rune), Err(Error::NoSuchChoice)));
}

#[test]
fn a_choice_that_is_not_offered_changes_nothing() {
    let (cards, list) = starter();
    let mut game = Game::new(Mode::Duel, &vec![cards.deck(&list).unwrap(); 2], 1).unwrap();
    let done =
        game.decision().unwrap().choices().iter().find(|choice| choice.kind() == ChoiceKind::Done).cloned().unwrap();
    game.answer(&done).and_then(|()| game.answer(&done)).unwrap();
    let before = game.decision().unwrap().to_string();
    assert!(matches!(game.answer(&done), Err(Error::NoSuchChoice)));
    assert_eq!(game.decision().unwrap().to_string(), before);
}

#[test]
fn what_cannot_be_played_is_an_error() {
    let ((cards, list), (others, _)) = (starter(), starter());
    let Err(Error::Deck(problems)) = cards.deck(&list.replace("6 Fury", "5 Fury")) else {
        panic!("11 runes were accepted")
    };
    assert_eq!((problems[0].code(), problems[0].severity()), ("E0504", Severity::Error));

    let decks = [cards.deck(&list).unwrap(), others.deck(&list).unwrap()];
    for decks in [&decks[..0], &decks[..1], &decks] {
        assert!(matches!(Game::new(Mode::Duel, decks, 1), Err(Error::Setup(_))));
    }
    assert!(matches!(Cards::compile([("a.json", "[")]), Err(Error::Unreadable { .. })));
}

#[test]
fn cards_and_games_can_be_shared_between_threads() {
    let (cards, list) = starter();
    let game = Game::new(Mode::Duel, &vec![cards.deck(&list).unwrap(); 2], 1).unwrap();
    let mut moved = game.clone();
    let log = std::thread::scope(|scope| scope.spawn(|| (cards.names().count(), play(&mut moved, 20))).join().unwrap());
    assert_eq!(log, (18, play(&mut game.clone(), 20)));
}
