//! `cargo bench`. The printed cards come from where the tests find them; without them, that benchmark is ignored.
#![allow(clippy::disallowed_methods, reason = "benchmarks read their cards from files")]

#[path = "../tests/pool/mod.rs"]
mod pool;

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::LazyLock;

use divan::{Bencher, black_box};
use rift_compiler::set::Set;
use rift_deck::{Catalog, Deck};
use rift_engine::{Answer, Game, Library, Pace, Question};
use rift_playtest::{Bot, Entrant, Kit, Mode, Player, Playtest, Run};
use rift_syntax::{Role, Source};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const CARD: &str = "card Powder Monkey\n type: Unit\n cost: [3][R]\n might: 3\n text:\n  [Assault 2]\n  \
                    When I attack, you may pay [1] to deal 2 to an enemy unit here. If you have 3 or fewer cards in \
                    your hand, draw 1.\n";
/// The turn of the game in progress, by when both boards have filled.
const MIDGAME: u32 = 8;

static EXAMPLE: LazyLock<Set> = LazyLock::new(|| load(&Path::new(ROOT).join("cards")));
static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::new(EXAMPLE.library()).unwrap());

fn main() {
    divan::main();
}

#[divan::bench(sample_count = 10, ignore = pool::path().is_none())]
fn check_the_pool() -> usize {
    load(&pool::path().unwrap()).diagnostics().len()
}

#[divan::bench]
fn check_one_card(bencher: Bencher<'_, '_>) {
    let check = || Set::new(&[(Role::Checked, rift_syntax::parse(&Source::new("card.rift", black_box(CARD))))]);
    assert!(check().diagnostics().is_empty(), "the card must compile for its time to mean anything");
    bencher.bench(|| check().diagnostics());
}

/// The cases of `tests/loose.txt`, over and over.
#[divan::bench(sample_count = 10)]
fn repair_150_loose_cards(bencher: Bencher<'_, '_>) {
    let cases = include_str!("../tests/loose.txt").lines().filter(|line| !line.starts_with([' ', '#']));
    let card = |(index, (kind, text))| format!("card Loose {index}\n type: {kind}\n text: {text}\n");
    let cards: String =
        cases.filter_map(|line| line.split_once(": ")).cycle().take(150).enumerate().map(card).collect();
    bencher
        .bench(|| Set::new(&[(Role::Checked, rift_syntax::parse(&Source::new("loose.rift", &*cards)))]).diagnostics());
}

/// Words that each have a translation, and together make no sentence.
#[divan::bench(args = [1, 10, 25], sample_count = 5)]
fn give_up_on_a_loose_card(bencher: Bencher<'_, '_>, sentences: usize) {
    let text = "Whenever target creature of it taps the to, destroy by each 2 you and exile. ".repeat(sentences);
    let card = format!("card Loose\n type: Spell\n cost: [1]\n text: {text}\n");
    let check = || Set::new(&[(Role::Checked, rift_syntax::parse(&Source::new("loose.rift", &*card)))]).diagnostics();
    assert!(check().iter().any(|it| it.is_error()), "the search must fail for its time to mean anything");
    bencher.bench(check);
}

/// Statistics and the report included.
#[divan::bench(args = [Bot::Random, Bot::Greedy], sample_count = 10)]
fn a_hundred_games(bencher: Bencher<'_, '_>, bot: Bot) {
    let entrants = decks().map(|deck| Entrant { name: String::new(), deck, bot });
    let playtest = Playtest::new(&EXAMPLE, entrants.into(), Mode::Duel, &[]).unwrap();
    let run = Run { games: 100, seed: 1, threads: Some(NonZeroUsize::MIN) };
    bencher.counter(run.games).bench(|| playtest.run(run, &|| {}).unwrap());
}

#[divan::bench]
fn a_random_game(bencher: Bencher<'_, '_>) {
    let (decks, mut seeds) = (dealt(), 0..);
    bencher.with_inputs(|| seeds.next().unwrap()).bench_local_values(|seed| play(&decks, Bot::Random, seed, |_| false));
}

/// Exhausting a rune changes almost nothing, and then the same player's options are listed afresh.
#[divan::bench]
fn list_options(bencher: Bencher<'_, '_>) {
    let mut game = midgame();
    game.set_pace(Pace::Every);
    let exhaust = game.resource_options().into_iter().find(|it| matches!(it, Answer::ExhaustRune { .. })).unwrap();
    bencher.with_inputs(|| game.clone()).bench_local_refs(|game| rift_interpreter::answer(game, exhaust).unwrap());
}

#[divan::bench]
fn clone_a_game(bencher: Bencher<'_, '_>) {
    let game = midgame();
    bencher.bench_local(|| black_box(&game).clone());
}

#[divan::bench]
fn imagine_a_game(bencher: Bencher<'_, '_>) {
    let game = midgame();
    bencher.bench_local(|| black_box(&game).imagined_by(game.turn_player(), 1));
}

fn load(path: &Path) -> Set {
    Set::new(&rift_disk::load(&[path.to_owned()], &[]).unwrap())
}

fn decks() -> [Deck; 2] {
    let lists = [include_str!("../cards/decks/brannoch.txt"), include_str!("../cards/decks/oriel.txt")];
    lists.map(|list| rift_deck::read(&Source::new("deck", list), &Catalog::new(&EXAMPLE)).deck)
}

fn dealt() -> [rift_engine::Deck; 2] {
    decks().map(|deck| Kit::new(&deck, &LIBRARY).unwrap().deck)
}

/// At the start of a Main Phase.
fn midgame() -> Game<'static> {
    play(&dealt(), Bot::Greedy, 1, |game| {
        let has_priority = game.decision().is_some_and(|it| matches!(it.question, Question::Priority));
        game.turn_number() >= MIDGAME && has_priority && game.chain_len() == 0
    })
}

fn play(decks: &[rift_engine::Deck], bot: Bot, seed: u64, stop: impl Fn(&Game<'_>) -> bool) -> Game<'static> {
    let mut game = Game::new(&LIBRARY, rift_engine::Mode::Duel, decks, None, seed).unwrap();
    let mut player = Player::new(bot, seed);
    rift_interpreter::start(&mut game).unwrap();
    while let Some(answer) = player.answer(&game).filter(|_| !stop(&game)) {
        rift_interpreter::answer(&mut game, answer).unwrap();
    }
    game
}
