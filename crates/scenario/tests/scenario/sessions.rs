//! A played game, written down, plays the same again.

use rift_scenario::{Catalog, Script, Session};

use crate::{CARDS, set};

const BOARD: &str = "given you have \"Jab\" in hand
given you have \"Scatter Shot\" in hand
given you have \"Forked Road\" in hand
given you have \"Muster\" in hand
given you have 2 \"Eager Page\" in hand
given you have \"Mourner\" at left
given opponent has \"Pep Talk\" in hand
given opponent has \"Two Minds\" in hand
given opponent has \"Spring Clean\" in hand
given opponent has \"Muster\" in hand
given opponent has 2 2 [M] units at right";

#[test]
fn random_games_replay_from_their_lines() {
    let set = set(CARDS);
    let script = Script::parse(&BOARD.lines().collect::<Vec<_>>()).expect("the board is understood");
    let library = Catalog::new(&set).library(&script).expect("its cards exist");
    for seed in 0..60 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut played = Session::start(&library, &script).expect("the board is legal");
        for step in 0.. {
            let Some(decision) = played.game().decision() else { break };
            if step >= 40 && decision.options.contains(&rift_engine::Answer::EndTurn) {
                break;
            }
            played.answer(decision.options[rng.usize(..decision.options.len())]).expect("it is an option");
        }
        let lines = played.lines();
        let written = Script::parse(&lines).unwrap_or_else(|misread| panic!("{misread:?} in {lines:#?}"));
        let replayed = Session::start(&library, &written).unwrap_or_else(|failure| panic!("{failure:?} in {lines:#?}"));
        let state = |session: &Session| {
            let objects = session.game().objects().iter();
            let mut states: Vec<_> =
                objects.map(|it| (it.card, it.owner, it.zone, it.location, it.might, it.flags.bits())).collect();
            states.sort();
            states
        };
        assert!(state(&played) == state(&replayed), "seed {seed}: {lines:#?}");
    }
}
