//! Positions with one right play, of cards that the weights have never met.

use std::sync::LazyLock;

use rift_compiler::set::Set;
use rift_engine::{Answer, Entity, Game, Library, Location, Mode, PlayerId, Position, Question, Spot};
use rift_ir::Zone;
use rift_syntax::{Role, Source};

use crate::{Bot, Player};

const CARDS: &str = "
counter Glimmer
  on: Player

card Moor
  type: Battlefield

card Imp
  type: Unit
  cost: [2]
  might: 2

card Oaf
  type: Unit
  cost: [3]
  might: 3

card Ox
  type: Unit
  cost: [4]
  might: 4

card Titan
  type: Unit
  cost: [10]
  might: 8

card Wind Up
  type: Spell
  cost: [1]
  text: Give one of your units +3 [M] this turn.

card Brace
  type: Spell
  cost: [2]
  text:
    [Reaction]
    Give one of your units +4 [M] this turn.

card Fell
  type: Spell
  cost: [2]
  text: Kill an enemy unit.

card Hush
  type: Spell
  cost: [2]
  text:
    [Reaction]
    Counter an enemy spell.

card Dig Deep
  type: Spell
  cost: [2]
  text: Channel 3 runes exhausted.

card Charm
  type: Gear
  cost: [0][A]
  text: [E]: [Reaction] — [Add] [A].

card Archive
  type: Gear
  cost: [3]
  text: [2], [E]: Draw 3.

card Peek
  type: Spell
  cost: [2]
  text: Draw 1.

card Glint
  type: Spell
  cost: [2]
  text: Gain 2 Glimmer.

card Gleam
  type: Spell
  cost: [1]
  text: Gain 8 Glimmer.
";

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let file = rift_syntax::parse(&Source::new("cards.rift", CARDS));
    Library::new(Set::new(&[(Role::Checked, file)]).library()).unwrap()
});

const BOT: PlayerId = PlayerId(0);
const RIVAL: PlayerId = PlayerId(1);
const HAND: Spot = Spot::In(Zone::Hand);
const HOME: Spot = Spot::At(Location::Base(BOT));
const AWAY: Spot = Spot::At(Location::Base(RIVAL));
const FIELD: Spot = Spot::At(Location::Battlefield(0));

/// Each player has so many ready runes, and a deck of plain units.
fn position(runes: usize, cards: &[(PlayerId, &str, Spot)]) -> Position<'static> {
    let (mut position, find) = (Position::new(&LIBRARY, Mode::Duel, 1), |name| LIBRARY.find(name).unwrap());
    for player in [BOT, RIVAL] {
        position.add_battlefield(find("Moor"), player);
        for nth in 0..12 {
            let spot = if nth < runes { Spot::At(Location::Base(player)) } else { Spot::In(Zone::RuneDeck) };
            position.add(find("Calm Rune"), player, spot);
            position.add(find("Imp"), player, Spot::In(Zone::Deck));
            position.add(find("Oaf"), player, Spot::In(Zone::Deck));
        }
    }
    cards.iter().for_each(|&(player, name, spot)| _ = position.add(find(name), player, spot));
    position
}

/// The game once this turn is over. The rival does `first` if it can, and otherwise as little as it may.
fn after_turn(position: Position<'static>, first: impl Fn(&Answer) -> bool) -> Game<'static> {
    let (mut game, mut bot) = (position.finish(), Player::new(Bot::EXPERT, 1));
    let turn = game.turn_number();
    rift_interpreter::start(&mut game).unwrap();
    while let Some(decision) = game.decision().filter(|_| game.turn_number() == turn) {
        let rivals = decision.options.iter().copied().find(&first).unwrap_or(decision.options[0]);
        let answer = if decision.player == BOT { bot.answer(&game).unwrap() } else { rivals };
        rift_interpreter::answer(&mut game, answer).unwrap();
    }
    game
}

fn own_turn(runes: usize, cards: &[(PlayerId, &str, Spot)]) -> Game<'static> {
    after_turn(position(runes, cards), |_| false)
}

