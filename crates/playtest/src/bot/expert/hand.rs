//! Which cards to keep: in a mulligan, and on top of the deck.

use fastrand::Rng;
use rift_engine::{Answer, CardId, Decision, Entity, Game, ObjectId};
use rift_ir::Zone;

use super::judge::Judge;

/// How many cards may be set aside (117).
const MULLIGAN: usize = 2;
/// A card that costs more than the third turn's runes is worth nothing in an opening hand.
const DEAREST_OPENER: i32 = 6;
/// How many draws are tried in place of the cards that are given up.
const DEALS: usize = 6;

/// The cards to set aside: those without which the hand does best at the start of the game, over several deals.
pub(super) fn mulligan(mut world: Game<'_>, judge: &mut Judge<'_>, rng: &mut Rng) -> Vec<ObjectId> {
    let hand: Vec<_> = world.zone(judge.player, Zone::Hand).map(|card| (card.id, card.card)).take(8).collect();
    let mut deck: Vec<_> = world.zone(judge.player, Zone::Deck).map(|card| card.card).collect();
    while world.decision().is_some_and(|it| matches!(it.question, rift_engine::Question::Mulligan)) {
        if rift_interpreter::answer(&mut world, Answer::Done).is_err() {
            return Vec::new();
        }
    }
    if !judge.end_turn(&mut world) || deck.len() < DEALS * (MULLIGAN + 1) {
        return Vec::new();
    }
    rng.shuffle(&mut deck);
    let drawn = world.zone(judge.player, Zone::Hand).count().saturating_sub(hand.len()).min(1);
    let is_in = |set: u32, nth: usize| set >> nth & 1 != 0;
    let mut worth = |aside: u32| -> f32 {
        let kept = || hand.iter().enumerate().filter(|(nth, _)| !is_in(aside, *nth)).map(|(_, card)| card.1);
        let with =
            |deal: &[CardId]| kept().chain(deal[..drawn + aside.count_ones() as usize].iter().copied()).collect();
        let hands = deck.chunks_exact(MULLIGAN + 1).take(DEALS).map(with);
        let judged = |mut hand: Vec<_>| {
            hand.retain(|&card| judge.is_fitting || judge.texts.card(&world, card).energy <= DEAREST_OPENER);
            judge.as_it_is(&world, Some(&hand))
        };
        hands.map(judged).sum()
    };
    let sets = (0..1u32 << hand.len()).rev().filter(|set| set.count_ones() as usize <= MULLIGAN);
    let best = sets.map(|set| (worth(set), set)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, set)| set);
    hand.iter().enumerate().filter(|(nth, _)| is_in(best, *nth)).map(|(_, card)| card.0).collect()
}

/// A predicted card that would add less to the hand than the usual card of the deck, or else `Done`.
pub(super) fn predict(mut world: Game<'_>, decision: &Decision<'_>, judge: &mut Judge<'_>) -> Answer {
    let card_of = |answer: &Answer| match answer {
        Answer::Pick(Entity::Object(id)) => Some((*answer, world.at(id.slot).card)),
        _ => None,
    };
    let offered: Vec<_> = decision.options.iter().filter_map(card_of).collect();
    let deck: Vec<_> = world.zone(judge.player, Zone::Deck).map(|card| card.card).take(3 * DEALS).collect();
    let hand: Vec<_> = world.zone(judge.player, Zone::Hand).map(|card| card.card).collect();
    if !judge.end_turn(&mut world) {
        return Answer::Done;
    }
    let mut worth = |card: CardId| judge.as_it_is(&world, Some(&[&hand[..], &[card]].concat()));
    let usual = deck.iter().map(|&card| worth(card)).sum::<f32>() / deck.len().max(1) as f32;
    offered.into_iter().find(|(_, card)| worth(*card) < usual).map_or(Answer::Done, |(answer, _)| answer)
}
