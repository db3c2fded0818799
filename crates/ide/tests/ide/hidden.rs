//! A viewer's scene depends on nothing that is hidden from them.
//!
//! Random games are played, and many of their steps are played again in a twin, whose hidden cards are dealt anew and
//! whose shuffles differ. Unless that changes which cards the viewer gets to see, both must give the very same JSON.

use std::mem::discriminant;

use fastrand::Rng;
use rift_compiler::set::Set;
use rift_engine::{Answer, Deck, Entry, Game, Library, Mode, Observation, Pace, PlayerId};
use rift_ide::{Onlooker, Seating, Viewer};
use rift_ir::Action;
use rift_playtest::Kit;
use rift_syntax::{Role, Source};

use crate::Bench;

const GAMES: u64 = 24;
/// Few enough for several burn outs in each game.
const DECK_SIZE: usize = 9;

#[derive(Debug, Default)]
struct Compared {
    steps: u32,
    burn_outs: u32,
    draws: u32,
}

#[test]
fn nothing_that_is_sent_depends_on_a_hidden_card() {
    let files = Bench::example().files().into_iter();
    let files: Vec<_> = files.map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap())).collect();
    let cards = files.iter().filter(|(path, _)| path.ends_with(".rift"));
    let cards =
        cards.map(|(path, text)| (Role::Checked, rift_syntax::parse(&Source::new(path.as_str(), text.as_str()))));
    let set = Set::new(&cards.collect::<Vec<_>>());
    let library = Library::new(set.document()).unwrap();
    let decks = files.iter().filter(|(path, _)| path.ends_with(".txt")).map(|(path, text)| {
        let reading = rift_deck::read(&Source::new(path.as_str(), text.as_str()), &rift_deck::Catalog::new(&set));
        Kit::new(&reading.deck, &library).unwrap().deck
    });
    let (decks, mut compared) = (decks.collect::<Vec<_>>(), Compared::default());
    for seed in 0..GAMES {
        let mut rng = Rng::with_seed(seed);
        let dealt = [(); 2].map(|()| {
            let deck = decks[rng.u32(..decks.len() as u32) as usize].clone();
            Deck { main: rng.choose_multiple(deck.main.iter().copied(), DECK_SIZE), ..deck }
        });
        play(Game::new(&library, Mode::Duel, &dealt, None, seed).unwrap(), &set, &mut rng, &mut compared);
    }
    assert!(compared.steps > 500 && compared.burn_outs > 10 && compared.draws > 30, "{compared:?}");
}

fn play<'l>(mut game: Game<'l>, set: &'l Set, rng: &mut Rng, compared: &mut Compared) {
    let viewer = PlayerId(rng.u8(..2));
    game.set_pace(Pace::Every);
    game.start_observing();
    rift_interpreter::start(&mut game).unwrap();
    let mut onlooker = Onlooker::new(&game, set, Viewer::Player(viewer), Seating::against_bot());
    onlooker.watch(&game.take_observations());
    while let Some(decision) = game.decision() {
        let answer = decision.options[rng.u32(..decision.options.len() as u32) as usize];
        // In the twin, that would be a play of another card.
        let plays_hidden_card = decision.player != viewer && matches!(answer, Answer::Play { .. });
        let is_tried =
            !plays_hidden_card && (matches!(answer, Answer::EndTurn | Answer::Hide { .. }) || rng.u8(..3) == 0);
        let twin = is_tried.then(|| (game.imagined_by(viewer, rng.u64(..)), onlooker.clone()));
        rift_interpreter::answer(&mut game, answer).unwrap();
        let observed = game.take_observations();
        game.take_trace();
        onlooker.watch(&observed);

        let Some((mut twin, mut twins_onlooker)) = twin else { continue };
        twin.start_observing();
        twins_onlooker.watch(&twin.take_observations());
        rift_interpreter::answer(&mut twin, answer).unwrap();
        let twins = twin.take_observations();
        if seen(&game, &observed, viewer) != seen(&twin, &twins, viewer) {
            continue;
        }
        twins_onlooker.watch(&twins);
        let [real, imagined] =
            [onlooker.scene(&game), twins_onlooker.scene(&twin)].map(|it| serde_json::to_string_pretty(&it).unwrap());
        let difference = real.lines().zip(imagined.lines()).find(|(a, b)| a != b);
        assert!(real == imagined, "seed {}, {answer:?}: {difference:?}", game.seed());
        let others = |action| {
            let is_it = |it: &Observation| matches!(it, Observation::Entry { entry: Entry::Happened(it), .. } if it.action == action && it.by != Some(viewer));
            u32::from(observed.iter().any(is_it))
        };
        compared.steps += 1;
        compared.burn_outs += others(Action::BurnOut);
        compared.draws += others(Action::Draw);
    }
}

/// The cards that a step showed the viewer, and who is then asked what.
fn seen(game: &Game<'_>, observed: &[Observation<'_>], viewer: PlayerId) -> impl PartialEq + use<> {
    let faces = observed.iter().filter_map(|observation| match observation {
        Observation::Object { object, seen_by } if seen_by.has(viewer) => Some((object.card, object.zone)),
        _ => None,
    });
    (faces.collect::<Vec<_>>(), game.decision().map(|it| (it.player, format!("{:?}", discriminant(&it.question)))))
}