fn names(game: &Game<'_>, player: PlayerId, zone: Zone) -> Vec<&'static str> {
    let names = game.zone(player, zone).map(|it| game.card(it.card).name.as_str());
    let mut names: Vec<_> = names.filter(|name| *name != "Calm Rune").collect();
    names.sort_unstable();
    names
}

#[test]
fn it_spends_all_its_energy_rather_than_play_the_biggest_unit() {
    let game = own_turn(5, &[(BOT, "Ox", HAND), (BOT, "Oaf", HAND), (BOT, "Imp", HAND)]);
    assert_eq!(names(&game, BOT, Zone::Board), ["Imp", "Oaf"]);
}

#[test]
fn it_plays_a_spell_that_only_the_attack_after_it_makes_good() {
    let mut position = position(1, &[(BOT, "Wind Up", HAND), (BOT, "Imp", HOME), (RIVAL, "Ox", FIELD)]);
    position.set_points(RIVAL, 7);
    let game = after_turn(position, |_| false);
    assert_eq!(names(&game, RIVAL, Zone::Trash), ["Ox"]);
    assert_eq!(game.battlefields()[0].controller, Some(BOT));
}

#[test]
fn it_keeps_a_spell_that_would_do_nothing() {
    let game = own_turn(4, &[(BOT, "Wind Up", HAND), (BOT, "Brace", HAND), (BOT, "Oaf", FIELD)]);
    assert_eq!(names(&game, BOT, Zone::Hand), ["Brace", "Wind Up"]);
}

#[test]
fn it_keeps_runes_for_a_trick_that_saves_the_battlefield_which_wins() {
    let mut position =
        position(2, &[(BOT, "Brace", HAND), (BOT, "Imp", HAND), (BOT, "Oaf", FIELD), (RIVAL, "Ox", AWAY)]);
    position.add(LIBRARY.find("Imp").unwrap(), RIVAL, AWAY);
    position.set_points(BOT, 7);
    let game = after_turn(position, |_| false);
    assert_eq!(names(&game, BOT, Zone::Hand), ["Brace", "Imp"]);
}

#[test]
fn it_answers_an_attack_with_a_trick() {
    let mut position = position(2, &[(BOT, "Brace", HAND), (BOT, "Oaf", FIELD), (RIVAL, "Ox", AWAY)]);
    position.set_turn_player(RIVAL);
    let game = after_turn(position, |answer| *answer == Answer::Move { to: Location::Battlefield(0) });
    assert_eq!([names(&game, BOT, Zone::Trash), names(&game, RIVAL, Zone::Trash)], [["Brace"], ["Ox"]]);
}

#[test]
fn it_counters_the_removal_of_its_best_unit() {
    let mut position = position(2, &[(BOT, "Hush", HAND), (BOT, "Titan", FIELD), (RIVAL, "Fell", HAND)]);
    position.set_turn_player(RIVAL);
    let game = after_turn(position, |answer| matches!(answer, Answer::Play { .. }));
    assert_eq!([names(&game, BOT, Zone::Board), names(&game, RIVAL, Zone::Trash)], [["Titan"], ["Fell"]]);
}

#[test]
fn it_values_runes_and_a_counter_of_the_sets_own() {
    for spell in ["Dig Deep", "Gleam"] {
        assert_eq!(names(&own_turn(2, &[(BOT, spell, HAND), (BOT, "Ox", HAND)]), BOT, Zone::Trash), [spell]);
    }
}

#[test]
fn it_trades_a_rune_for_a_source_of_power() {
    assert_eq!(names(&own_turn(4, &[(BOT, "Charm", HAND), (BOT, "Ox", HAND)]), BOT, Zone::Board), ["Charm", "Ox"]);
}

#[test]
fn it_prefers_gear_that_pays_every_turn_to_a_small_unit_only_while_there_is_time() {
    for (points, played) in [(0, "Archive"), (6, "Imp")] {
        let mut position = position(3, &[(BOT, "Archive", HAND), (BOT, "Imp", HAND), (RIVAL, "Imp", AWAY)]);
        [BOT, RIVAL].into_iter().for_each(|player| position.set_points(player, points));
        assert_eq!(names(&after_turn(position, |_| false), BOT, Zone::Board), [played]);
    }
}

#[test]
fn it_widens_a_narrow_attack_only_if_the_defender_could_have_a_trick() {
    for (cards, trash) in [(3, &["Wind Up"][..]), (0, &[])] {
        let mut position = position(3, &[(BOT, "Wind Up", HAND), (BOT, "Ox", HOME), (RIVAL, "Oaf", FIELD)]);
        for (spot, count) in [(HAND, cards), (Spot::In(Zone::Deck), 60)] {
            (0..count).for_each(|_| _ = position.add(LIBRARY.find("Brace").unwrap(), RIVAL, spot));
        }
        position.set_points(RIVAL, 7);
        let game = after_turn(position, |_| false);
        assert_eq!([&names(&game, BOT, Zone::Trash), &names(&game, RIVAL, Zone::Trash)], [trash, &["Oaf"]]);
    }
}

#[test]
fn it_draws_when_nothing_in_its_hand_can_stop_a_loss() {
    let mut position = position(2, &[(BOT, "Peek", HAND), (BOT, "Imp", HAND), (RIVAL, "Ox", FIELD)]);
    position.set_points(RIVAL, 7);
    assert_eq!(names(&after_turn(position, |_| false), BOT, Zone::Trash), ["Peek"]);
}

#[test]
fn it_keeps_runes_for_a_counterspell_rather_than_gain_a_trifle() {
    let cards = [(BOT, "Hush", HAND), (BOT, "Glint", HAND), (BOT, "Titan", FIELD), (RIVAL, "Fell", HAND)];
    assert_eq!(names(&own_turn(2, &cards), BOT, Zone::Hand), ["Glint", "Hush"]);
}

#[test]
fn it_sets_aside_what_it_cannot_play_for_many_turns() {
    let mut position =
        position(0, &[(BOT, "Imp", HAND), (BOT, "Titan", HAND), (BOT, "Oaf", HAND), (BOT, "Titan", HAND)]);
    position.start_with_mulligans();
    let (mut game, mut bot, mut aside) = (position.finish(), Player::new(Bot::EXPERT, 1), Vec::new());
    rift_interpreter::start(&mut game).unwrap();
    while game.decision().is_some_and(|it| it.player == BOT && matches!(it.question, Question::Mulligan)) {
        let answer = bot.answer(&game).unwrap();
        if let Answer::Pick(Entity::Object(card)) = answer {
            aside.push(game.card(game.at(card.slot).card).name.as_str());
        }
        rift_interpreter::answer(&mut game, answer).unwrap();
    }
    assert_eq!(aside, ["Titan", "Titan"]);
}
